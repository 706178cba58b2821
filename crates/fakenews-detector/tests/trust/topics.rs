//! Synthetic articles on made-up topics, whose labels can be learned only in part.

use std::ops::Range;

use fakenews_core::Seed;
use fakenews_data::{Article, Dataset};
use rand::RngExt;

pub(crate) const HOME: Range<usize> = 0..12;
pub(crate) const ABROAD: Range<usize> = 12..24;

/// Every topic shares the common words. One word in ten leans toward the article's class.
pub(crate) fn news(rows: usize, topics: Range<usize>, seed: u64) -> Dataset {
    let mut generator = Seed::new(seed).generator();
    let row = |row: usize| {
        let (topic, length) = (generator.random_range(topics.clone()), 40 + row % 30);
        let mut word = |_| match generator.random_range(0..10) {
            0 => ["hoax", "study"][(row + usize::from(generator.random_bool(0.25))) % 2].into(),
            1..6 => format!("common{}", generator.random_range(0..40)),
            _ => format!("topic{topic}word{}", generator.random_range(0..50)),
        };
        let mut text = |length| (0..length).map(&mut word).collect::<Vec<String>>().join(" ");
        (Article::new(text(8), text(length)), ["fake", "real"][row % 2])
    };
    (0..rows).map(row).collect()
}
