//! Classification metrics, intervals and statistical tests, on plain slices.
//!
//! | To | Use |
//! |---|---|
//! | score one classifier | [`Report`]; for one number, [`macro_f1`], [`log_loss`] or [`ClassCounts`] |
//! | draw its curves | [`RocCurve`], [`PrecisionRecallCurve`], [`Reliability`] |
//! | say how sure a score is | [`Bootstrap`], [`proportion_interval`], [`mean_interval`] |
//! | compare two classifiers on one test set | [`McNemar`], [`Bootstrap::paired_classes`] |
//! | compare models over runs or folds | [`Comparison`], or [`ScoreTable`] for a file |
//!
//! Results display as text and are serde data. None holds a NaN or an infinity, so all come back
//! from JSON unchanged.

mod bootstrap;
mod check;
mod classification;
mod comparison;
mod distributions;
mod error;
mod hypothesis;
mod interval;
mod layout;
mod resampling;
mod sample;
mod scores;

pub use bootstrap::{Bootstrap, PairedBootstrap};
pub use classification::*;
pub use comparison::{Comparison, ModelSummary, Pairwise};
pub use distributions::StudentizedRange;
pub use error::MetricsError;
pub use hypothesis::*;
pub use interval::{Interval, mean_interval, proportion_interval};
pub use resampling::Resampling;
pub use scores::{ScoreTable, TableError};
