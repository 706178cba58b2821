//! Tests whether models differ, from a table with a column for each model and a row for each run.
//!
//! ```text
//! cargo run --release --example significance -- scores.csv
//! ```

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use fakenews::metrics::{Resampling, ScoreTable};
use support::{note, print_result};

/// Tests whether models differ: ANOVA, Tukey, paired t, Wilcoxon and Friedman.
#[derive(Parser)]
struct Arguments {
    /// A table with a column for each model and a row for each run
    #[arg(value_name = "SCORES.csv")]
    scores: PathBuf,
    /// Print JSON in place of tables
    #[arg(long)]
    json: bool,
    /// The columns to compare [default: all that hold scores]
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    models: Vec<String>,
    /// The rows are folds of K-fold cross-validation: add corrected t-tests
    #[arg(long, value_name = "K")]
    folds: Option<usize>,
    /// The rows are random splits that test on this share of the data: add corrected t-tests
    #[arg(long, value_name = "SHARE", conflicts_with = "folds")]
    test_share: Option<f64>,
}

fn main() -> ExitCode {
    support::main(run)
}

fn run(arguments: Arguments) -> Result<()> {
    let mut table = ScoreTable::from_path(&arguments.scores, &arguments.models)
        .with_context(|| format!("cannot read {}", arguments.scores.display()))?;
    let stated = arguments.folds.map(Resampling::Folds);
    if let Some(resampling) = stated.or(arguments.test_share.map(Resampling::Holdout)) {
        table.resampling = resampling;
    }
    let comparison = table.compare()?;
    table.notes.iter().for_each(note);
    print_result(&comparison, arguments.json)
}
