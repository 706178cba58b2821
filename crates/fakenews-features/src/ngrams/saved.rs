//! A vectoriser as it lies in a model file.

use serde::{Deserialize, Serialize};

use super::terms::Terms;
use crate::word_table::WordTable;
use crate::{FeatureError, TfIdf, Vectorizer, varint};

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Saved {
    settings: TfIdf,
    documents: u32,
    words: String,
    #[serde(with = "serde_bytes")]
    ngrams: Vec<u8>,
    #[serde(with = "serde_bytes")]
    frequencies: Vec<u8>,
}

impl Saved {
    pub(super) fn of(vectorizer: &Vectorizer) -> Self {
        Self {
            settings: vectorizer.settings().clone(),
            documents: vectorizer.document_count() as u32,
            words: vectorizer.terms.words.to_saved(),
            ngrams: vectorizer.terms.trie.encoded().to_vec(),
            frequencies: varint::encode(vectorizer.document_frequencies()),
        }
    }
}

impl From<Vectorizer> for Saved {
    fn from(vectorizer: Vectorizer) -> Self {
        Self::of(&vectorizer)
    }
}

impl TryFrom<Saved> for Vectorizer {
    type Error = FeatureError;

    fn try_from(saved: Saved) -> Result<Self, FeatureError> {
        let Saved { settings, documents, words, ngrams, frequencies } = saved;
        settings.check()?;
        let words = WordTable::from_saved(&words).ok_or(FeatureError::Damaged("words"))?;
        let terms =
            Terms::new(settings.analyzer, words, ngrams).ok_or(FeatureError::Damaged("n-grams"))?;
        let frequencies =
            varint::decode_frequencies(&frequencies, documents, terms.column_count())?;
        Ok(Self::new(settings, terms, frequencies, documents))
    }
}
