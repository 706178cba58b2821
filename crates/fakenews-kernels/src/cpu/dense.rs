//! Row-major matrices, and their passage to and from Burn's tensors without a copy.

use std::ops::Range;

use burn::tensor::{DType, TensorMetadata};
use burn_flex::{FlexTensor, Layout};

use super::Cpu;
use super::buffer::Buffer;
use super::threads::{TASK_VALUES, share, worthwhile_threads};
use crate::Matrix;
use crate::autodiff::wrap;

pub(super) fn contiguous(matrix: Matrix<Cpu>) -> FlexTensor {
    matrix.into_primitive().tensor().to_contiguous()
}

/// A borrowed matrix.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) values: &'a [f32],
    pub(super) rows: usize,
    pub(super) columns: usize,
    /// The tensor that this is the whole of, if any.
    pub(super) tensor: Option<&'a FlexTensor>,
}

impl<'a> View<'a> {
    pub(super) fn new(values: &'a [f32], columns: usize) -> Self {
        Self { values, rows: values.len() / columns.max(1), columns, tensor: None }
    }

    /// `tensor` must come from [`contiguous`].
    pub(super) fn of_tensor(tensor: &'a FlexTensor) -> Self {
        let [rows, columns] = tensor.shape().dims();
        Self { values: tensor.storage(), rows, columns, tensor: Some(tensor) }
    }

    pub(super) fn shape(self) -> [usize; 2] {
        [self.rows, self.columns]
    }

    #[inline(always)]
    pub(super) fn row(self, row: usize) -> &'a [f32] {
        &self.values[row * self.columns..][..self.columns]
    }

    #[inline(always)]
    pub(super) fn slice(self, rows: Range<usize>) -> Self {
        let values = &self.values[rows.start * self.columns..rows.end * self.columns];
        Self { values, rows: rows.len(), tensor: None, ..self }
    }
}

/// An owned matrix in a pooled buffer.
pub struct Dense {
    buffer: Buffer,
    rows: usize,
    columns: usize,
}

impl Dense {
    /// A matrix of arbitrary values, for the caller to overwrite.
    pub(super) fn scratch(rows: usize, columns: usize) -> Self {
        Self { buffer: Buffer::new(rows * columns), rows, columns }
    }

    pub(super) fn zeros(rows: usize, columns: usize) -> Self {
        let mut matrix = Self::scratch(rows, columns);
        matrix.buffer.fill(0.0);
        matrix
    }

    /// A matrix that `fill` writes in parallel, given each block's rows and their values.
    pub(super) fn by_blocks(
        [rows, columns]: [usize; 2],
        block_rows: usize,
        fill: impl Fn(Range<usize>, &mut [f32]) + Sync,
    ) -> Self {
        let (mut matrix, block_rows) = (Self::scratch(rows, columns), block_rows.max(1));
        let blocks = matrix.buffer.chunks_mut(block_rows * columns.max(1));
        let threads = worthwhile_threads(blocks.len() * TASK_VALUES);
        share(blocks.enumerate(), threads, |(block, values)| {
            fill(block * block_rows..rows.min((block + 1) * block_rows), values);
        });
        matrix
    }

    #[inline(always)]
    pub(super) fn view(&self) -> View<'_> {
        View { values: &self.buffer, rows: self.rows, columns: self.columns, tensor: None }
    }

    #[inline(always)]
    pub(super) fn values_mut(&mut self) -> &mut [f32] {
        &mut self.buffer
    }

    #[inline(always)]
    pub(super) fn row_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.buffer[row * self.columns..][..self.columns]
    }

    /// Cuts the matrix into parts of these numbers of rows. A matrix with no rows gives empty parts.
    pub(super) fn split(&mut self, rows: impl IntoIterator<Item = usize>) -> Vec<&mut [f32]> {
        let (mut rest, columns) = (&mut self.buffer[..], self.columns);
        let cut = |rows: usize| rest.split_off_mut(..rows * columns).unwrap_or_default();
        rows.into_iter().map(cut).collect()
    }

    pub(super) fn reshaped(self, rows: usize, columns: usize) -> Self {
        assert_eq!(rows * columns, self.buffer.len());
        Self { rows, columns, ..self }
    }

    pub(super) fn into_tensor(self) -> Matrix<Cpu> {
        let layout = Layout::contiguous([self.rows, self.columns].into());
        wrap(FlexTensor::new(self.buffer.into_bytes(), layout, DType::F32))
    }
}
