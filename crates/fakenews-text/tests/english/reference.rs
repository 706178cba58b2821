//! Scores on public reference files, found through `FAKENEWS_DATA`.

use std::fs::File;
use std::io::read_to_string;
use std::path::Path;

use fakenews_text::english::{Tag, WordClass, lemma, porter_stem, tag};
use flate2::read::GzDecoder;

fn reference(name: &str) -> Option<String> {
    let path = Path::new(&std::env::var_os("FAKENEWS_DATA")?).join("reference").join(name);
    let file = File::open(path).expect("FAKENEWS_DATA holds the reference files");
    Some(read_to_string(GzDecoder::new(file)).expect("the file is gzipped text"))
}

#[test]
fn stems_match_porters_own_program() {
    let Some(table) = reference("porter.tsv.gz") else { return };
    let rows: Vec<Vec<_>> = table.lines().map(|line| line.split('\t').collect()).collect();
    assert_eq!((rows[0][2], rows.len() - 1), ("martin", 23_531));
    for row in &rows[1..] {
        assert_eq!(porter_stem(row[0]), row[2], "{}", row[0]);
    }
}

fn class_of_universal_tag(name: &str) -> WordClass {
    match name {
        "NOUN" | "PROPN" => WordClass::Noun,
        "VERB" | "AUX" => WordClass::Verb,
        "ADJ" => WordClass::Adjective,
        "ADV" => WordClass::Adverb,
        _ => WordClass::Other,
    }
}

/// Our tag as Universal Dependencies would class it.
fn universal_class(tag: Tag, lemma: &str) -> WordClass {
    match tag {
        Tag::Modal => WordClass::Verb,
        Tag::WhAdverb => WordClass::Adverb,
        _ if lemma == "not" => WordClass::Other,
        _ => tag.class(),
    }
}

/// Every token counts, punctuation too. Lemmas come from our own tags, and ignore letter case.
#[test]
fn tags_and_lemmas_agree_with_the_english_web_treebank() {
    let Some(treebank) = reference("en_ewt-ud-test.conllu.gz") else { return };
    let (mut tokens, mut right) = (0.0, [0.0; 3]);
    for sentence in treebank.split("\n\n") {
        let rows = sentence.lines().map(|line| line.split('\t').collect::<Vec<_>>());
        let rows: Vec<_> = rows.filter(|row| row[0].parse::<u32>().is_ok()).collect();
        let words: Vec<_> = rows.iter().map(|row| row[1]).collect();
        for (row, tag) in rows.iter().zip(tag(&words)) {
            let lemma = lemma(row[1], tag);
            let agreed = [
                tag.class() == Tag::from_penn(row[4]).map_or(WordClass::Other, Tag::class),
                universal_class(tag, &lemma) == class_of_universal_tag(row[3]),
                lemma == row[2].to_lowercase(),
            ];
            right.iter_mut().zip(agreed).for_each(|(sum, agreed)| *sum += f64::from(agreed));
            tokens += 1.0;
        }
    }
    let [penn, universal, lemmas] = right.map(|right| right / tokens);
    println!(
        "{tokens} tokens: XPOS classes {penn:.4}, UPOS classes {universal:.4}, lemmas {lemmas:.4}"
    );
    assert!(tokens > 25_000.0 && penn >= 0.93 && lemmas >= 0.94);
}
