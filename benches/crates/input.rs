//! Seeded stand-ins for news: common English words, then a long tail of made-up ones.

use anyhow::Result;
use fakenews::data::{Article, Dataset};
use fakenews::features::{Strings, TfIdf};
use fakenews::text::Tokenizer;
use fakenews::{Monitor, Seed, SparseMatrix};
use rand::{Rng, RngExt};

const COMMON: &str = "the of to and a in that said on for is was with he it as not by at from \
    they has will but new people report state very good never police could shocking health";
const SYLLABLES: [&str; 16] = [
    "ta", "ren", "mi", "so", "lud", "ka", "per", "no", "vis", "de", "gor", "an", "cu", "ble",
    "ing", "ed",
];
const VOCABULARY: f64 = 50_000.0;

/// Ranks follow Zipf's law, and each class leans toward half of the rarer words.
fn word(class: usize, generator: &mut impl Rng) -> String {
    let mut rank = VOCABULARY.powf(generator.random()) as usize - 1;
    if let Some(common) = COMMON.split(' ').nth(rank) {
        return common.into();
    } else if generator.random_bool(0.2) {
        rank = rank & !1 | class;
    }
    let digits = std::iter::successors(Some(rank), |rest| (*rest >= 16).then_some(rest / 16));
    digits.map(|rest| SYLLABLES[rest % 16]).collect()
}

fn prose(words: usize, class: usize, generator: &mut impl Rng) -> String {
    let mut text = String::new();
    for _ in 0..words {
        let (start, opens) = (text.len(), text.is_empty() || text.ends_with(". "));
        text += &word(class, generator);
        if opens {
            text[start..=start].make_ascii_uppercase();
        }
        text += match generator.random_range(0..100) {
            0..5 => ". ",
            5..10 => ", ",
            10 => "’s ",
            _ => " ",
        };
    }
    text
}

/// Articles with a headline and a body of `words` words, of two classes in turn.
pub(crate) fn articles(rows: usize, words: usize, purpose: &str) -> Dataset {
    let generator = &mut Seed::default().named(purpose).generator();
    Dataset::from_pairs((0..rows).map(|row| {
        let [title, body] = [10, words].map(|words| prose(words, row % 2, generator));
        (Article::new(title, body), ["fake", "real"][row % 2])
    }))
}

pub(crate) fn training() -> Dataset {
    articles(1000, 200, "training")
}

/// Articles of 400 words that are not among the [`training`] ones.
pub(crate) fn unseen() -> Dataset {
    articles(200, 390, "unseen")
}

pub(crate) fn bodies(data: &Dataset) -> Vec<&str> {
    data.iter().map(|(article, _)| article.body.as_str()).collect()
}

/// TF-IDF of the 5,000 commonest words.
pub(crate) fn matrix(data: &Dataset) -> Result<SparseMatrix> {
    let settings = TfIdf { max_features: Some(5000), ..TfIdf::default() };
    let (tokenizer, texts) = (Tokenizer::default(), bodies(data));
    Ok(settings.fit_transform(Strings::new(&tokenizer, &texts), &Monitor::default())?.1)
}
