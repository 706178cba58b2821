//! A group of benchmarks for each crate, on seeded synthetic input.
//!
//! ```text
//! cargo bench -p fakenews-benches --features criterion -- features/
//! ```

mod classical;
mod core;
mod data;
mod detector;
mod features;
mod input;
#[cfg(feature = "neural")]
mod kernels;
mod metaheuristics;
mod metrics;
#[cfg(feature = "neural")]
mod neural;
mod study;
mod text;

use std::time::Duration;

use anyhow::Result;
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion};

/// The benchmarks of one crate.
struct Group<'a>(BenchmarkGroup<'a, WallTime>);

impl Group<'_> {
    /// Times a job. One that fails would be quick for the wrong reason, so that ends the run.
    fn time<T, E: Into<anyhow::Error>>(&mut self, name: &str, job: impl Fn() -> Result<T, E>) {
        self.0.bench_function(name, |bencher| {
            bencher.iter(|| job().unwrap_or_else(|error| panic!("{name}: {:#}", error.into())));
        });
    }

    /// Times a job that cannot fail.
    fn time_plain<T>(&mut self, name: &str, job: impl Fn() -> T) {
        self.time(name, || anyhow::Ok(job()));
    }
}

type Benchmarks = fn(&mut Group<'_>) -> Result<()>;

const CRATES: &[(&str, Benchmarks)] = &[
    ("core", core::run),
    ("data", data::run),
    ("text", text::run),
    ("features", features::run),
    ("metrics", metrics::run),
    ("metaheuristics", metaheuristics::run),
    ("classical", classical::run),
    #[cfg(feature = "neural")]
    ("kernels", kernels::run),
    #[cfg(feature = "neural")]
    ("neural", neural::run),
    ("detector", detector::run),
    ("study", study::run),
];

fn main() -> Result<()> {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    for (name, run) in CRATES {
        run(&mut Group(criterion.benchmark_group(*name)))?;
    }
    criterion.final_summary();
    Ok(())
}
