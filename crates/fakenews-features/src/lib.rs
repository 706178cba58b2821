//! Tokens to numbers: TF-IDF, lexicon and style scores, selection and imputation.

pub mod cues;
pub mod imputation;
pub mod vectors;
