use fakenews_core::SparseRow;
use serde::{Deserialize, Serialize};

use super::gram::Kernel;
use crate::model::Predictor;
use crate::numeric::ABSENT_SCORE;
use crate::validated::{all_finite, is_class_count, is_scale, validated};

/// The machine that sets two classes against each other. Its margin favours the second.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Duel {
    pub classes: [usize; 2],
    pub supports: Vec<u32>,
    pub coefficients: Vec<f32>,
    pub intercept: f32,
}

validated! {
    /// A fitted [`RbfSvm`](crate::RbfSvm): its support vectors and their coefficients.
    pub struct RbfSvmModel {
        pub(super) classes: usize,
        pub(super) supports: Kernel,
        pub(super) duels: Vec<Duel>,
        pub(super) scale: f32,
    }
}

impl RbfSvmModel {
    pub(super) fn is_sound(&self) -> bool {
        let is_duel = |duel: &Duel| {
            duel.classes.iter().all(|&class| class < self.classes)
                && duel.supports.iter().all(|&row| (row as usize) < self.support_count())
                && duel.supports.len() == duel.coefficients.len()
                && all_finite(&duel.coefficients)
                && duel.intercept.is_finite()
        };
        is_class_count(self.classes)
            && is_scale(self.scale)
            && self.supports.is_sound()
            && !self.duels.is_empty()
            && self.duels.iter().all(is_duel)
    }

    /// The number of training rows that the model keeps.
    pub fn support_count(&self) -> usize {
        self.supports.row_count()
    }
}

/// Turns the margins of all duels into a score for each class: the margin itself if there is one
/// duel, or else the wins, with the summed margins squashed below a third to break ties.
pub(super) fn tally(margins: impl ExactSizeIterator<Item = ([usize; 2], f64)>, scores: &mut [f64]) {
    let alone = margins.len() == 1;
    let mut records = vec![None; scores.len()];
    for ([first, second], margin) in margins {
        for (class, won, margin) in
            [(first, margin <= 0.0, -margin), (second, margin > 0.0, margin)]
        {
            let (wins, sum) = records[class].get_or_insert((0.0, 0.0));
            *wins += f64::from(won);
            *sum += margin;
        }
    }
    for (score, record) in scores.iter_mut().zip(records) {
        *score = record.map_or(ABSENT_SCORE.into(), |(wins, sum): (f64, f64)| {
            if alone { sum } else { wins + sum / (3.0 * (sum.abs() + 1.0)) }
        });
    }
}

impl Predictor for RbfSvmModel {
    fn column_count(&self) -> usize {
        self.supports.width()
    }

    fn class_count(&self) -> usize {
        self.classes
    }

    fn write_scores(&self, row: SparseRow<'_>, scores: &mut [f64]) {
        let similarities = self.supports.similarities(row);
        let margin = |duel: &Duel| {
            let term = |(&support, &coefficient): (&u32, &f32)| {
                f64::from(coefficient * similarities[support as usize])
            };
            let sum: f64 = duel.supports.iter().zip(&duel.coefficients).map(term).sum();
            (duel.classes, sum + f64::from(duel.intercept))
        };
        tally(self.duels.iter().map(margin), scores);
    }

    fn scale(&self) -> Option<f32> {
        Some(self.scale)
    }
}
