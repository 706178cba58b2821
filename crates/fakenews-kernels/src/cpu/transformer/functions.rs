//! Functions without branches or calls, which the compiler turns into vector code.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI, LN_2, LOG2_E};

use crate::Dropout;

const LANES: usize = 16;

#[inline(always)]
fn polynomial<const N: usize>(x: f32, highest_first: [f32; N]) -> f32 {
    highest_first[1..].iter().fold(highest_first[0], |sum, coefficient| sum * x + coefficient)
}

/// `2ˣ` for `x ≤ 0`. It stops at 2⁻⁴⁰, which keeps later products clear of slow subnormal numbers.
#[inline(always)]
fn power_of_two(x: f32) -> f32 {
    // Adding this leaves the nearest integer, with the exponent's bias, in the low bits.
    const ROUNDER: f32 = 12_582_912.0 + 127.0;
    const SERIES: [f32; 7] = [1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 1.0 / 2.0, 1.0, 1.0];
    let x = if x < -40.0 { -40.0 } else { x };
    let rounded = x + ROUNDER;
    polynomial((x - (rounded - ROUNDER)) * LN_2, SERIES) * f32::from_bits(rounded.to_bits() << 23)
}

/// The GELU of `x` and its slope. The normal tail is formula 7.1.26 of Abramowitz and Stegun,
/// whose error is below the rounding of a float near one.
#[inline(always)]
pub(super) fn gelu(x: f32) -> (f32, f32) {
    const TAIL: [f32; 5] = [1.061_405_4, -1.453_152, 1.421_413_7, -0.284_496_74, 0.254_829_6];
    let bell = power_of_two(x * x * (-0.5 * LOG2_E));
    let t = 1.0 / (1.0 + x.abs() * (0.327_591_1 * FRAC_1_SQRT_2));
    let tail = polynomial(t, TAIL.map(|coefficient| 0.5 * coefficient)) * t * bell;
    let below = if x < 0.0 { tail } else { 1.0 - tail };
    (x * below, below + x * bell * (0.5 * FRAC_1_SQRT_2 * FRAC_2_SQRT_PI))
}

/// Joins `term(left[i], right[i])` over all places, in a fixed order.
#[inline(always)]
fn reduce(
    [left, right]: [&[f32]; 2],
    start: f32,
    term: impl Fn(f32, f32) -> f32,
    join: impl Fn(f32, f32) -> f32,
) -> f32 {
    let (left, right) = (left.as_chunks::<LANES>(), right.as_chunks::<LANES>());
    let mut lanes = [start; LANES];
    for (left, right) in left.0.iter().zip(right.0) {
        for lane in 0..LANES {
            lanes[lane] = join(lanes[lane], term(left[lane], right[lane]));
        }
    }
    // Seen through, the last steps make the compiler narrow the vectors of the loop above.
    let lanes = std::hint::black_box(lanes);
    let quarter =
        |at: usize| join(join(lanes[at], lanes[at + 4]), join(lanes[at + 8], lanes[at + 12]));
    let whole = join(join(quarter(0), quarter(2)), join(quarter(1), quarter(3)));
    left.1.iter().zip(right.1).fold(whole, |all, (&left, &right)| join(all, term(left, right)))
}

#[inline(always)]
pub(super) fn sum(values: &[f32]) -> f32 {
    reduce([values; 2], 0.0, |value, _| value, |left, right| left + right)
}

#[inline(always)]
pub(super) fn dot(left: &[f32], right: &[f32]) -> f32 {
    reduce([left, right], 0.0, |left, right| left * right, |left, right| left + right)
}

#[inline(always)]
pub(super) fn scale(values: &mut [f32], factor: f32) {
    values.iter_mut().for_each(|value| *value *= factor);
}

/// Replaces `scores` by the softmax of `sharpness · scores`.
#[inline(always)]
pub(super) fn softmax(scores: &mut [f32], sharpness: f32) {
    let larger = |left: f32, right: f32| if left > right { left } else { right };
    let highest = reduce([&*scores; 2], f32::MIN, |score, _| score, larger);
    for score in scores.iter_mut() {
        *score = power_of_two((*score - highest) * (sharpness * LOG2_E));
    }
    scale(scores, 1.0 / sum(scores));
}

/// Applies `dropout`, if any, to values whose first is at `place` in the mask.
#[inline(always)]
pub(super) fn drop_out(values: &mut [f32], dropout: Option<Dropout>, place: usize) {
    let Some(dropout) = dropout else { return };
    for (offset, value) in values.iter_mut().enumerate() {
        *value *= dropout.factor((place as u32).wrapping_add(offset as u32));
    }
}
