use burn::tensor::Tensor;
use burn::tensor::backend::Backend;

use super::{Operation, pick_rows};
use crate::{Matrix, Sequences};

/// The largest value of each channel in each sequence.
#[derive(Clone, Debug)]
pub struct MaxPool(pub Sequences);

impl Operation<1> for MaxPool {
    fn definition<B: Backend>(&self, [input]: [Matrix<B>; 1]) -> Matrix<B> {
        let (count, longest, channels) = (self.0.count(), self.0.longest(), input.dims()[1]);
        // Repeating a sequence's last step leaves its maximum as it is.
        let padded = self
            .0
            .ranges()
            .flat_map(|rows| (0..longest).map(move |time| (rows.start + time).min(rows.end - 1)));
        let padded = pick_rows(input, padded).reshape([count, longest, channels]);
        padded.swap_dims(1, 2).max_dim(2).reshape([count, channels])
    }
}

/// The maximum-likelihood covariance matrix of each sequence's steps, flattened into one row.
#[derive(Clone, Debug)]
pub struct Covariance(pub Sequences);

impl Operation<1> for Covariance {
    fn definition<B: Backend>(&self, [input]: [Matrix<B>; 1]) -> Matrix<B> {
        let covariances = self.0.ranges().map(|rows| {
            let steps = input.clone().narrow(0, rows.start, rows.len());
            let centred = steps.clone() - steps.mean_dim(0);
            (centred.clone().transpose().matmul(centred) / rows.len() as f32).reshape([1, -1])
        });
        Tensor::cat(covariances.collect(), 0)
    }
}
