//! Joins any backend's backward rules to Burn's automatic differentiation.

use std::fmt;
use std::sync::{Arc, Mutex};

use burn::backend::Autodiff;
use burn::backend::autodiff::checkpoint::base::Checkpointer;
use burn::backend::autodiff::checkpoint::strategy::CheckpointStrategy;
use burn::backend::autodiff::grads::Gradients;
use burn::backend::autodiff::ops::{Backward, Ops, OpsKind};
use burn::tensor::backend::Backend;
use burn::tensor::ops::FloatTensor;
use burn::tensor::{Tensor, TensorPrimitive};

use crate::{Capacity, FusedBackend, Matrix, Operation, Pullback};

impl<B: FusedBackend, C: CheckpointStrategy> FusedBackend for Autodiff<B, C> {
    const QUEUES_WORK: bool = B::QUEUES_WORK;

    fn capacity(device: &Self::Device) -> Capacity {
        B::capacity(device)
    }

    fn on_shared_queue<O>(job: impl FnOnce() -> O) -> O {
        B::on_shared_queue(job)
    }

    fn run<O: Operation<N>, const N: usize>(
        operation: &O,
        inputs: [Matrix<Self>; N],
    ) -> Matrix<Self> {
        let nodes = inputs.clone().map(|input| input.into_primitive().tensor().node);
        let values = inputs.clone().map(Tensor::inner);
        let step = Backward::<B, N>::prepare::<C>(RunPullback, nodes).compute_bound();
        wrap(match step.stateful() {
            OpsKind::UnTracked(step) => {
                step.finish(B::run(operation, values).into_primitive().tensor())
            }
            OpsKind::Tracked(step) => match B::run_with_pullback(operation, values) {
                Some((output, pullback)) => {
                    let state = Pending(Arc::new(Mutex::new(Some(pullback))));
                    step.finish(state, output.into_primitive().tensor())
                }
                None => return operation.definition(inputs),
            },
        })
    }
}

pub(crate) fn wrap<B: Backend>(primitive: FloatTensor<B>) -> Matrix<B> {
    Tensor::from_primitive(TensorPrimitive::Float(primitive))
}

/// Burn wants a state that can be cloned, while a pullback runs once and reuses its buffers.
#[derive(Clone)]
struct Pending<B: Backend, const N: usize>(Arc<Mutex<Option<Pullback<B, N>>>>);

impl<B: Backend, const N: usize> fmt::Debug for Pending<B, N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Pending")
    }
}

#[derive(Debug)]
struct RunPullback;

impl<B: Backend, const N: usize> Backward<B, N> for RunPullback {
    type State = Pending<B, N>;

    fn backward(self, step: Ops<Self::State, N>, gradients: &mut Gradients, _: &mut Checkpointer) {
        let pullback = step.state.0.lock().ok().and_then(|mut pending| pending.take());
        let pullback = pullback.expect("Burn runs each backward step once");
        let input_gradients = pullback(wrap(gradients.consume::<B>(&step.node)));
        for (parent, gradient) in step.parents.into_iter().zip(input_gradients) {
            if let Some(parent) = parent {
                gradients.register::<B>(parent.id, gradient.into_primitive().tensor());
            }
        }
    }
}
