//! The one loop that multiplies: a few rows by a few panels, with the sums in registers.

use std::cell::Cell;

use pulp::Simd;

use super::Onto;
use super::units::{Job, Unit, Words};
use super::words::{fill_panels, round_rows, word_count};
use crate::cpu::product::Factor;
use crate::cpu::simd::{add_scaled, load, prefetch, store};
use crate::cpu::tiles::Tile;

/// The rows whose words stay in the second-level cache while the panels pass.
pub(super) const BAND: usize = 72;

thread_local! {
    /// The words of one band. A recurrence needs them too often to ask the pool.
    static BAND_WORDS: Cell<Vec<f32>> = const { Cell::new(Vec::new()) };
}

/// `left` times as many of `panels` as `output` is wide.
pub(super) struct Sweep<'a, 'b> {
    pub(super) left: Factor<'a>,
    pub(super) panels: &'a [f32],
    pub(super) onto: Onto<'a>,
    pub(super) output: &'a mut Tile<'b>,
}

impl Job for Sweep<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<U: Unit>(self, unit: U) {
        let Self { left, panels, onto, output } = self;
        let ([rows, depth], mut words) = (left.shape(), BAND_WORDS.take());
        let count = word_count::<U>(depth);
        let panels = U::Simd::as_simd_f32s(panels).0.as_chunks().0;
        for top in (0..rows).step_by(BAND) {
            let band = left.part(top..rows.min(top + BAND), 0..depth);
            let height = band.shape()[0];
            let (left, strides) = if !U::INTEGER && band.is_by_rows() {
                let (values, stride) = band.storage();
                (values, [U::GROUP * stride, stride, 1])
            } else {
                words.resize(words.len().max(height.next_multiple_of(U::GROUP) * (count + 1)), 0.0);
                if band.is_by_rows() {
                    round_rows(unit.simd(), band, &mut words);
                    (&words[..], [U::GROUP * (count + 1), count + 1, 1])
                } else {
                    fill_panels(unit, band.flipped(), U::GROUP, &mut words);
                    (&words[..], [U::GROUP * (count + 1), 1, U::GROUP])
                }
            };
            let mut band = Band { unit, left, strides, count, panels, onto, output, top };
            // Fewer rows take more panels at once, to keep eight or more sums in flight.
            match height {
                1 => band.few_rows::<1, 4>(),
                2 => band.few_rows::<2, 2>(),
                _ => band.many_rows(height),
            }
        }
        BAND_WORDS.set(words);
    }
}

struct Band<'a, 'b, U: Unit> {
    unit: U,
    left: &'a [f32],
    /// The distances in `left` between groups, between a group's rows, and between a row's words.
    strides: [usize; 3],
    /// The words of a line.
    count: usize,
    panels: &'a [[Words<U>; 2]],
    onto: Onto<'a>,
    output: &'a mut Tile<'b>,
    /// The band's first row in `output`.
    top: usize,
}

impl<U: Unit> Band<'_, '_, U> {
    const LANES: usize = U::Simd::F32_LANES;

    #[inline(always)]
    fn panel_count(&self) -> usize {
        self.output.columns().len().div_ceil(2 * Self::LANES)
    }

    #[inline(always)]
    fn few_rows<const ROWS: usize, const PANELS: usize>(&mut self) {
        let whole = self.panel_count() / PANELS * PANELS;
        for panel in (0..whole).step_by(PANELS) {
            self.block::<ROWS, PANELS>(0, panel);
        }
        for panel in whole..self.panel_count() {
            self.block::<ROWS, 1>(0, panel);
        }
    }

    #[inline(always)]
    fn many_rows(&mut self, height: usize) {
        let groups = height.div_ceil(U::GROUP);
        let share = (self.count + 1).div_ceil(groups);
        // Weights that are larger than the second-level cache are fetched a panel ahead.
        let fetches = size_of_val(self.panels) > 1 << 18;
        for panel in 0..self.panel_count() {
            for group in 0..groups {
                let next = (panel + 1) * (self.count + 1) + group * share;
                if fetches && let Some(ahead) = self.panels.get(next..next + share) {
                    prefetch(ahead);
                }
                match U::GROUP.min(height - group * U::GROUP) {
                    1 => self.block::<1, 1>(group, panel),
                    2 => self.block::<2, 1>(group, panel),
                    3 => self.block::<3, 1>(group, panel),
                    4 => self.block::<4, 1>(group, panel),
                    5 => self.block::<5, 1>(group, panel),
                    _ => self.block::<6, 1>(group, panel),
                }
            }
        }
    }

