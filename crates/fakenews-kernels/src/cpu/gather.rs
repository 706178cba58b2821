use super::dense::{Dense, View};
use super::simd::{TASK_VALUES, add_scaled, vectorised};
use super::{Kernel, Pass};
use crate::Gather;

impl Gather {
    pub(super) fn apply(&self, table: View<'_>) -> Dense {
        let values_per_sum = table.columns * (1 + self.term_count() / self.sum_count().max(1));
        let shape = [self.sum_count(), table.columns];
        Dense::by_blocks(shape, 2 * TASK_VALUES / values_per_sum, |sums, values| {
            vectorised(
                #[inline(always)]
                || {
                    for (sum, values) in sums.zip(values.chunks_exact_mut(table.columns)) {
                        values.fill(0.0);
                        for &(row, weight) in self.terms(sum) {
                            add_scaled(values, weight, table.row(row as usize));
                        }
                    }
                },
            );
        })
    }
}

impl Kernel<1> for Gather {
    type Saved = ();

    fn forward(&self, [table]: [View<'_>; 1], _: bool) -> (Dense, ()) {
        (self.apply(table), ())
    }

    fn backward(&self, pass: Pass<'_, 1>, (): ()) -> [Dense; 1] {
        [self.transposed(pass.inputs[0].rows).apply(pass.gradient)]
    }
}
