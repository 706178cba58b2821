use fakenews_classical::Classifier;
use fakenews_features::cues::Cues;
use fakenews_features::{Hashing, Selection, TfIdf};
use fakenews_text::Cleaning;
use serde::{Deserialize, Serialize};

use crate::{Error, Scope};

/// A classical model on n-grams and cues. It reads the whole of every text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClassicalMember {
    /// What the cues, which have unit variance, are multiplied by.
    pub cue_weight: f32,
    /// Whether each class counts equally in training, however many rows it has.
    pub balance_classes: bool,
    /// How text becomes tokens.
    pub cleaning: Cleaning,
    /// Blocks of n-gram columns. One whose scope is empty in the training data is left out.
    pub ngrams: Vec<Ngrams>,
    /// Lexicon and style scores, as further columns.
    pub cues: Option<Cues>,
    /// Keeps only the n-grams that say most about the labels.
    pub selection: Option<Selection>,
    /// The candidates. The one with the lowest loss on the held-out rows is kept.
    pub classifiers: Vec<Classifier>,
}

impl Default for ClassicalMember {
    fn default() -> Self {
        Self {
            cue_weight: 0.04,
            balance_classes: false,
            cleaning: Cleaning::default(),
            ngrams: vec![Ngrams::default()],
            cues: None,
            selection: None,
            classifiers: vec![Classifier::default()],
        }
    }
}

/// One block of n-gram columns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ngrams {
    /// The text that is read.
    pub scope: Scope,
    /// What the block's values are multiplied by.
    pub weight: f32,
    /// How n-grams get their columns and values.
    pub terms: Terms,
}

impl Default for Ngrams {
    fn default() -> Self {
        TfIdf::default().into()
    }
}

impl From<TfIdf> for Ngrams {
    fn from(settings: TfIdf) -> Self {
        Self { scope: Scope::All, weight: 1.0, terms: Terms::Tfidf(settings) }
    }
}

/// How n-grams get their columns and values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Terms {
    /// A learned vocabulary, with counts or TF-IDF weights.
    Tfidf(TfIdf),
    /// The hashing trick.
    Hashing(Hashing),
}

impl ClassicalMember {
    pub(in crate::members) fn check(&self) -> Result<(), Error> {
        let is_weight = |weight: f32| weight > 0.0 && weight <= 1e6;
        if self.classifiers.is_empty() {
            return Err(no_classifiers());
        } else if self.ngrams.is_empty() && self.cues.is_none() {
            return Err(Error::setting("ngrams", "list a block, unless there are `cues`"));
        } else if !is_weight(self.cue_weight)
            || !self.ngrams.iter().all(|block| is_weight(block.weight))
        {
            return Err(Error::setting(
                "weight",
                "be above 0 and at most a million, as must `cue_weight`",
            ));
        }
        Ok(self.classifiers.iter().try_for_each(Classifier::check)?)
    }
}

pub(super) fn no_classifiers() -> Error {
    Error::setting("classifiers", "list at least one model")
}
