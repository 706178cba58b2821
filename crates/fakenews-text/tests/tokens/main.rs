//! The tokeniser, sentences and regions.

#![cfg(test)]

mod cleaning;
mod disguises;
mod properties;
mod sentences;

use fakenews_text::{Cleaning, Tokenizer};

/// The tokens of a text, joined by spaces.
fn clean_with(cleaning: Cleaning, text: &str) -> String {
    Tokenizer::new(cleaning).tokenize(text).unwrap().texts().collect::<Vec<_>>().join(" ")
}

fn clean(text: &str) -> String {
    clean_with(Cleaning::default(), text)
}
