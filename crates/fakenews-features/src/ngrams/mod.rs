//! Counts, TF-IDF and hashing of word and character n-grams.
//!
//! An n-gram is a path in a trie whose symbols are word numbers or code points. Words are numbered
//! in byte order, so the trie's preorder is scikit-learn's alphabetical order of columns, and no
//! n-gram is ever spelt out unless its name is asked for.

mod analyzer;
mod counts;
mod edges;
mod fit;
mod grow;
mod hashing;
mod saved;
mod settings;
mod sort;
mod terms;
mod trie;
mod vectorizer;
mod weighting;

pub use analyzer::Analyzer;
pub use hashing::{Hashing, HashingVectorizer};
pub use settings::{DocumentLimit, TfIdf};
pub use vectorizer::{Hit, Vectorizer};
pub use weighting::{Idf, Norm, TermFrequency};
