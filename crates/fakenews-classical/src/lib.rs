//! Linear models, Bayes, trees, forests, boosting and kernel SVMs on sparse rows.
//!
//! A [`Classifier`] holds settings, and fitting it gives a [`Model`]. Every model takes any number
//! of classes and sample weights, gives probabilities, and never makes the matrix dense. The same
//! data and seed give the same model at any thread count.
//!
//! ```
//! use fakenews_classical::{Classifier, Logistic};
//! use fakenews_core::{Monitor, Seed, SparseMatrix};
//!
//! let mut matrix = SparseMatrix::new(3);
//! matrix.push_row(&[0, 2], &[1.0, 0.5])?;
//! matrix.push_row(&[1, 2], &[1.0, 0.5])?;
//!
//! let classifier = Classifier::Logistic(Logistic { c: 10.0, ..Logistic::default() });
//! let model = classifier.fit(&matrix, &[0, 1], 2, None, Seed::new(7), &Monitor::default())?;
//! assert!(model.row_probabilities(matrix.row(1))?[1] > 0.7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod calibration;
mod classifier;
mod columns;
mod error;
mod kernel;
mod linear;
mod model;
mod ngram_bag;
mod numeric;
mod task;
mod trees;
mod validated;

pub use classifier::Classifier;
pub use error::Error;
pub use kernel::{RbfSvm, RbfSvmModel};
pub use linear::{LinearModel, LinearSvm, Logistic, NaiveBayes, PassiveAggressive, SvmLoss};
pub use model::Model;
pub use ngram_bag::{NgramBag, NgramBagModel};
pub use trees::{AdaBoost, Criterion, DecisionTree, MaxFeatures, RandomForest, TreeModel};
