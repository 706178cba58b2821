//! The length of a step's whole gradient.

use burn::backend::Autodiff;
use burn::module::{Module, ParamId};
use burn::tensor::Tensor;
use fakenews_kernels::{Convolution, FusedBackend, Matrix};

use super::optimizer::Gradients;
use crate::Pass;
use crate::model::host_values;
use crate::weights::{Rewrite, rewrite};

/// What the gradients must be multiplied by, if together they are longer than `limit`.
pub(super) fn factor<B: FusedBackend>(
    model: &impl Module<Autodiff<B>>,
    pass: &Pass<Autodiff<B>>,
    gradients: &Gradients<B>,
    limit: f32,
) -> Option<f32> {
    if limit == 0.0 {
        return None;
    }
    let of_tables = pass.lookups.iter().filter_map(|lookup| lookup.leaf.grad(gradients));
    let mut squares = Squares { gradients, sums: of_tables.map(sum_of_squares).collect() };
    rewrite(model.clone(), &mut squares);
    let sums = (!squares.sums.is_empty()).then(|| host_values(Tensor::cat(squares.sums, 0)))?;
    let length = sums.iter().sum::<f32>().sqrt();
    (length > limit).then(|| limit / length)
}

/// As a product it needs no copy, and unlike Burn's sum it is the same at any number of threads.
fn sum_of_squares<B: FusedBackend, const D: usize>(values: Tensor<B, D>) -> Matrix<B> {
    let (count, zero) = (values.shape().num_elements(), Tensor::zeros([1, 1], &values.device()));
    let (row, column) = (values.clone().reshape([1, count]), values.reshape([count, 1]));
    B::convolve(&Convolution::pointwise(), row, column, zero)
}

struct Squares<'a, B: FusedBackend> {
    gradients: &'a Gradients<B>,
    sums: Vec<Matrix<B>>,
}

impl<B: FusedBackend> Rewrite<Autodiff<B>> for Squares<'_, B> {
    fn rewrite<const D: usize>(
        &mut self,
        _: String,
        _: ParamId,
        tensor: Tensor<Autodiff<B>, D>,
    ) -> Tensor<Autodiff<B>, D> {
        self.sums.extend(tensor.grad(self.gradients).map(sum_of_squares));
        tensor
    }
}
