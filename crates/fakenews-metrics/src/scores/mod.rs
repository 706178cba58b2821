//! Reads a table of scores as people and spreadsheets save it.

mod columns;
mod error;
mod numbers;
mod sheet;
mod words;

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use error::TableError;
use numbers::Notation;
use sheet::Sheet;

use crate::comparison::Comparison;
use crate::error::MetricsError;
use crate::resampling::Resampling;

const MAX_BYTES: u64 = 32_000_000;
const SHOWN_CHARACTERS: usize = 40;

/// Scores from a CSV file with a column for each model and a row for each run.
///
/// Separators, decimal commas, titles and columns that number the runs are recognised. What could
/// be read in two ways is an error.
///
/// ```
/// use fakenews_metrics::{Resampling, ScoreTable};
///
/// let file = "Accuracy\n\nfold;svm;tree\n1;0,91;0,85\n2;0,93;0,84\n3;0,90;0,86\n";
/// let table = ScoreTable::from_reader(file.as_bytes(), &[])?;
/// assert_eq!(table.names, ["svm", "tree"]);
/// assert_eq!(table.resampling, Resampling::Folds(3));
/// println!("{}", table.compare()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScoreTable {
    /// The models' names.
    pub names: Vec<String>,
    /// Each model's scores, in the order of the rows.
    pub scores: Vec<Vec<f64>>,
    /// Folds, if a column such as `fold` numbers them; otherwise independent runs.
    pub resampling: Resampling,
    /// The rows and columns that were left out, in sentences for the user.
    pub notes: Vec<String>,
}

impl ScoreTable {
    /// Reads a file. `models` names the columns to take; leave it empty to have them found.
    pub fn from_path(path: impl AsRef<Path>, models: &[String]) -> Result<Self, TableError> {
        Self::from_reader(File::open(path)?, models)
    }

    /// As [`Self::from_path`], from any reader.
    pub fn from_reader(reader: impl Read, models: &[String]) -> Result<Self, TableError> {
        let mut bytes = Vec::new();
        if reader.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
            return Err(TableError::TooLarge);
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        if malformed {
            return Err(TableError::NotText);
        }
        let sheet = Sheet::parse(&text)?;
        let columns = if models.is_empty() {
            columns::detect(&sheet)
        } else {
            columns::named(&sheet, models)
        }?;
        let names = model_names(&sheet, &columns)?;
        let scores = read_scores(&sheet, &columns)?;

        let others = || (0..sheet.width).filter(|column| !columns.contains(column));
        if let Some(index) = others().next().filter(|&column| column < columns[0]) {
            columns::refuse_unnumbered_run(&sheet, index)?;
        }
        let resampling = others()
            .find(|&column| words::names_folds(sheet.header.cell(column)))
            .map(|column| sheet.column(column).collect::<HashSet<_>>().len())
            .filter(|&folds| folds >= 2)
            .map_or(Resampling::Independent, Resampling::Folds);
        let left_out = others()
            .map(|column| sheet.header.cell(column))
            .filter(|name| models.is_empty() && !name.is_empty())
            .map(|name| format!("column {name:?} holds no scores, and was left out"));
        let notes = left_out.chain(sheet.notes.iter().cloned()).collect();
        Ok(Self { names, scores, resampling, notes })
    }

    /// Runs every test on the table.
    pub fn compare(&self) -> Result<Comparison, MetricsError> {
        Comparison::new(&self.names, &self.scores, self.resampling)
    }
}

fn model_names(sheet: &Sheet, columns: &[usize]) -> Result<Vec<String>, TableError> {
    let names: Vec<_> =
        columns.iter().map(|&column| sheet.header.cell(column).to_owned()).collect();
    let mut seen = HashSet::new();
    if let Some(name) = names.iter().find(|&name| !seen.insert(name)) {
        return Err(TableError::DuplicateName { line: sheet.header.line, name: name.clone() });
    }
    if names.len() < 2 { Err(TableError::TooFewModels { found: names }) } else { Ok(names) }
}

fn read_scores(sheet: &Sheet, columns: &[usize]) -> Result<Vec<Vec<f64>>, TableError> {
    let notation = Notation::of(columns.iter().flat_map(|&column| sheet.column(column)));
    let mut scores = vec![Vec::new(); columns.len()];
    for row in &sheet.rows {
        for (scores, &column) in scores.iter_mut().zip(columns) {
            let (line, cell) = (row.line, row.cell(column));
            scores.push(notation.score(cell).map_err(|problem| {
                let model = sheet.header.cell(column).to_owned();
                if cell.is_empty() {
                    return TableError::MissingScore { line, model };
                }
                let value = cell.chars().take(SHOWN_CHARACTERS).collect();
                TableError::BadScore { line, model, value, problem }
            })?);
        }
    }
    Ok(scores)
}
