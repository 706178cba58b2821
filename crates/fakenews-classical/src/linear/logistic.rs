use serde::{Deserialize, Serialize};

use super::LinearModel;
use super::dual::Descent;
use super::loss::{Binary, LogLoss, Multinomial};
use crate::error::Error;
use crate::task::Task;

/// Logistic regression with an L2 penalty, multinomial for more than two classes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Logistic {
    /// The weight of the summed loss against half the squared norm of the weights. Default 1.
    pub c: f64,
    /// Whether to fit an intercept, which has no penalty. Default true.
    pub intercept: bool,
    /// Training stops when the duality gap is this share of the objective. Default 0.001.
    pub tolerance: f64,
    /// The most passes over the rows. Default 1,000.
    pub max_iterations: usize,
}

impl Default for Logistic {
    fn default() -> Self {
        Self { c: 1.0, intercept: true, tolerance: 1e-3, max_iterations: 1000 }
    }
}

impl Logistic {
    fn descent(&self) -> Descent {
        let Self { c, intercept, tolerance, max_iterations } = *self;

        let intercept_penalty = intercept.then_some(0.0);
        Descent { c, tolerance, max_iterations, intercept_penalty }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.descent().check()
    }

    pub(crate) fn fit(
        &self,
        task: &Task<'_>,
        old: Option<&LinearModel>,
    ) -> Result<LinearModel, Error> {
        let (descent, start) = (self.descent(), LinearModel::starting_table(task, old));
        let solution = match task.classes {
            2 => descent.solve(task, Binary { class: 1, loss: LogLoss }, start, old, None),
            classes => descent.solve(task, Multinomial::new(classes), start, old, None),
        };
        LinearModel::new(task, solution?)?.remembering(task, old, self.intercept)
    }
}
