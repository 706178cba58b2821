use std::borrow::Cow;
use std::mem::take;

use fakenews_core::Generator;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::words::Word;
use crate::Language;
use crate::english::inflected_synonyms;

pub(super) fn substitute(text: &str, words: &mut [Word<'_>], rate: f64, generator: &mut Generator) {
    // In a headline, a capital marks no name.
    let is_prose =
        3 * words.iter().filter(|word| word.text.starts_with(char::is_lowercase)).count()
            > words.len();
    for index in 0..words.len() {
        let word = &words[index];
        let Some(tag) = word.tag.filter(|_| generator.random_bool(rate)) else { continue };
        let is_stop_word =
            Language::English.stop_words().iter().any(|it| it.eq_ignore_ascii_case(&word.text));
        if is_stop_word || (is_prose && is_name(text, word)) {
            continue;
        }
        let choices = inflected_synonyms(&word.text, tag);
        let Some(synonym) = choices.choose(generator) else { continue };
        let start = word.span.start;
        words[index].text = cased_like(&word.text, synonym).into();
        if let Some(article) = words[..index].last_mut()
            && article.span.end + 1 == start
            && ["a", "an"].iter().any(|it| it.eq_ignore_ascii_case(&article.text))
        {
            let is_shouted = !text[start..].chars().take(2).any(char::is_lowercase);
            let ending = if !takes_an(synonym) {
                ""
            } else if is_shouted {
                "N"
            } else {
                "n"
            };
            article.text = [&article.text[..1], ending].concat().into();
        }
    }
}

/// The tagger is blind to case, but "Mills" in mid-sentence is no plural of "mill".
fn is_name(text: &str, word: &Word<'_>) -> bool {
    let before = text[..word.span.start].strip_suffix(' ');
    word.text.starts_with(char::is_uppercase)
        && before.is_some_and(|it| it.ends_with(char::is_alphanumeric))
}

fn takes_an(word: &str) -> bool {
    let starts = |starts: &[&str]| starts.iter().any(|start| word.starts_with(start));
    starts(&["hour", "honest", "honor", "honour", "heir", "unim", "unin"])
        || (word.starts_with(['a', 'e', 'i', 'o', 'u'])
            && !starts(&["uni", "us", "uti", "eu", "one"]))
}

/// `word` is lower-case ASCII, and not empty.
fn cased_like(model: &str, word: &str) -> String {
    let mut word = word.to_owned();
    if !model.contains(char::is_lowercase) {
        word.make_ascii_uppercase();
    } else if model.starts_with(char::is_uppercase) {
        word[..1].make_ascii_uppercase();
    }
    word
}

pub(super) fn swap(words: &mut [Word<'_>], rate: f64, generator: &mut Generator) {
    for index in 0..words.len() {
        if words.len() > 1 && generator.random_bool(rate) {
            let other = (index + generator.random_range(1..words.len())) % words.len();
            let moved = take(&mut words[index].text);
            words[index].text = std::mem::replace(&mut words[other].text, moved);
        }
    }
}

pub(super) fn delete(words: &mut [Word<'_>], rate: f64, generator: &mut Generator) {
    let mut doomed: Vec<_> = (0..words.len()).filter(|_| generator.random_bool(rate)).collect();
    if !words.is_empty() && doomed.len() == words.len() {
        doomed.swap_remove(generator.random_range(0..words.len()));
    }
    doomed.into_iter().for_each(|index| words[index].text = Cow::Borrowed(""));
}
