//! Questions about data and recipes.

pub mod audit;
pub mod report;
pub mod robustness;
pub mod tuning;
