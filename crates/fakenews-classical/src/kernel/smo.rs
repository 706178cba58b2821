//! Sequential minimal optimisation, with the second-order choice of Fan, Chen and Lin (2005).

use fakenews_core::Monitor;

use super::gram::Gram;
use crate::error::Error;

const MAX_STEPS: usize = 10_000_000;
/// Stands in for the curvature between two equal rows, which is zero.
const LEAST_CURVATURE: f32 = 1e-6;

/// The machine for one pair of classes.
pub(super) struct Machine {
    /// Each row's dual variable times its sign.
    pub coefficients: Vec<f64>,
    pub intercept: f32,
    /// The decision value of every row, including those that took no part.
    pub margins: Vec<f32>,
}

/// Each coefficient lies between zero and its limit, which is negative for the first class and
/// zero for a row that takes no part.
pub(super) fn solve(
    gram: &mut Gram<'_>,
    limits: &[f64],
    tolerance: f64,
    monitor: &Monitor,
) -> Result<Machine, Error> {
    let sign = |&limit: &f64| f32::from(limit > 0.0) - f32::from(limit < 0.0);
    let (lowest, highest) = (|row: usize| limits[row].min(0.0), |row: usize| limits[row].max(0.0));
    // Zero where a coefficient is free to move that way and infinite where not, so that the loops
    // over all rows need no branch.
    let bar = |free: bool| if free { 0.0 } else { f32::INFINITY };
    let mut rise_bars: Vec<f32> = limits.iter().map(|&limit| bar(limit > 0.0)).collect();
    let mut fall_bars: Vec<f32> = limits.iter().map(|&limit| bar(limit < 0.0)).collect();
    let mut residuals: Vec<f32> = limits.iter().map(sign).collect();
    let mut coefficients = vec![0.0; limits.len()];
    let mut merits = vec![0.0; limits.len()];
    let mut intercept = 0.0;
    for _ in 0..MAX_STEPS {
        monitor.check()?;
        fill(&mut merits, &residuals, &fall_bars, |residual, bar| -residual - bar);
        let bottom = -maximum(&merits);
        fill(&mut merits, &residuals, &rise_bars, |residual, bar| residual - bar);
        let (rising, top) = first_maximum(&merits);
        intercept = top.midpoint(bottom);
        if !intercept.is_finite() {
            return Err(Error::Overflow);
        }
        if f64::from(top - bottom) < tolerance {
            break;
        }
        let near_rising = gram.row(rising);
        let curvature = |similarity: f32| larger(2.0 - 2.0 * similarity, LEAST_CURVATURE);
        fill(&mut merits, &residuals, &fall_bars, |residual, bar| {
            larger(top - residual - bar, 0.0)
        });
        for (merit, &similarity) in merits.iter_mut().zip(&*near_rising) {
            *merit *= *merit / curvature(similarity);
        }
        let (falling, _) = first_maximum(&merits);
        let near_falling = gram.row(falling);

        let ideal = f64::from((top - residuals[falling]) / curvature(near_rising[falling]));
        let headroom = highest(rising) - coefficients[rising];
        let footroom = coefficients[falling] - lowest(falling);
        let step = ideal.min(headroom).min(footroom);
        // Set exactly, since rounding could leave a sliver of room that is chosen again and again.
        coefficients[rising] =
            if step == headroom { highest(rising) } else { coefficients[rising] + step };
        coefficients[falling] =
            if step == footroom { lowest(falling) } else { coefficients[falling] - step };
        for row in [rising, falling] {
            rise_bars[row] = bar(coefficients[row] < highest(row));
            fall_bars[row] = bar(coefficients[row] > lowest(row));
        }
        for ((residual, up), down) in residuals.iter_mut().zip(&*near_rising).zip(&*near_falling) {
            *residual -= step as f32 * (up - down);
        }
    }
    let margin = |(limit, residual)| sign(limit) - residual + intercept;
    Ok(Machine {
        coefficients,
        intercept,
        margins: limits.iter().zip(residuals).map(margin).collect(),
    })
}

#[inline]
fn fill(merits: &mut [f32], residuals: &[f32], bars: &[f32], merit: impl Fn(f32, f32) -> f32) {
    for ((slot, &residual), &bar) in merits.iter_mut().zip(residuals).zip(bars) {
        *slot = merit(residual, bar);
    }
}

/// One instruction, where `f32::max` also has to look for NaN.
#[inline]
fn larger(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

fn maximum(values: &[f32]) -> f32 {
    let mut lanes = [f32::NEG_INFINITY; 16];
    let (groups, last) = values.as_chunks::<16>();
    for group in groups {
        lanes.iter_mut().zip(group).for_each(|(lane, &value)| *lane = larger(*lane, value));
    }
    lanes.iter().chain(last).copied().fold(f32::NEG_INFINITY, larger)
}

/// The place and size of the largest value.
fn first_maximum(values: &[f32]) -> (usize, f32) {
    const BLOCK: usize = 256;
    let blocks = (0..).step_by(BLOCK).zip(values.chunks(BLOCK).map(maximum));
    let (start, top) = blocks
        .fold((0, f32::NEG_INFINITY), |best, block| if block.1 > best.1 { block } else { best });
    (start + values[start..].iter().position(|&value| value == top).unwrap_or(0), top)
}
