use fakenews_text::english::{
    Tag, WordClass, inflected_synonyms, lemma, porter_stem, synonyms, tag,
};
use proptest::prelude::*;

fn lemmas(text: &str) -> String {
    let words: Vec<_> = text.split(' ').collect();
    words.iter().zip(tag(&words)).map(|(word, tag)| lemma(word, tag)).collect::<Vec<_>>().join(" ")
}

fn penn(text: &str) -> String {
    tag(&text.split(' ').collect::<Vec<_>>())
        .into_iter()
        .map(Tag::penn)
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn stems_follow_each_step_of_the_algorithm() {
    let words = "caresses ponies agreed feed hopping filing happy sky relational triplicate adoption cease controll as";
    let stems = "caress poni agre feed hop file happi sky relat triplic adopt ceas control as";
    assert_eq!(words.split(' ').map(porter_stem).collect::<Vec<_>>().join(" "), stems);
}

#[test]
fn a_verbs_forms_share_one_lemma() {
    assert_eq!(lemmas("running runs ran"), "run run run");
    assert_eq!(["running", "runs", "ran"].map(lemmas), ["run"; 3]);
    assert_eq!(
        lemmas("She was running while he runs and they ran"),
        "she be run while he run and they run"
    );
}

#[test]
fn lemmas_depend_on_context() {
    assert_eq!(lemmas("We are meeting after the meeting"), "we be meet after the meeting");
    assert_eq!(lemmas("He left the leaves on the left"), "he leave the leaf on the left");
    assert_eq!(lemmas("Reuters says the news is worse"), "reuters say the news be bad");
    assert_eq!(
        lemmas("The women hoped the cities had churches"),
        "the woman hope the city have church"
    );
}

#[test]
fn contractions_are_tagged_whole_or_split() {
    assert_eq!(penn("They do n't trust the mayor 's plan ."), "PRP VBP RB VB DT NN POS NN SYM");
    assert_eq!(penn("They don’t trust the mayor's plan"), "PRP VBP VB DT NN NN");
}

#[test]
fn unknown_words_are_tagged_by_ending_and_context() {
    assert_eq!(penn("He vlorped the zibbous grelks"), "PRP VBD DT JJ NNS");
}

#[test]
fn letter_case_changes_nothing() {
    let lower = "doctors say this simple trick quickly cures colds";
    for other in [&lower.to_uppercase(), "Doctors Say This Simple Trick Quickly Cures Colds"] {
        assert_eq!((penn(other), lemmas(other)), (penn(lower), lemmas(lower)));
    }
}

#[test]
fn synonyms_keep_class_and_form() {
    assert!(synonyms("Car", WordClass::Noun).contains(&"automobile"));
    assert!(synonyms("car", WordClass::Verb).is_empty());
    assert!(synonyms("london", WordClass::Noun).is_empty());
    for (word, tag, expected) in [
        ("cars", Tag::PluralNoun, "automobiles"),
        ("buying", Tag::Gerund, "purchasing"),
        ("attempts", Tag::ThirdPersonVerb, "tries"),
        ("happened", Tag::PastVerb, "occurred"),
    ] {
        assert!(inflected_synonyms(word, tag).contains(&expected.to_owned()), "{word}");
    }
    assert!(inflected_synonyms("purchased", Tag::PastVerb).is_empty(), "never \"buyed\"");
}

#[test]
fn the_tables_are_under_three_megabytes() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets")).unwrap();
    let bytes: u64 = files.map(|file| file.unwrap().metadata().unwrap().len()).sum();
    assert!(bytes < 3_000_000, "{bytes}");
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_words_get_stems_tags_and_lemmas(
        words in prop::collection::vec("(\\PC{0,4}|[a-eé𐐐y]{0,5})(s|ies|ed|ing|iest|men|)", 0..12),
    ) {
        let tags = tag(&words);
        prop_assert_eq!(tags.len(), words.len());
        for (word, tag) in words.iter().zip(tags) {
            prop_assert_eq!(porter_stem(word).is_empty(), word.is_empty());
            prop_assert_eq!(lemma(word, tag).is_empty(), word.is_empty());
            prop_assert!(inflected_synonyms(word, tag).iter().all(|other| !other.is_empty()));
        }
    }
}
