//! Porter's stemming algorithm (1980).

use std::borrow::Cow;

use super::fold::fold;

/// An ending and what replaces it. In a list, only the first ending that matches is considered.
type Rule = (&'static str, &'static str);

const PLURALS: &[Rule] = &[("sses", "ss"), ("ies", "i"), ("ss", "ss"), ("s", "")];

#[rustfmt::skip]
const DOUBLE_SUFFIXES: &[Rule] = &[
    ("ational", "ate"), ("tional", "tion"), ("enci", "ence"), ("anci", "ance"), ("izer", "ize"),
    ("bli", "ble"), ("alli", "al"), ("entli", "ent"), ("eli", "e"), ("ousli", "ous"),
    ("ization", "ize"), ("ation", "ate"), ("ator", "ate"), ("alism", "al"), ("iveness", "ive"),
    ("fulness", "ful"), ("ousness", "ous"), ("aliti", "al"), ("iviti", "ive"), ("biliti", "ble"),
    ("logi", "log"),
];

#[rustfmt::skip]
const DERIVATIONS: &[Rule] = &[
    ("icate", "ic"), ("ative", ""), ("alize", "al"), ("iciti", "ic"), ("ical", "ic"), ("ful", ""),
    ("ness", ""),
];

const LAST_SUFFIXES: &[&str] = &[
    "al", "ance", "ence", "er", "ic", "able", "ible", "ant", "ement", "ment", "ent", "ion", "ou",
    "ism", "ate", "iti", "ous", "ive", "ize",
];

/// The stem of a word, in lower case, by Porter's first algorithm (not Snowball's "Porter2").
///
/// This is the variant of Porter's own program. Unlike his 1980 paper it leaves words of one or
/// two letters alone, so no stem is empty, and it shortens "-bli" and "-logi".
///
/// ```
/// use fakenews_text::english::porter_stem;
///
/// assert_eq!(porter_stem("Generalizations"), "gener");
/// ```
pub fn porter_stem(word: &str) -> Cow<'_, str> {
    let word = fold(word);
    if word.len() <= 2 {
        return word;
    }
    let mut word = word.into_owned();
    replace_ending(&mut word, PLURALS, 0);
    remove_verb_ending(&mut word);
    if word.strip_suffix('y').is_some_and(has_vowel) {
        word.pop();
        word.push('i');
    }
    replace_ending(&mut word, DOUBLE_SUFFIXES, 1);
    replace_ending(&mut word, DERIVATIONS, 1);
    remove_last_suffix(&mut word);
    tidy_end(&mut word);
    Cow::Owned(word)
}

fn replace_ending(word: &mut String, rules: &[Rule], least_measure: usize) {
    let found = rules.iter().find_map(|&(old, new)| Some((without(word, old)?, new)));
    if let Some((stem, new)) = found
        && (least_measure == 0 || measure(stem) >= least_measure)
    {
        word.truncate(stem.len());
        word.push_str(new);
    }
}

/// `strip_suffix`, but most endings are ruled out by their last letter alone.
fn without<'a>(word: &'a str, ending: &str) -> Option<&'a str> {
    (word.as_bytes().last() == ending.as_bytes().last()).then(|| word.strip_suffix(ending))?
}

fn remove_verb_ending(word: &mut String) {
    if word.ends_with("eed") {
        return replace_ending(word, &[("eed", "ee")], 1);
    }
    let stem = word.strip_suffix("ed").or_else(|| word.strip_suffix("ing"));
    let Some(stem) = stem.filter(|stem| has_vowel(stem)) else { return };
    word.truncate(stem.len());
    if ends_in_double_consonant(word) {
        if !word.ends_with(['l', 's', 'z']) {
            word.pop();
        }
    } else if ["at", "bl", "iz"].iter().any(|ending| word.ends_with(ending))
        || is_short_syllable(word)
    {
        word.push('e');
    }
}

fn remove_last_suffix(word: &mut String) {
    let found = LAST_SUFFIXES.iter().find_map(|&ending| Some((without(word, ending)?, ending)));
    if let Some((stem, ending)) = found
        && (ending != "ion" || stem.ends_with(['s', 't']))
        && measure(stem) > 1
    {
        word.truncate(stem.len());
    }
}

fn tidy_end(word: &mut String) {
    if word.strip_suffix('e').is_some_and(|stem| measure(stem) > 0 && !is_short_syllable(stem)) {
        word.pop();
    }
    if word.ends_with("ll") && measure(word) > 1 {
        word.pop();
    }
}

/// Whether each letter is a vowel; "y" is one after a consonant.
fn vowels(stem: &str) -> impl Iterator<Item = bool> {
    stem.chars().scan(true, |previous, letter| {
        *previous = matches!(letter, 'a' | 'e' | 'i' | 'o' | 'u') || (letter == 'y' && !*previous);
        Some(*previous)
    })
}

fn has_vowel(stem: &str) -> bool {
    vowels(stem).any(|vowel| vowel)
}

/// Porter's *m*: how often a consonant follows a vowel.
fn measure(stem: &str) -> usize {
    let count = |(sum, previous), vowel: bool| (sum + usize::from(previous && !vowel), vowel);
    vowels(stem).fold((0, false), count).0
}

fn ends_in_double_consonant(stem: &str) -> bool {
    let mut letters = stem.chars().rev();
    letters.next() == letters.next() && vowels(stem).last() == Some(false)
}

/// Whether the stem has measure 1 and ends consonant, vowel, consonant, like "hop".
fn is_short_syllable(stem: &str) -> bool {
    let last_three = vowels(stem).fold([true; 3], |[_, a, b], c| [a, b, c]);
    last_three == [false, true, false] && !stem.ends_with(['w', 'x', 'y']) && measure(stem) == 1
}
