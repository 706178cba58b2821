//! Burn's own backend types become `Fusion<B>` as soon as any crate in a build asks for it.

use burn::tensor::TensorMetadata;
use burn_fusion::stream::OperationStreams;
use burn_fusion::{Fusion, FusionBackend, NoOp, get_client};
use burn_ir::{InitOperationIr, OperationIr, OperationOutput};

use crate::autodiff::wrap;
use crate::{Capacity, FusedBackend, Matrix, Operation, Pullback, Trainable, Update};

/// Queues the operations that the matrix is waiting for, and hands over their result.
fn resolve<B: FusionBackend>(matrix: Matrix<Fusion<B>>) -> Matrix<B> {
    let tensor = matrix.into_primitive().tensor();
    wrap(tensor.client.clone().resolve_tensor_float::<B>(tensor))
}

fn register<B: FusionBackend>(matrix: Matrix<B>) -> Matrix<Fusion<B>> {
    let (client, tensor) = (get_client::<B>(&matrix.device()), matrix.into_primitive().tensor());
    let (shape, dtype, handle) = (tensor.shape(), tensor.dtype(), B::float_tensor_handle(tensor));
    let start = InitOperationIr::create(shape, dtype, || client.register_tensor_handle(handle));
    let streams = OperationStreams::default();
    wrap(client.register(streams, OperationIr::Init(start), NoOp::<B>::new()).output())
}

impl<B: FusionBackend + FusedBackend> FusedBackend for Fusion<B> {
    const QUEUES_WORK: bool = B::QUEUES_WORK;

    fn run<O: Operation<N>, const N: usize>(
        operation: &O,
        inputs: [Matrix<Self>; N],
    ) -> Matrix<Self> {
        register(B::run(operation, inputs.map(resolve)))
    }

    fn run_with_pullback<O: Operation<N>, const N: usize>(
        operation: &O,
        inputs: [Matrix<Self>; N],
    ) -> Option<(Matrix<Self>, Pullback<Self, N>)> {
        let (output, pullback) = B::run_with_pullback(operation, inputs.map(resolve))?;
        Some((register(output), Box::new(|gradient| pullback(resolve(gradient)).map(register))))
    }

    fn update(update: &Update, state: Trainable<Self>, gradient: Matrix<Self>) -> Trainable<Self> {
        B::update(update, state.map(resolve), resolve(gradient)).map(register)
    }

    fn sum_of_squares(values: Matrix<Self>) -> Matrix<Self> {
        register(B::sum_of_squares(resolve(values)))
    }

    fn capacity(device: &Self::Device) -> Capacity {
        B::capacity(device)
    }
}
