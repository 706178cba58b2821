use rayon::prelude::*;

use super::functions::gelu;
use crate::Projection;
use crate::cpu::dense::{Dense, View};
use crate::cpu::packed::{Onto, Packed};
use crate::cpu::product::{add_outer, bias_gradient, sum_over_blocks};
use crate::cpu::simd::vectorised;
use crate::cpu::threads::{TASK_VALUES, share};
use crate::cpu::tiles::Tile;
use crate::cpu::{Kernel, Pass};

/// Replaces each sum by its GELU, keeping the slopes if asked.
#[inline(always)]
fn activate(mut sums: Tile<'_>, mut slopes: Option<Tile<'_>>) {
    for row in 0..sums.rows().len() {
        if let Some(slopes) = &mut slopes {
            for (sum, slope) in sums.line(row).iter_mut().zip(slopes.line(row)) {
                (*sum, *slope) = gelu(*sum);
            }
        } else {
            for sum in sums.line(row) {
                *sum = gelu(*sum).0;
            }
        }
    }
}

impl Kernel<3> for Projection {
    /// The activation's slope at each output.
    type Saved = Option<Dense>;

    fn forward(
        &self,
        [input, weights, bias]: [View<'_>; 3],
        training: bool,
    ) -> (Dense, Option<Dense>) {
        assert_eq!(
            [weights.rows, bias.rows, bias.columns],
            [input.columns, 1, weights.columns],
            "a projection's weights or bias do not fit its input"
        );
        let mut output = Dense::scratch(input.rows, weights.columns);
        let mut slopes =
            (training && *self == Self::Gelu).then(|| Dense::scratch(input.rows, weights.columns));
        let weights = &Packed::weights(weights, 1, training)[0];
        let threads = weights.threads(input.rows);
        let tiles = weights.grid(output.values_mut(), threads);
        let mut slope_tiles =
            slopes.iter_mut().flat_map(|slopes| weights.grid(slopes.values_mut(), threads));
        let tasks: Vec<_> = tiles.into_iter().map(|tile| (tile, slope_tiles.next())).collect();
        drop(slope_tiles);
        share(tasks.into_iter(), threads, |(mut tile, slopes)| {
            weights.fill(input.slice(tile.rows()).plain(), Onto::Bias(bias.values), &mut tile);
            if *self == Self::Gelu {
                vectorised(
                    #[inline(always)]
                    || activate(tile, slopes),
                );
            }
        });
        (output, slopes)
    }

    fn backward(&self, pass: Pass<'_, 3>, mut slopes: Option<Dense>) -> [Dense; 3] {
        let [input, weights, _] = pass.inputs;
        if let Some(slopes) = &mut slopes {
            let blocks = slopes.values_mut().par_chunks_mut(TASK_VALUES);
            blocks.zip(pass.gradient.values.par_chunks(TASK_VALUES)).for_each(|(slopes, after)| {
                vectorised(
                    #[inline(always)]
                    || slopes.iter_mut().zip(after).for_each(|(slope, after)| *slope *= after),
                );
            });
        }
        let gradient = slopes.as_ref().map_or(pass.gradient, Dense::view);
        let of_bias = bias_gradient(gradient);
        let mut of_input = Dense::scratch(input.rows, input.columns);
        let ((), of_weights) = rayon::join(
            || {
                let (weights, output) = (Packed::new(weights.transposed()), of_input.values_mut());
                weights.multiply_threaded(gradient.plain(), Onto::Nothing, output);
            },
            || {
                sum_over_blocks(weights.shape(), input.rows, |rows, sum| {
                    add_outer(sum, input.slice(rows.clone()), gradient.slice(rows));
                })
            },
        );
        [of_input, of_weights, of_bias]
    }
}
