use burn::tensor::backend::Backend;

use crate::{Dropout, Matrix, Operation};

/// Layer normalisation of `dropout(input) + residual`.
///
/// `input` and `residual` are `[rows, width]`, as is the output; `scale` and `shift` are
/// `[1, width]`.
#[derive(Clone, Copy, Debug)]
pub struct ResidualNorm {
    /// What is added to each row's variance.
    pub epsilon: f32,
    /// The dropout on the input, if any.
    pub dropout: Option<Dropout>,
}

impl Operation<4> for ResidualNorm {
    fn definition<B: Backend>(&self, [input, residual, scale, shift]: [Matrix<B>; 4]) -> Matrix<B> {
        let sum = match &self.dropout {
            Some(dropout) => dropout.definition([input]) + residual,
            None => input + residual,
        };
        let centred = sum.clone() - sum.mean_dim(1);
        let variance = (centred.clone() * centred.clone()).mean_dim(1);
        centred / (variance + self.epsilon).sqrt() * scale + shift
    }
}
