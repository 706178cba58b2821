//! Matrix products. Large ones go to Burn, which uses tensor cores where there are any.

use burn::tensor::{DType, Shape};
use burn_cubecl::CubeRuntime;
use burn_cubecl::kernel::matmul::{MatmulStrategy, matmul};
use burn_cubecl::tensor::CubeTensor;
use burn_std::Metadata;
use cubecl::prelude::*;

use super::{Buffer, for_each, sums};

/// Up to this many weights, a thread for each result does, and spares Burn compiling a kernel.
const FEW_WEIGHTS: usize = 2048;
/// Weights with fewer rows or columns than this would leave a tensor core's tile mostly empty.
const NARROW: usize = 8;
/// From this many weights on, the tiles of their gradient are enough to fill a device.
const MANY_WEIGHTS: usize = 1 << 19;
/// The steps in each share of a smaller gradient.
const SHARE: usize = 128;

/// One or more matrices of the same shape that follow each other in a buffer.
pub(super) struct Factor<'a, R: CubeRuntime> {
    buffer: &'a Buffer<R>,
    shape: [usize; 3],
    strides: [usize; 3],
}

impl<R: CubeRuntime> Buffer<R> {
    pub(super) fn plain(&self) -> Factor<'_, R> {
        self.stack(self.shape()[0])
    }

    /// Each run of `rows` rows as a matrix, without the rows that are left over.
    pub(super) fn stack(&self, rows: usize) -> Factor<'_, R> {
        let [all, columns] = self.shape();
        let (shape, strides) = ([all / rows, rows, columns], [rows * columns, columns, 1]);
        Factor { buffer: self, shape, strides }
    }
}

impl<R: CubeRuntime> Factor<'_, R> {
    pub(super) fn transposed(mut self) -> Self {
        self.shape.swap(1, 2);
        self.strides.swap(1, 2);
        self
    }

    fn tensor(&self) -> CubeTensor<R> {
        let meta = Box::new(Metadata::new(Shape::new(self.shape), self.strides));
        CubeTensor { meta, ..self.buffer.0.clone() }
    }

    /// The product of each matrix with its like in `right`, one below the other.
    pub(super) fn times(&self, right: &Self) -> Buffer<R> {
        let ([count, rows, _], columns) = (self.shape, right.shape[2]);
        let output = self.buffer.scratch([count * rows, columns]);
        let target = Some(output.stack(rows).tensor());
        matmul(self.tensor(), right.tensor(), target, MatmulStrategy::Cube, DType::F32)
            .expect("Burn's plainest product runs on any device");
        output
    }

    /// The product of two single matrices over the inner places from `first` on, plus `earlier`.
    fn times_directly(&self, right: &Self, first: usize, earlier: Option<&Buffer<R>>) -> Buffer<R> {
        let ([_, rows, inner], columns) = (self.shape, right.shape[2]);
        let output = self.buffer.scratch([rows, columns]);
        for_each!(multiply, output, output.len();
            self.buffer.array(), right.buffer.array(), earlier.unwrap_or(self.buffer).array(),
            output.array(), self.strides[1], self.strides[2], right.strides[1], right.strides[2],
            columns, first, inner, earlier.is_some());
        output
    }
}

fn is_slight(rows: usize, columns: usize) -> bool {
    rows * columns <= FEW_WEIGHTS || rows.min(columns) < NARROW
}

/// `input · weights`. The method depends on the weights alone, so that a row's result does not
/// depend on how many others there are.
pub(super) fn apply<R: CubeRuntime>(input: &Buffer<R>, weights: &Factor<'_, R>) -> Buffer<R> {
    let [_, rows, columns] = weights.shape;
    assert_eq!(input.shape()[1], rows, "the weights need a row for each of the input's columns");
    match is_slight(rows, columns) {
        true => input.plain().times_directly(weights, 0, None),
        false => input.plain().times(weights),
    }
}

/// `inputᵀ · gradient`. It has few results and long sums, so the steps are shared out.
pub(super) fn of_weights<R: CubeRuntime>(input: &Buffer<R>, gradient: &Buffer<R>) -> Buffer<R> {
    let ([steps, rows], columns) = (input.shape(), gradient.shape()[1]);
    let (left, right) = (input.plain().transposed(), gradient.plain());
    if rows * columns >= MANY_WEIGHTS && steps >= NARROW {
        return left.times(&right);
    }
    let shares = if rows.min(columns) < NARROW { 0 } else { steps / SHARE };
    let earlier = (shares > 0).then(|| {
        let products = input.stack(SHARE).transposed().times(&gradient.stack(SHARE));
        sums::of_rows(&products.reshaped([shares, rows * columns]), None)
    });
    left.times_directly(&right, shares * SHARE, earlier.as_ref())
}

/// The gradients of the input, weights and bias of `input · weights + bias`.
pub(super) fn of_layer<R: CubeRuntime>(
    input: &Buffer<R>,
    weights: &Buffer<R>,
    gradient: &Buffer<R>,
) -> [Buffer<R>; 3] {
    let of_input = apply(gradient, &weights.plain().transposed());
    [of_input, of_weights(input, gradient), sums::of_rows(gradient, None)]
}

#[cube(launch)]
fn multiply(
    left: &Array<f32>,
    right: &Array<f32>,
    earlier: &Array<f32>,
    output: &mut Array<f32>,
    left_down: usize,
    left_across: usize,
    right_down: usize,
    right_across: usize,
    columns: usize,
    first: usize,
    end: usize,
    #[comptime] continues: bool,
) {
    if ABSOLUTE_POS < output.len() {
        let row = ABSOLUTE_POS / columns * left_down;
        let column = ABSOLUTE_POS % columns * right_across;
        let mut sum = 0.0f32;
        if continues {
            sum = earlier[ABSOLUTE_POS];
        }
        for inner in first..end {
            sum += left[row + inner * left_across] * right[inner * right_down + column];
        }
        output[ABSOLUTE_POS] = sum;
    }
}
