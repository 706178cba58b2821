use std::fmt;

use serde::{Deserialize, Serialize};

use super::counts::share;
use crate::check;
use crate::error::{MetricsError, Result};
use crate::layout::{Grid, number};

/// The rates reached by calling every score of at least `threshold` positive.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RocPoint {
    /// `None` at the curve's origin, where nothing is called positive.
    pub threshold: Option<f64>,
    /// The share of negative rows called positive.
    pub false_positive_rate: f64,
    /// The share of positive rows called positive.
    pub true_positive_rate: f64,
}

/// The receiver operating characteristic of one class against the rest.
///
/// ```
/// let roc = fakenews_metrics::RocCurve::new(&[false, false, true, true], &[0.1, 0.4, 0.3, 0.8])?;
/// assert_eq!(roc.area, 0.75);
/// # Ok::<(), fakenews_metrics::MetricsError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RocCurve {
    /// The chance that a positive row outscores a negative one, a tie counting half.
    pub area: f64,
    /// The origin, then a point for each distinct score, from the highest.
    pub points: Vec<RocPoint>,
}

impl RocCurve {
    /// The curve of `scores`, on any scale. It needs both positive and negative rows.
    pub fn new(positive: &[bool], scores: &[f64]) -> Result<Self> {
        let sweep = Sweep::checked(positive, scores)?;
        let missing = if sweep.positives == 0 { "positive" } else { "negative" };
        let area = sweep.roc_area().ok_or(MetricsError::UndefinedCurve { missing })?;
        let origin =
            RocPoint { threshold: None, false_positive_rate: 0.0, true_positive_rate: 0.0 };
        let points = sweep.steps.iter().map(|step| RocPoint {
            threshold: Some(step.threshold),
            false_positive_rate: share(step.false_alarms, sweep.negatives),
            true_positive_rate: share(step.hits, sweep.positives),
        });
        Ok(Self { area, points: std::iter::once(origin).chain(points).collect() })
    }
}

/// The scores reached by calling every score of at least `threshold` positive.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PrecisionRecallPoint {
    /// The lowest score called positive.
    pub threshold: f64,
    /// How many rows are called positive.
    pub flagged: usize,
    /// The share of those that are positive.
    pub precision: f64,
    /// The share of positive rows called positive.
    pub recall: f64,
}

/// Precision against recall, for one class against the rest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PrecisionRecallCurve {
    /// The area under the curve drawn as steps; straight lines between points would overstate it.
    pub average_precision: f64,
    /// A point for each distinct score, from the highest.
    pub points: Vec<PrecisionRecallPoint>,
}

impl PrecisionRecallCurve {
    /// The curve of `scores`, on any scale. It needs a positive row.
    pub fn new(positive: &[bool], scores: &[f64]) -> Result<Self> {
        let sweep = Sweep::checked(positive, scores)?;
        let average_precision = sweep
            .average_precision()
            .ok_or(MetricsError::UndefinedCurve { missing: "positive" })?;
        let points = sweep.steps.iter().map(|step| PrecisionRecallPoint {
            threshold: step.threshold,
            flagged: step.hits + step.false_alarms,
            precision: step.precision(),
            recall: share(step.hits, sweep.positives),
        });
        Ok(Self { average_precision, points: points.collect() })
    }
}

#[derive(Clone, Copy, Default)]
struct Step {
    threshold: f64,
    hits: usize,
    false_alarms: usize,
}

impl Step {
    fn precision(&self) -> f64 {
        share(self.hits, self.hits + self.false_alarms)
    }
}

/// Running counts as the threshold falls through the distinct scores; both curves read them.
pub(super) struct Sweep {
    steps: Vec<Step>,
    positives: usize,
    negatives: usize,
}

impl Sweep {
    fn checked(positive: &[bool], scores: &[f64]) -> Result<Self> {
        check::paired("scores", positive.len(), scores.len())?;
        check::finite(scores)?;
        Ok(Self::new(scores.iter().copied().zip(positive.iter().copied()).collect()))
    }

    pub(super) fn new(mut rows: Vec<(f64, bool)>) -> Self {
        rows.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let (mut positives, mut negatives) = (0, 0);
        let steps = rows.chunk_by(|a, b| a.0 == b.0).map(|tied| {
            let hits = tied.iter().filter(|(_, positive)| *positive).count();
            positives += hits;
            negatives += tied.len() - hits;
            Step { threshold: tied[0].0, hits: positives, false_alarms: negatives }
        });
        Self { steps: steps.collect(), positives, negatives }
    }

    pub(super) fn roc_area(&self) -> Option<f64> {
        let pairs = self.positives as f64 * self.negatives as f64;
        let twice_area = self.sum(|before, step| {
            (step.false_alarms - before.false_alarms) as f64 * (step.hits + before.hits) as f64
        });
        (pairs > 0.0).then(|| twice_area / (2.0 * pairs))
    }

    pub(super) fn average_precision(&self) -> Option<f64> {
        let total = self.sum(|before, step| (step.hits - before.hits) as f64 * step.precision());
        (self.positives > 0).then(|| total / self.positives as f64)
    }

    fn sum(&self, term: impl Fn(Step, Step) -> f64) -> f64 {
        let before = std::iter::once(Step::default()).chain(self.steps.iter().copied());
        before.zip(&self.steps).map(|(before, &step)| term(before, step)).sum()
    }
}

/// About twenty evenly spaced points, the last among them, so that a long curve fits a screen.
fn outline<T>(points: &[T]) -> impl Iterator<Item = &T> {
    let stride = points.len().div_ceil(20).max(1);
    points.iter().rev().step_by(stride).rev()
}

impl fmt::Display for RocCurve {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut grid =
            Grid::with_header("threshold", ["false positive rate", "true positive rate"]);
        for point in outline(&self.points) {
            let rates = [point.false_positive_rate, point.true_positive_rate];
            grid.row(&number(point.threshold), rates.map(number));
        }
        write!(formatter, "{grid}\narea {}", number(self.area))
    }
}

impl fmt::Display for PrecisionRecallCurve {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut grid = Grid::with_header("threshold", ["precision", "recall"]);
        for point in outline(&self.points) {
            grid.row(&number(point.threshold), [point.precision, point.recall].map(number));
        }
        write!(formatter, "{grid}\naverage precision {}", number(self.average_precision))
    }
}
