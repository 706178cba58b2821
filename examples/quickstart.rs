//! Splits some articles, trains a detector, scores it, saves it, loads it and explains a verdict.
//!
//! ```text
//! cargo run --release --example quickstart
//! cargo run --release --example quickstart -- news.csv
//! ```

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use fakenews::prelude::*;
use support::{ProgressBar, ReadFlags, TrainFlags, note, print};

const SAMPLE: &[u8] = include_bytes!("synthetic-headlines.tsv");

/// Splits some articles, trains a detector, scores it, saves it, loads it and explains a verdict.
#[derive(Parser)]
struct Arguments {
    /// Labelled articles: a file, or NAME:FOLDER [default: synthetic, model-written headlines]
    data: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadFlags,
    #[command(flatten)]
    training: TrainFlags,
}

fn main() -> ExitCode {
    support::main(run)
}

fn run(arguments: Arguments) -> Result<()> {
    let recipe = arguments.training.recipe()?;
    let data = match &arguments.data {
        Some(data) => arguments.reading.dataset(data)?,
        None => {
            note(
                "these headlines are synthetic and model-written: the scores say nothing of real news",
            );
            Dataset::from_reader(SAMPLE, &ReadOptions::default())?
        }
    };
    let split = data.split(Holdout::new(0.2).seed(recipe.seed))?;

    let bar = ProgressBar::default();
    let options = FitOptions::default().device(arguments.training.device).monitor(bar.monitor());
    let detector = recipe.fit_with(&split.train, &options)?;
    drop(bar);
    print(detector.summary())?;
    print(format!("\nOn the test rows:\n\n{}", detector.evaluate(&split.test)?))?;

    let folder = tempfile::tempdir()?;
    let path = folder.path().join("news.fnd");
    detector.save(&path)?;
    let detector = Detector::load(&path)?;
    print(format!("\nSaved and loaded a model of {} kB.", path.metadata()?.len() / 1000))?;

    let headline = "Doctors stunned by this one trick that they don't want you to know";
    print(format!("\n{headline:?}\n{}", detector.explain(headline)?))
}
