use super::Cpu;
use super::dense::{View, contiguous};
use super::simd::vectorised;
use crate::autodiff::wrap;
use crate::{Matrix, Trainable, Update};

/// Updates the tensors in place, unless another tensor shares their storage.
pub(super) fn apply(
    update: &Update,
    state: Trainable<Cpu>,
    gradient: Matrix<Cpu>,
) -> Trainable<Cpu> {
    let [rows, columns] = state.weights.dims();
    let rows = update.rows.as_ref().map_or(rows, |rows| rows.len());
    assert_eq!(gradient.dims(), [rows, columns], "the gradient does not fit the weights");
    let (mut tensors, gradient) =
        ([state.weights, state.mean, state.square].map(contiguous), contiguous(gradient));
    let [weights, mean, square] = tensors.each_mut().map(|tensor| tensor.storage_mut::<f32>());
    let gradient = View::of_tensor(&gradient);
    vectorised(
        #[inline(always)]
        || match &update.rows {
            None => step(update, weights, mean, square, gradient.values),
            Some(rows) => {
                for (index, &row) in rows.iter().enumerate() {
                    let own = row as usize * columns..(row as usize + 1) * columns;
                    let (weights, mean) = (&mut weights[own.clone()], &mut mean[own.clone()]);
                    step(update, weights, mean, &mut square[own], gradient.row(index));
                }
            }
        },
    );
    let [weights, mean, square] = tensors.map(wrap);
    Trainable { weights, mean, square }
}

#[inline(always)]
fn step(
    update: &Update,
    weights: &mut [f32],
    means: &mut [f32],
    squares: &mut [f32],
    gradients: &[f32],
) {
    let Update { rate, betas: [first, second], epsilon, l2, shrinkage, .. } = *update;
    // Values that decay for long would become subnormal, which is slow on many processors.
    let flush = |value: f32, floor: f32| if value.abs() < floor { 0.0 } else { value };
    let states = weights.iter_mut().zip(means).zip(squares);
    for (((weight, mean), square), gradient) in states.zip(gradients) {
        let gradient = flush(gradient + l2 * *weight, 1e-15);
        *mean = flush(first * *mean + (1.0 - first) * gradient, 1e-20);
        *square = flush(second * *square + (1.0 - second) * gradient * gradient, 1e-36);
        *weight =
            flush((1.0 - shrinkage) * *weight - rate * *mean / (square.sqrt() + epsilon), 1e-15);
    }
}
