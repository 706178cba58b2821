//! The few types and functions that several `fakenews` crates share.

mod atomic;
mod monitor;
mod seed;
mod softmax;
mod sparse;

pub use atomic::write_atomically;
pub use monitor::{Cancelled, Monitor, Progress};
pub use seed::{Generator, Seed};
pub use softmax::softmax;
pub use sparse::{SparseError, SparseMatrix, SparseRow};
