use burn::tensor::Tensor;
use burn::tensor::backend::Backend;

use super::{Operation, pick_rows};
use crate::{Matrix, Sequences};

/// A convolution along each sequence, with a bias and an optional rectifier.
///
/// The window of step `s` starts at `s - (width - 1) / 2`, and is zero outside the step's own
/// sequence, as with PyTorch's `padding="same"`. Row `k·channels + c` of the weights is for
/// channel `c` of the window's step `k`.
#[derive(Clone, Debug)]
pub struct Convolution {
    pub(crate) sequences: Option<Sequences>,
    pub(crate) width: usize,
    pub(crate) negative_slope: f32,
}

impl Convolution {
    /// A convolution over `width` steps (at least one).
    pub fn new(sequences: Sequences, width: usize) -> Self {
        Self {
            sequences: (width > 1).then_some(sequences),
            width: width.max(1),
            negative_slope: 1.0,
        }
    }

    /// A convolution of width one, which is a fully connected layer applied to each row.
    pub fn pointwise() -> Self {
        Self { sequences: None, width: 1, negative_slope: 1.0 }
    }

    /// Multiplies negative outputs by `slope`, which must not be negative: 0 is ReLU.
    #[must_use]
    pub fn rectified(self, slope: f32) -> Self {
        Self { negative_slope: slope, ..self }
    }

    /// How many steps of a window come before its own step.
    pub fn reach(&self) -> usize {
        (self.width - 1) / 2
    }
}

impl Operation<3> for Convolution {
    fn definition<B: Backend>(&self, [input, weights, bias]: [Matrix<B>; 3]) -> Matrix<B> {
        let [steps, channels] = input.dims();
        let windows = match &self.sequences {
            None => input,
            Some(sequences) => {
                let zero = Tensor::zeros([1, channels], &input.device());
                let sources = sequences.ranges().flat_map(|rows| {
                    let taps = rows.clone().flat_map(|step| step..step + self.width);
                    taps.map(move |tap| {
                        let source = tap.checked_sub(self.reach());
                        source.filter(|source| rows.contains(source)).unwrap_or(steps)
                    })
                });
                pick_rows(Tensor::cat(vec![input, zero], 0), sources)
                    .reshape([steps, self.width * channels])
            }
        };
        let sums = windows.matmul(weights) + bias;
        sums.clone().mask_where(sums.clone().lower_equal_elem(0.0), sums * self.negative_slope)
    }
}
