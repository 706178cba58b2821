//! Tests of the English stemmer, tagger, lemmatiser and synonyms, and of augmentation.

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
