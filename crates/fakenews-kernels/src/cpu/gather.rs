use super::dense::{Dense, View};
use super::simd::{add_scaled, prefetch, vectorised};
use super::threads::TASK_VALUES;
use super::{Kernel, Pass};
use crate::Gather;

/// Writes one weighted sum of rows, a piece at a time so that the sums stay in registers.
#[inline(always)]
fn add_terms(terms: &[(u32, f32)], table: View<'_>, values: &mut [f32]) {
    const PIECE: usize = 64;
    let (pieces, rest) = values.as_chunks_mut::<PIECE>();
    for (index, piece) in pieces.iter_mut().enumerate() {
        let mut sums = [0.0; PIECE];
        for &(row, weight) in terms {
            add_scaled(&mut sums, weight, &table.row(row as usize).as_chunks::<PIECE>().0[index]);
        }
        *piece = sums;
    }
    if !rest.is_empty() {
        rest.fill(0.0);
        for &(row, weight) in terms {
            add_scaled(rest, weight, &table.row(row as usize)[PIECE * pieces.len()..]);
        }
    }
}

impl Gather {
    pub(super) fn apply(&self, table: View<'_>) -> Dense {
        let values_per_sum = table.columns * (1 + self.term_count() / self.sum_count().max(1));
        let shape = [self.sum_count(), table.columns];
        // The processor cannot foresee which rows of a table past its cache come next.
        let fetches = size_of_val(table.values) > 1 << 19;
        Dense::by_blocks(shape, 4 * TASK_VALUES / values_per_sum, |sums, values| {
            vectorised(
                #[inline(always)]
                || {
                    for (sum, values) in sums.zip(values.chunks_exact_mut(table.columns)) {
                        if fetches && sum + 2 < self.sum_count() {
                            for &(row, _) in self.terms(sum + 2).iter().take(8) {
                                prefetch(table.row(row as usize));
                            }
                        }
                        add_terms(self.terms(sum), table, values);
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
