use std::fmt;

use serde::{Deserialize, Serialize};

use crate::check;
use crate::distributions::{beta_cdf, chi_squared_tail};
use crate::error::Result;
use crate::layout::number;
use crate::sample::{bounded, standardise};

/// McNemar's test: whether two classifiers are right equally often on the same rows.
///
/// ```
/// let test = fakenews_metrics::McNemar::from_counts(27, 36);
/// assert!((test.p - 0.313503).abs() < 1e-6);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct McNemar {
    /// The rows that only the first classifier got right.
    pub only_a: usize,
    /// The rows that only the second got right.
    pub only_b: usize,
    /// The exact, binomial p-value. It is valid at any count, so prefer it.
    pub p: f64,
    /// The statistic with the continuity correction, (|a − b| − 1)² / (a + b); 0 if both are 0.
    pub chi_squared: f64,
    /// The approximate p-value of that statistic.
    pub chi_squared_p: f64,
    /// `only_a / only_b`; `None` if `only_b` is 0.
    pub odds_ratio: Option<f64>,
    /// Cohen's g: the first classifier's share of the disagreements, less a half.
    pub cohens_g: f64,
}

impl McNemar {
    /// The test of two classifiers' predicted classes.
    pub fn new(truth: &[usize], a: &[usize], b: &[usize]) -> Result<Self> {
        check::paired("predictions of the first model", truth.len(), a.len())?;
        check::paired("predictions of the second model", truth.len(), b.len())?;
        let only = |right: &[usize], wrong: &[usize]| {
            (0..truth.len())
                .filter(|&row| right[row] == truth[row] && wrong[row] != truth[row])
                .count()
        };
        Ok(Self::from_counts(only(a, b), only(b, a)))
    }

    /// The test of the counts of rows that only the first, and only the second, got right.
    pub fn from_counts(only_a: usize, only_b: usize) -> Self {
        let (a, b) = (only_a as f64, only_b as f64);
        let gap = only_a.abs_diff(only_b) as f64;
        let p = if gap <= 1.0 { 1.0 } else { 2.0 * beta_cdf(a.max(b), a.min(b) + 1.0, 0.5, 0.5) };
        let chi_squared = if a + b == 0.0 { 0.0 } else { (gap - 1.0).powi(2) / (a + b) };
        Self {
            only_a,
            only_b,
            p: p.min(1.0),
            chi_squared,
            chi_squared_p: chi_squared_tail(chi_squared, 1.0),
            odds_ratio: bounded(a / b),
            cohens_g: standardise(a - b, 2.0 * (a + b)),
        }
    }
}

impl fmt::Display for McNemar {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [p, chi_squared, approximate, g] =
            [self.p, self.chi_squared, self.chi_squared_p, self.cohens_g].map(number);
        write!(
            formatter,
            "{} against {}, exact p = {p} (chi squared = {chi_squared}, p = {approximate}), g = {g}",
            self.only_a, self.only_b
        )
    }
}
