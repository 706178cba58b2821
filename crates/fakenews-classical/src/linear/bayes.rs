use serde::{Deserialize, Serialize};

use super::LinearModel;
use super::model::Solution;
use crate::error::{Error, require_positive};
use crate::numeric::ABSENT_SCORE;
use crate::task::Task;

/// Multinomial naive Bayes. A negative value in a training row is an error.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NaiveBayes {
    /// What is added to every count. Default 1.
    pub alpha: f64,
    /// Whether a class's prior is its share of the rows, rather than even. Default true.
    pub fit_prior: bool,
}

impl Default for NaiveBayes {
    fn default() -> Self {
        Self { alpha: 1.0, fit_prior: true }
    }
}

impl NaiveBayes {
    pub(crate) fn check(&self) -> Result<(), Error> {
        require_positive("alpha", self.alpha)
    }

    pub(crate) fn fit(&self, task: &Task<'_>) -> Result<LinearModel, Error> {
        let (classes, columns) = (task.classes, task.matrix.column_count());
        let mut counts = vec![self.alpha; columns * classes];
        let mut sums = vec![self.alpha * columns as f64; classes];
        for row in task.rows() {
            let (label, weight) = (task.labels[row], task.weights[row]);
            for (column, value) in task.matrix.row(row).entries() {
                if value < 0.0 {
                    return Err(Error::Negative { row, column });
                }
                counts[column * classes + label] += weight * f64::from(value);
                sums[label] += weight * f64::from(value);
            }
        }
        let totals = task.class_totals();
        let total: f64 = totals.iter().sum();
        let log_prior = |&own: &f64| match (own > 0.0, self.fit_prior) {
            (false, _) => ABSENT_SCORE.into(),
            (true, true) => (own / total).ln(),
            (true, false) => -(classes as f64).ln(),
        };
        let likelihoods = counts.iter().zip(sums.iter().cycle());
        let logs = likelihoods.map(|(count, sum)| (count / sum).ln());
        let logs: Vec<f64> = logs.chain(totals.iter().map(log_prior)).collect();
        task.report("fitting", 1, 1)?;
        LinearModel::new(task, Solution::from_class_scores(&logs, classes))
    }
}
