//! Training rows that are made from other training rows.

use fakenews_data::{Article, Dataset};
use rayon::prelude::*;

use crate::{Error, Recipe};

/// Each new article, with the row that it came from.
pub(super) fn copies(recipe: &Recipe, data: &Dataset) -> Result<Vec<(usize, Article)>, Error> {
    let (settings, seed) = (&recipe.training_rows, recipe.seed.named("augmentation"));
    let augmented = |index: usize| {
        let (row, seed) = (index % data.len(), seed.nth(index as u64));
        let original = &data.articles()[row];
        let title = settings.augmentation.apply(&original.title, seed.named("title"))?;
        let body = settings.augmentation.apply(&original.body, seed.named("body"))?;
        Ok((row, Article::new(title, body).with_comments(&original.comments)))
    };
    (0..settings.augmented_copies * data.len()).into_par_iter().map(augmented).collect()
}
