use serde::{Deserialize, Serialize};

use super::forest::DecisionTree;
use super::grow::grow;
use super::model::{Tree, TreeModel};
use super::rules::{Criterion, Rules};
use super::search::Ground;
use crate::calibration::fit_with_scale;
use crate::error::{Error, require_count, require_positive};
use crate::numeric::ABSENT_SCORE;
use crate::task::Task;

/// Keeps a row that is always right from underflowing out of the training set.
const LEAST_WEIGHT: f64 = 1e-100;

/// AdaBoost over small trees, in its form for any number of classes (SAMME, Zhu et al. 2009).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AdaBoost {
    /// The most trees. A perfect one, or one no better than chance, is the last. Default 50.
    pub trees: usize,
    /// What each tree's weight is multiplied by. Default 1.
    pub learning_rate: f64,
    /// The depth of each tree. Default 1, a stump.
    pub max_depth: usize,
    /// What a split lowers. Default Gini.
    pub criterion: Criterion,
    /// Whether to fit the scale of the probabilities on held-out rows. Default true.
    pub calibrate: bool,
}

impl Default for AdaBoost {
    fn default() -> Self {
        Self {
            trees: 50,
            learning_rate: 1.0,
            max_depth: 1,
            criterion: Criterion::Gini,
            calibrate: true,
        }
    }
}

impl AdaBoost {
    fn rules(&self) -> Rules {
        let (criterion, max_depth) = (self.criterion, Some(self.max_depth));
        let tree = DecisionTree { criterion, max_depth, ..DecisionTree::default() };
        Rules { majority_leaves: true, ..tree.as_forest().rules() }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        require_count("trees", self.trees)?;
        require_positive("learning_rate", self.learning_rate)?;
        self.rules().check()
    }

    pub(crate) fn fit(&self, task: &Task<'_>) -> Result<TreeModel, Error> {
        let ground = Ground::new(task);
        let fit = |task: &Task<'_>| self.boost(&ground, task);
        let (model, scale) = fit_with_scale(task, self.calibrate, fit, fit)?;
        Ok(TreeModel { scale: scale.or(model.scale), ..model })
    }

    fn boost(&self, ground: &Ground<'_>, task: &Task<'_>) -> Result<TreeModel, Error> {
        let totals = task.class_totals();
        let rivals = totals.iter().filter(|&&total| total > 0.0).count() as f64 - 1.0;
        let mut weights = ground.weights(task);
        let (mut trees, mut votes) = (Vec::new(), Vec::new());
        for round in 0..self.trees {
            let sum: f64 = weights.iter().sum();
            let in_use = weights.iter_mut().filter(|weight| **weight > 0.0);
            in_use.for_each(|weight| *weight = (*weight / sum).max(LEAST_WEIGHT));
            let seed = task.seed.nth(round as u64);
            let tree = grow(ground, self.rules(), &weights, seed, &task.monitor)?;
            let answers = ground.rows.iter().zip(&ground.labels);
            let right: Vec<bool> = answers.map(|(&row, &label)| tree.leaf(row) == label).collect();
            let error: f64 = weights.iter().zip(&right).filter(|row| !row.1).map(|row| row.0).sum();
            let vote = self.learning_rate * (rivals * (1.0 - error) / error).ln();
            task.report("boosting", round + 1, self.trees)?;
            if error == 0.0 || vote <= 0.0 {
                // The first tree stays even if it only guesses, so that there is a model.
                if error == 0.0 || trees.is_empty() {
                    trees.push(tree);
                    votes.push(1.0);
                }
                break;
            }
            let relief = (-vote).exp().max(LEAST_WEIGHT);
            weights.iter_mut().zip(right).filter(|row| row.1).for_each(|row| *row.0 *= relief);
            trees.push(tree);
            votes.push(vote);
        }
        Some(committee(task, &totals, rivals, trees, &votes))
            .filter(TreeModel::is_sound)
            .ok_or(Error::Overflow)
    }
}

/// The model in which a tree adds its share of the votes to one class, and takes as much from its
/// rivals. With two classes, the score is the difference between them.
fn committee(
    task: &Task<'_>,
    totals: &[f64],
    rivals: f64,
    trees: Vec<Tree>,
    votes: &[f64],
) -> TreeModel {
    let against = if rivals == 1.0 { 2.0 } else { rivals.recip() };
    let unit = against * (rivals + 1.0) / votes.iter().sum::<f64>();
    let floor = |&total: &f64| if total > 0.0 { -against as f32 } else { ABSENT_SCORE };
    TreeModel {
        columns: task.matrix.column_count(),
        floors: totals.iter().map(floor).collect(),
        trees,
        votes: votes.iter().map(|vote| (vote * unit) as f32).collect(),
        scale: Some(rivals.max(2.0).recip() as f32),
    }
}
