use rayon::prelude::*;

use super::functions::gelu;
use super::tiles::{Tile, tiles};
use crate::Projection;
use crate::cpu::dense::{Dense, View};
use crate::cpu::product::{Factor, sum_over_blocks};
use crate::cpu::simd::{TASK_VALUES, add_scaled, vectorised};
use crate::cpu::{Kernel, Pass};

/// Tiles that stay in the second-level cache. They ignore the thread count.
fn grid(matrix: &mut Dense) -> Vec<Tile<'_>> {
    const MOST_ROWS: usize = 384;
    const COLUMNS: usize = 192;
    let rows = matrix.view().rows;
    let bands = rows.div_ceil(MOST_ROWS);
    tiles(matrix, (0..bands).map(|band| band * rows / bands..(band + 1) * rows / bands), COLUMNS)
}

/// Writes one tile of `left · right`.
fn fill_share(tile: &mut Tile<'_>, left: Factor<'_>, right: Factor<'_>) {
    let depth = 0..left.shape()[1];
    tile.fill(left.part(tile.rows.clone(), depth.clone()), right.part(depth, tile.columns.clone()));
}

fn threaded_product(left: Factor<'_>, right: Factor<'_>) -> Dense {
    let mut result = Dense::scratch(left.shape()[0], right.shape()[1]);
    grid(&mut result).into_par_iter().for_each(|mut tile| fill_share(&mut tile, left, right));
    result
}

impl Projection {
    /// Adds the bias to one line of sums and applies the activation, keeping its slopes if asked.
    #[inline(always)]
    fn finish(self, sums: &mut [f32], bias: &[f32], slopes: Option<&mut [f32]>) {
        add_scaled(sums, 1.0, bias);
        match (self, slopes) {
            (Self::Plain, _) => {}
            (Self::Gelu, None) => {
                for sum in sums {
                    *sum = gelu(*sum).0;
                }
            }
            (Self::Gelu, Some(slopes)) => {
                for (sum, slope) in sums.iter_mut().zip(slopes) {
                    (*sum, *slope) = gelu(*sum);
                }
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
        let mut slope_tiles = slopes.iter_mut().flat_map(grid);
        let tasks: Vec<_> =
            grid(&mut output).into_iter().map(|tile| (tile, slope_tiles.next())).collect();
        drop(slope_tiles);
        tasks.into_par_iter().for_each(|(mut tile, mut slopes)| {
            fill_share(&mut tile, input.plain(), weights.plain());
            let bias = &bias.values[tile.columns];
            vectorised(
                #[inline(always)]
                || {
                    for (row, sums) in tile.lines.into_iter().enumerate() {
                        let slopes = slopes.as_mut().map(|slopes| &mut *slopes.lines[row]);
                        self.finish(sums, bias, slopes);
                    }
                },
            );
        });
        (output, slopes)
    }

    fn backward(&self, pass: Pass<'_, 3>, mut slopes: Option<Dense>) -> [Dense; 3] {
        let [input, weights, bias] = pass.inputs;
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
        let of_bias = sum_over_blocks(bias.shape(), input.rows, |rows, sum| {
            vectorised(
                #[inline(always)]
                || rows.for_each(|row| add_scaled(sum, 1.0, gradient.row(row))),
            );
        });
        let (of_input, of_weights) = rayon::join(
            || threaded_product(gradient.plain(), weights.transposed()),
            || threaded_product(input.transposed(), gradient.plain()),
        );
        [of_input, of_weights, of_bias]
    }
}
