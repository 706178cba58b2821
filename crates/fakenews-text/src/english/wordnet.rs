//! Which words WordNet has, and how inflected forms lead to them.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::hashed::{Aligned, START, Table, extend};
use super::tags::WordClass;

static WORDS: &Aligned<[u8]> = &Aligned(*include_bytes!("../../assets/wordnet-words.bin"));

/// An irregular form's base form in each of WordNet's four classes, or "".
pub(super) type Bases = [&'static str; 4];

pub(super) static IRREGULAR: LazyLock<HashMap<&str, Bases>> = LazyLock::new(|| {
    let entry = |line: &'static str| {
        let mut cells = line.split(',');
        let mut next = || cells.next().unwrap_or_default();
        (next(), std::array::from_fn(|_| next()))
    };
    include_str!("../../assets/wordnet-irregular.csv").lines().map(entry).collect()
});

pub(super) const CLASSES: [WordClass; 4] =
    [WordClass::Noun, WordClass::Verb, WordClass::Adjective, WordClass::Adverb];

/// What WordNet says of a base form, in eight bits: two for each class, which are 0 if the word
/// is not of that class, and from 1 to 3 as the class is its rare, occasional or main use.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry(pub(super) u8);

impl Entry {
    pub(super) fn of(word: &str) -> Self {
        Self::of_hash(extend(START, word))
    }

    pub(super) fn of_hash(hash: u64) -> Self {
        Self(Table::<8>::new(&WORDS.0).get(hash) as u8)
    }

    pub(super) fn usage(self, class: WordClass) -> u8 {
        (u32::from(self.0) >> (2 * class as u32)) as u8 & 3
    }

    pub(super) fn has(self, class: WordClass) -> bool {
        self.usage(class) != 0
    }
}

/// A base form, as a prefix of some word and an ending to add.
pub(super) struct Base<'a> {
    pub(super) stem: &'a str,
    pub(super) ending: &'static str,
    pub(super) entry: Entry,
}

/// The base form that a lower-case word inflects in this class, if WordNet has one.
pub(super) fn base<'a>(
    word: &'a str,
    irregular: Option<&Bases>,
    class: WordClass,
) -> Option<Base<'a>> {
    match irregular.and_then(|bases| bases.get(class as usize)) {
        Some(&stem) if !stem.is_empty() => Some(Base { stem, ending: "", entry: Entry::of(stem) }),
        _ => regular_base(word, class),
    }
}

fn regular_base(word: &str, class: WordClass) -> Option<Base<'_>> {
    use WordClass::{Adjective, Adverb, Noun, Verb};

    // How many letters to drop and what to add, most likely first: "hoped" is from "hope".
    let rules: &[(usize, &str)] = match (class, word.as_bytes()) {
        (_, [.., b's', b's']) => return None,
        (Noun | Verb, [.., b'i', b'e', b's']) => &[(1, ""), (3, "y"), (2, "")],
        (Noun | Verb, [.., b's' | b'x' | b'z' | b'h' | b'o', b'e', b's']) => &[(1, ""), (2, "")],
        (Noun | Verb, [.., b's']) => &[(1, "")],
        (Noun, [.., b'm', b'e', b'n']) => &[(3, "man")],
        (Verb, [.., b'i', b'e', b'd']) | (Adjective | Adverb, [.., b'i', b'e', b'r']) => {
            &[(1, ""), (3, "y"), (2, "")]
        }
        (Verb, [.., a, b, b'e', b'd']) if a == b => &[(2, ""), (1, ""), (3, "")],
        (Verb, [.., b'e', b'd']) | (Adjective | Adverb, [.., b'e', b'r']) => &[(1, ""), (2, "")],
        (Verb, [.., a, b, b'i', b'n', b'g']) if a == b => &[(3, ""), (3, "e"), (4, "")],
        (Verb, [.., b'i', b'n', b'g']) => &[(3, "e"), (3, "")],
        (Adjective | Adverb, [.., b'i', b'e', b's', b't']) => &[(4, "y")],
        (Adjective | Adverb, [.., b'e', b's', b't']) => &[(2, ""), (3, "")],
        _ => return None,
    };
    rules.iter().find_map(|&(dropped, ending)| {
        let stem = word.get(..word.len() - dropped).filter(|stem| stem.len() >= 2)?;
        let entry = Entry::of_hash(extend(extend(START, stem), ending));
        entry.has(class).then_some(Base { stem, ending, entry })
    })
}
