//! Which letters pass for letters of another script.

use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_script::{Script, UnicodeScript};
use unicode_security::{GeneralSecurityProfile, skeleton};

/// Letters that pass for Latin ones only at a glance, whether or not Unicode lists them as
/// confusable, and the letters that they stand for.
const NEAR_TWINS: (&str, &str) = ("вгкмнптшьԍβγεηκστχωϵєёї", "brkmhntwbgbyenkotxweeëï");
/// Latin letters, and their twins in Cyrillic and in Greek.
const CYRILLIC: (&str, &str) = ("aceijopsxyABCEHIJKMOPSTXY", "асеіјорѕхуАВСЕНІЈКМОРЅТХУ");
const GREEK: (&str, &str) = ("aiopuvABEHIKMNOPTXYZ", "αιορυνΑΒΕΗΙΚΜΝΟΡΤΧΥΖ");

/// What a character says about the script of its word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Letter {
    /// Not part of a word, or of a script without twins.
    None,
    /// A digit or accent, at home in any script.
    Neutral,
    /// A Latin letter.
    Latin,
    /// A letter that no modern language needs, drawn like this ASCII letter.
    Variant(char),
    /// A letter of another script, drawn like this ASCII letter.
    Twin(Script, char),
    /// A letter of another script, drawn roughly like this Latin letter.
    NearTwin(Script, char),
    /// A letter of another script that passes for no Latin one.
    Distinct(Script),
}

impl Letter {
    #[inline]
    pub(super) fn of(character: char) -> Self {
        /// Latin, Greek, Cyrillic and Armenian, which are slow to work out letter by letter.
        static COMMON: LazyLock<Vec<Letter>> =
            LazyLock::new(|| ('\0'..'\u{590}').map(Letter::work_out).collect());
        match character {
            'a'..='z' | 'A'..='Z' => Self::Latin,
            '0'..='9' => Self::Neutral,
            '\0'..='\x7f' | '\u{2000}'..='\u{206F}' => Self::None,
            '\u{80}'..'\u{590}' => COMMON[character as usize],
            _ => Self::work_out(character),
        }
    }

    fn work_out(character: char) -> Self {
        use Script::{Armenian, Cherokee, Common, Coptic, Cyrillic, Greek, Latin, Lisu};
        if is_combining_mark(character) {
            return Self::Neutral;
        }
        match character.script() {
            _ if !character.is_alphabetic() => Self::None,
            Latin | Common => {
                let is_odd = !character.identifier_allowed()
                    && !std::iter::once(character).nfkc().all(|plain| plain.is_ascii());
                is_odd.then(|| ascii_twin(character)).flatten().map_or(Self::Latin, Self::Variant)
            }
            script @ (Cyrillic | Greek | Armenian | Cherokee | Coptic | Lisu) => {
                match (paired(NEAR_TWINS, character), ascii_twin(character)) {
                    (Some(near), _) => Self::NearTwin(script, near),
                    (None, Some(twin)) => Self::Twin(script, twin),
                    (None, None) => Self::Distinct(script),
                }
            }
            _ => Self::None,
        }
    }
}

/// The ASCII letter that Unicode lists a character as confusable with.
fn ascii_twin(character: char) -> Option<char> {
    let shape: String = skeleton(character.encode_utf8(&mut [0; 4])).collect();
    match shape.as_bytes() {
        // The small palochka is a plain stroke, though Unicode files it under `i`.
        _ if character == 'ӏ' => Some('l'),
        // Unicode files `I` under `l`, and `m` under `rn`.
        b"l" if character.is_uppercase() => Some('I'),
        b"rn" => Some('m'),
        &[letter] if letter.is_ascii_alphabetic() => Some(letter.into()),
        _ => None,
    }
}

/// The letter of `script` that a Latin letter passes for.
pub(super) fn twin_in(script: Script, latin: char) -> Option<char> {
    match script {
        Script::Cyrillic => paired(CYRILLIC, latin),
        Script::Greek => paired(GREEK, latin),
        _ => None,
    }
}

fn paired((keys, values): (&str, &str), wanted: char) -> Option<char> {
    keys.chars().zip(values.chars()).find_map(|(key, value)| (key == wanted).then_some(value))
}
