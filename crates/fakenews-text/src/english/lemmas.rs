//! Dictionary forms.

use std::borrow::Cow;

use super::fold::fold;
use super::tags::{Tag, WordClass};
use super::wordnet::{Entry, IRREGULAR, base};

/// The dictionary form of a word with this [`tag`](super::tag), in lower case.
///
/// A word that leads to nothing in WordNet is only lower-cased.
///
/// ```
/// use fakenews_text::english::{Tag, lemma};
///
/// assert_eq!(lemma("Running", Tag::Gerund), "run");
/// assert_eq!(lemma("saw", Tag::PastVerb), "see");
/// assert_eq!(lemma("saw", Tag::Noun), "saw");
/// ```
pub fn lemma(word: &str, tag: Tag) -> Cow<'_, str> {
    let word = fold(word);
    if let Some(full) = uncontracted(&word, tag) {
        return Cow::Borrowed(full);
    }
    let class = tag.class();
    let is_base_tag = matches!(tag, Tag::Noun | Tag::ProperNoun | Tag::Verb | Tag::PresentVerb);
    if class == WordClass::Other
        || matches!(tag, Tag::Adjective | Tag::Adverb)
        || (is_base_tag && Entry::of(&word).has(class))
    {
        return word;
    }
    match base(&word, IRREGULAR.get(&*word), class) {
        Some(base) => Cow::Owned([base.stem, base.ending].concat()),
        None => word,
    }
}

/// The full form of either half of a split contraction, such as "wo" and "n't".
fn uncontracted(word: &str, tag: Tag) -> Option<&'static str> {
    Some(match (word, tag) {
        ("n't", _) => "not",
        ("'m" | "'re", _) | ("'s", Tag::ThirdPersonVerb) => "be",
        ("'ve", _) => "have",
        ("'ll", _) | ("wo", Tag::Modal) => "will",
        ("'d", _) => "would",
        ("ca", Tag::Modal) => "can",
        ("an", Tag::Determiner) => "a",
        _ => return None,
    })
}
