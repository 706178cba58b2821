//! Splits one delimited record into cells.
//!
//! The `csv` crate never fails on a quote: one that is left open silently swallows the rows after
//! it. This parser reads valid files alike, and reports that case.

use memchr::{memchr, memchr2};

/// More columns than any spreadsheet allows. Past it, one filled cell stands for all the rest.
const MAX_CELLS: usize = 1 << 16;

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    /// `\n` where the table has a single column.
    pub(super) separator: u8,
    pub(super) quoting: bool,
}

pub(super) enum Parsed {
    /// The cells, and the bytes that they took with the line end.
    Record(Vec<String>, usize),
    /// The text ends inside the record, in a quote that opens at this offset if there is one.
    Incomplete(Option<usize>),
    /// The quote at this offset runs over a line end, and stops in the middle of a cell.
    StrayQuote(usize),
}

impl Dialect {
    pub(super) fn parse(self, text: &str) -> Parsed {
        let mut cells = Vec::new();
        let mut start = 0;
        loop {
            let (cell, end) = match self.cell(text, start) {
                Ok(found) => found,
                Err(stop) => return stop,
            };
            if cells.len() < MAX_CELLS || cells.len() == MAX_CELLS && !cell.is_empty() {
                cells.push(cell);
            }
            start = end + 1;
            if text.as_bytes()[end] == b'\n' {
                return Parsed::Record(cells, start);
            }
        }
    }

    /// The trimmed cell at `start`, and the offset of the separator or line end after it.
    fn cell(self, text: &str, start: usize) -> Result<(String, usize), Parsed> {
        let bytes = text.as_bytes();
        let skip_spaces =
            |from: usize| from + bytes[from..].iter().take_while(|&&b| b == b' ').count();
        let open = skip_spaces(start);
        let mut plain_from = open;
        if self.quoting && bytes.get(open) == Some(&b'"') {
            let incomplete = || Parsed::Incomplete(Some(open));
            let (close, has_doubled) = closing_quote(bytes, open).ok_or_else(incomplete)?;
            let end = skip_spaces(close + 1);
            let next = *bytes.get(end).ok_or_else(incomplete)?;
            let inside = &text[open + 1..close];
            if next == self.separator || next == b'\n' {
                let inside = inside.trim();
                let cell = if has_doubled { inside.replace("\"\"", "\"") } else { inside.into() };
                return Ok((cell, end));
            }
            if inside.contains('\n') {
                return Err(Parsed::StrayQuote(open));
            }
            // A cell such as `"Enough," she said` only begins with a quotation, and is kept whole.
            plain_from = close;
        }
        let length = memchr2(self.separator, b'\n', &bytes[plain_from..]);
        let end = plain_from + length.ok_or(Parsed::Incomplete(None))?;
        Ok((text[open..end].trim().to_owned(), end))
    }
}

/// The first quote after `open` that is not doubled, and whether any before it was.
fn closing_quote(bytes: &[u8], open: usize) -> Option<(usize, bool)> {
    let mut from = open + 1;
    loop {
        let quote = from + memchr(b'"', &bytes[from..])?;
        if bytes.get(quote + 1) != Some(&b'"') {
            return Some((quote, from > open + 1));
        }
        from = quote + 2;
    }
}
