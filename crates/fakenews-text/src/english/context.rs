//! What the tagger sees of a word and its neighbours.
//!
//! The training program in `examples/` compiles this file too; retrain after any change.

use super::fold::fold;
use super::hashed::{START, extend};
use super::tags::Tag;
use super::wordnet::{CLASSES, Entry, IRREGULAR, base};

/// The weights file holds a table of this many slots, then rows of `i8`, the first of them zeros.
/// The table gives a feature's row, and, under a word's hash, 1 plus the tag that it always has.
pub(super) const SLOTS: usize = 1 << 16;
pub(super) const FEATURES: usize = 22;

#[derive(Clone, Copy)]
pub(super) struct Word {
    pub(super) hash: u64,
    /// The last four bytes, the last of them lowest.
    ending: u32,
    shape: u8,
    /// WordNet's classes for the word as a base form, and above them as an inflected one.
    classes: u16,
    pub(super) is_symbol: bool,
}

impl Word {
    pub(super) fn new(word: &str) -> Self {
        let word = &*fold(word);
        let hash = extend(START, word);
        let (ending, shape) = word.bytes().fold((0, 0), |(ending, shape), byte| {
            let (byte, kind) = match byte {
                b'a'..=b'z' => (byte, 1),
                b'0'..=b'9' => (b'0', 2),
                b'-' => (byte, 4),
                b'\'' => (byte, 8),
                b'.' => (byte, 16),
                0x80.. => (byte, 32),
                _ => (byte, 64),
            };
            (ending << 8 | u32::from(byte), shape | kind)
        });
        let is_symbol = shape & 3 == 0 && !word.chars().any(char::is_alphanumeric);
        let mut classes = 0;
        if shape & 1 != 0 {
            classes = u16::from(Entry::of_hash(hash).0);
            let irregular = IRREGULAR.get(word);
            for class in CLASSES {
                let usage = base(word, irregular, class).map_or(0, |base| base.entry.usage(class));
                classes |= u16::from(usage) << (8 + 2 * class as u16);
            }
        }
        Self { hash, ending, shape, classes, is_symbol }
    }

    /// The classes, and the last letter of an inflected form, which tells "-s" from "-ed".
    fn kind(self) -> u64 {
        let inflection = if self.classes > 0xff { self.ending & 0xff } else { 0 };
        u64::from(self.classes) << 16 | u64::from(inflection) << 8 | u64::from(self.shape)
    }
}

/// Tags from left to right. `known` gives the tag of a word that has only one. Otherwise `choose`
/// is asked, with the word's index and its features, of which the first five all but name it.
#[inline]
pub(super) fn walk(
    words: impl Iterator<Item = Word>,
    known: impl Fn(u64) -> Option<Tag>,
    mut choose: impl FnMut(usize, &[u64; FEATURES]) -> Tag,
) -> Vec<Tag> {
    // With full stops beyond both ends, a sentence is read alike alone and inside a longer text.
    let stop = Word::new(".");
    let mut tags = Vec::with_capacity(words.size_hint().0);
    let mut window = [stop; 5];
    let mut history = [Tag::Symbol; 2];
    for (position, word) in words.chain([stop; 2]).enumerate() {
        window = [window[1], window[2], window[3], window[4], word];
        let Some(index) = position.checked_sub(2) else { continue };
        let tag = if window[2].is_symbol {
            Tag::Symbol
        } else {
            known(window[2].hash).unwrap_or_else(|| choose(index, &features(&window, history)))
        };
        history = [history[1], tag];
        tags.push(tag);
    }
    tags
}

#[inline]
fn features(window: &[Word; 5], history: [Tag; 2]) -> [u64; FEATURES] {
    let [far_left, left, word, right, far_right] = window;
    let [far_tag, tag] = history.map(|tag| tag as u64);
    let ending =
        |word: &Word, letters: u32| u64::from(word.ending & (u32::MAX >> (32 - 8 * letters)));
    let pairs = [
        (word.hash, 0),
        (word.hash, tag),
        (word.hash, right.kind()),
        (word.hash, right.hash),
        (ending(word, 4), 0),
        (ending(word, 3), 0),
        (ending(word, 2), 0),
        (ending(word, 1), u64::from(word.shape)),
        (word.kind(), 0),
        (word.kind(), tag),
        (word.kind(), left.hash),
        (word.kind(), right.kind()),
        (word.kind(), right.hash),
        (tag, 0),
        (tag, far_tag),
        (tag, right.kind()),
        (left.hash, 0),
        (far_left.hash, 0),
        (right.hash, 0),
        (right.kind(), 0),
        (ending(right, 3), 0),
        (far_right.kind(), 0),
    ];
    std::array::from_fn(|template| {
        let (first, second) = pairs[template];
        let spread = |value: u64| value.wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(29);
        spread(spread(first) ^ second) ^ template as u64
    })
}
