//! The models whose scores are a weighted sum of the columns.

mod bayes;
mod dual;
mod emphasis;
mod experience;
mod logistic;
mod loss;
mod model;
mod passive_aggressive;
mod svm;
mod weights;

pub use bayes::NaiveBayes;
pub(crate) use emphasis::Emphasis;
pub use logistic::Logistic;
pub use model::LinearModel;
pub(crate) use model::Solution;
pub use passive_aggressive::PassiveAggressive;
pub use svm::{LinearSvm, SvmLoss};
