use fakenews_core::SparseRow;
use serde::{Deserialize, Serialize};

use super::gram::{Gram, Kernel};
use super::model::{Duel, RbfSvmModel, tally};
use super::smo::{Machine, solve};
use crate::calibration::{Scored, best_scale, folds};
use crate::error::{Error, require, require_at_most, require_count, require_positive};
use crate::numeric::squared_norm;
use crate::task::Task;

/// The fits behind the probability scale need only rough scores.
const FOLD_TOLERANCE: f64 = 0.1;
/// More would take hours.
const MAX_ROWS: usize = 250_000;

/// A support vector machine with the kernel `exp(-gamma * distance²)`, one for each pair of classes.
///
/// Its time grows with the square of the rows or faster, so it suits tens of thousands at most.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RbfSvm {
    /// The weight of the summed hinge loss against the penalty. Default 1.
    pub c: f64,
    /// How fast the kernel falls. By default, one over the number of columns times the variance of
    /// all cells (scikit-learn's `"scale"`).
    pub gamma: Option<f64>,
    /// Training stops when no pair of rows breaks the optimality conditions by this much. Default
    /// 0.001.
    pub tolerance: f64,
    /// The most memory for rows of the kernel matrix. It changes only the speed. Default 200.
    pub cache_megabytes: usize,
    /// Whether to fit the scale of the probabilities on held-out rows. Default true.
    pub calibrate: bool,
}

impl Default for RbfSvm {
    fn default() -> Self {
        Self { c: 1.0, gamma: None, tolerance: 1e-3, cache_megabytes: 200, calibrate: true }
    }
}

/// What the fits of one job share.
struct Arena<'a> {
    /// The matrix's number for each row of the Gram matrix, rising.
    origins: &'a [usize],
    pairs: Vec<[usize; 2]>,
    gram: Gram<'a>,
    c: f64,
}

impl Arena<'_> {
    /// Solves each pair of classes in turn, and keeps what `keep` takes from its machine.
    fn fit<T>(
        &mut self,
        task: &Task<'_>,
        tolerance: f64,
        keep: impl Fn([usize; 2], Machine) -> T,
    ) -> Result<Vec<T>, Error> {
        let fit_pair = |(done, &pair): (usize, &[usize; 2])| {
            let limit = |&row: &usize| {
                let [first, second] = pair.map(|class| f64::from(task.labels[row] == class));
                (second - first) * self.c * task.weights[row]
            };
            let limits: Vec<f64> = self.origins.iter().map(limit).collect();
            let machine = solve(&mut self.gram, &limits, tolerance, &task.monitor)?;
            task.report("fitting", done, self.pairs.len())?;
            Ok(keep(pair, machine))
        };
        (1..).zip(&self.pairs).map(fit_pair).collect()
    }

    /// The scores of held-out rows. They are rows of the same Gram matrix, so the folds and the
    /// final fit share one cache.
    fn cross_fit(&mut self, task: &Task<'_>, tolerance: f64) -> Result<Vec<Scored>, Error> {
        let mut scored = Vec::new();
        for fold in folds(task) {
            let place = |row: &usize| self.origins.partition_point(|origin| origin < row);
            let places: Vec<usize> = fold.held_out.iter().map(place).collect();
            let duels = self.fit(&fold.rest, tolerance, |pair, machine| {
                (pair, places.iter().map(|&place| machine.margins[place]).collect::<Vec<_>>())
            })?;
            for (at, row) in fold.held_out.into_iter().enumerate() {
                let mut scores = vec![0.0; task.classes];
                tally(duels.iter().map(|(pair, margins)| (*pair, margins[at].into())), &mut scores);
                scored.push((row, scores));
            }
        }
        Ok(scored)
    }
}

impl RbfSvm {
    pub(crate) fn check(&self) -> Result<(), Error> {
        require_positive("c", self.c)?;
        require_positive("gamma", self.gamma.unwrap_or(1.0))?;
        // The residuals are `f32`, and could never be told apart more finely.
        require(self.tolerance >= 1e-6, "tolerance", "at least 1e-6", self.tolerance)?;
        require_count("cache_megabytes", self.cache_megabytes)
    }

    pub(crate) fn fit(&self, task: &Task<'_>) -> Result<RbfSvmModel, Error> {
        let origins: Vec<usize> = task.rows().collect();
        require_at_most("rows for `rbf-svm`", origins.len(), MAX_ROWS)?;
        let rows: Vec<_> = origins.iter().map(|&row| task.matrix.row(row)).collect();
        let width = task.matrix.column_count();
        let gamma = self.gamma.unwrap_or_else(|| scaled_gamma(&rows, width));
        let gram = Gram::new(&rows, width, gamma, self.cache_megabytes.saturating_mul(1 << 20));
        let mut arena = Arena { origins: &origins, pairs: class_pairs(task), gram, c: self.c };
        let scored = match self.calibrate {
            true => arena.cross_fit(task, self.tolerance.max(FOLD_TOLERANCE))?,
            false => Vec::new(),
        };
        let mut duels = arena.fit(task, self.tolerance, duel)?;
        drop(arena);

        let mut kept: Vec<u32> = duels.iter().flat_map(|duel| &duel.supports).copied().collect();
        kept.sort_unstable();
        kept.dedup();
        for support in duels.iter_mut().flat_map(|duel| &mut duel.supports) {
            *support = kept.partition_point(|row| row < support) as u32;
        }
        let kept: Vec<_> = kept.iter().map(|&row| rows[row as usize]).collect();
        let (supports, scale) = (Kernel::new(&kept, width, gamma), best_scale(task, &scored));
        Some(RbfSvmModel { classes: task.classes, supports, duels, scale: scale.unwrap_or(0.5) })
            .filter(RbfSvmModel::is_sound)
            .ok_or(Error::Overflow)
    }
}

fn duel(classes: [usize; 2], machine: Machine) -> Duel {
    let rows = (0..).zip(machine.coefficients).filter(|&(_, coefficient)| coefficient != 0.0);
    let (supports, coefficients) = rows.map(|(row, value): (u32, f64)| (row, value as f32)).unzip();
    Duel { classes, supports, coefficients, intercept: machine.intercept }
}

/// Every pair of classes that have rows.
fn class_pairs(task: &Task<'_>) -> Vec<[usize; 2]> {
    let totals = task.class_totals();
    let present = |from| (from..task.classes).filter(|&class| totals[class] > 0.0);
    present(0).flat_map(|first| present(first + 1).map(move |second| [first, second])).collect()
}

fn scaled_gamma(rows: &[SparseRow<'_>], width: usize) -> f64 {
    let cells = rows.len() as f64 * width as f64;
    let sum: f64 = rows.iter().flat_map(|row| row.values()).map(|&value| f64::from(value)).sum();
    let squares: f64 = rows.iter().map(|row| squared_norm(row.values())).sum();
    let variance = squares / cells - (sum / cells).powi(2);
    if variance > 0.0 { 1.0 / (width as f64 * variance) } else { 1.0 }
}
