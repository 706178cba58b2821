use std::sync::atomic::{AtomicUsize, Ordering};

use fakenews_core::Seed;
use rand::RngExt;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::grow::grow;
use super::model::TreeModel;
use super::rules::{Criterion, MaxFeatures, Rules};
use super::search::Ground;
use crate::error::{Error, require_count};
use crate::task::Task;

/// One decision tree (CART), with exact thresholds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DecisionTree {
    /// What a split lowers. Default Gini.
    pub criterion: Criterion,
    /// The most splits on the way to a leaf. Default none.
    pub max_depth: Option<usize>,
    /// The fewest rows in a node that is split. Default 2.
    pub min_samples_split: usize,
    /// The fewest rows in a leaf. Default 1.
    pub min_samples_leaf: usize,
    /// The columns to try for each split. Default all.
    pub max_features: MaxFeatures,
}

impl Default for DecisionTree {
    fn default() -> Self {
        Self {
            criterion: Criterion::Gini,
            max_depth: None,
            min_samples_split: 2,
            min_samples_leaf: 1,
            max_features: MaxFeatures::All,
        }
    }
}

impl DecisionTree {
    /// The forest of one tree that sees every row.
    pub(crate) fn as_forest(&self) -> RandomForest {
        let Self { criterion, max_depth, min_samples_split, min_samples_leaf, max_features } =
            *self;
        RandomForest {
            trees: 1,
            bootstrap: false,
            criterion,
            max_depth,
            min_samples_split,
            min_samples_leaf,
            max_features,
        }
    }
}

/// A random forest (Breiman 2001): the mean of the probabilities of many randomised trees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RandomForest {
    /// The number of trees. Default 100.
    pub trees: usize,
    /// Whether each tree draws its rows with replacement, by weight. Default true.
    pub bootstrap: bool,
    /// As [`DecisionTree::criterion`].
    pub criterion: Criterion,
    /// As [`DecisionTree::max_depth`].
    pub max_depth: Option<usize>,
    /// As [`DecisionTree::min_samples_split`].
    pub min_samples_split: usize,
    /// As [`DecisionTree::min_samples_leaf`].
    pub min_samples_leaf: usize,
    /// The columns to try for each split. Default the square root of their number.
    pub max_features: MaxFeatures,
}

impl Default for RandomForest {
    fn default() -> Self {
        let tree = DecisionTree::default().as_forest();
        Self { trees: 100, bootstrap: true, max_features: MaxFeatures::Sqrt, ..tree }
    }
}

impl RandomForest {
    pub(super) fn rules(&self) -> Rules {
        Rules {
            criterion: self.criterion,
            max_depth: self.max_depth,
            min_samples_split: self.min_samples_split,
            min_samples_leaf: self.min_samples_leaf,
            max_features: self.max_features,
            majority_leaves: false,
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        require_count("trees", self.trees)?;
        self.rules().check()
    }

    pub(crate) fn fit(&self, task: &Task<'_>) -> Result<TreeModel, Error> {
        let ground = Ground::new(task);
        let weights = ground.weights(task);
        let done = AtomicUsize::new(0);
        let tree = |index: usize| {
            let seed = task.seed.nth(index as u64);
            let counts = self.bootstrap.then(|| resample(&weights, seed.named("rows")));
            let weights = counts.as_ref().unwrap_or(&weights);
            let tree = grow(&ground, self.rules(), weights, seed, &task.monitor)?;
            task.report("growing trees", done.fetch_add(1, Ordering::Relaxed) + 1, self.trees)?;
            Ok(tree)
        };
        let trees = (0..self.trees).into_par_iter().map(tree).collect::<Result<_, Error>>()?;
        Ok(TreeModel::mean_of(trees, task.matrix.column_count(), task.classes))
    }
}

/// How often each row comes up in as many draws as there are rows.
fn resample(weights: &[f64], seed: Seed) -> Vec<f64> {
    let mut total = 0.0;
    let add = |weight: &f64| {
        total += weight;
        total
    };
    let ends: Vec<f64> = weights.iter().map(add).collect();
    let mut generator = seed.generator();
    let mut counts = vec![0.0; weights.len()];
    for _ in weights {
        let point = total * generator.random::<f64>();
        counts[ends.partition_point(|&end| end < point)] += 1.0;
    }
    counts
}
