//! Reads MASC, whose tags were assigned by a program and need some sifting.

use std::fs::File;
use std::io::read_to_string;
use std::path::Path;

use flate2::read::GzDecoder;

use crate::Result;
use crate::fold::fold;
use crate::tags::{Tag, WordClass};
use crate::wordnet::{CLASSES, Entry, IRREGULAR, base};

/// Words, each with its tag unless that is missing or implausible.
pub(crate) type Sentence = Vec<(String, Option<Tag>)>;

pub(crate) fn read(path: &Path) -> Result<Vec<Sentence>> {
    let text = read_to_string(GzDecoder::new(File::open(path)?))?;
    // MASC cuts contractions at a curly apostrophe, and tags the pieces as nouns.
    let lines = text.lines().filter(|line| !line.trim().is_empty() && !line.contains(" ’_"));
    Ok(lines.map(|line| line.split_whitespace().map(token).collect()).collect())
}

fn token(text: &str) -> (String, Option<Tag>) {
    let (word, tag) = text.rsplit_once('_').unwrap_or((text, ""));
    let word = fold(word).into_owned();
    let tag = Tag::from_penn(tag).filter(|&tag| is_plausible(&word, tag));
    (word, tag)
}

/// Rules out a tag such as "awakens" as a noun: WordNet knows the word, but not in that class.
fn is_plausible(word: &str, tag: Tag) -> bool {
    let allows =
        |class| Entry::of(word).has(class) || base(word, IRREGULAR.get(word), class).is_some();
    // MASC's program often took the past tense of a verb that it did not know for an adjective.
    let is_guess = tag == Tag::Adjective && word.ends_with("ed") && !word.contains('-');
    tag.class() == WordClass::Other
        || allows(tag.class())
        || !(is_guess || CLASSES.into_iter().any(allows))
}

/// The sentence as a tokeniser would give it that keeps "don't" whole.
pub(crate) fn with_whole_contractions(sentence: &Sentence) -> Sentence {
    let mut joined = Sentence::new();
    for (word, tag) in sentence {
        match (joined.last_mut(), word.as_str()) {
            (Some((host, _)), "n't" | "'s" | "'m" | "'re" | "'ve" | "'ll" | "'d") => {
                host.push_str(word)
            }
            _ => joined.push((word.clone(), *tag)),
        }
    }
    joined
}

/// The sentence with some long words made unknown. MASC's own unknown words are nearly all tagged
/// as nouns, and would not teach that one in "-ed" can be a verb.
pub(crate) fn with_invented_words(sentence: &Sentence) -> Sentence {
    let mut sentence = sentence.clone();
    for (word, tag) in sentence.iter_mut().skip(1).step_by(2) {
        if word.len() >= 6 && tag.is_some_and(|tag| tag.class() != WordClass::Other) {
            word.insert_str(0, "zq");
        }
    }
    sentence
}
