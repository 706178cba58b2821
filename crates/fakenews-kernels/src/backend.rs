use burn::tensor::Tensor;
use burn::tensor::backend::Backend;

use crate::{
    Convolution, Covariance, Dropout, Gather, Lstm, MaxPool, Operation, Trainable, Update,
};

/// A float tensor of two dimensions, which is what every fused operation takes and gives.
pub type Matrix<B> = Tensor<B, 2>;

/// Turns the gradient of an operation's output into the gradients of its `N` inputs.
pub type Pullback<B, const N: usize> = Box<dyn FnOnce(Matrix<B>) -> [Matrix<B>; N] + Send>;

/// A Burn backend with the fused operations. Every method has a default in ordinary tensor
/// operations, so a backend joins with an empty `impl`.
pub trait FusedBackend: Backend {
    /// Runs any operation.
    fn run<O: Operation<N>, const N: usize>(
        operation: &O,
        inputs: [Matrix<Self>; N],
    ) -> Matrix<Self> {
        operation.definition(inputs)
    }

    /// Runs an operation and keeps what its backward rule needs. `None` leaves Burn to
    /// differentiate the definition.
    fn run_with_pullback<O: Operation<N>, const N: usize>(
        _operation: &O,
        _inputs: [Matrix<Self>; N],
    ) -> Option<(Matrix<Self>, Pullback<Self, N>)> {
        None
    }

    /// Takes one optimiser step; see [`Update`].
    fn update(update: &Update, state: Trainable<Self>, gradient: Matrix<Self>) -> Trainable<Self> {
        update.definition(state, gradient)
    }

    /// `projected [steps, 4·units]`, `recurrent [units, 4·units]` and `peepholes [3, units]` give
    /// the states `[steps, units]`; see [`Lstm`].
    fn lstm(
        operation: &Lstm,
        projected: Matrix<Self>,
        recurrent: Matrix<Self>,
        peepholes: Matrix<Self>,
    ) -> Matrix<Self> {
        Self::run(operation, [projected, recurrent, peepholes])
    }

    /// `input [steps, channels]`, `weights [width·channels, filters]` and `bias [1, filters]` give
    /// `[steps, filters]`; see [`Convolution`].
    fn convolve(
        operation: &Convolution,
        input: Matrix<Self>,
        weights: Matrix<Self>,
        bias: Matrix<Self>,
    ) -> Matrix<Self> {
        Self::run(operation, [input, weights, bias])
    }

    /// `table [rows, columns]` gives `[sums, columns]`; see [`Gather`].
    fn gather(operation: &Gather, table: Matrix<Self>) -> Matrix<Self> {
        Self::run(operation, [table])
    }

    /// `input [steps, channels]` gives `[sequences, channels]`; see [`MaxPool`].
    fn max_pool(operation: &MaxPool, input: Matrix<Self>) -> Matrix<Self> {
        Self::run(operation, [input])
    }

    /// `input [steps, channels]` gives `[sequences, channels²]`; see [`Covariance`].
    fn covariance(operation: &Covariance, input: Matrix<Self>) -> Matrix<Self> {
        Self::run(operation, [input])
    }

    /// Keeps the shape of `input`; see [`Dropout`].
    fn dropout(operation: &Dropout, input: Matrix<Self>) -> Matrix<Self> {
        Self::run(operation, [input])
    }
}
