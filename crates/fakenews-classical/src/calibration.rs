//! Turns margins into probabilities.
//!
//! A model has pushed its own training rows past the margin, so their scores would promise too
//! much. The scale is fitted to rows that a second fit never saw. There is no offset, so the most
//! probable class is always the one with the highest score.

use fakenews_core::softmax;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::error::Error;
use crate::model::Predictor;
use crate::numeric::ABSENT_SCORE;
use crate::task::Task;

const FOLDS: usize = 5;
/// One number is fitted, so further folds add little once this many rows are held out.
const ENOUGH_ROWS: usize = 500;
const MAX_FOLD_ROWS: usize = 5000;
const SCALE_RANGE: (f64, f64) = (1e-3, 1e3);

/// The rows that one fit leaves out, and the task of fitting on the rest.
pub(crate) struct Fold<'a> {
    pub held_out: Vec<usize>,
    pub rest: Task<'a>,
}

/// As many stratified fifths of the rows as it takes to hold out enough.
pub(crate) fn folds<'a>(task: &Task<'a>) -> Vec<Fold<'a>> {
    let seed = task.seed.named("calibration");
    let mut by_class = vec![Vec::new(); task.classes];
    task.rows().for_each(|row| by_class[task.labels[row]].push(row));
    // A class's only row stays in, so that every fit sees every class.
    by_class.retain(|rows| rows.len() > 1);
    let mut generator = seed.generator();
    by_class.iter_mut().for_each(|rows| rows.shuffle(&mut generator));
    let rows = by_class.concat();
    let stride = FOLDS.max(rows.len() / MAX_FOLD_ROWS);
    let count = (ENOUGH_ROWS * stride).div_ceil(rows.len().max(1)).min(FOLDS).min(rows.len());
    let fold = |index: usize| {
        let held_out: Vec<usize> = rows.iter().copied().skip(index).step_by(stride).collect();
        let mut weights = task.weights.to_vec();
        held_out.iter().for_each(|&row| weights[row] = 0.0);
        Fold { held_out, rest: task.part(weights, seed.nth(index as u64)) }
    };
    (0..count).map(fold).collect()
}

/// A row that a model did not see, with that model's score for each class.
pub(crate) type Scored = (usize, Vec<f64>);

/// Runs `fit` and, beside it, `fit_fold` on the folds. Returns the model and the scale for its
/// scores, if one was `wanted` and there were rows to spare.
pub(crate) fn fit_with_scale<M: Predictor + Send>(
    task: &Task<'_>,
    wanted: bool,
    fit: impl FnOnce(&Task<'_>) -> Result<M, Error> + Send,
    fit_fold: impl Fn(&Task<'_>) -> Result<M, Error> + Sync,
) -> Result<(M, Option<f32>), Error> {
    if !wanted {
        return Ok((fit(task)?, None));
    }
    let score_fold = |fold: Fold<'_>| -> Result<Vec<Scored>, Error> {
        let model = fit_fold(&fold.rest)?;
        let score = |row| {
            let mut scores = vec![0.0; task.classes];
            model.write_scores(task.matrix.row(row), &mut scores);
            (row, scores)
        };
        Ok(fold.held_out.into_iter().map(score).collect())
    };
    let scale = || -> Result<_, Error> {
        let scored: Result<Vec<_>, _> = folds(task).into_par_iter().map(score_fold).collect();
        Ok(best_scale(task, &scored?.concat()))
    };
    let (model, scale) = rayon::join(|| fit(task), scale);
    Ok((model?, scale?))
}

/// The scale at which the softmax of the scores has the least weighted log loss.
pub(crate) fn best_scale(task: &Task<'_>, scored: &[Scored]) -> Option<f32> {
    if scored.is_empty() {
        return None;
    }
    // As in Platt's method, the targets allow for one unseen mistake, or a clean separation of a
    // few rows would drive the scale to infinity.
    let doubt = 2.0 / (scored.len() as f64 + 2.0);
    let target_score = |(row, scores): &Scored| {
        let present = scores.iter().filter(|&&score| score > f64::from(ABSENT_SCORE) / 2.0);
        let mean = present.clone().sum::<f64>() / present.count().max(1) as f64;
        task.weights[*row] * ((1.0 - doubt) * scores[task.labels[*row]] + doubt * mean)
    };
    let target: f64 = scored.iter().map(target_score).sum();
    let mut shares = vec![0.0; task.classes];
    let (mut low, mut high) = SCALE_RANGE;
    // The loss is convex, and its slope is the expected score less the target score.
    while high > 1.005 * low {
        let middle = (low * high).sqrt();
        let expected_score = |(row, scores): &Scored| {
            shares.copy_from_slice(scores);
            softmax(&mut shares, middle);
            task.weights[*row] * shares.iter().zip(scores).map(|(p, s)| p * s).sum::<f64>()
        };
        if scored.iter().map(expected_score).sum::<f64>() < target {
            low = middle;
        } else {
            high = middle;
        }
    }
    Some(low as f32)
}
