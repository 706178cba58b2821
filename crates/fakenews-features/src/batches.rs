//! Dividing rows among threads, and writing their results into one matrix.

use std::ops::Range;

use fakenews_core::{SparseError, SparseMatrix};
use rayon::prelude::*;

/// Consecutive ranges that cover `0..rows`: enough to balance the threads. No result depends on
/// where they are cut.
pub(crate) fn batches(rows: usize) -> Vec<Range<usize>> {
    const SMALLEST: usize = 8;
    let size = match rows {
        0..=SMALLEST => SMALLEST,
        _ => (rows / (16 * rayon::current_num_threads())).clamp(SMALLEST, 2048),
    };
    (0..rows).step_by(size).map(|start| start..rows.min(start + size)).collect()
}

/// The running totals of `lengths`, from 0.
pub(crate) fn offsets(lengths: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let mut total = 0;
    let totals = lengths.into_iter().map(|length| {
        total += length;
        total
    });
    [0].into_iter().chain(totals).collect()
}

/// Cuts a slice into pieces of the given lengths.
pub(crate) fn pieces<T>(
    mut whole: &mut [T],
    lengths: impl Iterator<Item = usize>,
) -> Vec<&mut [T]> {
    lengths.filter_map(|length| whole.split_off_mut(..length)).collect()
}

/// Builds a matrix whose row offsets are known: `fill` writes the entries of each part's rows in
/// place. A single part is written on the calling thread.
pub(crate) fn assemble<P: Send>(
    columns: usize,
    offsets: Vec<usize>,
    parts: Vec<(Range<usize>, P)>,
    fill: impl Fn(P, &mut [u32], &mut [f32]) + Sync,
) -> Result<SparseMatrix, SparseError> {
    let entries = offsets.last().copied().unwrap_or_default();
    assemble_in((vec![0; entries], vec![0.0; entries]), columns, offsets, parts, fill)
}

/// As [`assemble`], in arrays that have the right length already.
pub(crate) fn assemble_in<P: Send>(
    (mut indices, mut values): (Vec<u32>, Vec<f32>),
    columns: usize,
    offsets: Vec<usize>,
    parts: Vec<(Range<usize>, P)>,
    fill: impl Fn(P, &mut [u32], &mut [f32]) + Sync,
) -> Result<SparseMatrix, SparseError> {
    let lengths = || parts.iter().map(|(rows, _)| offsets[rows.end] - offsets[rows.start]);
    let outputs = pieces(&mut indices, lengths()).into_iter().zip(pieces(&mut values, lengths()));
    let jobs: Vec<_> = parts.into_iter().zip(outputs).collect();
    let run = |((_, part), (indices, values))| fill(part, indices, values);
    if jobs.len() > 1 {
        jobs.into_par_iter().with_max_len(1).for_each(run);
    } else {
        jobs.into_iter().for_each(run);
    }
    SparseMatrix::from_parts(columns, offsets, indices, values)
}
