//! Upper tails and quantiles of the distributions behind the tests.
//!
//! Tails are computed directly, never as one minus a number near one, so that a tiny p-value keeps
//! its digits.

mod beta;
mod studentized_range;

pub(crate) use beta::beta_cdf;
pub use studentized_range::StudentizedRange;

/// P(Z > z) for a standard normal Z.
pub(crate) fn normal_tail(z: f64) -> f64 {
    0.5 * libm::erfc(z * std::f64::consts::FRAC_1_SQRT_2)
}

/// P(F > f).
pub(crate) fn f_tail(f: f64, numerator_df: f64, denominator_df: f64) -> f64 {
    let odds = f * (numerator_df / denominator_df);
    if odds.is_infinite() {
        return 0.0;
    }
    beta_cdf(denominator_df / 2.0, numerator_df / 2.0, 1.0 / (1.0 + odds), odds / (1.0 + odds))
}

/// P(|T| > |t|).
pub(crate) fn t_two_tails(t: f64, df: f64) -> f64 {
    f_tail(t * t, 1.0, df)
}

/// The t for which P(|T| < t) is `confidence`.
pub(crate) fn t_critical(confidence: f64, df: f64) -> f64 {
    invert_tail(|t| t_two_tails(t, df), 1.0 - confidence)
}

/// P(χ² > x).
pub(crate) fn chi_squared_tail(x: f64, df: f64) -> f64 {
    // χ²/df is the limit of F, which this many degrees of freedom reach to the last digit.
    f_tail(x / df, df, 1e30)
}

/// The x at which `tail`, falling from 1 at zero towards 0, equals `target`.
pub(crate) fn invert_tail(tail: impl Fn(f64) -> f64, target: f64) -> f64 {
    let excess = |x: f64| (tail(x) / target).ln();
    let (mut low, mut low_excess) = (0.0, -target.ln());
    let (mut high, mut high_excess) = (2.0, excess(2.0));
    while high_excess > 0.0 {
        (low, low_excess) = (high, high_excess);
        high *= 2.0;
        high_excess = excess(high);
    }
    // False position, halving the value at an end that stays put twice (the Illinois rule).
    let mut raised_low = None;
    for _ in 0..200 {
        let secant = low + (high - low) * low_excess / (low_excess - high_excess);
        let x = if low < secant && secant < high { secant } else { low.midpoint(high) };
        let found = excess(x);
        if found.abs() < 1e-14 || high - low < 1e-14 * high {
            return x;
        }
        let damping = if raised_low == Some(found > 0.0) { 0.5 } else { 1.0 };
        raised_low = Some(found > 0.0);
        if found > 0.0 {
            (low, low_excess, high_excess) = (x, found, high_excess * damping);
        } else {
            (high, high_excess, low_excess) = (x, found, low_excess * damping);
        }
    }
    low.midpoint(high)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tails_keep_eleven_digits_far_out_and_at_huge_degrees_of_freedom() {
        let cases = include_str!("../../tests/metrics/cases/tails.json");
        let cases: Vec<(String, Vec<f64>, f64)> = serde_json::from_str(cases).unwrap();
        assert!(cases.len() > 100);
        for (name, x, expected) in cases {
            let found = match name.as_str() {
                "normal" => normal_tail(x[0]),
                "t" => t_two_tails(x[0], x[1]),
                "t_critical" => t_critical(x[0], x[1]),
                "f" => f_tail(x[0], x[1], x[2]),
                "chi_squared" => chi_squared_tail(x[0], x[1]),
                other => panic!("unknown distribution {other}"),
            };
            assert!((found / expected - 1.0).abs() < 1e-11, "{name}{x:?}: {found} ≠ {expected}");
        }
    }
}
