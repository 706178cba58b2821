use burn_cubecl::CubeRuntime;
use cubecl::prelude::*;

use super::{Backward, Buffer, GpuKernel, for_each};
use crate::Gather;

/// The most terms that one thread adds up. A common word's gradient has thousands, and the whole
/// device would wait for it.
const LONGEST_SUM: usize = 64;

impl Gather {
    pub(super) fn apply_on_gpu<R: CubeRuntime>(&self, table: &Buffer<R>) -> Buffer<R> {
        let [rows, columns] = table.shape();
        // Long sums are cut into pieces. The plan is where each piece's terms lie, then the terms.
        let (mut ends, mut terms) = (vec![0], Vec::with_capacity(2 * self.term_count()));
        let mut pieces_of_sums = Vec::with_capacity(self.sum_count());
        for sum in (0..self.sum_count()).map(|sum| self.terms(sum)) {
            let first = ends.len() as u32 - 1;
            for piece in sum.chunks(LONGEST_SUM).chain(sum.is_empty().then_some(sum)) {
                for &(row, weight) in piece {
                    assert!((row as usize) < rows, "a table of {rows} rows has no row {row}");
                    terms.extend([row, weight.to_bits()]);
                }
                ends.push(terms.len() as u32 / 2);
            }
            pieces_of_sums.push(first..ends.len() as u32 - 1);
        }
        let (count, first_term) = (ends.len() - 1, ends.len());
        let (plan, pieces) =
            (table.upload(ends.into_iter().chain(terms)), table.scratch([count, columns]));
        for_each!(add_rows, pieces, pieces.len();
            table.array(), plan.array(), pieces.array(), first_term, columns);
        if count == self.sum_count() {
            return pieces;
        }
        Self::new(pieces_of_sums.into_iter().map(|own| own.map(|piece| (piece, 1.0))))
            .apply_on_gpu(&pieces)
    }
}

impl GpuKernel<1> for Gather {
    fn launch<R: CubeRuntime>(
        &self,
        [table]: [Buffer<R>; 1],
        _: bool,
    ) -> (Buffer<R>, Backward<R, 1>) {
        let (gather, rows) = (self.clone(), table.shape()[0]);
        let backward = move |gradient| [gather.transposed(rows).apply_on_gpu(&gradient)];
        (self.apply_on_gpu(&table), Box::new(backward))
    }
}

#[cube(launch)]
fn add_rows(
    table: &Array<f32>,
    plan: &Array<u32>,
    sums: &mut Array<f32>,
    first_term: usize,
    columns: usize,
) {
    if ABSOLUTE_POS < sums.len() {
        let (piece, column) = (ABSOLUTE_POS / columns, ABSOLUTE_POS % columns);
        let mut sum = 0.0f32;
        for term in plan[piece]..plan[piece + 1] {
            let place = first_term + 2 * term as usize;
            let weight = f32::reinterpret(plan[place + 1]);
            sum += weight * table[plan[place] as usize * columns + column];
        }
        sums[ABSOLUTE_POS] = sum;
    }
}
