//! From a [`Recipe`] to a fitted [`Detector`], and its model file.
//!
//! ```
//! use fakenews_data::Dataset;
//! use fakenews_detector::Recipe;
//!
//! let rows = (0..20).flat_map(|day| {
//!     [(format!("Council meets on day {day}"), "real"), (format!("Miracle cure number {day}!"), "fake")]
//! });
//! let detector = Recipe::named("fast")?.fit(&Dataset::from_pairs(rows))?;
//! assert_eq!(detector.predict("A miracle cure!")?.label(), "fake");
//! # Ok::<(), fakenews_detector::Error>(())
//! ```

mod calibration;
mod corpus;
mod decision;
mod detector;
mod error;
mod evaluation;
mod file;
mod fit;
mod fusion;
mod layout;
mod learner;
mod members;
mod recipe;
mod stream;
mod verdict;

pub use detector::Detector;
pub use error::Error;
pub use evaluation::Evaluation;
pub use file::FileError;
pub use fit::{Bench, FitOptions, HeldOutScores, MemberSummary, Summary};
pub use layout::{Field, Scope};
pub use learner::{Learner, Predictions, Predictor};
#[cfg(feature = "transformer")]
pub use members::PretrainedEncoder;
pub use members::{ClassicalMember, EncoderMember, Member, NetworkInput, NetworkMember, Ngrams, Terms, Words};
pub use recipe::{HeldOut, Recipe, TrainingRows};
pub use verdict::{Unsure, Verdict};
