//! Prints a saved detector's verdict on each row of a file, as JSON Lines, in constant memory.
//!
//! ```text
//! cargo run --release --example predict -- news.fnd articles.csv
//! ```

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use fakenews::data::Rows;
use fakenews::prelude::*;
use support::{ReadFlags, note};

/// Prints a saved detector's verdict on each row of a file, in order, as JSON Lines.
#[derive(Parser)]
struct Arguments {
    /// A file saved by `train`
    model: PathBuf,
    /// Articles, with or without labels: a file, or NAME:FOLDER for a benchmark
    data: PathBuf,
    /// Changes nothing: the output is always JSON Lines
    #[arg(long)]
    json: bool,
    /// Where networks run
    #[arg(long, value_name = "cpu|cuda", default_value = "cpu")]
    device: Device,
    #[command(flatten)]
    reading: ReadFlags,
}

fn main() -> ExitCode {
    support::main(run)
}

fn run(arguments: Arguments) -> Result<()> {
    let detector = Detector::load(&arguments.model)?.on(arguments.device)?;
    let mut rows = Rows::open(&arguments.data, &arguments.reading.options())?;
    let mut output = BufWriter::new(io::stdout().lock());
    for verdict in detector.predict_stream(rows.by_ref().map(|row| row.map(|row| row.article))) {
        writeln!(output, "{}", serde_json::to_string(&verdict?)?)?;
    }
    output.flush()?;
    note(rows.report());
    Ok(())
}
