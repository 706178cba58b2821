use std::fmt;

use serde::{Deserialize, Serialize};

use crate::check;
use crate::distributions::{beta_cdf, invert_tail, t_critical};
use crate::error::Result;
use crate::layout::number;
use crate::resampling::Resampling;
use crate::sample::Sample;

/// The confidence of the intervals that come with tests.
pub(crate) const USUAL_CONFIDENCE: f64 = 0.95;

/// An estimate with its two-sided confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Interval {
    /// The value on the data as they are.
    pub estimate: f64,
    /// The lower bound.
    pub lower: f64,
    /// The upper bound.
    pub upper: f64,
    /// The confidence level, such as 0.95.
    pub confidence: f64,
}

impl Interval {
    pub(crate) fn around(estimate: f64, margin: f64, confidence: f64) -> Self {
        Self { estimate, lower: estimate - margin, upper: estimate + margin, confidence }
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [estimate, lower, upper] = [self.estimate, self.lower, self.upper].map(number);
        write!(formatter, "{estimate} [{lower}, {upper}]")
    }
}

/// The mean of some scores, with Student's t interval.
pub fn mean_interval(scores: &[f64], resampling: Resampling, confidence: f64) -> Result<Interval> {
    check::freedom(scores.len() >= 2, "an interval for the mean", "at least two scores")?;
    check::finite(scores)?;
    check::fraction("the confidence", confidence)?;
    let sample = Sample::new(scores);
    let margin = t_critical(confidence, sample.count - 1.0) * resampling.standard_error(&sample)?;
    Ok(Interval::around(sample.mean, margin, confidence))
}

/// A share, such as an accuracy or a precision, with Clopper and Pearson's exact interval.
///
/// Each bound alone holds with confidence `(1 + confidence) / 2`.
///
/// ```
/// let precision = fakenews_metrics::proportion_interval(90, 100, 0.95)?;
/// assert_eq!(precision.to_string(), "0.9000 [0.8238, 0.9510]");
/// # Ok::<(), fakenews_metrics::MetricsError>(())
/// ```
pub fn proportion_interval(successes: usize, trials: usize, confidence: f64) -> Result<Interval> {
    check::range(trials > 0, "the number of trials", "at least 1", 0.0)?;
    let hits = successes as f64;
    check::range(successes <= trials, "the number of successes", "at most the trials", hits)?;
    check::fraction("the confidence", confidence)?;
    let misses = (trials - successes) as f64;
    // The odds against an outcome at which seeing it `seen` times or more becomes too unlikely.
    let longest_odds = |seen: f64, unseen: f64| {
        let tail =
            |odds: f64| beta_cdf(seen, unseen + 1.0, 1.0 / (1.0 + odds), odds / (1.0 + odds));
        if seen == 0.0 { f64::INFINITY } else { invert_tail(tail, (1.0 - confidence) / 2.0) }
    };
    Ok(Interval {
        estimate: hits / trials as f64,
        lower: 1.0 / (1.0 + longest_odds(hits, misses)),
        upper: 1.0 / (1.0 + longest_odds(misses, hits).recip()),
        confidence,
    })
}
