//! Look-alike letters and invisible characters.

use fakenews_core::Seed;
use rand::RngExt;

use crate::clean;

/// Each ASCII letter that has twins, followed by them.
const TWINS: &str = "aаαɑ bь cсϲᴄ dԁ eеε gɡց hһհ iіιı jјϳ kкκ lӏ mм nոп oоοօ pрρ qԛ rг sѕ tτт uυս vνѵ \
    wԝω xхχ yуγ AАΑᎪ BВΒ CСϹ EЕΕ HНΗ IІΙ JЈ KКΚ MМΜ NΝ OОΟ PРΡ SЅ TТΤ XХΧ YУΥ ZΖ";
const INVISIBLE: [char; 9] = [
    '\u{200b}',
    '\u{200c}',
    '\u{200d}',
    '\u{2060}',
    '\u{feff}',
    '\u{ad}',
    '\u{202e}',
    '\u{e0041}',
    '\u{8}',
];

#[test]
fn disguised_text_gives_the_tokens_of_the_clean_text() {
    let texts = [
        "A cop says: I can't expose a COVID hoax &amp; <b>pay</b> @WHO https://t.co/aXe",
        "THE PEACE EXPO, A TAX ON JOKES",
        "Según él, la vacuna no es peligrosa en España",
        "The μ variant is not a danger to a π meson",
    ];
    let mut random = Seed::new(3).generator();
    for (text, rate) in texts
        .into_iter()
        .flat_map(|text| [0.05, 0.5, 1.0].repeat(40).into_iter().map(move |rate| (text, rate)))
    {
        let mut disguised = String::new();
        for character in text.chars() {
            let group = TWINS.split(' ').find(|group| group.starts_with(character));
            let twins: Vec<char> = group.unwrap_or_default().chars().skip(1).collect();
            let swaps = !twins.is_empty() && random.random_bool(rate);
            disguised.push(if swaps {
                twins[random.random_range(..twins.len())]
            } else {
                character
            });
            if random.random_bool(rate / 2.0) {
                disguised.push(INVISIBLE[random.random_range(..INVISIBLE.len())]);
            }
        }
        assert_eq!(clean(&disguised), clean(text), "{disguised}");
    }
}

#[test]
fn real_words_of_other_scripts_are_unharmed() {
    for text in [
        "А у нас сор и роса",
        "Купил iPhone с Android http://t.co/abc",
        "МОСКВА",
        "вот так а",
        "Він і вона",
        "Ο ΚΑΙΡΟΣ ΚΑΙ Η ΑΝΟΙΞΗ",
        "ναι",
        "The sign said нет and Путин у нас",
        "Ankara'da yangın çıktı",
        "וFacebook هو",
    ] {
        assert_eq!(clean(text).replace(' ', ""), text.to_lowercase().replace(' ', ""));
    }
}

#[test]
fn a_real_foreign_word_survives_in_a_disguised_text() {
    assert_eq!(clean("Thе pаge sаys просмотр and ξvаn"), "the page says просмотр and ξvan");
}

#[test]
fn latin_letters_are_taken_out_of_cyrillic_and_greek_words() {
    assert_eq!(clean("Пyтин cкaзaл тoт"), "путин сказал тот");
    assert_eq!(clean("Kαλημέρa κόσμoς"), "καλημέρα κόσμος");
}

#[test]
fn a_disguise_spelt_with_entities_or_standing_alone_is_undone() {
    assert_eq!(clean("h&#1086;a&#8203;x"), "hoax");
    assert_eq!(clean("реасе"), "peace");
}

#[test]
fn a_word_processors_punctuation_reads_as_it_was_typed() {
    let tokenizer = fakenews_text::Tokenizer::default();
    let source = "“It’s over” – she said—twice";
    let [curly, typed] =
        [source, "\"It's over\" - she said--twice"].map(|text| tokenizer.tokenize(text).unwrap());
    assert!(curly.texts().eq(typed.texts()));
    assert_eq!(&source[curly.get(0).unwrap().span], "“");
    assert!(curly.iter().all(|token| source.get(token.span).is_some()));
}
