use std::sync::atomic::{AtomicUsize, Ordering};

use fakenews_core::{Monitor, Seed};
use fakenews_metrics::*;

use crate::oracle::{agrees, cases, fails_with, field, round_trip};

const SEED: Seed = Seed::new(7);

/// Predictions for a truth of all zeros, wrong on the given rows.
fn wrong_on(rows: std::ops::Range<usize>) -> Vec<usize> {
    (0..1000).map(|row| usize::from(rows.contains(&row))).collect()
}

fn accuracy_interval(seed: Seed, monitor: &Monitor) -> Result<Interval, MetricsError> {
    let score = ClassCounts::accuracy;
    Bootstrap::default().class_interval(2, &[0; 1000], &wrong_on(0..200), score, seed, monitor)
}

#[test]
fn the_percentiles_of_scipys_resamples_are_scipys() {
    for case in cases("bootstraps") {
        let values: Vec<f64> = field(&case, "values");
        let calls = AtomicUsize::new(0);
        let replay = |_: &[usize]| values[calls.fetch_add(1, Ordering::Relaxed) % values.len()];
        let confidence = field(&case["expected"], "confidence");
        let bootstrap = Bootstrap { resamples: values.len(), confidence };
        agrees(
            &bootstrap.interval(20, replay, SEED, &Monitor::default()).unwrap(),
            &case["expected"],
        );
    }
}

#[test]
fn an_accuracy_gets_about_the_binomial_interval() {
    let found = accuracy_interval(SEED, &Monitor::default()).unwrap();
    let exact = proportion_interval(800, 1000, 0.95).unwrap();
    assert_eq!(found.estimate, 0.8);
    assert!((found.lower - exact.lower).abs().max((found.upper - exact.upper).abs()) < 0.004);
}

#[test]
fn the_seed_decides_the_result_and_the_threads_do_not() {
    let on = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mean_root = |rows: &[usize]| rows.iter().map(|&row| (row as f64).sqrt()).sum();
        pool.install(|| {
            Bootstrap::default().interval(50, mean_root, seed, &Monitor::default()).unwrap()
        })
    };
    assert_eq!(on(1, SEED), on(4, SEED));
    assert_ne!(on(1, SEED), on(1, SEED.nth(1)));
}

#[test]
fn the_paired_test_agrees_roughly_with_mcnemar() {
    let compare = |a: &[usize], b: &[usize]| {
        let (score, monitor) = (ClassCounts::accuracy, Monitor::default());
        let test =
            Bootstrap::default().paired_classes(2, &[0; 1000], [a, b], score, SEED, &monitor);
        test.unwrap()
    };
    let (a, b) = (wrong_on(0..300), wrong_on(100..420));
    round_trip(&compare(&a, &b));
    assert!((compare(&a, &b).difference.estimate - 0.02).abs() < 1e-12);
    assert!((compare(&a, &b).p - McNemar::new(&[0; 1000], &a, &b).unwrap().p).abs() < 0.04);
    assert_eq!(compare(&a, &a).p, 1.0);
    assert_eq!(compare(&a, &wrong_on(0..900)).p, 2.0 / 2001.0);
}

#[test]
fn undefined_resamples_are_left_out_unless_they_are_most() {
    let needing = |needed: usize| {
        let statistic = |rows: &[usize]| {
            if (0..needed).all(|row| rows.contains(&row)) { 1.0 } else { f64::NAN }
        };
        Bootstrap::default().interval(20, statistic, SEED, &Monitor::default())
    };
    assert_eq!(needing(1).unwrap().to_string(), "1.0000 [1.0000, 1.0000]");
    fails_with(needing(5), "most resamples");
}

#[test]
fn bad_settings_and_cancelling_are_errors() {
    let monitor = Monitor::default();
    let few = Bootstrap { resamples: 0, ..Bootstrap::default() };
    fails_with(few.interval(5, |_| 0.0, SEED, &monitor), "resamples must be");
    fails_with(Bootstrap::default().interval(0, |_| 0.0, SEED, &monitor), "no rows");
    monitor.cancel();
    fails_with(accuracy_interval(SEED, &monitor), "cancelled");
}
