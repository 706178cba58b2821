//! Matrix products written straight into a tile.
//!
//! The `gemm` crate gathers the right matrix in narrow columns, which miss the cache on every row of
//! an encoder's weights. Here it is copied row by row. Each output is one chain of multiply-adds in
//! order, so it does not depend on the tiles or on the other rows.

use pulp::{Arch, Simd, WithSimd};

use crate::cpu::packed::pack;
use crate::cpu::product::Factor;
use crate::cpu::simd::{load, store};

/// With two vectors each, this many rows of sums fill the registers of AVX2.
const GROUP: usize = 6;
/// The rows of the right matrix that stay in the second-level cache together.
const MOST_DEPTH: usize = 256;

/// Writes `left · right` to `lines`, on this thread.
pub(super) fn multiply(lines: &mut [&mut [f32]], left: Factor<'_>, right: Factor<'_>) {
    let ([rows, depth], [right_rows, columns]) = (left.shape(), right.shape());
    assert_eq!([lines.len(), depth], [rows, right_rows], "the shapes of a product do not fit");
    let step = depth.div_ceil(depth.div_ceil(MOST_DEPTH));
    for first in (0..depth).step_by(step) {
        let inner = first..depth.min(first + step);
        let (left, right) = (left.part(0..rows, inner.clone()), right.part(inner, 0..columns));
        Arch::new().dispatch(Slab { lines, left, right, adds: first > 0 });
    }
}

/// The part of a product that a range of its inner dimension gives.
struct Slab<'a, 'b> {
    lines: &'a mut [&'b mut [f32]],
    left: Factor<'a>,
    right: Factor<'a>,
    /// Whether the lines hold the sums of earlier slabs.
    adds: bool,
}

impl WithSimd for Slab<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self { lines, left, right, adds } = self;
        let (panels, depth) = (pack(right, 2 * S::F32_LANES), left.shape()[1]);
        let panels: &[[S::f32s; 2]] = S::as_simd_f32s(panels.view().values).0.as_chunks().0;
        let transposed = (!left.is_by_rows()).then(|| pack(left.flipped(), GROUP));
        for (group, lines) in lines.chunks_mut(GROUP).enumerate() {
            let sweep = Sweep { simd, panels, depth, adds };
            if let Some(transposed) = &transposed {
                let columns = &transposed.view().row(group).as_chunks::<GROUP>().0[..depth];
                sweep.run::<GROUP>(lines, |row, k| columns[k][row]);
                continue;
            }
            // A short group reads its last row again, and those sums are not stored.
            let row = |row: usize| &left.row(group * GROUP + row.min(lines.len() - 1))[..depth];
            let rows = [row(0), row(1), row(2), row(3), row(4), row(5)];
            let at = |row: usize, k: usize| rows[row][k];
            match lines.len() {
                ..=2 => sweep.run::<2>(lines, at),
                3..=4 => sweep.run::<4>(lines, at),
                _ => sweep.run::<GROUP>(lines, at),
            }
        }
    }
}

/// One group of rows against every panel.
struct Sweep<'a, S: Simd> {
    simd: S,
    panels: &'a [[S::f32s; 2]],
    depth: usize,
    adds: bool,
}

impl<S: Simd> Sweep<'_, S> {
    #[inline(always)]
    fn run<const ROWS: usize>(self, lines: &mut [&mut [f32]], left: impl Fn(usize, usize) -> f32) {
        let Self { simd, panels, depth, adds } = self;
        for (index, panel) in panels.chunks_exact(depth).enumerate() {
            let (panel, columns) = (&panel[..depth], lines[0].len());
            let places = [0, 1].map(|half| columns.min((2 * index + half) * S::F32_LANES));
            let mut sums = [[simd.splat_f32s(0.0); 2]; ROWS];
            for (row, sums) in sums.iter_mut().enumerate() {
                if adds && let Some(line) = lines.get(row) {
                    *sums = [load(simd, line, places[0]), load(simd, line, places[1])];
                }
            }
            #[expect(clippy::needless_range_loop, reason = "`k` indexes `left` too")]
            for k in 0..depth {
                for (row, sums) in sums.iter_mut().enumerate() {
                    let factor = simd.splat_f32s(left(row, k));
                    sums[0] = simd.mul_add_e_f32s(factor, panel[k][0], sums[0]);
                    sums[1] = simd.mul_add_e_f32s(factor, panel[k][1], sums[1]);
                }
            }
            for (row, sums) in sums.iter().enumerate() {
                if let Some(line) = lines.get_mut(row) {
                    store(simd, line, places[0], sums[0]);
                    store(simd, line, places[1], sums[1]);
                }
            }
        }
    }
}
