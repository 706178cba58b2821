use std::fmt;

use serde::{Deserialize, Serialize};

use super::differences;
use crate::check;
use crate::distributions::{t_critical, t_two_tails};
use crate::error::Result;
use crate::interval::{Interval, USUAL_CONFIDENCE};
use crate::layout::{number, statistic};
use crate::resampling::Resampling;
use crate::sample::{Sample, bounded, standardise};

/// The result of [`paired_t`] or [`welch_t`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TTest {
    /// The first mean less the second, with its 95% interval.
    pub difference: Interval,
    /// The statistic; `None` if it is unbounded.
    pub t: Option<f64>,
    /// The degrees of freedom.
    pub df: f64,
    /// The two-sided p-value.
    pub p: f64,
    /// Cohen's d: the difference over the standard deviation of the pairs' differences, or for
    /// Welch's test over the root of the mean variance. `None` if it is unbounded.
    pub cohens_d: Option<f64>,
}

/// Tests whether two models' scores on the same runs differ on average.
///
/// Folds and repeated splits get Nadeau and Bengio's correction, since the plain test overstates
/// the evidence there. [`Resampling::Independent`] gives the plain test.
///
/// ```
/// use fakenews_metrics::{Resampling, paired_t};
///
/// let (a, b) = ([0.91, 0.93, 0.90, 0.94, 0.92], [0.90, 0.90, 0.90, 0.91, 0.90]);
/// assert!(paired_t(&a, &b, Resampling::Independent)?.p < 0.05);
/// assert!(paired_t(&a, &b, Resampling::Folds(5))?.p > 0.05);
/// # Ok::<(), fakenews_metrics::MetricsError>(())
/// ```
pub fn paired_t(a: &[f64], b: &[f64], resampling: Resampling) -> Result<TTest> {
    let differences = differences(a, b)?;
    check::freedom(differences.len() >= 2, "the paired t-test", "at least two pairs of scores")?;
    let sample = Sample::new(&differences);
    let error = resampling.standard_error(&sample)?;
    Ok(TTest::new(sample.mean, error, sample.count - 1.0, sample.deviation()))
}

/// Tests whether two independent lists of scores differ on average. Their variances may differ.
pub fn welch_t(a: &[f64], b: &[f64]) -> Result<TTest> {
    check::freedom(
        a.len().min(b.len()) >= 2,
        "Welch's t-test",
        "at least two scores in each list",
    )?;
    check::finite(a)?;
    check::finite(b)?;
    let (a, b) = (Sample::new(a), Sample::new(b));
    let error_of = |sample| Resampling::Independent.standard_error(sample);
    let (error_a, error_b) = (error_of(&a)?, error_of(&b)?);
    let error = error_a.hypot(error_b);
    let df = if error == 0.0 {
        a.count + b.count - 2.0
    } else {
        let part = |own: f64, count: f64| (own / error).powi(4) / (count - 1.0);
        (part(error_a, a.count) + part(error_b, b.count)).recip()
    };
    let deviation = a.deviation().hypot(b.deviation()) / std::f64::consts::SQRT_2;
    Ok(TTest::new(a.mean - b.mean, error, df, deviation))
}

impl TTest {
    fn new(difference: f64, error: f64, df: f64, deviation: f64) -> Self {
        let t = standardise(difference, error);
        let margin = t_critical(USUAL_CONFIDENCE, df) * error;
        Self {
            difference: Interval::around(difference, margin, USUAL_CONFIDENCE),
            t: bounded(t),
            df,
            p: t_two_tails(t, df),
            cohens_d: bounded(standardise(difference, deviation)),
        }
    }
}

impl fmt::Display for TTest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (t, p, d) = (statistic(self.t), number(self.p), statistic(self.cohens_d));
        let df = (self.df * 100.0).round() / 100.0;
        write!(formatter, "difference {}, t({df}) = {t}, p = {p}, d = {d}", self.difference)
    }
}
