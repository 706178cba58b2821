use fakenews_core::SparseRow;
use serde::{Deserialize, Serialize};

use crate::model::Predictor;
use crate::validated::{all_finite, is_class_count, is_scale, validated};

/// The index of a split or, if negative, the complement of a leaf's number. Leaves are numbered
/// with the pure ones first, one for each class, and then the mixed ones.
pub(super) type Link = i32;

/// A column, a threshold, where values up to the threshold go, and where those above it go.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Split(pub u32, pub f32, pub Link, pub Link);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tree {
    pub root: Link,
    pub splits: Vec<Split>,
    /// The share of each class in each mixed leaf.
    pub mixtures: Vec<f32>,
}

#[inline]
pub(super) fn value_at(row: SparseRow<'_>, column: u32) -> f32 {
    row.indices().binary_search(&column).map_or(0.0, |at| row.values()[at])
}

impl Tree {
    /// The number of the leaf that the row falls in.
    pub(super) fn leaf(&self, row: SparseRow<'_>) -> usize {
        let mut link = self.root;
        while let Ok(index) = usize::try_from(link) {
            let Split(column, threshold, below, above) = self.splits[index];
            link = if value_at(row, column) <= threshold { below } else { above };
        }
        !link as usize
    }

    fn is_sound(&self, columns: usize, classes: usize) -> bool {
        let leaves = classes + self.mixtures.len() / classes;
        // Links lead only forward, so every walk ends.
        let leads_on = |first: usize, link: Link| match usize::try_from(link) {
            Ok(index) => (first..self.splits.len()).contains(&index),
            Err(_) => (!link as usize) < leaves,
        };
        let is_split = |(next, &Split(column, _, below, above)): (usize, &Split)| {
            (column as usize) < columns && leads_on(next, below) && leads_on(next, above)
        };
        let is_mixture = |shares: &[f32]| {
            shares.iter().all(|&share| share >= 0.0)
                && (shares.iter().sum::<f32>() - 1.0).abs() < 1e-3
        };
        leads_on(0, self.root)
            && (1..).zip(&self.splits).all(is_split)
            && self.mixtures.chunks(classes).all(is_mixture)
    }
}

validated! {
    /// One decision tree or an ensemble of them.
    pub struct TreeModel {
        pub(super) columns: usize,
        /// Each class's score before any tree has voted.
        pub(super) floors: Vec<f32>,
        pub(super) trees: Vec<Tree>,
        /// The weight of each tree.
        pub(super) votes: Vec<f32>,
        /// For the scores of boosted trees. Without it, the shares of the votes are probabilities.
        pub(super) scale: Option<f32>,
    }
}

impl TreeModel {
    /// The mean of the trees' probabilities.
    pub(super) fn mean_of(trees: Vec<Tree>, columns: usize, classes: usize) -> Self {
        let votes = vec![1.0; trees.len()];
        Self { columns, floors: vec![0.0; classes], trees, votes, scale: None }
    }

    pub(super) fn is_sound(&self) -> bool {
        let counts_votes = || {
            self.floors.iter().all(|&floor| floor == 0.0)
                && self.votes.iter().all(|&vote| vote > 0.0)
        };
        is_class_count(self.floors.len())
            && !self.trees.is_empty()
            && self.trees.len() == self.votes.len()
            && all_finite(&self.floors)
            && all_finite(&self.votes)
            && self.scale.map_or_else(counts_votes, is_scale)
            && self.trees.iter().all(|tree| tree.is_sound(self.columns, self.floors.len()))
    }

    /// The number of trees. Boosting can stop with fewer than were asked for.
    pub fn tree_count(&self) -> usize {
        self.trees.len()
    }

    /// The number of leaves in all trees.
    pub fn leaf_count(&self) -> usize {
        self.trees.iter().map(|tree| tree.splits.len() + 1).sum()
    }
}

impl Predictor for TreeModel {
    fn column_count(&self) -> usize {
        self.columns
    }

    fn class_count(&self) -> usize {
        self.floors.len()
    }

    fn write_scores(&self, row: SparseRow<'_>, scores: &mut [f64]) {
        let classes = scores.len();
        scores.iter_mut().zip(&self.floors).for_each(|(score, &floor)| *score = floor.into());
        for (tree, &vote) in self.trees.iter().zip(&self.votes) {
            let leaf = tree.leaf(row);
            let Some(mixture) = leaf.checked_sub(classes) else {
                scores[leaf] += f64::from(vote);
                continue;
            };
            for (score, &share) in scores.iter_mut().zip(&tree.mixtures[mixture * classes..]) {
                *score += f64::from(vote) * f64::from(share);
            }
        }
        if self.scale.is_none() {
            let total: f64 = scores.iter().sum();
            scores.iter_mut().for_each(|score| *score /= total);
        }
    }

    fn scale(&self) -> Option<f32> {
        self.scale
    }
}
