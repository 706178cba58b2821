use std::ops::Range;

use super::dense::{Dense, View};
use super::product::{Output, block_rows, multiply, sum_over_blocks};
use super::simd::{TASK_VALUES, add_scaled, vectorised};
use super::{Kernel, Pass};
use crate::Convolution;

impl Convolution {
    /// Calls `read` with the window of each of `steps` as a row. A window starts `reach` early.
    fn with_windows(
        &self,
        input: View<'_>,
        steps: Range<usize>,
        reach: usize,
        read: impl FnOnce(View<'_>),
    ) {
        let Some(sequences) = &self.sequences else { return read(input.slice(steps)) };
        let mut windows = Dense::scratch(steps.len(), self.width * input.columns);
        let mut rows = 0..0;
        for (index, step) in steps.enumerate() {
            if !rows.contains(&step) {
                rows = sequences.range(sequences.containing(step));
            }
            let inside = step.saturating_sub(reach).max(rows.start)
                ..(step + self.width - reach).min(rows.end);
            let (before, rest) =
                windows.row_mut(index).split_at_mut((inside.start + reach - step) * input.columns);
            let (middle, after) = rest.split_at_mut(inside.len() * input.columns);
            before.fill(0.0);
            middle.copy_from_slice(input.slice(inside).values);
            after.fill(0.0);
        }
        read(windows.view());
    }

    /// Multiplies each value by the rectifier's slope at the matching output.
    fn through_rectifier(&self, output: View<'_>, gradient: View<'_>) -> Dense {
        Dense::by_blocks(output.shape(), TASK_VALUES / output.columns, |rows, results| {
            let pairs = output.slice(rows.clone()).values.iter().zip(gradient.slice(rows).values);
            let slope = self.negative_slope;
            vectorised(
                #[inline(always)]
                || {
                    for (result, (&output, &gradient)) in results.iter_mut().zip(pairs) {
                        *result = if output > 0.0 { gradient } else { gradient * slope };
                    }
                },
            );
        })
    }

    /// The weights `[width·filters, channels]` of the convolution that carries gradients back.
    fn mirrored(&self, weights: View<'_>) -> Dense {
        let (channels, filters) = (weights.rows / self.width, weights.columns);
        let mut mirrored = Dense::scratch(self.width * filters, channels);
        for row in 0..self.width * filters {
            let (tap, filter) = (self.width - 1 - row / filters, row % filters);
            for (channel, value) in mirrored.row_mut(row).iter_mut().enumerate() {
                *value = weights.row(tap * channels + channel)[filter];
            }
        }
        mirrored
    }
}

impl Kernel<3> for Convolution {
    type Saved = ();

    fn forward(&self, [input, weights, bias]: [View<'_>; 3], _: bool) -> (Dense, ()) {
        assert_eq!(
            bias.shape(),
            [1, weights.columns],
            "a convolution needs one bias for each filter"
        );
        let steps = self.sequences.as_ref().map_or(input.rows, |sequences| sequences.steps());
        assert_eq!(input.rows, steps, "a convolution needs one input for each step");
        let output = Dense::by_blocks([steps, weights.columns], block_rows(steps), |rows, sums| {
            sums.chunks_exact_mut(bias.columns).for_each(|row| row.copy_from_slice(bias.values));
            self.with_windows(input, rows, self.reach(), |windows| {
                multiply(sums, Output::Add, windows.plain(), weights.plain());
            });
            let slope = self.negative_slope;
            if slope != 1.0 {
                vectorised(
                    #[inline(always)]
                    || {
                        sums.iter_mut()
                            .for_each(|sum| *sum = if *sum > 0.0 { *sum } else { *sum * slope })
                    },
                );
            }
        });
        (output, ())
    }

    fn backward(&self, pass: Pass<'_, 3>, (): ()) -> [Dense; 3] {
        let [input, weights, bias] = pass.inputs;
        let rectified = (self.negative_slope != 1.0)
            .then(|| self.through_rectifier(pass.output, pass.gradient));
        let gradient = rectified.as_ref().map_or(pass.gradient, Dense::view);

        let mirrored = (self.width > 1).then(|| self.mirrored(weights));
        let mirrored =
            mirrored.as_ref().map_or(weights.transposed(), |mirrored| mirrored.view().plain());
        let of_input = Dense::by_blocks(input.shape(), block_rows(input.rows), |rows, sums| {
            self.with_windows(gradient, rows, self.width - 1 - self.reach(), |windows| {
                multiply(sums, Output::Replace, windows.plain(), mirrored);
            });
        });
        let of_weights = sum_over_blocks(weights.shape(), input.rows, |rows, sum| {
            self.with_windows(input, rows.clone(), self.reach(), |windows| {
                multiply(sum, Output::Add, windows.transposed(), gradient.slice(rows).plain());
            });
        });
        let of_bias = sum_over_blocks(bias.shape(), input.rows, |rows, sum| {
            vectorised(
                #[inline(always)]
                || rows.for_each(|row| add_scaled(sum, 1.0, gradient.row(row))),
            );
        });
        [of_input, of_weights, of_bias]
    }
}
