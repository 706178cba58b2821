use burn::backend::Autodiff;
use burn::tensor::{Tensor, TensorData};
use fakenews_core::Seed;
use fakenews_kernels::{Cpu, FusedBackend, Matrix, Operation};
use rand::RngExt;

type Training = Autodiff<Cpu>;

pub(crate) fn random(shape: [usize; 2], seed: Seed) -> Matrix<Cpu> {
    let mut generator = seed.generator();
    let values = (0..shape[0] * shape[1]).map(|_| generator.random_range(-0.6..0.6_f32));
    Tensor::from_data(TensorData::new(values.collect(), shape), &Default::default())
}

pub(crate) fn values<B: FusedBackend>(matrix: Matrix<B>) -> Vec<f32> {
    matrix.into_data().to_vec().expect("the values are floats")
}

#[track_caller]
pub(crate) fn assert_close(found: &[f32], expected: &[f32], tolerance: f32) {
    assert_eq!(found.len(), expected.len());
    let scale = expected.iter().fold(1.0_f32, |scale, value| scale.max(value.abs()));
    for (place, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!(
            (found - expected).abs() <= tolerance * scale,
            "{place}: {found} against {expected}"
        );
    }
}

/// The output, then the gradient of `sum(output · probe)` for each input.
pub(crate) fn differentiate<B: FusedBackend, const N: usize>(
    inputs: &[Matrix<B>; N],
    probe: &Matrix<B>,
    run: impl FnOnce([Matrix<Autodiff<B>>; N]) -> Matrix<Autodiff<B>>,
) -> Vec<Vec<f32>> {
    let leaves = inputs.clone().map(|input| Tensor::from_inner(input).require_grad());
    let output = run(leaves.clone());
    let gradients = (output.clone() * Tensor::from_inner(probe.clone())).sum().backward();
    let gradients = leaves.map(|leaf| leaf.grad(&gradients).expect("every input has a gradient"));
    [output.inner()].into_iter().chain(gradients).map(values).collect()
}

/// The tolerance for an operation that works in floats throughout.
const EXACT: f32 = 2e-5;
/// The tolerance for one whose products may be in 16-bit integers.
pub(crate) const ROUNDED: f32 = 7e-4;

pub(crate) fn check<O: Operation<N>, const N: usize>(operation: &O, shapes: [[usize; 2]; N]) {
    check_within(EXACT, operation, shapes);
}

/// Checks an operation with products.
pub(crate) fn check_products<O: Operation<N>, const N: usize>(
    operation: &O,
    shapes: [[usize; 2]; N],
) {
    check_within(ROUNDED, operation, shapes);
}

/// Checks the output and gradients against the definition, and at several thread counts.
fn check_within<O: Operation<N>, const N: usize>(
    tolerance: f32,
    operation: &O,
    shapes: [[usize; 2]; N],
) {
    let (inputs, probe) = case(operation, shapes);
    let fused = |threads: usize| {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start");
        pool.install(|| differentiate(&inputs, &probe, |leaves| Training::run(operation, leaves)))
    };
    let found = fused(1);
    assert!(found == fused(3), "the thread count changed a result");
    assert!(
        found[0] == values(Cpu::run(operation, inputs.clone())),
        "prediction differs from training"
    );
    let expected = differentiate(&inputs, &probe, |leaves| operation.definition(leaves));
    #[cfg(any(feature = "cuda", feature = "wgpu", feature = "ndarray"))]
    crate::backends::compare(operation, &inputs, &probe, &expected);
    found
        .iter()
        .zip(&expected)
        .for_each(|(found, expected)| assert_close(found, expected, tolerance));
}

/// Checks the gradient of every input value against central differences. The shapes must be small
/// enough for the products to be in floats.
pub(crate) fn check_differences<O: Operation<N>, const N: usize>(
    operation: &O,
    shapes: [[usize; 2]; N],
) {
    const STEP: f32 = 5e-3;
    let (inputs, probe) = case(operation, shapes);
    let found = differentiate(&inputs, &probe, |leaves| Training::run(operation, leaves));
    for (input, found) in found[1..].iter().enumerate() {
        let loss = |place: usize, shift: f32| {
            let (mut inputs, mut shifted) = (inputs.clone(), values(inputs[input].clone()));
            shifted[place] += shift;
            inputs[input] =
                Tensor::from_data(TensorData::new(shifted, shapes[input]), &Default::default());
            (Cpu::run(operation, inputs) * probe.clone()).sum().into_scalar()
        };
        let slopes =
            (0..found.len()).map(|place| (loss(place, STEP) - loss(place, -STEP)) / (2.0 * STEP));
        assert_close(found, &slopes.collect::<Vec<_>>(), 3e-4);
    }
}

pub(crate) fn case<O: Operation<N>, const N: usize>(
    operation: &O,
    shapes: [[usize; 2]; N],
) -> ([Matrix<Cpu>; N], Matrix<Cpu>) {
    let seed = Seed::new(shapes.as_flattened().iter().product::<usize>() as u64);
    let inputs: [_; N] = std::array::from_fn(|input| random(shapes[input], seed.nth(input as u64)));
    let probe = random(Cpu::run(operation, inputs.clone()).dims(), seed.named("probe"));
    (inputs, probe)
}
