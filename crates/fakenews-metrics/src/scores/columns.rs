//! Decides which columns are models.

use super::error::TableError;
use super::numbers::{is_number, parse, starts_with_fraction};
use super::sheet::{Row, Sheet};
use super::words::{names_models, names_runs, names_summary};

/// No model scores 1, 2, 3, … for this many runs.
const CERTAIN_COUNT: usize = 10;

/// The columns with these names, in this order.
pub(super) fn named(sheet: &Sheet, names: &[String]) -> Result<Vec<usize>, TableError> {
    let mut columns = Vec::new();
    for name in names.iter().map(|name| name.trim()) {
        let found = columns.len();
        columns.extend((0..sheet.width).filter(|&column| sheet.header.cell(column) == name));
        if columns.len() == found {
            let header = sheet.header.cells().map(str::to_owned).collect();
            return Err(TableError::UnknownModel { name: name.to_owned(), header });
        }
    }
    Ok(columns)
}

/// The columns that hold scores, rather than text or the numbering of runs.
pub(super) fn detect(sheet: &Sheet) -> Result<Vec<usize>, TableError> {
    let mut columns = Vec::new();
    for column in 0..sheet.width {
        let name = sheet.header.cell(column);
        let numbered = sheet.rows.iter().find(|row| is_number(row.cell(column)));
        let fractions = has_fractions(sheet, column);
        let is_text = numbered.is_none() && !fractions;
        let is_empty = sheet.column(column).all(str::is_empty);
        if is_text && !is_empty && names_models(name) {
            return Err(TableError::ModelsInRows { name: name.to_owned() });
        } else if name.is_empty() {
            if let Some(row) = numbered.filter(|_| fractions || !columns.is_empty()) {
                return Err(TableError::Unnamed { line: row.line, column: column + 1 });
            }
        } else if fractions || !(names_runs(name) || is_text) {
            columns.push(column);
        }
    }
    if let [first, others @ ..] = columns.as_slice()
        && numbers_the_runs(sheet, *first, others)?
    {
        columns.remove(0);
    }
    refuse_doubtful(sheet, &columns)?;
    Ok(columns)
}

/// Whether the first column is an index under a name that we don't know.
fn numbers_the_runs(sheet: &Sheet, first: usize, others: &[usize]) -> Result<bool, TableError> {
    let runs = sheet.rows.len();
    if !counts_up(sheet, first) || !matches!(values(sheet, first).next(), Some(0.0 | 1.0)) {
        return Ok(false);
    }
    let fractions = others.iter().any(|&column| has_fractions(sheet, column));
    let scores = || others.iter().flat_map(|&column| values(sheet, column));
    let on_another_scale =
        scores().all(|score| score.abs() <= 1.0) || scores().all(|score| score > runs as f64);
    if !fractions && others.iter().any(|&column| counts_up(sheet, column)) {
        // A worked example, such as [1, 2, 3] against [11, 12, 13].
        Ok(false)
    } else if runs >= CERTAIN_COUNT || (runs > 2 && fractions && on_another_scale) {
        Ok(true)
    } else {
        Err(ambiguous(sheet, first, "run numbers"))
    }
}

/// Refuses a last row that lacks the number which the first runs have, such as a row of means
/// under a label that we don't know.
pub(super) fn refuse_unnumbered_run(sheet: &Sheet, index: usize) -> Result<(), TableError> {
    let is_numbered = |row: &Row| is_number(row.cell(index));
    match sheet.rows.as_slice() {
        [first, second, .., last]
            if is_numbered(first) && is_numbered(second) && !is_numbered(last) =>
        {
            Err(TableError::UnnumberedRun { line: last.line })
        }
        _ => Ok(()),
    }
}

fn refuse_doubtful(sheet: &Sheet, columns: &[usize]) -> Result<(), TableError> {
    let within_one = |column| values(sheet, column).all(|value| value.abs() <= 1.0);
    let has_shares = columns.iter().any(|&at| has_fractions(sheet, at) && within_one(at));
    for &column in columns {
        if names_summary(sheet.header.cell(column)) {
            return Err(ambiguous(sheet, column, "a summary of the other columns"));
        } else if names_runs(sheet.header.cell(column)) {
            return Err(ambiguous(sheet, column, "run numbers"));
        } else if has_shares && !has_fractions(sheet, column) && !within_one(column) {
            return Err(ambiguous(sheet, column, "run numbers or counts"));
        }
    }
    Ok(())
}

fn ambiguous(sheet: &Sheet, column: usize, suspicion: &'static str) -> TableError {
    TableError::AmbiguousColumn { name: sheet.header.cell(column).to_owned(), suspicion }
}

fn values(sheet: &Sheet, column: usize) -> impl Iterator<Item = f64> + Clone {
    sheet.column(column).filter_map(parse)
}

fn has_fractions(sheet: &Sheet, column: usize) -> bool {
    sheet.column(column).any(starts_with_fraction)
}

fn counts_up(sheet: &Sheet, column: usize) -> bool {
    let values = values(sheet, column);
    values.clone().count() >= 2 && values.clone().zip(values.skip(1)).all(|(a, b)| b == a + 1.0)
}
