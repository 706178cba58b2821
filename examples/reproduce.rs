//! Runs a paper's experiments, and sets its claims beside what is measured.
//!
//! ```text
//! cargo run --release --example reproduce -- 004 --data data/splits --quick --html 004.html
//! ```

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use fakenews::prelude::*;
use fakenews::study::reproduction::{Paper, Protocol};
use support::{ReportFlags, StudyFlags, note, print_result};

/// Runs a paper's experiments, and sets its claims beside what is measured.
#[derive(Parser)]
struct Arguments {
    /// 000 or lstm-cgpnn, 001 or tfidf-models, 002 or lstm, 003 or bert-fusion, 004 or stacked-lstm
    paper: Paper,
    /// The folder of sets, such as isot/, each with its train, valid and test files
    #[arg(long, value_name = "FOLDER")]
    data: PathBuf,
    /// Cut rows, runs and epochs, so that it takes minutes
    #[arg(long)]
    quick: bool,
    /// Use at most this many rows of each set
    #[arg(long, value_name = "N")]
    rows: Option<usize>,
    /// Use at most this many folds or runs
    #[arg(long, value_name = "N")]
    runs: Option<usize>,
    /// Train networks for at most this many epochs
    #[arg(long, value_name = "N")]
    epochs: Option<usize>,
    /// A pretrained encoder in place of the paper's
    #[arg(long, value_name = "NAME|FOLDER")]
    encoder: Option<String>,
    /// Word vectors for paper 000's ablation [default: reference/glove* beside the sets]
    #[arg(long, value_name = "FILE")]
    vectors: Option<PathBuf>,
    /// The source of all randomness
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Where networks run: cpu, cuda, wgpu, ndarray or auto
    #[arg(long, default_value = "cpu", value_parser = support::device)]
    device: Device,
    /// Print JSON in place of tables
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reports: ReportFlags,
    #[command(flatten)]
    running: StudyFlags,
}

fn main() -> ExitCode {
    support::main(run)
}

fn run(arguments: Arguments) -> Result<()> {
    let Arguments { paper, quick, rows, runs, epochs, .. } = arguments;
    arguments.reports.check(&arguments.vectors)?;
    let mut protocol = if quick { Protocol::quick(paper) } else { Protocol::full(paper) };
    let size = &mut protocol.size;
    (size.rows, size.runs, size.epochs) =
        (rows.or(size.rows), runs.or(size.runs), epochs.or(size.epochs));
    (protocol.encoder, protocol.vectors) = (arguments.encoder, arguments.vectors);
    if !quick && arguments.data.is_dir() {
        note(
            "The full size can take days on a CPU, and resumes if it is stopped; --quick takes minutes.",
        );
    }
    let study = Study::default().seed(arguments.seed).device(arguments.device);
    let found = arguments.running.run(study, |study| {
        let found = protocol.run(&arguments.data, study)?;
        arguments.reports.write(|| Ok(found.page()))?;
        Ok(found)
    })?;
    print_result(&found, arguments.json)
}
