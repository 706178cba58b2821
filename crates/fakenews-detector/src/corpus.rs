//! Articles with what has been computed from them, so that members share one scan.

use std::any::Any;
use std::borrow::Cow;
use std::sync::{Arc, Mutex, PoisonError};

use fakenews_data::Article;
use fakenews_features::cues::Document;
use fakenews_text::{Tokenizer, Tokens};
use rayon::prelude::*;

use crate::layout::{Layout, Parts};
use crate::{Error, Scope};

/// Enough for every stage of a fused recipe, and a bound on the memory of a long search.
const MOST_REMEMBERED: usize = 10;

type Shared = Arc<dyn Any + Send + Sync>;

pub(crate) struct Corpus<'a> {
    articles: Vec<Cow<'a, Article>>,
    layout: Layout,
    /// Results under their settings, the most recently used last.
    remembered: Mutex<Vec<(Box<dyn Any + Send>, Shared)>>,
}

impl<'a> Corpus<'a> {
    pub(crate) fn new(mut articles: Vec<Cow<'a, Article>>, layout: Layout) -> Self {
        if !layout.mask.is_empty() {
            articles.par_iter_mut().for_each(|article| layout.hide(article));
        }
        Self { articles, layout, remembered: Mutex::default() }
    }

    pub(crate) fn len(&self) -> usize {
        self.articles.len()
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    /// An article, after the mask.
    pub(crate) fn article(&self, row: usize) -> &Article {
        &self.articles[row]
    }

    pub(crate) fn parts(&self, row: usize) -> Parts<'_> {
        self.layout.parts(&self.articles[row])
    }

    /// The tokens of each article's [text](Parts::text).
    pub(crate) fn tokens(
        &self,
        tokenizer: &Tokenizer,
        scope: Scope,
    ) -> Result<Arc<Vec<Tokens>>, Error> {
        self.remember((tokenizer.cleaning().clone(), scope), || {
            let rows = (0..self.len()).into_par_iter();
            rows.map(|row| {
                let mut tokens = tokenizer.tokenize(&self.parts(row).text(scope))?;
                if !self.layout.mask.is_empty() {
                    // Closes the gaps that the mask left, which an encoder's subwords would show.
                    tokens.retain(|_| true);
                }
                Ok(tokens)
            })
            .collect()
        })
    }

    /// The [tokens](Self::tokens), if they have been computed and are still held.
    pub(crate) fn held_tokens(
        &self,
        tokenizer: &Tokenizer,
        scope: Scope,
    ) -> Option<Arc<Vec<Tokens>>> {
        self.held(&(tokenizer.cleaning().clone(), scope))
    }

    fn held<T: Any + Send + Sync>(&self, settings: &(impl Any + PartialEq)) -> Option<Arc<T>> {
        let remembered = self.remembered.lock().unwrap_or_else(PoisonError::into_inner);
        let same = remembered.iter().filter(|(known, _)| known.downcast_ref() == Some(settings));
        same.map(|(_, value)| value.clone()).find_map(|value| value.downcast().ok())
    }

    /// Hands `read` the articles as the cue extractor takes them.
    pub(crate) fn with_documents<T>(&self, read: impl FnOnce(&[Document<'_>]) -> T) -> T {
        let parts: Vec<_> = (0..self.len()).map(|row| self.parts(row)).collect();
        let (tokenizer, none) = (Tokenizer::default(), Tokens::new());
        // Under a mask the held tokens have had their gaps closed.
        let held = self.held_tokens(&tokenizer, Scope::All).filter(|_| self.layout.mask.is_empty());
        let documents = parts.iter().enumerate().map(|(row, Parts { title, body, comments })| {
            let document = Document::new(title, body).with_comments(comments);
            // Markup can span the end of a title, so the tokens of a joined text are not cut apart.
            match held.as_ref().filter(|_| comments.is_empty()) {
                Some(all) if title.is_empty() => document.with_tokens(&tokenizer, &none, &all[row]),
                Some(all) if body.is_empty() => document.with_tokens(&tokenizer, &all[row], &none),
                _ => document,
            }
        });
        read(&documents.collect::<Vec<_>>())
    }

    /// Runs `compute` unless its result under the same `settings` is still held.
    pub(crate) fn remember<T: Any + Send + Sync>(
        &self,
        settings: impl Any + PartialEq + Send,
        compute: impl FnOnce() -> Result<T, Error>,
    ) -> Result<Arc<T>, Error> {
        // The lock is not held while computing: a rayon worker could steal a task that wants it.
        let value = match self.held(&settings) {
            Some(value) => value,
            None => Arc::new(compute()?),
        };
        let mut remembered = self.remembered.lock().unwrap_or_else(PoisonError::into_inner);
        remembered
            .retain(|(known, old)| !(old.is::<T>() && known.downcast_ref() == Some(&settings)));
        if remembered.len() == MOST_REMEMBERED {
            remembered.remove(0);
        }
        remembered.push((Box::new(settings), value.clone()));
        Ok(value)
    }
}
