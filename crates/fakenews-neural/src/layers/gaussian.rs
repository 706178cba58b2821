use burn::module::{Module, Param};
use burn::tensor::Tensor;
use burn::tensor::activation::sigmoid;
use burn::tensor::backend::Backend;
use fakenews_kernels::{Covariance, FusedBackend, Gather, Matrix};

use super::{Dense, Initializer, Steps};
use crate::model::matrix;
use crate::{Activation, Error, GaussianSettings};

/// Describes each sample by the mean and covariance of its steps, and compares that Gaussian with
/// learned ones.
///
/// Perceptron `k` responds with `aₖ·cos(mean, meanₖ) + (1 − aₖ)·cos(covariance, LₖLₖᵀ)`, the
/// similarity of Nikolentzos et al. (EACL 2017). The second cosine is under the Frobenius product.
#[derive(Module, Debug)]
pub struct GaussianPerceptrons<B: Backend> {
    projection: Dense<B>,
    means: Param<Tensor<B, 2>>,
    /// Each `Lₖ`, which keeps the learned covariances positive semidefinite.
    factors: Param<Tensor<B, 3>>,
    /// The logit of each `aₖ`.
    balance: Param<Tensor<B, 1>>,
    #[module(skip)]
    settings: GaussianSettings,
}

impl<B: FusedBackend> GaussianPerceptrons<B> {
    /// Perceptrons over steps of `channels` values.
    pub fn new(
        channels: usize,
        settings: &GaussianSettings,
        initializer: &mut Initializer<B>,
    ) -> Result<Self, Error> {
        let GaussianSettings { dimensions, perceptrons, .. } = *settings;
        let range = (dimensions as f32).sqrt().recip();
        Ok(Self {
            projection: Dense::new(channels, dimensions, Activation::Identity, initializer)?,
            means: initializer.uniform([perceptrons, dimensions], range)?,
            factors: initializer.uniform([perceptrons, dimensions, dimensions], range)?,
            balance: initializer.constant([perceptrons], 0.0)?,
            settings: settings.clone(),
        })
    }

    /// `[steps, channels]` to the responses `[samples, perceptrons]`.
    pub fn forward(&self, steps: Steps<B>) -> Matrix<B> {
        let GaussianSettings { dimensions, perceptrons, ridge, gain } = self.settings;
        let projected = self.projection.forward(steps.values());
        let diagonal = (0..dimensions * dimensions)
            .map(|place| if place % (dimensions + 1) == 0 { ridge } else { 0.0 });
        let ridge = matrix(diagonal.collect(), dimensions * dimensions, &projected.device());
        let means = B::gather(&Gather::mean(&steps.sequences), projected.clone());
        let covariances = B::covariance(&Covariance(steps.sequences), projected) + ridge;

        let factors = self.factors.val();
        let learned = factors
            .clone()
            .matmul(factors.transpose())
            .reshape([perceptrons, dimensions * dimensions]);
        let (by_mean, by_covariance) =
            (cosines(means, self.means.val()), cosines(covariances, learned));
        let balance = sigmoid(self.balance.val()).unsqueeze();
        ((by_mean - by_covariance.clone()) * balance + by_covariance) * gain
    }
}

/// The cosine of each row of `left` with each row of `right`. A row of zeros gives zeros.
fn cosines<B: Backend>(left: Matrix<B>, right: Matrix<B>) -> Matrix<B> {
    let length = |rows: &Matrix<B>| ((rows.clone() * rows.clone()).sum_dim(1) + 1e-12).sqrt();
    let (left_lengths, right_lengths) = (length(&left), length(&right).transpose());
    left.matmul(right.transpose()) / left_lengths / right_lengths
}
