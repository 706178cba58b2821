//! Markdown in which class names and words from the data stay text.

use std::fmt;

pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' => {
                escaped.extend(['\\', character]);
            }
            _ if character.is_control() => escaped.push(' '),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// A table of cells that are Markdown already.
pub(crate) struct Table(Vec<String>);

impl Table {
    pub(crate) fn new(header: impl IntoIterator<Item: fmt::Display>) -> Self {
        let (mut table, header) = (Self(Vec::new()), Vec::from_iter(header));
        table.row(&header);
        table.0.push(format!("|{}", "---|".repeat(header.len())));
        table
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item: fmt::Display>) {
        let cells: String = cells.into_iter().map(|cell| format!(" {cell} |")).collect();
        self.0.push(format!("|{cells}"));
    }
}

impl fmt::Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.join("\n"))
    }
}
