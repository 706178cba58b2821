use std::fmt;

use serde::{Deserialize, Serialize};

use super::counts::share;
use super::probabilities::{for_each_row, top_class};
use crate::check;
use crate::error::Result;
use crate::layout::{Grid, number};

/// The number of equal bins behind [`calibration_error`].
pub const CALIBRATION_BINS: usize = 15;

/// The expected calibration error of the top label, in 15 equal bins.
pub fn calibration_error(
    truth: &[usize],
    probabilities: impl IntoIterator<Item: AsRef<[f64]>>,
) -> Result<f64> {
    Ok(Reliability::new(truth, probabilities, CALIBRATION_BINS)?.error)
}

/// The rows whose top probability is above `lower` and at most `upper`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReliabilityBin {
    /// The lower edge.
    pub lower: f64,
    /// The upper edge.
    pub upper: f64,
    /// How many rows fell here.
    pub rows: usize,
    /// Their mean top probability.
    pub confidence: f64,
    /// The share of them whose top class is right.
    pub accuracy: f64,
}

/// The data of a reliability diagram: how often the top class is right, by its probability.
///
/// ```
/// let reliability = fakenews_metrics::Reliability::new(&[0, 1], [[0.75, 0.25]; 2], 10)?;
/// assert_eq!((reliability.bins[0].accuracy, reliability.error), (0.5, 0.25));
/// # Ok::<(), fakenews_metrics::MetricsError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reliability {
    /// The gap between confidence and accuracy, averaged over bins by their numbers of rows.
    pub error: f64,
    /// The bins that hold rows, from the least confident.
    pub bins: Vec<ReliabilityBin>,
}

impl Reliability {
    /// Sorts the rows into `bins` bins of equal width.
    pub fn new(
        truth: &[usize],
        probabilities: impl IntoIterator<Item: AsRef<[f64]>>,
        bins: usize,
    ) -> Result<Self> {
        let allowed = (1..=1_000_000).contains(&bins);
        check::range(allowed, "the number of bins", "from 1 to 1,000,000", bins as f64)?;
        let edges: Vec<_> = (0..=bins).map(|edge| edge as f64 / bins as f64).collect();
        let mut totals = vec![(0, 0, 0.0); bins];
        for_each_row(truth, probabilities, |class, row| {
            let top = top_class(row);
            let bin = edges[1..bins].partition_point(|&edge| edge < row[top]);
            let (rows, correct, confidence) = &mut totals[bin];
            *rows += 1;
            *correct += usize::from(top == class);
            *confidence += row[top];
        })?;
        let bins: Vec<_> = (totals.into_iter().zip(edges.windows(2)))
            .filter(|((rows, ..), _)| *rows > 0)
            .map(|((rows, correct, confidence), edges)| ReliabilityBin {
                lower: edges[0],
                upper: edges[1],
                rows,
                confidence: confidence / rows as f64,
                accuracy: share(correct, rows),
            })
            .collect();
        let gaps = bins.iter().map(|bin| bin.rows as f64 * (bin.accuracy - bin.confidence).abs());
        Ok(Self { error: gaps.sum::<f64>() / truth.len() as f64, bins })
    }
}

impl fmt::Display for Reliability {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut grid = Grid::with_header("top probability", ["rows", "confidence", "accuracy"]);
        for bin in &self.bins {
            let cells = [bin.rows.to_string(), number(bin.confidence), number(bin.accuracy)];
            grid.row(&format!("{:.3} to {:.3}", bin.lower, bin.upper), cells);
        }
        write!(formatter, "{grid}\ncalibration error {}", number(self.error))
    }
}
