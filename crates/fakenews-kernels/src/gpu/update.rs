use burn_cubecl::CubeRuntime;
use cubecl::prelude::*;

use super::{Buffer, for_each};
use crate::Update;

/// Updates the weights and their two means in place, unless another tensor shares their storage.
pub(super) fn apply<R: CubeRuntime>(
    update: &Update,
    state: [Buffer<R>; 3],
    gradient: &Buffer<R>,
) -> [Buffer<R>; 3] {
    let Update { rate, betas: [first, second], epsilon, l2, shrinkage, ref rows } = *update;
    let [weights, mean, square] = state.map(Buffer::into_unshared);
    let [count, columns] = weights.shape();
    let count = rows.as_ref().map_or(count, |rows| rows.len());
    assert_eq!(gradient.shape(), [count, columns], "the gradient does not fit the weights");
    let rows = rows.as_ref().map(|rows| gradient.upload(rows.iter().copied()));
    for_each!(take_step, gradient, gradient.len();
        gradient.array(), rows.as_ref().unwrap_or(gradient).array(),
        weights.array(), mean.array(), square.array(),
        columns, rate, first, second, epsilon, l2, shrinkage, rows.is_some());
    [weights, mean, square]
}

#[cube(launch)]
fn take_step(
    gradients: &Array<f32>,
    rows: &Array<u32>,
    weights: &mut Array<f32>,
    means: &mut Array<f32>,
    squares: &mut Array<f32>,
    columns: usize,
    rate: f32,
    first: f32,
    second: f32,
    epsilon: f32,
    l2: f32,
    shrinkage: f32,
    #[comptime] sparse: bool,
) {
    if ABSOLUTE_POS < gradients.len() {
        let mut place = ABSOLUTE_POS;
        if sparse {
            place = rows[ABSOLUTE_POS / columns] as usize * columns + ABSOLUTE_POS % columns;
        }
        let weight = weights[place];
        let gradient = gradients[ABSOLUTE_POS] + l2 * weight;
        let mean = first * means[place] + (1.0 - first) * gradient;
        let square = second * squares[place] + (1.0 - second) * gradient * gradient;
        means[place] = mean;
        squares[place] = square;
        weights[place] = (1.0 - shrinkage) * weight - rate * mean / (square.sqrt() + epsilon);
    }
}
