use fakenews_text::english::WordClass;
use foldhash::{HashMap, HashMapExt};

use super::tally::Tagged;

/// What a title and a body have in common, among nouns, verbs, adjectives and adverbs.
pub(super) struct Similarity {
    /// The cosine of their word counts.
    pub(super) cosine: f64,
    /// The share of the title's words that the body has too.
    pub(super) overlap: f64,
}

impl Similarity {
    pub(super) fn of(title: &Tagged<'_>, body: &Tagged<'_>) -> Option<Self> {
        if title.words.is_empty() || body.words.is_empty() {
            return None;
        }
        let mut counts = HashMap::<&str, [u64; 2]>::with_capacity(body.words.len().min(1024));
        for (side, text) in [title, body].into_iter().enumerate() {
            for (word, tag) in text.words.iter().zip(&text.tags) {
                if tag.class() != WordClass::Other {
                    counts.entry(word).or_default()[side] += 1;
                }
            }
        }
        // Whole numbers, so that the map's order cannot change the sums.
        let [product, title_norm, body_norm, shared, words] = counts
            .values()
            .fold([0; 5], |sums, &[a, b]| {
                let terms = [a * b, a * a, b * b, a * b.min(1), a];
                std::array::from_fn(|index| sums[index] + terms[index])
            })
            .map(|sum| sum as f64);
        Some(Self {
            cosine: product / (title_norm * body_norm).sqrt().max(1.0),
            overlap: shared / words.max(1.0),
        })
    }
}
