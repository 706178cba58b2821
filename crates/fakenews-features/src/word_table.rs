//! Gives each distinct word a number.

use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::corpus::NONE;

/// Words shorter than this are wholly inside their key, so finding one compares no strings.
const KEY_BYTES: usize = 16;

/// Words, numbered from 0 in the order that they were added.
#[derive(Clone, Debug, Default)]
pub(crate) struct WordTable {
    text: String,
    ends: Vec<usize>,
    keys: Vec<u128>,
    ids: HashTable<u32>,
    hasher: RandomState,
}

/// The first 15 bytes of a word, padded with zeros, then its length (16 at most).
#[inline(always)]
fn key(text: &[u8], word: Range<usize>) -> u128 {
    const MASKS: [u128; KEY_BYTES + 1] = {
        let (mut masks, mut length) = ([u128::MAX >> 8; KEY_BYTES + 1], 0);
        while length < KEY_BYTES {
            masks[length] = (1 << (8 * length)) - 1;
            length += 1;
        }
        masks
    };
    let (rest, length) = (&text[word.start..], word.len().min(KEY_BYTES));
    // Reading past the word and masking is quicker than a copy of varying length.
    let bytes = match (rest.first_chunk(), text.last_chunk()) {
        (Some(&bytes), _) => u128::from_le_bytes(bytes),
        (_, Some(&bytes)) => {
            u128::from_le_bytes(bytes).unbounded_shr(8 * (KEY_BYTES - rest.len()) as u32)
        }
        _ => rest.iter().rev().fold(0, |bytes, &byte| bytes << 8 | u128::from(byte)),
    };
    bytes & MASKS[length] | (length as u128) << 120
}

#[inline]
fn is_whole(key: u128) -> bool {
    key >> 120 < KEY_BYTES as u128
}

#[inline(always)]
fn hash<'a>(hasher: &RandomState, key: u128, word: impl FnOnce() -> &'a str) -> u64 {
    if is_whole(key) { hasher.hash_one(key) } else { hasher.hash_one(word()) }
}

#[inline]
fn word<'a>(text: &'a str, ends: &[usize], id: usize) -> &'a str {
    &text[id.checked_sub(1).map_or(0, |before| ends[before])..ends[id]]
}

impl WordTable {
    pub(crate) fn with_capacity(words: usize) -> Self {
        let ids = HashTable::with_capacity(words);
        Self {
            ends: Vec::with_capacity(words),
            keys: Vec::with_capacity(words),
            ids,
            ..Self::default()
        }
    }

    /// Reads what [`to_saved`](Self::to_saved) wrote, unless a word is empty or repeats.
    pub(crate) fn from_saved(saved: &str) -> Option<Self> {
        let mut table = Self::with_capacity(saved.bytes().filter(|&byte| byte == b' ').count());
        let mut start = 0;
        for (id, word) in saved.split_terminator(' ').enumerate() {
            if word.is_empty() || table.add(saved, start..start + word.len()) as usize != id {
                return None;
            }
            start += word.len() + 1;
        }
        Some(table)
    }

    /// Each word followed by a space, which no token holds.
    pub(crate) fn to_saved(&self) -> String {
        (0..self.len()).flat_map(|id| [self.word(id), " "]).collect()
    }

    pub(crate) fn len(&self) -> usize {
        self.keys.len()
    }

    pub(crate) fn word(&self, id: usize) -> &str {
        word(&self.text, &self.ends, id)
    }

    /// The number of the word at `range` of `text`.
    #[inline]
    pub(crate) fn find(&self, text: &str, range: Range<usize>) -> Option<u32> {
        self.find_keyed(key(text.as_bytes(), range.clone()), || &text[range.clone()])
    }

    /// Appends the number of the word at each of the `ranges` of `text`, or [`NONE`].
    ///
    /// Many words are guessed from their hashes before any guess is read or checked. Each read has
    /// a tight loop of its own, in which the cache misses overlap.
    #[inline]
    pub(crate) fn find_all(
        &self,
        text: &str,
        mut ranges: impl ExactSizeIterator<Item = Range<usize>>,
        ids: &mut Vec<u32>,
    ) {
        const WINDOW: usize = 48;
        ids.reserve(ranges.len());
        let mut window = [(0, [0; 2], &NONE); WINDOW];
        while ranges.len() > 0 {
            let window = &mut window[..ranges.len().min(WINDOW)];
            for (word, range) in window.iter_mut().zip(&mut ranges) {
                let (key, ends) = (key(text.as_bytes(), range.clone()), [range.start, range.end]);
                let guess = self.ids.find(hash(&self.hasher, key, || &text[range]), |_| true);
                *word = (key, ends, guess.unwrap_or(&NONE));
            }
            let start = ids.len();
            ids.extend(window.iter().map(|word| *word.2));
            let known = ids[start..].iter().map(|&id| self.keys.get(id as usize).unwrap_or(&0));
            std::hint::black_box(known.fold(0, |bits, &key| bits ^ key as u64));
            for (id, &(key, [start, end], _)) in ids[start..].iter_mut().zip(&*window) {
                if self.keys.get(*id as usize).is_some_and(|&own| own != key || !is_whole(key)) {
                    *id = self.find(text, start..end).unwrap_or(NONE);
                }
            }
        }
    }

    /// The number of the word at `range` of `text`, which is added if it is new.
    #[inline(always)]
    pub(crate) fn add(&mut self, text: &str, range: Range<usize>) -> u32 {
        self.add_keyed(key(text.as_bytes(), range.clone()), || &text[range.clone()])
    }

    /// As [`add`](Self::add), for a word of another table.
    pub(crate) fn add_from(&mut self, other: &Self, id: usize) -> u32 {
        self.add_keyed(other.keys[id], || other.word(id))
    }

    /// A table of the given words, numbered in that order.
    pub(crate) fn select(&self, ids: &[u32]) -> Self {
        let mut table = Self::with_capacity(ids.len());
        for &id in ids {
            table.push(self.keys[id as usize], self.word(id as usize));
        }
        table
    }

    /// Compares two words by their bytes.
    #[inline]
    pub(crate) fn compare(&self, left: u32, right: u32) -> Ordering {
        let start = |id: u32| self.keys[id as usize].swap_bytes() >> 8;
        let whole = |id: u32| self.word(id as usize);
        start(left).cmp(&start(right)).then_with(|| whole(left).cmp(whole(right)))
    }

    #[inline(always)]
    fn find_keyed<'a>(&self, key: u128, word: impl Fn() -> &'a str + Copy) -> Option<u32> {
        let same = |&id: &u32| {
            self.keys[id as usize] == key && (is_whole(key) || self.word(id as usize) == word())
        };
        self.ids.find(hash(&self.hasher, key, word), same).copied()
    }

    #[inline(always)]
    fn add_keyed<'a>(&mut self, key: u128, word: impl Fn() -> &'a str + Copy) -> u32 {
        self.find_keyed(key, word).unwrap_or_else(|| self.push(key, word()))
    }

    #[inline(never)]
    fn push(&mut self, key: u128, new: &str) -> u32 {
        let Self { text, ends, keys, ids, hasher } = self;
        let id = keys.len() as u32;
        text.push_str(new);
        ends.push(text.len());
        keys.push(key);
        let hash_of = |&id: &u32| hash(hasher, keys[id as usize], || word(text, ends, id as usize));
        ids.insert_unique(hash_of(&id), id, hash_of);
        id
    }
}
