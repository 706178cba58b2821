//! Makes the English tables in `assets/`. Make WordNet's first, since the tagger reads them:
//!
//! ```text
//! cargo run --release -p fakenews-text --example english_assets -- wordnet /usr/share/wordnet
//! cargo run --release -p fakenews-text --example english_assets -- tagger masc-tagged.txt.gz
//! ```
#![allow(clippy::print_stdout)]

// The library's private parts, so that the tables are written exactly as they are read.
#[path = "../../src/english/context.rs"]
mod context;
#[path = "../../src/english/fold.rs"]
mod fold;
#[allow(dead_code, reason = "only the tagger fetches ahead")]
#[path = "../../src/english/hashed.rs"]
mod hashed;
#[allow(dead_code, reason = "only lemmas need the spelling of a base form")]
#[path = "../../src/english/wordnet.rs"]
mod wordnet;
mod tags {
    pub(crate) use fakenews_text::english::{Tag, WordClass};
}

mod dictionary;
mod masc;
mod training;

use std::error::Error;
use std::path::Path;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [job, folder] if job == "wordnet" => dictionary::make(Path::new(folder)),
        [job, file] if job == "tagger" => training::make(masc::read(Path::new(file))?),
        _ => Err("usage: english_assets wordnet FOLDER | tagger MASC.txt.gz".into()),
    }
}

fn save(name: &str, bytes: &[u8]) -> Result<()> {
    std::fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets").join(name), bytes)?;
    println!("{name}: {} bytes", bytes.len());
    Ok(())
}

/// The bytes of a [`hashed::Table`]. Earlier entries are quicker to find, and win a clash.
fn table<const BITS: u32>(slots: usize, entries: impl Iterator<Item = (u64, u32)>) -> Vec<u8> {
    let mut table = vec![hashed::Bucket::default(); slots / 8];
    for (key, value) in entries {
        if let (bucket, fingerprint, 0) = hashed::Table::<BITS>(&table).probe(key)
            && let Some(slot) = table[bucket].iter_mut().find(|slot| **slot == [0; 4])
        {
            *slot = (fingerprint | value).to_le_bytes();
        }
    }
    table.into_flattened().into_flattened()
}
