use burn::module::{Module, Param};
use burn::tensor::Tensor;
use burn::tensor::backend::Backend;
use fakenews_kernels::{FusedBackend, Matrix};

use super::Initializer;
use crate::{Error, Pass};

const EPSILON: f32 = 1e-5;
const MOMENTUM: f32 = 0.1;

/// Batch normalisation of each channel over all steps.
///
/// The running statistics are ordinary parameters that the trainer replaces after each step, so a
/// copy of the module keeps its own, which is not so for Burn's layer.
#[derive(Module, Debug)]
pub struct BatchNorm<B: Backend> {
    scale: Param<Tensor<B, 1>>,
    shift: Param<Tensor<B, 1>>,
    mean: Param<Tensor<B, 1>>,
    variance: Param<Tensor<B, 1>>,
}

impl<B: FusedBackend> BatchNorm<B> {
    /// A layer over `channels` channels.
    pub fn new(channels: usize, initializer: &mut Initializer<B>) -> Result<Self, Error> {
        Ok(Self {
            scale: initializer.constant([channels], 1.0)?,
            shift: initializer.constant([channels], 0.0)?,
            mean: initializer.constant([channels], 0.0)?,
            variance: initializer.constant([channels], 0.0)?,
        })
    }

    /// Keeps the shape `[steps, channels]`.
    pub fn forward(&self, input: Matrix<B>, pass: &mut Pass<B>) -> Matrix<B> {
        let (centred, variance) = if pass.generator().is_some() {
            let mean = input.clone().mean_dim(0);
            let centred = input - mean.clone();
            let variance = (centred.clone() * centred.clone()).mean_dim(0);
            for (running, batch) in [(&self.mean, mean), (&self.variance, variance.clone())] {
                let batch = batch.set_require_grad(false).flatten(0, 1);
                pass.statistics.push((
                    running.id,
                    running.val().set_require_grad(false) * (1.0 - MOMENTUM) + batch * MOMENTUM,
                ));
            }
            (centred, variance)
        } else {
            (input - self.mean.val().unsqueeze(), self.variance.val().unsqueeze())
        };
        centred * (self.scale.val().unsqueeze() / (variance + EPSILON).sqrt())
            + self.shift.val().unsqueeze()
    }
}
