use anyhow::Result;
use fakenews::metrics::{Bootstrap, ClassCounts, Report, RocCurve};
use fakenews::{Monitor, Seed};
use rand::RngExt;

use crate::Group;

pub(crate) fn run(group: &mut Group<'_>) -> Result<()> {
    let (seed, monitor) = (Seed::default(), Monitor::default());
    let mut generator = seed.generator();
    let scores: Vec<f64> = (0..10_000).map(|_| generator.random()).collect();
    let positive: Vec<_> = scores.iter().map(|&score| generator.random_bool(score)).collect();
    let truth: Vec<_> = positive.iter().copied().map(usize::from).collect();
    let predicted: Vec<_> = scores.iter().map(|&score| usize::from(score > 0.5)).collect();
    let rows = || scores.iter().map(|&score| [1.0 - score, score]);
    group.time("report-10000-rows", || Report::new(&["fake", "real"], &truth, rows()));
    group.time("roc-10000-rows", || RocCurve::new(&positive, &scores));
    group.time("bootstrap-10000-rows", || {
        Bootstrap::default().class_interval(
            2,
            &truth,
            &predicted,
            ClassCounts::macro_f1,
            seed,
            &monitor,
        )
    });
    Ok(())
}
