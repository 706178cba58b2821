/// Text on one line, without the controls that would steer a terminal, turn the writing's
/// direction, or be illegal in XML.
pub(super) fn plain(text: &str) -> String {
    let steers = |character: char| {
        character.is_control()
            || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
            || matches!(character, '\u{fffe}' | '\u{ffff}')
    };
    text.replace(steers, " ")
}

/// Text for an element or a quoted attribute of HTML or SVG.
pub(super) fn markup(text: &str) -> String {
    [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&#39;")]
        .into_iter()
        .fold(plain(text), |text, (character, entity)| text.replace(character, entity))
}
