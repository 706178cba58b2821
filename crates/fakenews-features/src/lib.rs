//! Tokens to numbers: TF-IDF, lexicon and style scores, selection and imputation.

pub mod cues;
pub mod imputation;
pub mod shortcuts;
pub mod vectors;

mod batches;
mod corpus;
mod documents;
mod error;
mod join;
mod ngrams;
mod selection;
mod varint;
mod vocabulary;
mod word_table;

pub use documents::{Documents, Strings};
pub use error::FeatureError;
pub use join::{Block, join, join_around};
pub use ngrams::{
    Analyzer, DocumentLimit, Hashing, HashingVectorizer, Hit, Idf, Norm, TermFrequency, TfIdf,
    Vectorizer,
};
pub use selection::{Relevance, Selection, select_columns, top_columns};
pub use vocabulary::{Vocabulary, VocabularySettings};
