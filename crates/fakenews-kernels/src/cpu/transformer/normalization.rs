use rayon::prelude::*;

use super::functions::{dot, drop_out, scale, sum};
use crate::ResidualNorm;
use crate::cpu::dense::{Dense, View};
use crate::cpu::product::sum_rows;
use crate::cpu::simd::{add_scaled, vectorised};
use crate::cpu::{Kernel, Pass};

const BLOCK_ROWS: usize = 32;

impl ResidualNorm {
    /// Writes a row's sum with mean zero and variance one, and returns what it was scaled by.
    #[inline(always)]
    fn standardise(&self, [input, residual]: [View<'_>; 2], row: usize, values: &mut [f32]) -> f32 {
        let width = values.len() as f32;
        values.copy_from_slice(input.row(row));
        drop_out(values, self.dropout, row * input.columns);
        add_scaled(values, 1.0, residual.row(row));
        let mean = sum(values) / width;
        values.iter_mut().for_each(|value| *value -= mean);
        let factor = (dot(values, values) / width + self.epsilon).sqrt().recip();
        scale(values, factor);
        factor
    }
}

impl Kernel<4> for ResidualNorm {
    /// Standardising again costs less than storing the result.
    type Saved = ();

    fn forward(&self, [input, residual, gains, shifts]: [View<'_>; 4], _: bool) -> (Dense, ()) {
        assert_eq!(
            [residual.shape(), gains.shape(), shifts.shape()],
            [input.shape(), [1, input.columns], [1, input.columns]],
            "the inputs of a layer normalisation differ in shape"
        );
        let output = Dense::by_blocks(input.shape(), BLOCK_ROWS, |rows, results| {
            vectorised(
                #[inline(always)]
                || {
                    for (row, results) in rows.zip(results.chunks_exact_mut(input.columns)) {
                        self.standardise([input, residual], row, results);
                        let affine = gains.values.iter().zip(shifts.values);
                        for (result, (gain, shift)) in results.iter_mut().zip(affine) {
                            *result = *result * gain + shift;
                        }
                    }
                },
            );
        });
        (output, ())
    }

    fn backward(&self, pass: Pass<'_, 4>, (): ()) -> [Dense; 4] {
        let [input, residual, gains, _] = pass.inputs;
        let [rows, width] = input.shape();
        let [mut of_input, mut of_residual] = [(); 2].map(|()| Dense::scratch(rows, width));
        let [mut of_gains, mut of_shifts] =
            [(); 2].map(|()| Dense::zeros(rows.div_ceil(BLOCK_ROWS), width));
        let blocks = (
            of_input.values_mut().par_chunks_mut(BLOCK_ROWS * width),
            of_residual.values_mut().par_chunks_mut(BLOCK_ROWS * width),
            of_gains.values_mut().par_chunks_mut(width),
            of_shifts.values_mut().par_chunks_mut(width),
        );
        blocks.into_par_iter().enumerate().for_each(|(block, parts)| {
            let (of_input, of_residual, of_gains, of_shifts) = parts;
            let lines = of_input.chunks_exact_mut(width).zip(of_residual.chunks_exact_mut(width));
            vectorised(
                #[inline(always)]
                || {
                    for (row, (of_input, of_sum)) in (block * BLOCK_ROWS..).zip(lines) {
                        // The row of `of_input` holds the standardised values until the end.
                        let factor = self.standardise([input, residual], row, of_input);
                        let (standard, gradient) = (&*of_input, pass.gradient.row(row));
                        add_scaled(of_shifts, 1.0, gradient);
                        for at in 0..width {
                            of_gains[at] += gradient[at] * standard[at];
                            of_sum[at] = gradient[at] * gains.values[at];
                        }
                        let mean = sum(of_sum) / width as f32;
                        let along = dot(of_sum, standard) / width as f32;
                        for (result, standard) in of_sum.iter_mut().zip(standard) {
                            *result = (*result - mean - standard * along) * factor;
                        }
                        of_input.copy_from_slice(of_sum);
                        drop_out(of_input, self.dropout, row * width);
                    }
                },
            );
        });
        let [of_gains, of_shifts] =
            [of_gains, of_shifts].map(|blocks| sum_rows(blocks.view()).reshaped(1, width));
        [of_input, of_residual, of_gains, of_shifts]
    }
}
