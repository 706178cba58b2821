//! Cross-validation, comparison, ablation, transfer and learning curves.
//!
//! A learner is handed the training rows of a fold and nothing else, so all that it fits is fitted
//! inside the fold. The same seed gives the same scores at any number of threads.
//!
//! ```
//! use fakenews_data::Dataset;
//! use fakenews_detector::Recipe;
//! use fakenews_study::experiments::{Design, Study};
//!
//! let data = Dataset::from_pairs((0..30).flat_map(|day| {
//!     [(format!("Council meets on day {day}"), "real"), (format!("Miracle cure number {day}!"), "fake")]
//! }));
//! let [bayes, tree] = [Recipe::named("naive-bayes")?, Recipe::named("decision-tree")?];
//! let compared = Study::new(Design::folds(3)).seed(7).compare(&[&bayes, &tree], &data)?;
//! assert!(compared.recipes[0].accuracy > compared.majority.accuracy);
//! println!("{compared}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ablation;
mod breakdown;
mod checkpoints;
mod comparison;
mod curve;
mod design;
mod error;
mod job;
mod majority;
mod page;
mod results;
mod scored;
mod significance;
mod study;
mod transfer;
mod variants;

pub use self::ablation::{Ablated, Change, Effect};
pub use self::breakdown::{Breakdown, Slice};
pub use self::checkpoints::Checkpoints;
pub use self::comparison::Compared;
pub(crate) use self::curve::sample;
pub use self::curve::{CurvePoint, LearningCurves};
pub use self::design::{Design, Splits};
pub use self::error::StudyError;
pub use self::job::Costs;
pub use self::results::{Questions, Results};
pub use self::scored::Scored;
pub use self::significance::{RowTest, Tests};
pub use self::study::Study;
pub use self::transfer::{Transfer, TransferScores};
pub use self::variants::Ablation;

/// Makes each result display as its page.
macro_rules! display_as_page {
    ($($result:ty),+) => {$(
        impl std::fmt::Display for $result {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.page().fmt(formatter)
            }
        }
    )+};
}

display_as_page!(
    Ablated,
    Breakdown,
    Compared,
    LearningCurves,
    Results,
    Transfer,
    crate::reproduction::Reproduction
);
