//! The part-of-speech tagger: a linear model that reads from left to right.

use super::context::{SLOTS, Word, walk};
use super::hashed::Table;
use super::tags::Tag;

static WEIGHTS: &[u8] = include_bytes!("../../assets/tagger.bin");

/// The part of speech of each word of a sentence or a whole text.
///
/// Pass the words as they were written, with stop words and, if you have it, punctuation.
/// Contractions may be whole ("don't") or split ("do", "n't"). Letter case changes no tag.
///
/// ```
/// use fakenews_text::english::{Tag, tag};
///
/// let tags = tag(&["They", "report", "the", "report", "."]);
/// assert_eq!((tags[1], tags[3]), (Tag::PresentVerb, Tag::Noun));
/// ```
pub fn tag<S: AsRef<str>>(words: &[S]) -> Vec<Tag> {
    tag_all(&mut words.iter().map(AsRef::as_ref))
}

/// Not generic, so that it is compiled here, once.
fn tag_all(words: &mut dyn Iterator<Item = &str>) -> Vec<Tag> {
    let (table, rows) = WEIGHTS.split_at(4 * SLOTS);
    let table = Table::<16>::new(table);
    let (rows, _) = rows.as_chunks::<{ Tag::ALL.len() }>();
    let known = |hash| Tag::ALL.get((table.get(hash) as usize).checked_sub(1)?).copied();
    walk(words.map(Word::new), known, |_, features| {
        let mut scores = [0_i16; Tag::ALL.len()];
        for row in features.map(|feature| table.get(feature)) {
            for (score, &weight) in scores.iter_mut().zip(&rows[row as usize]) {
                *score += i16::from(weight as i8);
            }
        }
        let best = scores.iter().copied().fold(i16::MIN, i16::max);
        Tag::ALL[scores.iter().position(|&score| score == best).unwrap_or_default()]
    })
}