    /// Computes and stores the first `ROWS` rows of a group against `PANELS` panels.
    #[inline(always)]
    fn block<const ROWS: usize, const PANELS: usize>(&mut self, group: usize, first: usize) {
        let (unit, simd, count) = (self.unit, self.unit.simd(), self.count);
        let [_, down, along] = self.strides;
        let left = &self.left[group * self.strides[0]..];
        let panels = &self.panels[first * (count + 1)..][..PANELS * (count + 1)];
        let sums = sums::<U, ROWS, PANELS>(unit, left, [down, along], panels, count);
        let (top, columns) = (self.top + group * U::GROUP, self.output.columns().len());
        for (panel, mut sums) in sums.into_iter().enumerate() {
            if U::INTEGER {
                let scales = panels[panel * (count + 1) + count];
                for (row, sums) in sums.iter_mut().enumerate() {
                    let scale = simd.splat_f32s(left[row * down + count * along]);
                    for (sum, scales) in sums.iter_mut().zip(scales) {
                        *sum = simd.mul_f32s(simd.mul_f32s(unit.to_floats(*sum), scale), scales);
                    }
                }
            }
            let (at, width) = ((first + panel) * 2 * Self::LANES, 2 * Self::LANES);
            if at + width > columns {
                // A copy, so that the other path need not keep the sums in memory.
                let edge = sums;
                store_edge(
                    bytemuck::cast_slice(edge.as_flattened()),
                    width,
                    self.onto,
                    self.output,
                    [top, at],
                );
                continue;
            }
            let bias = match self.onto {
                Onto::Bias(bias) => halves(simd, &bias[at..][..width]),
                _ => [simd.splat_f32s(0.0); 2],
            };
            for (row, sums) in sums.iter().enumerate() {
                let piece = &mut self.output.line(top + row)[at..][..width];
                let base =
                    if matches!(self.onto, Onto::Output) { halves(simd, piece) } else { bias };
                store(simd, piece, 0, simd.add_f32s(sums[0], base[0]));
                store(simd, piece, Self::LANES, simd.add_f32s(sums[1], base[1]));
            }
        }
    }
}

#[inline(always)]
#[allow(unsafe_code)]
fn sums<U: Unit, const ROWS: usize, const PANELS: usize>(
    unit: U,
    left: &[f32],
    [down, along]: [usize; 2],
    panels: &[[Words<U>; 2]],
    count: usize,
) -> [[[Words<U>; 2]; ROWS]; PANELS] {
    assert!(count > 0 && (ROWS - 1) * down + (count - 1) * along < left.len());
    assert!(panels.len() == PANELS * (count + 1));
    let mut sums = [[[unit.simd().splat_f32s(0.0); 2]; ROWS]; PANELS];
    let mut words = left.as_ptr();
    macro_rules! step {
        ($k:expr) => {
            for row in 0..ROWS {
                // SAFETY: the first assertion covers the last word of the last row.
                let word = unit.simd().splat_f32s(unsafe { *words.add(row * down) });
                for (panel, sums) in sums.iter_mut().enumerate() {
                    // SAFETY: the second assertion covers every row of every panel.
                    let right = unsafe { panels.get_unchecked(panel * (count + 1) + $k) };
                    sums[row][0] = unit.multiply_add(word, right[0], sums[row][0]);
                    sums[row][1] = unit.multiply_add(word, right[1], sums[row][1]);
                }
            }
            words = words.wrapping_add(along);
        };
    }
    // The compiler does not unroll a loop that holds assembly.
    for quarter in 0..count / 4 {
        step!(4 * quarter);
        step!(4 * quarter + 1);
        step!(4 * quarter + 2);
        step!(4 * quarter + 3);
    }
    for k in count / 4 * 4..count {
        step!(k);
    }
    sums
}

#[inline(always)]
fn halves<S: Simd>(simd: S, piece: &[f32]) -> [S::f32s; 2] {
    [load(simd, piece, 0), load(simd, piece, S::F32_LANES)]
}

/// Stores rows of sums, `width` wide, that reach past the right edge of `output`.
#[inline(never)]
fn store_edge(
    sums: &[f32],
    width: usize,
    onto: Onto<'_>,
    output: &mut Tile<'_>,
    [top, at]: [usize; 2],
) {
    for (row, sums) in (top..).zip(sums.chunks_exact(width)) {
        let piece = &mut output.line(row)[at..];
        match onto {
            Onto::Nothing => piece.fill(0.0),
            Onto::Bias(bias) => piece.copy_from_slice(&bias[at..]),
            Onto::Output => {}
        }
        add_scaled(piece, 1.0, sums);
    }
}
