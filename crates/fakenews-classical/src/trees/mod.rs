//! Decision trees and their ensembles.

mod boost;
mod forest;
mod grow;
mod model;
mod rules;
mod search;
mod sweep;

pub use boost::AdaBoost;
pub use forest::{DecisionTree, RandomForest};
pub use model::TreeModel;
pub use rules::{Criterion, MaxFeatures};
