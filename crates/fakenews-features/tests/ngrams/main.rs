//! Vectorisers, the vocabulary, selection and joining.

#![cfg(test)]

mod fitted;
mod matrices;
mod oracle;
mod properties;

use fakenews_core::{Monitor, SparseMatrix};
use fakenews_features::{TfIdf, Vectorizer};
use fakenews_text::{Tokenizer, Tokens};

fn tokens<S: AsRef<str> + Sync>(texts: &[S]) -> Vec<Tokens> {
    Tokenizer::default().tokenize_all(texts).unwrap()
}

fn fit(settings: &TfIdf, texts: &[&str]) -> (Vectorizer, SparseMatrix) {
    settings.fit_transform(&tokens(texts), &Monitor::default()).unwrap()
}

fn terms(vectorizer: &Vectorizer) -> Vec<String> {
    (0..).map_while(|column| vectorizer.term(column)).collect()
}

fn entries(matrix: &SparseMatrix) -> Vec<Vec<(usize, f32)>> {
    matrix.rows().map(|row| row.entries().collect()).collect()
}
