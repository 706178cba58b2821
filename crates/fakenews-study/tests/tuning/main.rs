//! Tuning, as a user of the library meets it.
#![expect(clippy::unwrap_used, reason = "helpers of tests fail as tests do")]

#[cfg(feature = "neural")]
mod networks;
mod resuming;
mod searching;
mod spaces;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use fakenews_core::{Monitor, Seed};
use fakenews_data::Dataset;
use fakenews_detector::Recipe;
use fakenews_metaheuristics::{Budget, Parameter, Space};
use fakenews_study::tuning::Tuning;
use rand::RngExt;

const ALPHA: &str = "members.0.classifiers.0.alpha";

/// Texts of random words, a few of which lean towards the label.
fn news(rows: usize, classes: usize, seed: u64) -> Dataset {
    let mut generator = Seed::new(seed).generator();
    Dataset::from_pairs((0..rows).map(|row| {
        let class = row % classes;
        let word = |_| match generator.random_bool(0.15) {
            true => format!("cue{}x{} ", class, generator.random_range(0..8)),
            false => format!("word{} ", generator.random_range(0..200)),
        };
        ((0..12).map(word).collect::<String>(), format!("class {class}"))
    }))
}

fn bayes() -> Recipe {
    Recipe::named("naive-bayes").unwrap()
}

fn tuning(
    recipe: Recipe,
    parameters: impl IntoIterator<Item = Parameter>,
    trials: usize,
) -> Tuning {
    Tuning::new(recipe).space(Space::new(parameters).unwrap()).budget(Budget::evaluations(trials))
}

/// A monitor that counts the trials that end, and cancels the search after `most` of them.
fn counter(most: usize) -> (Monitor, Arc<AtomicUsize>) {
    let (count, handle) = (Arc::new(AtomicUsize::new(0)), Arc::new(std::sync::OnceLock::new()));
    let (counted, canceller) = (count.clone(), handle.clone());
    let monitor = Monitor::new(move |_| {
        if counted.fetch_add(1, Ordering::SeqCst) + 1 >= most {
            Monitor::cancel(canceller.wait());
        }
    });
    handle.set(monitor.silent()).unwrap();
    (monitor, count)
}
