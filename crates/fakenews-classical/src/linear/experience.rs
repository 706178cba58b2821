//! What a linear model remembers of its training rows, so that new rows do not wipe them out.
//!
//! A penalty toward the old weights is not enough. New rows that lean to one class raise the
//! weights of words that all texts share, and with them the score of every old text. So the model
//! keeps the mean of its rows, and the intercepts take back what an update adds to that mean's
//! scores.

use serde::{Deserialize, Serialize};

use crate::numeric::add_scaled;
use crate::task::Task;

/// The mean is taken over about this many rows, evenly spread.
const SAMPLE_ROWS: usize = 400;
/// Only the largest entries of the mean are kept.
const KEPT_COLUMNS: usize = 2048;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Experience {
    /// The weight of all rows trained on so far.
    pub weight: f64,
    /// Columns, rising, with their mean values.
    pub mean: Vec<(usize, f32)>,
}

impl Experience {
    /// This experience and the rows of `task` together.
    pub(super) fn joined_by(&self, task: &Task<'_>) -> Self {
        let added: f64 = task.weights.iter().sum();
        let weight = self.weight + added;
        let mut dense = vec![0.0; task.matrix.column_count()];
        for &(column, value) in &self.mean {
            dense[column] = value * (self.weight / weight) as f32;
        }
        // An irrational stride cannot fall in step with a pattern in the order of the rows.
        let rate = SAMPLE_ROWS as f64 / task.rows().count() as f64;
        let is_sampled =
            |&(at, _): &(usize, usize)| (at as f64 * std::f64::consts::SQRT_2).fract() < rate;
        let sample = task.rows().enumerate().filter(is_sampled).map(|(_, row)| row);
        let sample_weight: f64 = sample.clone().map(|row| task.weights[row]).sum();
        for index in sample {
            let share = task.weights[index] / sample_weight * added / weight;
            let row = task.matrix.row(index);
            add_scaled(row.indices(), row.values(), share as f32, &mut dense);
        }
        let mut mean: Vec<_> =
            dense.into_iter().enumerate().filter(|entry| entry.1 != 0.0).collect();
        if mean.len() > KEPT_COLUMNS {
            mean.select_nth_unstable_by(KEPT_COLUMNS, |a, b| b.1.abs().total_cmp(&a.1.abs()));
            mean.truncate(KEPT_COLUMNS);
            mean.sort_unstable_by_key(|entry| entry.0);
        }
        Self { weight, mean }
    }

    /// The experience of a model whose column `i` is this one's column `columns[i]`.
    pub(super) fn select_columns(&self, columns: &[usize]) -> Self {
        let moved = |(new, old): (usize, &usize)| {
            let at = self.mean.binary_search_by_key(old, |entry| entry.0).ok()?;
            Some((new, self.mean[at].1))
        };
        Self { weight: self.weight, mean: columns.iter().enumerate().filter_map(moved).collect() }
    }

    pub(super) fn is_sound(&self, columns: usize) -> bool {
        (0.0..=f64::MAX).contains(&self.weight)
            && self.mean.iter().all(|&(column, value)| column < columns && value.is_finite())
    }
}
