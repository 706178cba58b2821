use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::LinearModel;
use super::loss::sign;
use super::model::Solution;
use crate::calibration::fit_with_scale;
use crate::error::{Error, require_count, require_positive};
use crate::numeric::{add_scaled, dot, squared_norm};
use crate::task::Task;

/// Training stops after this many passes in a row without progress.
const PATIENCE: usize = 5;
/// The intercept is in every row, so it takes shorter steps than a sparse column.
const INTERCEPT_STEP: f32 = 0.01;

/// The passive-aggressive learner PA-I (Crammer et al. 2006), each class against the rest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PassiveAggressive {
    /// The longest step for a row of weight 1. Default 1.
    pub c: f64,
    /// Whether to fit an intercept. Default true.
    pub intercept: bool,
    /// Training stops when five passes fail to lower the mean loss by this much. Default 0.001.
    pub tolerance: f64,
    /// The most passes over the rows. Default 1,000.
    pub max_iterations: usize,
    /// Whether to fit the scale of the probabilities on held-out rows. Default true.
    pub calibrate: bool,
}

impl Default for PassiveAggressive {
    fn default() -> Self {
        Self { c: 1.0, intercept: true, tolerance: 1e-3, max_iterations: 1000, calibrate: true }
    }
}

impl PassiveAggressive {
    pub(crate) fn check(&self) -> Result<(), Error> {
        require_count("max_iterations", self.max_iterations)?;
        [("c", self.c), ("tolerance", self.tolerance)]
            .into_iter()
            .try_for_each(|(name, value)| require_positive(name, value))
    }

    pub(crate) fn fit(
        &self,
        task: &Task<'_>,
        old: Option<&LinearModel>,
    ) -> Result<LinearModel, Error> {
        let fit = |task: &Task<'_>| {
            LinearModel::one_against_rest(task, old, |class, start| self.solve(task, class, start))
        };
        let (model, scale) = fit_with_scale(task, self.calibrate && old.is_none(), fit, fit)?;
        model.with_scale(scale).remembering(task, old, self.intercept)
    }

    fn solve(&self, task: &Task<'_>, class: usize, mut table: Vec<f32>) -> Result<Solution, Error> {
        let with_norm = |row| (row, squared_norm(task.matrix.row(row).values()));
        let mut rows: Vec<(usize, f64)> = task.rows().map(with_norm).collect();
        let total: f64 = task.weights.iter().sum();
        let intercept = task.matrix.column_count();
        let mut generator = task.seed.named("order").generator();
        let (mut least_loss, mut idle_passes) = (f64::INFINITY, 0);
        for pass in 0..self.max_iterations {
            rows.shuffle(&mut generator);
            let mut mean_loss = 0.0;
            for &(index, norm) in &rows {
                let (row, sign) = (task.matrix.row(index), sign(task.labels[index], class));
                let score = dot(row.indices(), row.values(), &table) + table[intercept];
                let loss = (1.0 - sign * f64::from(score)).max(0.0);
                mean_loss += loss * task.weights[index] / total;
                if loss > 0.0 && norm > 0.0 {
                    // The weight raises the cap. Scaling the step would overshoot the margin.
                    let step = (sign * (loss / norm).min(self.c * task.weights[index])) as f32;
                    add_scaled(row.indices(), row.values(), step, &mut table);
                    table[intercept] += f32::from(self.intercept) * INTERCEPT_STEP * step;
                }
            }
            task.report("fitting", pass + 1, self.max_iterations)?;
            idle_passes = if mean_loss < least_loss - self.tolerance { 0 } else { idle_passes + 1 };
            least_loss = least_loss.min(mean_loss);
            if idle_passes == PATIENCE {
                break;
            }
        }
        Ok(Solution { table, converged: idle_passes == PATIENCE })
    }
}
