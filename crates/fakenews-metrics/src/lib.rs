//! Classification metrics, intervals and statistical tests.

mod check;
mod classification;
mod error;
mod layout;

pub use classification::*;
pub use error::MetricsError;
