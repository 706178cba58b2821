use burn_cubecl::CubeRuntime;
use cubecl::prelude::*;

use super::{Buffer, for_each};

/// The most rows that one thread adds up.
const LONGEST_RUN: usize = 160;
/// How many of them it reads before it waits for any.
const AT_ONCE: usize = 8;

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

/// The runs take rows in turn, so that neighbouring threads read neighbouring values.
#[cube(launch)]
fn add_runs(
    values: &Array<f32>,
    factors: &Array<f32>,
    sums: &mut Array<f32>,
    #[comptime] multiplies: bool,
) {
    if ABSOLUTE_POS < sums.len() {
        let mut sum = 0.0f32;
        for first in range_stepped(ABSOLUTE_POS, values.len(), AT_ONCE * sums.len()) {
            #[unroll]
            for ahead in 0..AT_ONCE {
                let place = first + ahead * sums.len();
                let inside = min(place, values.len() - 1);
                let mut value = values[inside];
                if multiplies {
                    value *= factors[inside];
                }
                sum += select(place == inside, value, 0.0f32);
            }
        }
        sums[ABSOLUTE_POS] = sum;
    }
}
