//! The support vector machine with a Gaussian kernel.

mod gram;
mod model;
mod smo;
mod svm;

pub use model::RbfSvmModel;
pub use svm::RbfSvm;
