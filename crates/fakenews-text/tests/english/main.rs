//! Tests of the English stemmer, tagger, lemmatiser and synonyms, and of augmentation.
#![allow(clippy::unwrap_used, reason = "helpers fail the test as its own body would")]

mod augment;
mod reference;
mod words;

use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config {
        cases: 128,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    }
}
