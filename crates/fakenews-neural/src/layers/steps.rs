use std::ops::Range;
use std::sync::Arc;

use burn::tensor::backend::Backend;
use fakenews_kernels::{FusedBackend, Gather, Matrix, Sequences};

/// A vector for each step of each sample in a batch.
#[derive(Clone, Debug)]
pub struct Steps<B: Backend> {
    pub(super) values: Matrix<B>,
    /// Where steps repeat, `values` holds each distinct one and this is each step's row in it,
    /// so that the first layer does its products once for each distinct token.
    pub(super) sources: Option<Arc<[u32]>>,
    pub(super) sequences: Sequences,
}

impl<B: FusedBackend> Steps<B> {
    /// Wraps `values [steps, channels]`.
    pub fn new(values: Matrix<B>, sequences: Sequences) -> Self {
        Self { values, sources: None, sequences }
    }

    /// The rows of each sample.
    pub fn sequences(&self) -> &Sequences {
        &self.sequences
    }

    /// The matrix `[steps, channels]`.
    pub fn values(&self) -> Matrix<B> {
        match &self.sources {
            Some(sources) => B::gather(&Gather::rows(sources.iter().copied()), self.values.clone()),
            None => self.values.clone(),
        }
    }

    /// Replaces the matrix by another with as many rows.
    #[must_use]
    pub fn map(self, change: impl FnOnce(Matrix<B>) -> Matrix<B>) -> Self {
        Self::new(change(self.values()), self.sequences)
    }

    /// A range of each sample's steps. An empty range gives one step of zeros.
    pub(crate) fn parts(&self, ranges: impl Iterator<Item = Range<usize>>) -> Self {
        let parts: Vec<_> =
            self.sequences.ranges().zip(ranges).map(|(rows, part)| (rows.start, part)).collect();
        let steps = parts.iter().flat_map(|(first, part)| {
            let step = move |step: usize| (step < part.end).then_some(((first + step) as u32, 1.0));
            (part.start..part.end.max(part.start + 1)).map(step)
        });
        let sequences = sequences(parts.iter().map(|(_, part)| part.len().max(1)));
        Self::new(B::gather(&Gather::new(steps), self.values()), sequences)
    }
}

pub(super) fn sequences(lengths: impl Iterator<Item = usize>) -> Sequences {
    Sequences::new(lengths).expect("a batch has a bounded number of samples, each with a step")
}
