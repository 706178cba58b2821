use super::Cpu;
use super::dense::{View, contiguous};
use super::simd::vectorised;
use super::threads::{share, worthwhile_threads};
use crate::autodiff::wrap;
use crate::{Matrix, Trainable, Update};

/// Updates the tensors in place, unless another tensor shares their storage.
pub(super) fn apply(
    update: &Update,
    state: Trainable<Cpu>,
    gradient: Matrix<Cpu>,
) -> Trainable<Cpu> {
    let [rows, columns] = state.weights.dims();
    let read = update.rows.as_ref().map_or(rows, |rows| rows.len());
    assert_eq!(gradient.dims(), [read, columns], "the gradient does not fit the weights");
    let mut listed = update.rows.iter().flat_map(|rows| rows.iter());
    assert!(listed.all(|&row| (row as usize) < rows), "an updated row does not exist");
    let (mut tensors, gradient) =
        ([state.weights, state.mean, state.square].map(contiguous), contiguous(gradient));
    let gradient = View::of_tensor(&gradient);
    let threads = worthwhile_threads(4 * read * columns);
    // A batch reads the first rows of a table most, so there are more parts than threads.
    let part_rows = rows.div_ceil(8 * threads - 7);
    let [weights, mean, square] = tensors
        .each_mut()
        .map(|tensor| tensor.storage_mut::<f32>().chunks_mut(part_rows * columns));
    let parts = weights.zip(mean).zip(square).enumerate();
    share(parts, threads, |(part, ((weights, mean), square))| {
        let part = part * part_rows..rows.min((part + 1) * part_rows);
        vectorised(
            #[inline(always)]
            || match &update.rows {
                None => step(update, weights, mean, square, gradient.slice(part).values),
                Some(rows) => {
                    for (index, &row) in rows.iter().enumerate() {
                        if part.contains(&(row as usize)) {
                            let first = (row as usize - part.start) * columns;
                            let (weights, mean) = (&mut weights[first..], &mut mean[first..]);
                            step(update, weights, mean, &mut square[first..], gradient.row(index));
                        }
                    }
                }
            },
        );
    });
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
