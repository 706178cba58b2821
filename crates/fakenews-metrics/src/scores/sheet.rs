//! Finds the header and the rows of scores in a file's text.

use std::collections::HashSet;

use super::error::TableError;
use super::numbers::{is_number, starts_with_fraction};
use super::words::{names_runs, names_summary};

const MAX_COLUMNS: usize = 1024;
/// The comma is last, since it also turns up inside numbers.
const SEPARATORS: [u8; 3] = *b"\t;,";
/// Enough rows to get past any title, when choosing the separator.
const SAMPLED_ROWS: usize = 1000;

/// A row that is not blank.
pub(super) struct Row {
    pub(super) line: usize,
    cells: csv::StringRecord,
}

impl Row {
    pub(super) fn cell(&self, column: usize) -> &str {
        // A quote that follows a space is not the CSV reader's to remove.
        self.cells.get(column).unwrap_or("").trim().trim_matches('"').trim()
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.cells.len()).map(|column| self.cell(column))
    }

    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells().filter(|cell| !cell.is_empty())
    }

    fn numbers(&self) -> usize {
        self.filled().filter(|cell| is_number(cell)).count()
    }
}

/// A table without the titles, notes and summaries around it.
pub(super) struct Sheet {
    pub(super) header: Row,
    pub(super) rows: Vec<Row>,
    pub(super) width: usize,
    pub(super) notes: Vec<String>,
}

impl Sheet {
    pub(super) fn parse(text: &str) -> Result<Self, TableError> {
        let mut rows = split(&text.replace("\r\n", "\n").replace('\r', "\n"))?;
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        if width > MAX_COLUMNS {
            return Err(TableError::TooLarge);
        }
        rows.drain(..find_header(&rows)?);
        let header = rows.remove(0);
        let is_footnote = |row: &Row| row.filled().count() == 1 && row.numbers() == 0;
        let end = rows.iter().rposition(|row| !is_footnote(row)).map_or(0, |last| last + 1);
        let mut notes = Vec::new();
        let mut kept = Vec::with_capacity(end);
        for (index, row) in rows.into_iter().enumerate() {
            let label = row.filled().next().unwrap_or("");
            if index >= end || names_summary(label) || row.cells == header.cells {
                notes.push(format!("line {} ({label:?}) is not a run, and was left out", row.line));
            } else {
                kept.push(row);
            }
        }
        Ok(Self { header, rows: kept, width, notes })
    }

    pub(super) fn column(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |row| row.cell(column))
    }
}

/// Splits by the separator that yields the most numbers.
fn split(text: &str) -> Result<Vec<Row>, TableError> {
    let numbers = |&separator: &u8| -> usize {
        let counts = read(text, separator).take(SAMPLED_ROWS).map(|row| row.numbers());
        counts.filter(|&count| count >= 2).sum()
    };
    let separator = SEPARATORS.into_iter().rev().max_by_key(numbers).unwrap_or(b',');
    let rows: Vec<_> = read(text, separator).collect();
    let holds_scores = |line: &str| {
        line.split(SEPARATORS.map(char::from)).filter(|cell| is_number(cell.trim())).count() >= 2
    };
    let swallows_rows = |cell: &str| cell.lines().skip(1).any(holds_scores);
    match rows.iter().find(|row| row.cells().any(swallows_rows)) {
        Some(row) => Err(TableError::UnclosedQuote { line: row.line }),
        None => Ok(rows),
    }
}

fn read(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    let reader =
        builder.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    // Valid text in memory, read with rows of any width, leaves the reader no error to give.
    let rows = reader.into_records().flatten().filter_map(|cells| {
        // A record's position lies before the empty lines that the reader skipped to reach it.
        let start = cells.position()?;
        let skipped = text.bytes().skip(start.byte() as usize).take_while(|&byte| byte == b'\n');
        Some(Row { line: start.line() as usize + skipped.count(), cells })
    });
    rows.filter(|row| row.filled().next().is_some())
}

/// The first row that names every column of a typical row of scores.
///
/// Taking the last row of text instead would let a damaged first run pass for the header.
fn find_header(rows: &[Row]) -> Result<usize, TableError> {
    let scored: Vec<_> = rows.iter().filter(|row| row.numbers() >= 2).collect();
    let typical = scored.get(scored.len() / 2).ok_or(TableError::NoScores)?;
    let columns: Vec<_> =
        (0..typical.cells.len()).filter(|&at| is_number(typical.cell(at))).collect();
    // The first column may be an index, which pandas and R leave unnamed.
    let is_full = |row: &Row| columns[1..].iter().all(|&at| !row.cell(at).is_empty());
    let first = rows.iter().position(is_full).ok_or(TableError::NoScores)?;

    // A title with separators in it can fill a row too, but then a gap sets it apart.
    let is_names = |row: &Row| {
        let mut seen = HashSet::new();
        row.filled()
            .all(|cell| !is_number(cell) && !starts_with_fraction(cell) && seen.insert(cell))
    };
    let after_gap = (first + 1..rows.len())
        .take_while(|&index| rows[index].numbers() < 2)
        .filter(|&index| rows[index].line > rows[index - 1].line + 1)
        .find(|&index| is_full(&rows[index]) && is_names(&rows[index]));
    let index = after_gap.unwrap_or(first);

    let header = &rows[index];
    let corner = header.cell(columns[0]);
    let has_fraction = header.filled().any(|cell| is_number(cell) && starts_with_fraction(cell));
    let all_numbers = columns.iter().all(|&at| is_number(header.cell(at)));
    if all_numbers || (has_fraction && !names_runs(corner)) {
        return Err(TableError::NoHeader { line: header.line });
    }
    Ok(index)
}
