use burn_cubecl::CubeRuntime;
use cubecl::prelude::*;

use super::{Buffer, for_each};

/// The most rows that one thread adds up.
const LONGEST_RUN: usize = 160;

/// The sum `[1, columns]` of the rows, each value first multiplied by its like in `factors`.
pub(super) fn of_rows<R: CubeRuntime>(
    values: &Buffer<R>,
    factors: Option<&Buffer<R>>,
) -> Buffer<R> {
    let [rows, columns] = values.shape();
    let runs = rows.div_ceil(LONGEST_RUN);
    let sums = values.scratch([runs, columns]);
    for_each!(add_runs, sums, sums.len();
        values.array(), factors.unwrap_or(values).array(), sums.array(), factors.is_some());
    if runs == 1 { sums } else { of_rows(&sums, None) }
}

/// A run is every so-manieth row, so that neighbouring threads read neighbouring values.
#[cube(launch)]
fn add_runs(
    values: &Array<f32>,
    factors: &Array<f32>,
    sums: &mut Array<f32>,
    #[comptime] multiplies: bool,
) {
    if ABSOLUTE_POS < sums.len() {
        let mut sum = 0.0f32;
        for place in range_stepped(ABSOLUTE_POS, values.len(), sums.len()) {
            if multiplies {
                sum += values[place] * factors[place];
            } else {
                sum += values[place];
            }
        }
        sums[ABSOLUTE_POS] = sum;
    }
}
