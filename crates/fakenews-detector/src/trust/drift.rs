//! Whether a batch of texts as a whole is unlike the training data.

use std::fmt;

use serde::Serialize;

use super::Standing;
use crate::Verdict;

/// A mean rank must lie this far from one half to matter, and so many standard errors further.
const LEAST_SHIFT: f64 = 0.08;
const STANDARD_ERRORS: f64 = 2.5;

/// Follows any number of verdicts of one detector, in constant memory.
///
/// It judges all that it has seen as one batch, so start a new one for each day or window.
///
/// ```
/// use fakenews_data::{Article, Dataset};
/// use fakenews_detector::{DriftWatch, Recipe};
///
/// let rows = (0..40).flat_map(|day| {
///     [(format!("Council meets on day {day}"), "real"), (format!("Miracle cure {day}!"), "fake")]
/// });
/// let detector = Recipe::named("fast")?.fit(&Dataset::from_pairs(rows))?;
/// let mut watch = DriftWatch::default();
/// for hour in 0..30 {
///     watch.observe(&detector.predict(format!("El tren de las {hour} llega con retraso"))?);
/// }
/// assert!(watch.drift().detected);
/// # Ok::<(), fakenews_detector::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DriftWatch {
    rows: usize,
    atypical: usize,
    ranks: [f64; 3],
    held_out: f64,
}

/// How a batch compares with the held-out training texts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Drift {
    /// Whether any of the three measures has shifted. Scores and probabilities may then not hold.
    pub detected: bool,
    /// The number of texts.
    pub rows: usize,
    /// The share that gives no evidence, is too short or is unfamiliar, whichever reasons are on.
    pub atypical: f64,
    /// Nearness to the nearest training texts.
    pub topic: Shift,
    /// How common the words were in training.
    pub wording: Shift,
    /// The number of tokens.
    pub length: Shift,
}

/// One measure of a [`Drift`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Shift {
    /// The chance that a text of the batch measures more than a held-out training text. Without
    /// drift it is near one half.
    pub rank: f64,
    /// Whether it is clearly lower than that, or for length clearly higher too.
    pub shifted: bool,
}

impl DriftWatch {
    /// Adds a verdict to the batch.
    pub fn observe(&mut self, verdict: &Verdict) {
        self.note(&verdict.standing);
    }

    pub(super) fn note(&mut self, standing: &Standing) {
        self.rows += 1;
        self.atypical +=
            usize::from(standing.no_evidence || standing.too_short || standing.unfamiliar);
        self.ranks.iter_mut().zip(standing.ranks).for_each(|(sum, rank)| *sum += f64::from(rank));
        self.held_out += f64::from(standing.among);
    }

    /// The state of the batch so far.
    pub fn drift(&self) -> Drift {
        let rows = self.rows.max(1) as f64;
        // The standard error of Mann and Whitney's statistic.
        let error = ((1.0 / rows + rows / self.held_out.max(1.0)) / 12.0).sqrt();
        let limit = LEAST_SHIFT + STANDARD_ERRORS * error;
        let [topic, wording, length] =
            self.ranks.map(|sum| if self.rows == 0 { 0.5 } else { sum / rows });
        let lower = |rank: f64| Shift { rank, shifted: 0.5 - rank > limit };
        let (topic, wording) = (lower(topic), lower(wording));
        let length = Shift { rank: length, shifted: (length - 0.5).abs() > limit };
        Drift {
            detected: topic.shifted || wording.shifted || length.shifted,
            rows: self.rows,
            atypical: self.atypical as f64 / rows,
            topic,
            wording,
            length,
        }
    }
}

impl Drift {
    /// Judges some verdicts of one detector as a batch.
    pub fn of<'a>(verdicts: impl IntoIterator<Item = &'a Verdict>) -> Self {
        let mut watch = DriftWatch::default();
        verdicts.into_iter().for_each(|verdict| watch.observe(verdict));
        watch.drift()
    }

    /// A sentence for the user, if there is drift.
    pub fn warning(&self) -> Option<String> {
        self.detected.then(|| self.to_string())
    }
}

impl fmt::Display for Drift {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.detected {
            return write!(formatter, "these {} texts are like the training data", self.rows);
        }
        let ways = [
            (self.topic, "other topics"),
            (self.wording, "other words"),
            (self.length, if self.length.rank < 0.5 { "shorter" } else { "longer" }),
        ];
        let ways = ways.into_iter().filter_map(|(shift, way)| shift.shifted.then_some(way));
        write!(
            formatter,
            "drift: these {} texts are unlike the training data ({}), so even the sure verdicts \
             may be wrong; label some of them, and evaluate, recalibrate or train again",
            self.rows,
            ways.collect::<Vec<_>>().join(", ")
        )
    }
}
