//! Seeded rewrites of a text, for more training data: synonyms, deletions and swaps.
//!
//! Only whole words change. Spacing, punctuation, numbers, links and contractions stay, and so do
//! negations, without which a text could mean its opposite.
//!
//! ```
//! use fakenews_core::Seed;
//! use fakenews_text::augment::Augmentation;
//!
//! let rewritten = Augmentation::synonyms(1.0).apply("It was not big.", Seed::new(7))?;
//! assert_eq!(rewritten, "It was not large.");
//! # Ok::<(), fakenews_text::augment::AugmentError>(())
//! ```

mod edits;
mod words;

use fakenews_core::Seed;
use serde::{Deserialize, Serialize};

use crate::TextTooLong;

/// Why a text could not be rewritten.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum AugmentError {
    /// A rate is not a probability.
    #[error("the augmentation's `{name}` is {value}; it must be from 0 to 1")]
    Rate {
        /// The setting.
        name: &'static str,
        /// What it was set to.
        value: f64,
    },
    /// The text is too long.
    #[error(transparent)]
    Text(#[from] TextTooLong),
}

/// The chance that each word meets each change.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Augmentation {
    /// An English word that has WordNet synonyms becomes one of them. Default 0.1.
    pub synonyms: f64,
    /// A word is deleted, unless it is the last one left. Default 0.05.
    pub deletions: f64,
    /// A word changes places with another, anywhere in the text. Default 0.05.
    pub swaps: f64,
}

impl Default for Augmentation {
    fn default() -> Self {
        Self { synonyms: 0.1, deletions: 0.05, swaps: 0.05 }
    }
}

impl Augmentation {
    const NONE: Self = Self { synonyms: 0.0, deletions: 0.0, swaps: 0.0 };

    /// Synonym substitution alone.
    pub const fn synonyms(rate: f64) -> Self {
        Self { synonyms: rate, ..Self::NONE }
    }

    /// Random deletion alone.
    pub const fn deletions(rate: f64) -> Self {
        Self { deletions: rate, ..Self::NONE }
    }

    /// Random swaps alone.
    pub const fn swaps(rate: f64) -> Self {
        Self { swaps: rate, ..Self::NONE }
    }

    /// Checks the rates as [`apply`](Self::apply) does, for a caller with slow work to do first.
    pub fn check(&self) -> Result<(), AugmentError> {
        [("synonyms", self.synonyms), ("deletions", self.deletions), ("swaps", self.swaps)]
            .into_iter()
            .find(|(_, value)| !(0.0..=1.0).contains(value))
            .map_or(Ok(()), |(name, value)| Err(AugmentError::Rate { name, value }))
    }

    /// One rewrite of the text. Give each text and each copy its own seed, with [`Seed::nth`].
    pub fn apply(&self, text: &str, seed: Seed) -> Result<String, AugmentError> {
        self.check()?;
        let mut words = words::find(text, self.synonyms > 0.0)?;
        let generator = &mut seed.generator();
        edits::substitute(text, &mut words, self.synonyms, generator);
        edits::swap(&mut words, self.swaps, generator);
        edits::delete(&mut words, self.deletions, generator);
        Ok(words::splice(text, &words))
    }
}
