use fakenews_core::Generator;

use super::{draw, pick};

/// Zero-width space, non-joiner and joiner, word joiner, byte-order mark, soft hyphen, and a mark
/// of direction.
const INVISIBLE: [char; 7] =
    ['\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}', '\u{feff}', '\u{ad}', '\u{200e}'];

/// The Cyrillic, then the Greek letters that are drawn like a Latin one. The list is kept apart
/// from the cleaning's own, so that the cleaning is tested against something other than itself.
fn twins(letter: char) -> &'static [char] {
    match letter {
        'a' => &['а'],
        'c' => &['с', 'ϲ'],
        'd' => &['ԁ'],
        'e' => &['е'],
        'h' => &['һ'],
        'i' => &['і'],
        'j' => &['ј'],
        'o' => &['о', 'ο'],
        'p' => &['р', 'ρ'],
        's' => &['ѕ'],
        'v' => &['ν'],
        'x' => &['х'],
        'y' => &['у'],
        'A' => &['А', 'Α'],
        'B' => &['В', 'Β'],
        'C' => &['С'],
        'E' => &['Е', 'Ε'],
        'H' => &['Н', 'Η'],
        'I' => &['І', 'Ι'],
        'J' => &['Ј'],
        'K' => &['К', 'Κ'],
        'M' => &['М', 'Μ'],
        'N' => &['Ν'],
        'O' => &['О', 'Ο'],
        'P' => &['Р', 'Ρ'],
        'S' => &['Ѕ'],
        'T' => &['Т', 'Τ'],
        'X' => &['Х', 'Χ'],
        'Y' => &['Υ'],
        'Z' => &['Ζ'],
        _ => &[],
    }
}

pub(super) fn look_alikes(text: &str, rate: f64, generator: &mut Generator) -> String {
    let has_twin = |letter| !twins(letter).is_empty();
    let mut changed = draw(text.matches(has_twin).count(), rate, generator);
    let swap = |letter| match has_twin(letter) && changed.next() == Some(true) {
        true => pick(twins(letter), generator),
        false => letter,
    };
    text.chars().map(swap).collect()
}

pub(super) fn invisible(text: &str, rate: f64, generator: &mut Generator) -> String {
    let mut changed = draw(text.matches(char::is_alphanumeric).count(), rate, generator);
    let mut output = String::with_capacity(text.len());
    for character in text.chars() {
        output.push(character);
        if character.is_alphanumeric() && changed.next() == Some(true) {
            output.push(pick(&INVISIBLE, generator));
        }
    }
    output
}

pub(super) fn title_case(text: &str) -> String {
    let (mut output, mut in_word) = (String::with_capacity(text.len()), false);
    for character in text.chars() {
        match in_word {
            true => output.extend(character.to_lowercase()),
            false => output.extend(character.to_uppercase()),
        }
        in_word = character.is_alphanumeric() || (in_word && matches!(character, '\'' | '’'));
    }
    output
}
