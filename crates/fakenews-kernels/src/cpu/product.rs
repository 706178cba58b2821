//! The factors of matrix products, and sums over rows that threads never change.

use std::ops::Range;

use super::dense::{Dense, View};
use super::packed::{Onto, Packed};
use super::simd::{add_scaled, vectorised};
use super::threads::TASK_VALUES;

/// A matrix, its transpose, or a rectangle of either.
#[derive(Clone, Copy)]
pub(super) struct Factor<'a> {
    values: &'a [f32],
    shape: [usize; 2],
    strides: [usize; 2],
}

impl<'a> View<'a> {
    pub(super) fn plain(self) -> Factor<'a> {
        Factor { values: self.values, shape: self.shape(), strides: [self.columns, 1] }
    }

    pub(super) fn transposed(self) -> Factor<'a> {
        Factor { values: self.values, shape: [self.columns, self.rows], strides: [1, self.columns] }
    }
}

impl<'a> Factor<'a> {
    #[inline(always)]
    pub(super) fn shape(self) -> [usize; 2] {
        self.shape
    }

    /// Whether the slice reaches the last value.
    fn is_whole(self) -> bool {
        let last = |axis: usize| (self.shape[axis] - 1) * self.strides[axis];
        self.shape.contains(&0) || last(0) + last(1) < self.values.len()
    }

    #[inline(always)]
    pub(super) fn part(self, rows: Range<usize>, columns: Range<usize>) -> Self {
        let values = &self.values[rows.start * self.strides[0] + columns.start * self.strides[1]..];
        Self { values, shape: [rows.len(), columns.len()], ..self }
    }

    #[inline(always)]
    pub(super) fn flipped(self) -> Self {
        let ([rows, columns], [down, across]) = (self.shape, self.strides);
        Self { shape: [columns, rows], strides: [across, down], ..self }
    }

    /// Whether a row's values are adjacent. If not, a column's are.
    #[inline(always)]
    pub(super) fn is_by_rows(self) -> bool {
        self.strides[1] == 1
    }

    /// The values of a matrix that is stored by rows, and the distance between its rows.
    #[inline(always)]
    pub(super) fn storage(self) -> (&'a [f32], usize) {
        (self.values, self.strides[0])
    }

    /// A row of a matrix that is stored by rows.
    #[inline(always)]
    pub(super) fn row(self, row: usize) -> &'a [f32] {
        &self.values[row * self.strides[0]..][..self.shape[1]]
    }
}

/// Writes `left · right` to the row-major `output`, on this thread. It is for factors that are
/// too narrow or too short-lived to [pack](Packed).
#[allow(unsafe_code)]
pub(super) fn multiply(output: &mut [f32], left: Factor<'_>, right: Factor<'_>) {
    let ([rows, depth], [right_rows, columns]) = (left.shape, right.shape);
    assert_eq!(depth, right_rows, "the inner dimensions of a matrix product differ");
    assert!(output.len() == rows * columns && left.is_whole() && right.is_whole());
    // SAFETY: each slice holds every value that its shape and strides reach, as asserted. The
    // output is borrowed uniquely, so nothing aliases it.
    unsafe {
        gemm::gemm(
            rows,
            columns,
            depth,
            output.as_mut_ptr(),
            1,
            columns as isize,
            false,
            left.values.as_ptr(),
            left.strides[1] as isize,
            left.strides[0] as isize,
            right.values.as_ptr(),
            right.strides[1] as isize,
            right.strides[0] as isize,
            1.0,
            1.0,
            false,
            false,
            false,
            gemm::Parallelism::None,
        );
    }
}

/// The rows that one task takes of a product with `rows` rows. It ignores the thread count.
fn block_rows(rows: usize) -> usize {
    const LEAST: usize = 96;
    const MOST: usize = 512;
    if rows < 2 * LEAST { rows } else { rows.div_ceil(rows.div_ceil(MOST).next_multiple_of(2)) }
}

/// Sums a matrix over blocks of `rows` rows: `add` adds one block's share to a running sum.
pub(super) fn sum_over_blocks(
    [height, width]: [usize; 2],
    rows: usize,
    add: impl Fn(Range<usize>, &mut [f32]) + Sync,
) -> Dense {
    const MOST_PARTS: usize = 8;
    let block = block_rows(rows).max(1);
    // A large sum is better shared out by its own rows than held several times.
    let most_parts = ((1 << 18) / (height * width)).clamp(1, MOST_PARTS);
    let parts = rows.div_ceil(block).clamp(1, most_parts);
    let partial = Dense::by_blocks([parts, height * width], 1, |part, sum| {
        sum.fill(0.0);
        let starts = (part.start * block..rows).step_by(parts * block);
        starts.for_each(|start| add(start..rows.min(start + block), sum));
    });
    if parts == 1 { partial } else { sum_rows(partial.view()) }.reshaped(height, width)
}

/// Adds `leftᵀ · right` to `sum`: one block's share of the gradient of a layer's weights.
pub(super) fn add_outer(sum: &mut [f32], left: View<'_>, right: View<'_>) {
    Packed::new(right.plain()).multiply_threaded(left.transposed(), Onto::Output, sum);
}

/// The sum of all rows, as one row.
pub(super) fn bias_gradient(gradient: View<'_>) -> Dense {
    sum_over_blocks([1, gradient.columns], gradient.rows, |rows, sum| {
        vectorised(
            #[inline(always)]
            || rows.for_each(|row| add_scaled(sum, 1.0, gradient.row(row))),
        );
    })
}

/// The sum of all rows, in order, as one column.
pub(super) fn sum_rows(matrix: View<'_>) -> Dense {
    Dense::by_blocks([matrix.columns, 1], TASK_VALUES, |columns, sums| {
        sums.fill(0.0);
        vectorised(
            #[inline(always)]
            || {
                (0..matrix.rows)
                    .for_each(|row| add_scaled(sums, 1.0, &matrix.row(row)[columns.clone()]))
            },
        );
    })
}
