//! Whether explanations name the words that really move a detector.

use std::fmt;

use fakenews_data::Article;
use rayon::prelude::*;
use serde::Serialize;

use super::Explanation;
use super::spans::Spans;
use crate::{Detector, Error};

const DELETED: usize = 5;

/// How far the label's probability moves, on average, when five spans of an article are deleted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Deletion {
    /// Without the five that its explanation ranks highest.
    pub highest: f64,
    /// Without five that are chosen at random.
    pub random: f64,
}

impl Deletion {
    /// Adds the moves of some articles, as part of a mean over `rows`.
    pub(super) fn add(
        &mut self,
        detector: &Detector,
        explained: &[(usize, &Article, Explanation)],
        rows: usize,
    ) -> Result<(), Error> {
        let contents = &detector.0;
        let moves = |(row, article, explanation): &(usize, &Article, Explanation)| {
            let corpus = contents.corpus([*article].into_iter());
            let spans = Spans::new(corpus.article(0), &contents.layout)?;
            let seed = contents.recipe.seed.named("deletion").nth(*row as u64);
            let mut random = Vec::from_iter(0..spans.len());
            random.sort_by_cached_key(|&span| seed.nth(span as u64).value());
            let highest = explanation.evidence.iter().take(DELETED).map(|it| spans.index_of(it));
            let copies = [highest.collect(), random].map(|mut deleted: Vec<_>| {
                deleted.truncate(DELETED);
                deleted.sort_unstable();
                spans.without(&deleted)
            });
            let after = contents.probabilities(&contents.corpus(copies.iter()))?;
            let verdict = &explanation.verdict;
            let moved = |start: usize| (after[start + verdict.class] - verdict.probability()).abs();
            Ok([0, contents.classes.len()].map(moved))
        };
        for [highest, random] in
            explained.par_iter().map(moves).collect::<Result<Vec<_>, Error>>()?
        {
            self.highest += highest / rows as f64;
            self.random += random / rows as f64;
        }
        Ok(())
    }
}

impl fmt::Display for Deletion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "Deleting the five spans ranked highest moves the probability by {:.4} on average, and \
             deleting five at random by {:.4}.",
            self.highest, self.random
        )
    }
}
