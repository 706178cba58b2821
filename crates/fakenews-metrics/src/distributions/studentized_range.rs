use std::f64::consts::TAU;

use super::beta::stirling_error;
use super::{invert_tail, normal_tail};
use crate::check;
use crate::error::Result;

/// The spacing of the grid over the largest of the normal values.
const STEP: f64 = 0.125;
/// The inner integrand is negligible further than this from half the range.
const REACH: f64 = 9.0;
/// The chance of a wider range is below the smallest `f64`.
const WIDEST_RANGE: f64 = 56.0;

/// The distribution of Q = W / S, behind Tukey's test.
///
/// W is the range of `groups` standard normal values, and S² an independent χ² variable over its
/// `df` degrees of freedom. So P(Q > q) is the mean over S of P(W > qS), and P(W > w) is the mean,
/// over the largest value z, of the chance that another lies below z − w. Both integrands are smooth
/// and vanish at either end, where the trapezoid rule converges geometrically.
///
/// ```
/// let range = fakenews_metrics::StudentizedRange::new(3, 10.0)?;
/// assert!((range.quantile(0.95)? - 3.876777).abs() < 1e-6);
/// # Ok::<(), fakenews_metrics::MetricsError>(())
/// ```
#[derive(Clone, Debug)]
pub struct StudentizedRange {
    others: f64,
    df: f64,
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    z: f64,
    /// Φ(z).
    below: f64,
    /// The density of the largest value at z, times the step.
    weight: f64,
}

impl StudentizedRange {
    /// The distribution for 2 to 10,000 groups, and from 1 to 1e15 degrees of freedom.
    pub fn new(groups: usize, df: f64) -> Result<Self> {
        let count = groups as f64;
        check::range((2..=10_000).contains(&groups), "the group count", "from 2 to 10,000", count)?;
        check::range((1.0..=1e15).contains(&df), "the degrees of freedom", "from 1 to 1e15", df)?;
        let others = count - 1.0;
        let nodes = (0..=((WIDEST_RANGE / 2.0 + 2.0 * REACH) / STEP) as usize).map(|index| {
            let z = index as f64 * STEP - REACH;
            let below = normal_tail(-z);
            let density = (-0.5 * z * z).exp() / TAU.sqrt();
            Node { z, below, weight: STEP * count * density * below.powf(others) }
        });
        Ok(Self { others, df, nodes: nodes.collect() })
    }

    /// P(Q > q), which is NaN only if `q` is.
    pub fn upper_tail(&self, q: f64) -> f64 {
        if q <= 0.0 {
            return 1.0;
        } else if !q.is_finite() {
            return if q.is_nan() { q } else { 0.0 };
        }
        // The outer integral runs over t = ln S, outwards from near the integrand's peak, in steps
        // finer than both the spread of ln S and the fall of P(W > w).
        let half_df = self.df / 2.0;
        let start = -(q / (2.0 * self.df).sqrt()).hypot(1.0).ln();
        let step = (8.0 * self.df + 100.0 * (self.others + 1.0).ln().powi(2)).sqrt().recip();
        let mut total = 0.0;
        for (first, direction) in [(0, 1.0), (1, -1.0)] {
            for index in first.. {
                let t = start + direction * step * f64::from(index);
                let density = (-half_df * ((2.0 * t).exp_m1() - 2.0 * t)).exp();
                let term = density * self.range_tail(q * t.exp());
                total += term;
                if term <= 1e-16 * total {
                    break;
                }
            }
        }
        let scale = 2.0 * (half_df / TAU).sqrt() * (-stirling_error(half_df)).exp();
        (total * step * scale).min(1.0)
    }

    /// The q for which P(Q ≤ q) is `probability`.
    pub fn quantile(&self, probability: f64) -> Result<f64> {
        check::fraction("the probability", probability)?;
        Ok(invert_tail(|q| self.upper_tail(q), 1.0 - probability))
    }

    /// P(W > width).
    fn range_tail(&self, width: f64) -> f64 {
        if width > WIDEST_RANGE {
            return 0.0;
        }
        let nodes = self.nodes.iter().skip((width / 2.0 / STEP) as usize);
        let terms = nodes.take((2.0 * REACH / STEP) as usize).map(|node| {
            let one_is_far = (normal_tail(width - node.z) / node.below).min(1.0);
            node.weight * -(self.others * (-one_is_far).ln_1p()).exp_m1()
        });
        terms.sum()
    }
}
