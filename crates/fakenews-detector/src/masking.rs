//! Hides a recipe's masked wording before any member reads an article.

use std::borrow::Cow;

use fakenews_data::Article;
use fakenews_features::shortcuts::Mask;

use crate::Recipe;

impl Recipe {
    /// Sets the words, phrases and characters that no member sees.
    ///
    /// ```
    /// let recipe = fakenews_detector::Recipe::default().mask(["(Reuters)", "featured image"]);
    /// assert_eq!(recipe.mask.len(), 2);
    /// ```
    #[must_use]
    pub fn mask(self, entries: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { mask: entries.into_iter().map(Into::into).collect(), ..self }
    }
}

/// Every text keeps its length, so a span in the masked article is a span in the original.
pub(crate) fn hide(mask: &Mask, article: &mut Cow<'_, Article>) {
    let changed = |text: &str| match mask.apply(text) {
        Cow::Owned(masked) => Some(masked),
        Cow::Borrowed(_) => None,
    };
    if let Some(title) = changed(&article.title) {
        article.to_mut().title = title;
    }
    if let Some(body) = changed(&article.body) {
        article.to_mut().body = body;
    }
    for index in 0..article.comments.len() {
        if let Some(comment) = changed(&article.comments[index]) {
            article.to_mut().comments[index] = comment;
        }
    }
}
