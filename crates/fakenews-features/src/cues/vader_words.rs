//! VADER's lexicon and word lists; `assets/NOTICE.md` has their licence.

use std::sync::LazyLock;

use foldhash::HashMap;

/// What VADER knows of one word.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub(super) valence: Option<f64>,
    /// What it adds to the strength of a word that follows.
    pub(super) boost: f64,
    pub(super) negates: bool,
}

fn rows(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    table.lines().filter_map(|line| line.split_once('\t'))
}

static ENTRIES: LazyLock<HashMap<&str, Entry>> = LazyLock::new(|| {
    let mut entries = HashMap::<_, Entry>::with_capacity_and_hasher(8000, Default::default());
    for (word, valence) in rows(include_str!("../../assets/vader-lexicon.tsv")) {
        entries.entry(word).or_default().valence = valence.parse().ok();
    }
    for (word, effect) in rows(include_str!("../../assets/vader-modifiers.tsv")) {
        let entry = entries.entry(word).or_default();
        match effect.parse() {
            Ok(boost) => entry.boost = boost,
            Err(_) => entry.negates = true,
        }
    }
    entries
});

static EMOJI: LazyLock<HashMap<char, &str>> = LazyLock::new(|| {
    let rows = rows(include_str!("../../assets/vader-emoji.tsv"));
    rows.filter_map(|(emoji, name)| Some((emoji.chars().next()?, name))).collect()
});

pub(super) fn entry(word: &str) -> Entry {
    ENTRIES.get(word).copied().unwrap_or_default()
}

pub(super) fn emoji_name(character: char) -> Option<&'static str> {
    // Letters and typographic marks are common, and do not need the table.
    let is_plain = matches!(character, '\0'..='\u{a8}' | '\u{af}'..='\u{203b}');
    if is_plain { None } else { EMOJI.get(&character).copied() }
}

/// How VADER's raters scored a lower-case word, from -4 (most negative) to 4.
///
/// ```
/// use fakenews_features::cues::valence;
///
/// assert_eq!((valence("good"), valence("table")), (Some(1.9), None));
/// ```
pub fn valence(word: &str) -> Option<f64> {
    entry(word).valence
}
