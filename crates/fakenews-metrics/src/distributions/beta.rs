//! The regularised incomplete beta function, from which the t, F, χ² and binomial tails follow.
//!
//! `statrs` stops its continued fraction after 140 terms and subtracts large log-gammas, which
//! costs it the digits that we promise once a test has very many rows.

use std::f64::consts::TAU;

/// I_x(a, b). The caller also passes `y = 1 − x`, which it can compute without cancellation.
pub(crate) fn beta_cdf(a: f64, b: f64, x: f64, y: f64) -> f64 {
    if a * y >= b * x { below_mean(a, b, x, y) } else { 1.0 - below_mean(b, a, y, x) }
}

fn below_mean(a: f64, b: f64, x: f64, y: f64) -> f64 {
    let n = a + b;
    let gap = a * y - b * x;
    // x^a y^b / B(a, b), with Stirling's formula cancelling the large terms on paper.
    let exponent = stirling_error(n)
        - stirling_error(a)
        - stirling_error(b)
        - deviance(a, n * x, -gap)
        - deviance(b, n * y, gap);
    let density = (a / n * b / TAU).sqrt() * exponent.exp();
    if density == 0.0 { 0.0 } else { density / continued_fraction(a, b, x, gap) }
}

/// DiDonato and Morris's fraction, by Lentz's method. Written in `gap`, it is stable for x near 1.
fn continued_fraction(a: f64, b: f64, x: f64, gap: f64) -> f64 {
    let mut value = a * (gap + 1.0) / (a + 1.0);
    let (mut upper, mut lower) = (value, 0.0);
    // The terms needed grow more slowly than √min(a, b), so no count of rows reaches this bound.
    for m in (1..100_000_000).map(f64::from) {
        let odd = a + (2.0 * m - 1.0);
        let shared = m * (b - m) * x / odd;
        let numerator = shared * (a + (m - 1.0)) * (a + b + (m - 1.0)) * x / odd;
        let denominator = m + shared + (a + m) * (gap + 1.0 + m * (2.0 - x)) / (odd + 2.0);
        lower = 1.0 / (denominator + numerator * lower);
        upper = denominator + numerator / upper;
        value *= upper * lower;
        if (upper * lower - 1.0).abs() <= f64::EPSILON {
            break;
        }
    }
    value
}

/// `a ln(a / mean) + mean − a`, given `excess = mean − a` more exactly than a subtraction would.
fn deviance(a: f64, mean: f64, excess: f64) -> f64 {
    let ratio = excess / a;
    a * (ratio - if ratio > -0.5 { ratio.ln_1p() } else { (mean / a).ln() })
}

/// ln Γ(a) less Stirling's approximation to it.
pub(super) fn stirling_error(a: f64) -> f64 {
    if a < 15.0 {
        return libm::lgamma(a) - (a - 0.5) * a.ln() + a - 0.5 * TAU.ln();
    }
    let series = [1.0 / 1188.0, -1.0 / 1680.0, 1.0 / 1260.0, -1.0 / 360.0, 1.0 / 12.0];
    series.iter().fold(0.0, |sum, coefficient| sum / (a * a) + coefficient) / a
}
