use serde::{Deserialize, Serialize};

use super::LinearModel;
use super::dual::Descent;
use super::loss::Binary;
use crate::calibration::fit_with_scale;
use crate::error::Error;
use crate::task::Task;

/// The fits behind the probability scale need only rough scores.
const FOLD_TOLERANCE: f64 = 0.05;

/// What a linear SVM pays for a row that falls short of the margin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SvmLoss {
    /// The shortfall.
    Hinge,
    /// The square of the shortfall.
    #[default]
    SquaredHinge,
}

/// A linear support vector machine with an L2 penalty, each class against the rest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LinearSvm {
    /// The weight of the summed loss against half the squared norm of the weights. Default 1.
    pub c: f64,
    /// The loss. Default squared hinge.
    pub loss: SvmLoss,
    /// Whether to fit an intercept, which is penalised like a weight. Default true.
    pub intercept: bool,
    /// Training stops when the duality gap is this share of the objective. Default 0.001.
    pub tolerance: f64,
    /// The most passes over the rows. Default 1,000.
    pub max_iterations: usize,
    /// Whether to fit the scale of the probabilities on held-out rows. Default true. A caller
    /// that calibrates the scores itself can save that second fit.
    pub calibrate: bool,
}

impl Default for LinearSvm {
    fn default() -> Self {
        Self {
            c: 1.0,
            loss: SvmLoss::default(),
            intercept: true,
            tolerance: 1e-3,
            max_iterations: 1000,
            calibrate: true,
        }
    }
}

impl LinearSvm {
    fn descent(&self, old: Option<&LinearModel>) -> Descent {
        let Self { c, intercept, tolerance, max_iterations, .. } = *self;
        let experience = old.map_or(0.0, LinearModel::experience);
        let intercept_penalty = intercept.then_some(1.0);
        Descent { c, tolerance, max_iterations, intercept_penalty, experience }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.descent(None).check()
    }

    pub(crate) fn fit(
        &self,
        task: &Task<'_>,
        old: Option<&LinearModel>,
    ) -> Result<LinearModel, Error> {
        let fit_to = |task: &Task<'_>, tolerance| {
            let descent = Descent { tolerance, ..self.descent(old) };
            LinearModel::one_against_rest(task, old, |class, start| {
                descent.solve(task, Binary { class, loss: self.loss }, start)
            })
        };
        fit_with_scale(
            task,
            self.calibrate && old.is_none(),
            |task| fit_to(task, self.tolerance),
            |fold| fit_to(fold, self.tolerance.max(FOLD_TOLERANCE)),
        )
        .and_then(|(model, scale)| model.with_scale(scale).remembering(task, old, self.intercept))
    }
}
