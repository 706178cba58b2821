//! Audits, masks, rewrites and reports, as a user of the library meets them.

#![cfg(test)]

mod audits;
mod benchmarks;
mod masks;
mod reports;
mod rewrites;
mod robustness;
mod shortcuts;

use fakenews_core::Seed;
use fakenews_data::{Article, Dataset};
use fakenews_detector::Recipe;
use rand::RngExt;

/// Twelve random words that say nothing of any label.
fn noise(row: usize) -> String {
    let mut generator = Seed::new(row as u64).generator();
    let word = |_| format!("w{}", generator.random_range(0..300));
    (0..12).map(word).collect::<Vec<_>>().join(" ")
}

/// Rows of noise that `plant` may change, knowing whether they are fake. The even ones are.
fn news<A: Into<Article>>(rows: usize, plant: impl Fn(usize, bool, String) -> A) -> Dataset {
    let row =
        |row: usize| (plant(row, row.is_multiple_of(2), noise(row)), ["fake", "real"][row % 2]);
    (0..rows).map(row).collect()
}

/// Noise, with `fake` after each fake row and `real` after each real one.
fn marked(rows: usize, fake: &str, real: &str) -> Dataset {
    news(rows, |row, is_fake, text| {
        format!("{text} {} {}", if is_fake { fake } else { real }, noise(row + rows))
    })
}

fn fast() -> Recipe {
    Recipe::named("fast").unwrap()
}
