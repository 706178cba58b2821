//! Restores letters that were swapped for their twins in another script.
//!
//! Each word is returned to the one script that can spell all of it. Where two can, as with the
//! Cyrillic `сор` and the Latin `cop`, the words around it decide.

use std::ops::Range;

use hashbrown::HashMap;
use unicode_script::Script;

use super::Editor;
use super::twins::{Letter, twin_in};
use crate::bytes::non_ascii;

/// Turkish has a dotless `i`, which elsewhere is a disguise.
const DOTLESS_I: char = 'ı';

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    Latin,
    Native(Script),
    Either(Script),
    /// No one script spells the word, so it stays as it is.
    Neither,
}

struct Word {
    range: Range<usize>,
    reading: Reading,
    mixes_scripts: bool,
    has_distinct_letter: bool,
    has_near_twin: bool,
}

pub(super) fn fold(editor: &mut Editor<'_>, mut turkish: bool) {
    let text = editor.input;
    let (mut suspect, mut dotless) = (false, false);
    for (_, character) in non_ascii(text) {
        match Letter::of(character) {
            _ if character == DOTLESS_I => dotless = true,
            Letter::Latin => turkish |= "çğöşüəÇĞİÖŞÜ".contains(character),
            Letter::None | Letter::Neutral => {}
            _ => suspect = true,
        }
    }
    if !suspect && (turkish || !dotless) {
        return;
    }
    let mut words = words(text);
    settle(text, &mut words);
    for word in words {
        if !word.mixes_scripts && word.reading != Reading::Latin {
            continue;
        }
        for (offset, character) in text[word.range.clone()].char_indices() {
            let restored = match (word.reading, Letter::of(character)) {
                (Reading::Latin, _) if character == DOTLESS_I => (!turkish).then_some('i'),
                (
                    Reading::Latin,
                    Letter::Variant(twin) | Letter::Twin(_, twin) | Letter::NearTwin(_, twin),
                ) => Some(twin),
                (Reading::Native(script), Letter::Latin) => twin_in(script, character),
                _ => None,
            };
            if restored.is_some() {
                let start = word.range.start + offset;
                editor.replace(start..start + character.len_utf8(), restored);
            }
        }
    }
}

fn words(text: &str) -> Vec<Word> {
    let (mut words, mut start) = (Vec::new(), 0);
    for (at, character) in text.char_indices().chain([(text.len(), ' ')]) {
        if Letter::of(character) == Letter::None {
            words.extend(read(text, start..at));
            start = at + character.len_utf8();
        }
    }
    words
}

/// How a word reads by itself, if it has a letter.
fn read(text: &str, range: Range<usize>) -> Option<Word> {
    let word = &text[range.clone()];
    let (mut latin, mut near, mut distinct, mut several) = (false, false, false, false);
    let mut script = None;
    for letter in word.chars().map(Letter::of) {
        latin |= matches!(letter, Letter::Latin | Letter::Variant(_));
        near |= matches!(letter, Letter::NearTwin(..));
        distinct |= matches!(letter, Letter::Distinct(_));
        if let Letter::Twin(own, _) | Letter::NearTwin(own, _) | Letter::Distinct(own) = letter {
            several |= *script.get_or_insert(own) != own;
        }
    }
    let Some(script) = script else {
        return latin.then_some(Word {
            range,
            reading: Reading::Latin,
            mixes_scripts: false,
            has_distinct_letter: false,
            has_near_twin: false,
        });
    };
    let mixes_scripts = latin || several;
    let is_one_letter = word.chars().nth(1).is_none();
    let can_be_latin = !distinct && (mixes_scripts || !near || is_one_letter);
    let has_native_form = |character| match Letter::of(character) {
        Letter::Latin | Letter::Variant(_) => twin_in(script, character).is_some(),
        _ => true,
    };
    let can_be_native = !several && (!latin || word.chars().all(has_native_form));
    let reading = match (can_be_latin, can_be_native) {
        (true, true) => Reading::Either(script),
        (true, false) => Reading::Latin,
        // A lone Greek letter is a symbol, and says nothing of the language around it.
        (false, true) if is_one_letter && script == Script::Greek => Reading::Neither,
        (false, true) => Reading::Native(script),
        (false, false) => Reading::Neither,
    };
    Some(Word { range, reading, mixes_scripts, has_distinct_letter: distinct, has_near_twin: near })
}

/// Decides the words that read either way.
fn settle(text: &str, words: &mut [Word]) {
    let latins = words.iter().filter(|word| word.reading == Reading::Latin).count();
    let mostly_latin = latins > words.iter().filter(|word| word.has_distinct_letter).count();
    let is_disguised = |word: &Word| match word.reading {
        Reading::Latin => word.mixes_scripts,
        Reading::Either(_) => word.mixes_scripts && mostly_latin,
        _ => false,
    };
    let disguised = words.iter().any(is_disguised);
    let roughly_disguised = words.iter().any(|word| word.has_near_twin && is_disguised(word));
    let any_mixed = words.iter().any(|word| word.mixes_scripts);
    let mut natives = HashMap::<Script, usize>::new();
    for word in words.iter_mut() {
        match word.reading {
            // Once rough twins disguise one word, they are as suspect as exact ones.
            Reading::Native(script) if roughly_disguised && !word.has_distinct_letter => {
                word.reading = Reading::Either(script);
            }
            Reading::Neither if disguised && word.mixes_scripts => word.reading = Reading::Latin,
            Reading::Native(script) => *natives.entry(script).or_default() += 1,
            _ => {}
        }
    }
    let mut start = 0;
    while start < words.len() {
        let is_open = |word: &&Word| matches!(word.reading, Reading::Either(_));
        let end = start + words[start..].iter().take_while(is_open).count();
        let sides = [words[..start].last(), words.get(end)].map(|side| side.map(|it| it.reading));
        for word in &mut words[start..end] {
            let Reading::Either(script) = word.reading else { continue };
            let natives = natives.get(&script).copied().unwrap_or_default();
            let native_side = Some(Reading::Native(script));
            let is_native = if word.mixes_scripts {
                natives > latins || sides == [native_side; 2]
            } else if natives > 0 {
                // Among real words of the script, it takes signs of a disguise to fold one.
                natives > latins || sides.contains(&native_side) || !disguised
            } else {
                // With no other word to go by: small Cyrillic twins spell few real words, but
                // capitals and Greek twins spell many.
                let is_small = || text[word.range.clone()].contains(char::is_lowercase);
                latins == 0 && !any_mixed && !(script == Script::Cyrillic && is_small())
            };
            word.reading = if is_native { Reading::Native(script) } else { Reading::Latin };
        }
        start = end + 1;
    }
}
