//! Searches that cross ASCII text many bytes at a time.

use std::ops::Range;

/// A 1 in each byte.
const ONES: u64 = u64::MAX / 255;

/// The first position at or after `from` whose byte is `wanted`, or the length.
#[inline]
pub(crate) fn find(text: &str, from: usize, wanted: impl Fn(u8) -> bool) -> usize {
    let bytes = &text.as_bytes()[from..];
    if bytes.first().is_some_and(|&byte| wanted(byte)) {
        return from;
    }
    // A fold has no early exit, so the compiler turns it into vector instructions.
    let plain = |block: &&[u8; 16]| block.iter().fold(0, |any, &b| any | u8::from(wanted(b))) == 0;
    let skipped = 16 * bytes.as_chunks::<16>().0.iter().take_while(plain).count();
    let offset = bytes[skipped..].iter().position(|&byte| wanted(byte));
    offset.map_or(text.len(), |offset| from + skipped + offset)
}

/// The characters whose first byte is `wanted`, which must not hold for ASCII letters.
#[inline]
pub(crate) fn characters_where(
    text: &str,
    wanted: impl Fn(u8) -> bool + Copy,
) -> impl Iterator<Item = (Range<usize>, char)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = find(text, end, wanted);
        let character = text[start..].chars().next()?;
        end = start + character.len_utf8();
        Some((start..end, character))
    })
}

/// The characters outside ASCII.
#[inline]
pub(crate) fn non_ascii(text: &str) -> impl Iterator<Item = (Range<usize>, char)> {
    characters_where(text, |byte| !byte.is_ascii())
}

/// Where the run of ASCII letters, digits and underscores that begins at `from` ends.
#[inline]
pub(crate) fn ascii_word_end(bytes: &[u8], mut from: usize) -> usize {
    // Sets the top bit of each seven-bit byte that lies in `low..=high`.
    let between = |seven: u64, low: u8, high: u8| {
        (seven + ONES * u64::from(128 - low)) & !(seven + ONES * u64::from(127 - high))
    };
    while let Some(block) = bytes[from..].first_chunk() {
        let block = u64::from_le_bytes(*block);
        let seven = block & (ONES * 127);
        let word = between(seven | (ONES * 32), b'a', b'z')
            | between(seven, b'0', b'9')
            | between(seven, b'_', b'_');
        let others = (!word | block) & (ONES * 128);
        if others != 0 {
            return from + others.trailing_zeros() as usize / 8;
        }
        from += 8;
    }
    from + bytes[from..].iter().take_while(|&&byte| is_ascii_word(byte)).count()
}

#[inline]
pub(crate) fn is_ascii_word(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0u8);
        while byte < 128 {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// Whether a character separates tokens: Unicode white space, and the four ASCII separators that
/// Python also counts.
#[inline]
pub fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\x1c'..='\x1f')
}

/// The byte range of each run of characters between [white space](is_space).
///
/// ```
/// let runs: Vec<_> = fakenews_text::stretches(" it's\u{a0}on ").collect();
/// assert_eq!(runs, [1..5, 7..9]);
/// ```
#[inline]
pub fn stretches(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut next = 0;
    std::iter::from_fn(move || {
        while next < text.len() {
            let space = next_space(text, next);
            let start = std::mem::replace(&mut next, space.end);
            if space.start > start {
                return Some(start..space.start);
            }
        }
        None
    })
}

/// The next white space character, or an empty range at the end of the text.
#[inline]
fn next_space(text: &str, mut at: usize) -> Range<usize> {
    loop {
        // Eight bytes at a time, up to the first that is not visible ASCII.
        while let Some(&block) = text.as_bytes()[at..].first_chunk() {
            let block = u64::from_le_bytes(block);
            let others = (block.wrapping_sub(ONES * 33) | block) & (ONES * 128);
            if others != 0 {
                at += others.trailing_zeros() as usize / 8;
                break;
            }
            at += 8;
        }
        if text.as_bytes().get(at) == Some(&b' ') {
            return at..at + 1;
        }
        match text[at..].chars().next() {
            None => return at..at,
            Some(character) if is_space(character) => return at..at + character.len_utf8(),
            Some(character) => at += character.len_utf8(),
        }
    }
}
