use fakenews_core::Seed;
use fakenews_text::Tokenizer;
use fakenews_text::evasion::{Rates, Rewrite};

const TEXT: &str =
    "The big study didn't show that vaccines cause harm, doctors said: https://example.org/paper";

fn apply(rewrite: Rewrite, text: &str, seed: u64) -> String {
    rewrite.apply(text, &Rates::default(), Seed::new(seed)).unwrap()
}

#[test]
fn disguises_change_the_text_and_cleaning_undoes_them() {
    let clean = |text: &str| Tokenizer::default().tokenize(text).unwrap().cleaned().to_owned();
    for (text, seed) in [TEXT, "A COP SAYS SO", "peace"].into_iter().cycle().zip(0..300) {
        for rewrite in [Rewrite::LookAlikes, Rewrite::Invisible] {
            let disguised = apply(rewrite, text, seed);
            assert_ne!(disguised, text);
            assert_eq!(clean(&disguised), clean(text), "{disguised}");
        }
    }
}

#[test]
fn typos_hit_their_share_of_words_and_spare_links() {
    let typed = apply(Rewrite::Typos, &"minister ".repeat(2000), 1);
    let wrong: Vec<_> = typed.split_whitespace().filter(|&word| word != "minister").collect();
    assert!((160..240).contains(&wrong.len()), "{}", wrong.len());
    assert!(wrong.iter().all(|word| word.starts_with('m') && (7..=9).contains(&word.len())));
    for typed in (0..50).map(|seed| apply(Rewrite::Typos, TEXT, seed)) {
        assert!(typed != TEXT && typed.ends_with(" https://example.org/paper"), "{typed}");
    }
}

#[test]
fn cases_and_sentences_are_as_named() {
    assert_eq!(apply(Rewrite::TitleCase, "NASA didn't RE-enter él", 0), "Nasa Didn't Re-Enter Él");
    assert_eq!(apply(Rewrite::UpperCase, "él", 0), "ÉL");
    assert_eq!(apply(Rewrite::LowerCase, "ÉL", 0), "él");
    let longer = apply(Rewrite::NeutralSentence, TEXT, 0);
    assert!(longer.starts_with(&format!("{TEXT} ")) && longer.ends_with('.'));
}

#[test]
fn the_seed_decides_and_bad_rates_are_refused() {
    let text = TEXT.repeat(20);
    for rewrite in [Rewrite::LookAlikes, Rewrite::Invisible, Rewrite::Typos, Rewrite::Synonyms] {
        assert_eq!(apply(rewrite, &text, 1), apply(rewrite, &text, 1));
        assert_ne!(apply(rewrite, &text, 1), apply(rewrite, &text, 2));
        assert_eq!(apply(rewrite, "", 1), "");
        let rates = Rates { typos: f64::NAN, ..Rates::default() };
        assert!(
            rewrite.apply(TEXT, &rates, Seed::new(1)).unwrap_err().to_string().contains("typos")
        );
    }
}
