//! WordNet's synonyms.

use std::io::read_to_string;
use std::sync::LazyLock;

use flate2::read::GzDecoder;
use foldhash::HashMap;

use super::fold::fold;
use super::lemmas::lemma;
use super::tags::{Tag, WordClass};
use super::wordnet::{CLASSES, IRREGULAR};

/// Sorted lines of the form `big2,large`, the digit being the word's class.
static TEXT: LazyLock<String> = LazyLock::new(|| {
    let packed: &[u8] = include_bytes!("../../assets/wordnet-synonyms.csv.gz");
    read_to_string(GzDecoder::new(packed)).expect("the embedded synonyms are gzipped text")
});

static LINES: LazyLock<Vec<(&str, &str)>> =
    LazyLock::new(|| TEXT.lines().filter_map(|line| line.split_once(',')).collect());

static IRREGULAR_FORMS: LazyLock<HashMap<(&str, WordClass), Vec<&str>>> = LazyLock::new(|| {
    let mut forms: HashMap<_, Vec<_>> = HashMap::default();
    for (&form, bases) in IRREGULAR.iter() {
        for key in bases.iter().copied().zip(CLASSES).filter(|(base, _)| !base.is_empty()) {
            forms.entry(key).or_default().push(form);
        }
    }
    forms.values_mut().for_each(|forms| forms.sort_unstable());
    forms
});

/// The common single words that share the commonest sense of a dictionary form. Names have none.
///
/// ```
/// use fakenews_text::english::{WordClass, synonyms};
///
/// assert_eq!(synonyms("big", WordClass::Adjective), ["large"]);
/// ```
pub fn synonyms(lemma: &str, class: WordClass) -> Vec<&'static str> {
    let key = format!("{}{}", fold(lemma), class as u8);
    match LINES.binary_search_by_key(&key.as_str(), |&(key, _)| key) {
        Ok(line) => LINES[line].1.split(',').collect(),
        Err(_) => Vec::new(),
    }
}

/// The [`synonyms`] that can stand in for a tagged word: in lower case, and in its number or tense.
/// Those whose right form is in doubt are left out.
///
/// ```
/// use fakenews_text::english::{Tag, inflected_synonyms};
///
/// assert!(inflected_synonyms("bought", Tag::PastVerb).contains(&"purchased".to_owned()));
/// ```
pub fn inflected_synonyms(word: &str, tag: Tag) -> Vec<String> {
    let bases = synonyms(&lemma(word, tag), tag.class());
    bases.into_iter().filter_map(|base| inflect(base, tag)).collect()
}

fn inflect(base: &'static str, tag: Tag) -> Option<String> {
    let ending = match tag {
        Tag::Noun | Tag::Verb | Tag::PresentVerb | Tag::Adjective | Tag::Adverb => {
            return Some(base.to_owned());
        }
        Tag::PluralNoun | Tag::ThirdPersonVerb => "s",
        Tag::PastVerb | Tag::PastParticiple => "ed",
        Tag::Gerund => "ing",
        _ => return None,
    };
    let irregular = IRREGULAR_FORMS.get(&(base, tag.class())).map_or(&[][..], Vec::as_slice);
    if let Some(&form) = irregular.iter().find(|form| form.ends_with(ending)) {
        return Some(form.to_owned());
    }
    // WordNet does not say which of "took" and "taken" is which, nor that "put" is its own past.
    if (ending == "ed" || tag == Tag::PluralNoun) && !irregular.is_empty() {
        return None;
    }
    let (dropped, joint) = match (base.as_bytes(), ending) {
        ([.., b'm', b'a', b'n'] | [.., b's'], _) if tag == Tag::PluralNoun => return None,
        ([.., b'a' | b'e' | b'o' | b'u', b'y'], _) | ([.., b'e' | b'o' | b'y', b'e'], "ing") => {
            (0, "")
        }
        ([.., b'y'], "s") => (1, "ie"),
        ([.., b'y'], "ed") => (1, "i"),
        ([.., b's' | b'x' | b'z'] | [.., b'c' | b's', b'h'], "s") => (0, "e"),
        ([.., b'o'], "s") if tag == Tag::ThirdPersonVerb => (0, "e"),
        ([.., b'e'], "ed" | "ing") => (1, ""),
        _ => (0, ""),
    };
    Some([&base[..base.len() - dropped], joint, ending].concat())
}
