//! How often each column occurs in each text, held compactly until the weights are known.

use std::ops::Range;

use fakenews_core::{Monitor, SparseError, SparseMatrix};
use fakenews_text::Tokens;
use rayon::prelude::*;

use super::sort::sort;
use crate::batches::{assemble, batches, offsets};
use crate::corpus::NONE;
use crate::{FeatureError, Idf, TfIdf};

/// One thread's buffers.
#[derive(Default)]
pub(super) struct Workspace {
    pub(super) tokens: Tokens,
    pub(super) symbols: Vec<u32>,
    /// The column of each occurrence in the present text.
    pub(super) hits: Vec<u32>,
    spare: Vec<u32>,
}

impl Workspace {
    /// Leaves each column once among the hits, rising, and returns how often each was there.
    #[inline]
    fn tally(&mut self, columns: usize) -> (&[u32], &[u32]) {
        let Self { hits, spare: counts, .. } = self;
        sort(hits, counts, columns);
        counts.resize(hits.len(), 0);
        hits.push(NONE);
        // Without a branch, which would be mispredicted at every other hit.
        let (sorted, ends, mut distinct) = (hits.as_mut_slice(), counts.as_mut_slice(), 0);
        for at in 1..sorted.len() {
            let (column, next) = (sorted[at - 1], sorted[at]);
            (sorted[distinct], ends[distinct]) = (column, at as u32);
            distinct += usize::from(column != next);
        }
        let mut start = 0;
        ends[..distinct].iter_mut().for_each(|end| *end -= std::mem::replace(&mut start, *end));
        hits.truncate(distinct);
        (hits, &counts[..distinct])
    }

    /// The hits as a matrix of one row, with none of a batch's bookkeeping.
    pub(super) fn into_row(
        mut self,
        settings: &TfIdf,
        idf: &[f32],
        ngrams: usize,
    ) -> Result<SparseMatrix, SparseError> {
        let (indices, counts) = self.tally(idf.len());
        let mut values: Vec<_> = counts.iter().map(|&count| count as f32).collect();
        weigh(settings, idf, indices, &mut values, ngrams);
        SparseMatrix::from_parts(idf.len(), vec![0, values.len()], self.hits, values)
    }
}

/// Turns one text's counts into its values.
fn weigh(settings: &TfIdf, idf: &[f32], indices: &[u32], row: &mut [f32], ngrams: usize) {
    settings.tf.apply(row, ngrams);
    if settings.idf != Idf::None {
        row.iter_mut().zip(indices).for_each(|(value, &column)| *value *= idf[column as usize]);
    }
    settings.norm.apply(row);
}

/// The rows of one batch.
#[derive(Default)]
pub(super) struct Counts {
    columns: Vec<u32>,
    /// Counts of `u8::MAX` or more are in `large`, in order.
    counts: Vec<u8>,
    large: Vec<u32>,
    lengths: Vec<usize>,
    ngrams: Vec<usize>,
}

impl Counts {
    /// Counts `rows` texts on all threads. `find` leaves a text's hits in the workspace, and
    /// returns how many n-grams it has, known or not; only shares read that.
    pub(super) fn of_all(
        rows: usize,
        columns: usize,
        monitor: &Monitor,
        find: impl Fn(usize, &mut Workspace) -> Result<usize, FeatureError> + Sync,
    ) -> Result<Vec<Self>, FeatureError> {
        let count_batch = |workspace: &mut Workspace, rows: Range<usize>| {
            monitor.check()?;
            let mut counts = Self::default();
            for row in rows {
                let ngrams = find(row, workspace)?;
                counts.push(workspace, columns, ngrams);
            }
            Ok(counts)
        };
        batches(rows).into_par_iter().map_init(Workspace::default, count_batch).collect()
    }

    /// Adds a row, and empties the workspace's hits.
    fn push(&mut self, workspace: &mut Workspace, columns: usize, ngrams: usize) {
        let (indices, counts) = workspace.tally(columns);
        self.columns.extend_from_slice(indices);
        let start = self.counts.len();
        self.counts.extend(counts.iter().map(|&count| count.min(u8::MAX.into()) as u8));
        if self.counts[start..].contains(&u8::MAX) {
            self.large.extend(counts.iter().filter(|&&count| count >= u8::MAX.into()));
        }
        self.lengths.push(indices.len());
        self.ngrams.push(ngrams);
        workspace.hits.clear();
    }

    pub(super) fn columns(&self) -> &[u32] {
        &self.columns
    }

    /// The count that goes with each of [`columns`](Self::columns).
    pub(super) fn counts(&self) -> impl Iterator<Item = u32> {
        let mut large = self.large.iter().copied();
        self.counts.iter().map(move |&count| match count {
            u8::MAX => large.next().unwrap_or_default(),
            _ => count.into(),
        })
    }

    /// Gives each column its new number, and drops those that have none.
    pub(super) fn renumber(&mut self, renumbered: &[u32]) {
        let mut of_large =
            self.counts.iter().zip(&self.columns).filter(|(count, _)| **count == u8::MAX);
        self.large.retain(|_| {
            of_large.next().is_some_and(|(_, &column)| renumbered[column as usize] != NONE)
        });
        let (columns, counts) = (self.columns.as_mut_slice(), self.counts.as_mut_slice());
        let (mut read, mut kept) = (0, 0);
        for length in &mut self.lengths {
            let start = kept;
            for at in read..read + *length {
                let column = renumbered[columns[at] as usize];
                (columns[kept], counts[kept]) = (column, counts[at]);
                kept += usize::from(column != NONE);
            }
            read += std::mem::replace(length, kept - start);
        }
        self.columns.truncate(kept);
        self.counts.truncate(kept);
    }

    /// Weighs the batches into one matrix, freeing each as it goes.
    pub(super) fn into_matrix(
        batches: Vec<Self>,
        settings: &TfIdf,
        idf: &[f32],
    ) -> Result<SparseMatrix, SparseError> {
        let offsets = offsets(batches.iter().flat_map(|batch| &batch.lengths).copied());
        let mut end = 0;
        let with_rows = |batch: Self| {
            end += batch.lengths.len();
            (end - batch.lengths.len()..end, batch)
        };
        let parts = batches.into_iter().map(with_rows).collect();
        assemble(idf.len(), offsets, parts, |batch, indices, values| {
            indices.copy_from_slice(&batch.columns);
            values.iter_mut().zip(batch.counts()).for_each(|(value, count)| *value = count as f32);
            let mut start = 0;
            for (&length, &ngrams) in batch.lengths.iter().zip(&batch.ngrams) {
                weigh(settings, idf, &indices[start..], &mut values[start..start + length], ngrams);
                start += length;
            }
        })
    }
}
