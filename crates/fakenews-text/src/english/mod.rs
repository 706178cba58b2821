//! English only: Porter stems, part-of-speech tags, and WordNet lemmas and synonyms.
//!
//! Every function here is blind to letter case. The tables are embedded, and are read on first use.
//!
//! ```
//! use fakenews_text::english::{lemma, tag};
//!
//! let words = ["The", "children", "ran", "faster", "."];
//! let lemmas: Vec<_> = words.iter().zip(tag(&words)).map(|(word, tag)| lemma(word, tag)).collect();
//! assert_eq!(lemmas, ["the", "child", "run", "fast", "."]);
//! ```

mod context;
mod fold;
mod hashed;
mod lemmas;
mod porter;
mod synonyms;
mod tagger;
mod tags;
mod wordnet;

pub use lemmas::lemma;
pub use porter::porter_stem;
pub use synonyms::{inflected_synonyms, synonyms};
pub use tagger::tag;
pub use tags::{Tag, WordClass};
