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

/// Text for a cell of a Markdown table, with no markup, link or formula left in it.
pub(super) fn markdown(text: &str) -> String {
    let text = plain(text);
    // Brackets alone, as around an interval, make no link.
    let has_link = ["](", "][", "]:", "[^", "[!"].iter().any(|joint| text.contains(joint));
    let mut escaped = String::new();
    for (at, character) in text.char_indices() {
        let (before, after) = (&text.as_bytes()[..at], &text[at + character.len_utf8()..]);
        let is_live = match character {
            '\\' | '`' | '*' | '_' | '|' | '~' | '$' | '#' | '@' => true,
            '[' | ']' => has_link,
            ':' => after.starts_with("//"),
            '.' => before[at.saturating_sub(3)..].eq_ignore_ascii_case(b"www"),
            _ => false,
        };
        match character {
            '&' => escaped += "&amp;",
            '<' if !after.starts_with(' ') => escaped += "&lt;",
            _ => escaped.extend(is_live.then_some('\\').into_iter().chain([character])),
        }
    }
    escaped
}

/// The same for a line of its own, which must not start a list, a rule or a quote.
pub(super) fn markdown_block(text: &str) -> String {
    let mut line = markdown(text).trim().to_owned();
    let rest = line.trim_start_matches(|it: char| it.is_ascii_digit());
    let digits = line.len() - rest.len();
    if rest.starts_with(if digits == 0 { &['-', '+', '=', '>'][..] } else { &['.', ')'] }) {
        line.insert(digits, '\\');
    }
    line
}

/// Text for LaTeX, with no command or ligature of punctuation left in it.
pub(super) fn latex(text: &str) -> String {
    let mut escaped = String::new();
    for character in plain(text).chars() {
        match character {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => escaped.extend(['\\', character]),
            // At the start of a row, these would be read as part of the `\\` before it.
            '[' | '*' => escaped.extend(['{', character, '}']),
            '-' if escaped.ends_with('-') => escaped += "{}-",
            '\\' => escaped += "\\textbackslash{}",
            '^' => escaped += "\\^{}",
            '~' => escaped += "\\~{}",
            '`' => escaped += "\\`{}",
            '<' => escaped += "\\textless{}",
            '>' => escaped += "\\textgreater{}",
            '|' => escaped += "\\textbar{}",
            '"' => escaped += "\\texttt{\\char34}",
            'α' => escaped += "$\\alpha$",
            '×' => escaped += "$\\times$",
            _ => escaped.push(character),
        }
    }
    escaped
}

/// A cell that a spreadsheet would run as a formula gets an apostrophe, which makes it text.
pub(super) fn spreadsheet(text: &str) -> String {
    let text = plain(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        && !text.parse().is_ok_and(f64::is_finite);
    if is_formula { format!("'{text}") } else { text }
}
