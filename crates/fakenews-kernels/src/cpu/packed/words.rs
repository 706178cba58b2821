//! Turns the lines of a factor (the left one's rows, the right one's columns) into words.
//!
//! For an integer unit, a line is scaled to a length of [`LENGTH`] and rounded. No value can then
//! pass 16 bits and, by the Cauchy-Schwarz inequality, no dot product can pass 32. Word `k` holds
//! values `k` and `k + ⌈depth / 2⌉`, and one more word holds the float that undoes the scaling.
//! That float is NaN or infinite if a value is, and so makes every sum of the line NaN.

use pulp::Simd;

use super::units::Unit;
use crate::cpu::product::Factor;
use crate::cpu::simd::load;

/// Just under 2¹⁵, which leaves room for the rounding in a line's measured length.
const LENGTH: f32 = 32_700.0;
/// What sums of squares start from. It outweighs any squares that underflow, and gives a line of
/// zeros a scale.
const LEAST_SQUARE: f32 = 1e-30;
/// The most columns that are converted together. Every panel's width divides it.
pub(super) const STRIP: usize = 192;

/// The words of a line of `depth` values, without its scale.
#[inline(always)]
pub(super) fn word_count<U: Unit>(depth: usize) -> usize {
    if U::INTEGER { depth.div_ceil(2) } else { depth }
}

#[inline(always)]
fn pair(low: f32, high: f32, scale: f32) -> f32 {
    // Adding this leaves the nearest integer in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    let (low, high) = (low.mul_add(scale, ROUNDER), high.mul_add(scale, ROUNDER));
    f32::from_bits(low.to_bits() & 0xffff | high.to_bits() << 16)
}

#[inline(always)]
fn sum_of_squares<S: Simd>(simd: S, values: &[f32]) -> f32 {
    let mut sums = [simd.splat_f32s(LEAST_SQUARE); 4];
    let groups = S::as_simd_f32s(values).0.as_chunks::<4>().0;
    for group in groups {
        for (sum, &vector) in sums.iter_mut().zip(group) {
            *sum = simd.mul_add_e_f32s(vector, vector, *sum);
        }
    }
    for at in (4 * groups.len() * S::F32_LANES..values.len()).step_by(S::F32_LANES) {
        let vector = load(simd, values, at);
        sums[0] = simd.mul_add_e_f32s(vector, vector, sums[0]);
    }
    let [first, second, third, fourth] = sums;
    simd.reduce_sum_f32s(simd.add_f32s(simd.add_f32s(first, second), simd.add_f32s(third, fourth)))
}

/// Writes each row of a matrix that is stored by rows as integer words and their scale.
#[inline(always)]
pub(super) fn round_rows<S: Simd>(simd: S, matrix: Factor<'_>, lines: &mut [f32]) {
    let [rows, depth] = matrix.shape();
    let count = depth.div_ceil(2);
    // Measuring every row first lets the square roots overlap.
    for (row, line) in (0..rows).zip(lines.chunks_exact_mut(count + 1)) {
        line[count] = sum_of_squares(simd, matrix.row(row)).sqrt() * LENGTH.recip();
    }
    for (row, line) in (0..rows).zip(lines.chunks_exact_mut(count + 1)) {
        let (scale, (lows, highs)) = (line[count].recip(), matrix.row(row).split_at(count));
        for ((word, &low), &high) in line.iter_mut().zip(lows).zip(highs) {
            *word = pair(low, high, scale);
        }
        if highs.len() < count {
            line[count - 1] = pair(lows[count - 1], 0.0, scale);
        }
    }
}

/// Cuts up to [`STRIP`] columns into panels `width` wide, padded with zeros. A panel has a row for
/// each word, and a last one for the scales.
#[inline(always)]
pub(super) fn fill_panels<U: Unit>(unit: U, matrix: Factor<'_>, width: usize, panels: &mut [f32]) {
    let [depth, columns] = matrix.shape();
    let count = word_count::<U>(depth);
    let size = (count + 1) * width;
    let panels = &mut panels[..columns.div_ceil(width) * size];
    if !matrix.is_by_rows() {
        let mut rounded = vec![0.0; if U::INTEGER { size } else { 0 }];
        for (first, panel) in (0..columns).step_by(width).zip(panels.chunks_exact_mut(size)) {
            let lines = matrix.flipped().part(first..columns.min(first + width), 0..depth);
            if lines.shape()[0] < width {
                panel.fill(0.0);
            }
            if U::INTEGER {
                round_rows(unit.simd(), lines, &mut rounded);
            }
            for line in 0..lines.shape()[0] {
                let words = match U::INTEGER {
                    true => &rounded[line * (count + 1)..][..count + 1],
                    false => lines.row(line),
                };
                panel.chunks_exact_mut(width).zip(words).for_each(|(row, &word)| row[line] = word);
            }
        }
        return;
    }

    let (mut words, mut scales) = ([0.0; STRIP], [LEAST_SQUARE; STRIP]);
    let mut steps = [0.0; STRIP];
    if U::INTEGER {
        for k in 0..depth {
            for (sum, value) in scales.iter_mut().zip(matrix.row(k)) {
                *sum = value.mul_add(*value, *sum);
            }
        }
        for (step, scale) in steps.iter_mut().zip(&mut scales).take(columns) {
            *step = scale.sqrt() * LENGTH.recip();
            *scale = step.recip();
        }
    }
    for k in 0..=count {
        if k == count {
            words = steps;
        } else if U::INTEGER {
            let highs = if k + count < depth { matrix.row(k + count) } else { &[0.0; STRIP] };
            let values = matrix.row(k).iter().zip(highs).zip(&scales);
            for (word, ((&low, &high), &scale)) in words.iter_mut().zip(values) {
                *word = pair(low, high, scale);
            }
        } else {
            words[..columns].copy_from_slice(matrix.row(k));
        }
        for (index, piece) in words.chunks_exact(width).enumerate().take(columns.div_ceil(width)) {
            panels[index * size + k * width..][..width].copy_from_slice(piece);
        }
    }
}
