use std::fmt;

use serde::{Deserialize, Serialize};

use crate::check;
use crate::error::{MetricsError, Result};
use crate::layout::Grid;

const MAX_CLASSES: usize = 10_000;

/// How many rows of each true class got each predicted class. Its JSON is an array of rows.
///
/// ```
/// let matrix = fakenews_metrics::ConfusionMatrix::new(2, &[0, 0, 1], &[0, 1, 1])?;
/// assert_eq!(matrix.counts(), [[1, 1], [0, 1]]);
/// # Ok::<(), fakenews_metrics::MetricsError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Vec<usize>>")]
pub struct ConfusionMatrix(Vec<Vec<usize>>);

impl ConfusionMatrix {
    /// Counts predictions of the classes `0..classes`, of which there may be 10,000.
    pub fn new(classes: usize, truth: &[usize], predicted: &[usize]) -> Result<Self> {
        check::range(classes <= MAX_CLASSES, "the class count", "at most 10,000", classes as f64)?;
        check::paired("predictions", truth.len(), predicted.len())?;
        let mut counts = vec![vec![0; classes]; classes];
        for (row, (&actual, &predicted)) in truth.iter().zip(predicted).enumerate() {
            check::class(row, actual.max(predicted), classes)?;
            counts[actual][predicted] += 1;
        }
        Ok(Self(counts))
    }

    /// The counts, indexed by true class and then by predicted class.
    pub fn counts(&self) -> &[Vec<usize>] {
        &self.0
    }

    pub(super) fn grid<S: AsRef<str>>(&self, names: &[S]) -> Grid {
        let mut grid = Grid::with_header("true \\ predicted", names);
        for (name, row) in names.iter().zip(&self.0) {
            grid.row(name.as_ref(), row.iter().map(usize::to_string));
        }
        grid
    }
}

impl TryFrom<Vec<Vec<usize>>> for ConfusionMatrix {
    type Error = MetricsError;

    fn try_from(counts: Vec<Vec<usize>>) -> Result<Self> {
        let what = "counts in each row of the confusion matrix";
        counts.iter().try_for_each(|row| check::paired(what, counts.len(), row.len()))?;
        Ok(Self(counts))
    }
}

impl fmt::Display for ConfusionMatrix {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = (0..self.0.len()).map(|class| class.to_string()).collect();
        self.grid(&names).fmt(formatter)
    }
}
