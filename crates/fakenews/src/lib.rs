//! Train, judge and run fake-news classifiers.
//!
//! These models judge wording, not truth: they learn how the fake and real articles of their
//! training data tend to be written.
//!
//! # A first detector
//!
//! A [`Recipe`] says how to build a detector, and fitting it gives a [`Detector`].
//!
//! ```
//! use fakenews::prelude::*;
//!
//! # let folder = tempfile::tempdir()?;
//! # let (news, model) = (folder.path().join("news.csv"), folder.path().join("news.fnd"));
//! # let rows = (0..40).map(|n| format!("Council meets on day {n},real\nStunned by trick {n},fake\n"));
//! # std::fs::write(&news, format!("text,label\n{}", rows.collect::<String>()))?;
//! let data = Dataset::from_path(news)?;
//! let split = data.split(Holdout::new(0.2).seed(7))?; // stratified; duplicates stay on one side
//! let detector = Recipe::named("fast")?.fit(&split.train)?; // or Recipe::default()
//! println!("{}", detector.evaluate(&split.test)?);
//! detector.save(&model)?;
//!
//! let verdict = Detector::load(&model)?.predict("Doctors stunned by this one trick")?;
//! assert_eq!(verdict.label(), "fake");
//! println!("{:.2} {:?}", verdict.probability(), verdict.unsure());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Which recipe is better?
//!
//! A [`Study`](study::experiments::Study) cross-validates recipes on the same folds and tests their
//! differences. Every result has a page of tables and plots.
//!
//! ```
//! use fakenews::prelude::*;
//!
//! # let data = Dataset::from_pairs((0..40).flat_map(|n| {
//! #     [(format!("Council meets on day {n}"), "real"), (format!("Stunned by trick {n}"), "fake")]
//! # }));
//! let [fast, bayes] = [Recipe::named("fast")?, Recipe::named("naive-bayes")?];
//! let compared = Study::new(Design::folds(5)).compare(&[&fast, &bayes], &data)?;
//! println!("{compared}");
//! assert!(compared.page().to_html().contains("McNemar"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # The parts
//!
//! Each module is a crate that also works alone, on plain slices and strings.

pub use fakenews_core::{
    Cancelled, Monitor, Progress, Seed, SparseMatrix, SparseRow, write_atomically,
};
pub use fakenews_detector::{Detector, Error, Recipe, Verdict};
#[doc(inline)]
pub use {
    fakenews_classical as classical, fakenews_data as data, fakenews_detector as detector,
    fakenews_features as features, fakenews_metaheuristics as metaheuristics,
    fakenews_metrics as metrics, fakenews_neural as neural, fakenews_study as study,
    fakenews_text as text,
};

/// What most programs need.
pub mod prelude {
    pub use fakenews_core::{Monitor, Seed};
    pub use fakenews_data::{Article, Dataset, Holdout, KFold, ReadOptions, datasets};
    pub use fakenews_detector::{Detector, Field, FitOptions, Recipe, Unsure, Verdict};
    pub use fakenews_neural::Device;
    pub use fakenews_study::experiments::{Design, Study};
}
