use fakenews_core::Monitor;
use fakenews_text::Tokens;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::corpus::Corpus;
use crate::word_table::WordTable;
use crate::{Analyzer, Documents, FeatureError, Idf, varint};

/// Which words a [`Vocabulary`] holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VocabularySettings {
    /// The most words to keep; the most frequent win.
    pub max_words: usize,
    /// The fewest times that a word must occur.
    pub min_count: u32,
}

impl Default for VocabularySettings {
    fn default() -> Self {
        Self { max_words: 30_000, min_count: 2 }
    }
}

impl VocabularySettings {
    /// Counts the words of `documents`. The vocabulary is empty if none is frequent enough.
    pub fn fit(
        &self,
        documents: impl Documents,
        monitor: &Monitor,
    ) -> Result<Vocabulary, FeatureError> {
        self.fit_erased(&documents, monitor)
    }

    fn fit_erased(
        &self,
        documents: &dyn Documents,
        monitor: &Monitor,
    ) -> Result<Vocabulary, FeatureError> {
        FeatureError::require(self.max_words > 0, "max_words", "be at least 1")?;
        let Corpus { units, tallies, .. } = Corpus::read(Analyzer::Word, documents, monitor)?;
        let count = |id: u32| tallies[id as usize].occurrences;
        let mut ids: Vec<u32> =
            (0..units.len() as u32).filter(|&id| count(id) >= self.min_count).collect();
        ids.par_sort_unstable_by(|&a, &b| {
            count(b).cmp(&count(a)).then_with(|| units.compare(a, b))
        });
        ids.truncate(self.max_words);
        Ok(Vocabulary {
            words: units.select(&ids),
            frequencies: ids.iter().map(|&id| tallies[id as usize].documents).collect(),
            documents: documents.count() as u32,
        })
    }
}

/// Words numbered from 0, most frequent first and ties in byte order, for an embedding table.
/// No number is set aside for padding or unknown words.
///
/// ```
/// use fakenews_core::Monitor;
/// use fakenews_features::VocabularySettings;
/// use fakenews_text::Tokenizer;
///
/// let tokens = Tokenizer::default().tokenize_all(&["the cure, the hoax", "The hoax"])?;
/// let vocabulary = VocabularySettings::default().fit(&tokens, &Monitor::default())?;
/// assert_eq!(vocabulary.words().collect::<Vec<_>>(), ["the", "hoax"]);
/// assert_eq!(vocabulary.ids(&tokens[0]).collect::<Vec<_>>(), [Some(0), None, None, Some(0), Some(1)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Saved", into = "Saved")]
pub struct Vocabulary {
    words: WordTable,
    frequencies: Vec<u32>,
    documents: u32,
}

impl Vocabulary {
    /// The number of words.
    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Whether there are no words.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number of a word.
    pub fn id(&self, word: &str) -> Option<u32> {
        self.words.find(word, 0..word.len())
    }

    /// The number of each token, or `None` for one that is unknown.
    pub fn ids(&self, tokens: &Tokens) -> impl ExactSizeIterator<Item = Option<u32>> {
        tokens.cleaned_ranges().map(|range| self.words.find(tokens.cleaned(), range))
    }

    /// The word with a number.
    pub fn word(&self, id: u32) -> Option<&str> {
        ((id as usize) < self.len()).then(|| self.words.word(id as usize))
    }

    /// Every word, in the order of their numbers.
    pub fn words(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.len()).map(|id| self.words.word(id))
    }

    /// The number of texts that it was fitted on.
    pub fn document_count(&self) -> usize {
        self.documents as usize
    }

    /// For each word, how many of those texts hold it.
    pub fn document_frequencies(&self) -> &[u32] {
        &self.frequencies
    }

    /// Works out each word's inverse document frequency.
    pub fn idf(&self, formula: Idf) -> Vec<f32> {
        formula.of_all(&self.frequencies, self.documents)
    }
}

impl PartialEq for Vocabulary {
    fn eq(&self, other: &Self) -> bool {
        (self.documents, &self.frequencies) == (other.documents, &other.frequencies)
            && self.words().eq(other.words())
    }
}

#[derive(Serialize, Deserialize)]
struct Saved {
    words: String,
    #[serde(with = "serde_bytes")]
    frequencies: Vec<u8>,
    documents: u32,
}

impl From<Vocabulary> for Saved {
    fn from(Vocabulary { words, frequencies, documents }: Vocabulary) -> Self {
        Self { words: words.to_saved(), frequencies: varint::encode(&frequencies), documents }
    }
}

impl TryFrom<Saved> for Vocabulary {
    type Error = FeatureError;

    fn try_from(Saved { words, frequencies, documents }: Saved) -> Result<Self, FeatureError> {
        let words = WordTable::from_saved(&words).ok_or(FeatureError::Damaged("words"))?;
        let frequencies = varint::decode_frequencies(&frequencies, documents, words.len())?;
        Ok(Self { words, frequencies, documents })
    }
}
