//! The part-of-speech tagger: a linear model that reads from left to right.

use super::context::{FEATURES, SLOTS, Word, walk};
use super::hashed::{Aligned, START, Table, extend};
use super::tags::Tag;

const TAGS: usize = Tag::ALL.len();

static WEIGHTS: &Aligned<[u8]> = &Aligned(*include_bytes!("../../assets/tagger.bin"));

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
    let (table, rows) = WEIGHTS.0.split_at(4 * SLOTS);
    let table = Table::<16>::new(table);
    let (rows, _) = rows.as_chunks::<TAGS>();
    let known = |hash| Tag::ALL.get((table.get(hash) as usize).checked_sub(1)?).copied();
    // About half of an article's words repeat an earlier one.
    let mut recent = [Word::new("."); 256];
    let read = |word: &str| {
        let hash = extend(START, word);
        let held = &mut recent[usize::from(hash as u8)];
        if held.hash != hash {
            *held = Word::new(word);
        }
        *held
    };
    walk(words.map(read), known, |_, features| {
        table.fetch(features);
        let mut places = [0; FEATURES];
        places.iter_mut().zip(features).for_each(|(place, &feature)| *place = table.get(feature));
        let scores = sum(rows, &places);
        let best = scores.iter().copied().fold(i16::MIN, i16::max);
        Tag::ALL[scores.iter().position(|&score| score == best).unwrap_or_default()]
    })
}

/// Inlined, a part of the sum would be left out of the vector registers.
#[inline(never)]
fn sum(rows: &[[u8; TAGS]], places: &[u32; FEATURES]) -> [i16; TAGS] {
    // A byte of each row is read first, so that their cache misses overlap.
    std::hint::black_box(places.iter().fold(0, |bits, &place| bits ^ rows[place as usize][0]));
    let mut scores = [0; TAGS];
    for &place in places {
        for (score, &weight) in scores.iter_mut().zip(&rows[place as usize]) {
            *score += i16::from(weight as i8);
        }
    }
    scores
}
