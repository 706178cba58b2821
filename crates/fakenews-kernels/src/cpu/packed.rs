//! Products of a few rows with one matrix, repeated many times, as in a recurrence.
//!
//! A general library rearranges the matrix anew on every call, which so few rows cannot repay.
//! Here it is rearranged once. Each output is one chain of multiply-adds in order, so it does not
//! depend on the rows beside it, and sequences can be grouped to suit the number of threads.

use std::array;

use pulp::{Arch, Simd, WithSimd};

use super::dense::{Dense, View};
use super::product::Factor;

/// Cuts `matrix` into panels `width` wide, each stored row after row and padded with zeros.
#[inline(always)]
pub(super) fn pack(matrix: Factor<'_>, width: usize) -> Dense {
    let [depth, columns] = matrix.shape();
    let mut panels = Dense::scratch(columns.div_ceil(width), depth * width);
    if !columns.is_multiple_of(width) {
        panels.row_mut(columns / width).fill(0.0);
    }
    let values = panels.values_mut();
    if matrix.is_by_rows() {
        for k in 0..depth {
            let mut pieces = matrix.row(k).chunks_exact(width);
            for (panel, piece) in pieces.by_ref().enumerate() {
                values[(panel * depth + k) * width..][..width].copy_from_slice(piece);
            }
            if let rest @ [_, ..] = pieces.remainder() {
                values[(columns / width * depth + k) * width..][..rest.len()].copy_from_slice(rest);
            }
        }
    } else {
        for column in 0..columns {
            let lines = values[column / width * depth * width..].chunks_exact_mut(width);
            for (line, &value) in lines.zip(matrix.flipped().row(column)) {
                line[column % width] = value;
            }
        }
    }
    panels
}

/// A matrix [packed](pack) into panels two vectors wide.
pub(super) struct Packed {
    panels: Dense,
    depth: usize,
    padded_columns: usize,
}

struct Lanes;

impl WithSimd for Lanes {
    type Output = usize;

    fn with_simd<S: Simd>(self, _: S) -> usize {
        S::F32_LANES
    }
}

impl Packed {
    pub(super) fn new(matrix: Factor<'_>) -> Self {
        let (width, [depth, columns]) = (2 * Arch::new().dispatch(Lanes), matrix.shape());
        Self { panels: pack(matrix, width), depth, padded_columns: columns.next_multiple_of(width) }
    }

    /// A matrix of zeros that can take the product of up to `rows` rows, padding included.
    pub(super) fn output(&self, rows: usize) -> Dense {
        Dense::zeros(rows, self.padded_columns)
    }

    /// Writes `left · self` to the first rows of `output`.
    #[inline(always)]
    pub(super) fn multiply<S: Simd>(&self, simd: S, left: View<'_>, output: &mut Dense) {
        let panels = self.panels.view();
        let panels: &[[S::f32s; 2]] = S::as_simd_f32s(panels.values).0.as_chunks().0;
        let output: &mut [[S::f32s; 2]] =
            S::as_mut_simd_f32s(output.values_mut()).0.as_chunks_mut().0;
        let count = panels.len() / self.depth;
        let mut tiles = Tiles { simd, left, panels, count, output };
        // Fewer rows take more panels at once, to keep eight or more sums in flight.
        match left.rows {
            1 => tiles.few_rows::<1, 4>(),
            2 => tiles.few_rows::<2, 2>(),
            3 => tiles.few_rows::<3, 2>(),
            _ => tiles.many_rows(),
        }
    }
}

struct Tiles<'a, S: Simd> {
    simd: S,
    left: View<'a>,
    panels: &'a [[S::f32s; 2]],
    count: usize,
    output: &'a mut [[S::f32s; 2]],
}

impl<S: Simd> Tiles<'_, S> {
    #[inline(always)]
    fn few_rows<const ROWS: usize, const PANELS: usize>(&mut self) {
        let whole = self.count - self.count % PANELS;
        for panel in (0..whole).step_by(PANELS) {
            self.tile::<ROWS, PANELS>(0, panel);
        }
        for panel in whole..self.count {
            self.tile::<ROWS, 1>(0, panel);
        }
    }

    #[inline(always)]
    fn many_rows(&mut self) {
        for panel in 0..self.count {
            let mut row = 0;
            while row < self.left.rows {
                row += match self.left.rows - row {
                    3 => self.tile::<3, 1>(row, panel),
                    4 | 7 | 8 => self.tile::<4, 1>(row, panel),
                    5 | 9 | 10 => self.tile::<5, 1>(row, panel),
                    _ => self.tile::<6, 1>(row, panel),
                };
            }
        }
    }

    /// Computes one tile in registers, and returns its height.
    #[inline(always)]
    fn tile<const ROWS: usize, const PANELS: usize>(&mut self, row: usize, panel: usize) -> usize {
        let (simd, depth) = (self.simd, self.left.columns);
        let rows: [_; ROWS] = array::from_fn(|r| &self.left.row(row + r)[..depth]);
        let panels: [_; PANELS] = array::from_fn(|p| &self.panels[(panel + p) * depth..][..depth]);
        let mut sums = [[[simd.splat_f32s(0.0); 2]; PANELS]; ROWS];
        for k in 0..depth {
            for (row, sums) in rows.iter().zip(&mut sums) {
                let factor = simd.splat_f32s(row[k]);
                for (panel, sum) in panels.iter().zip(sums) {
                    sum[0] = simd.mul_add_e_f32s(factor, panel[k][0], sum[0]);
                    sum[1] = simd.mul_add_e_f32s(factor, panel[k][1], sum[1]);
                }
            }
        }
        for (r, sums) in sums.iter().enumerate() {
            self.output[(row + r) * self.count + panel..][..PANELS].copy_from_slice(sums);
        }
        ROWS
    }
}
