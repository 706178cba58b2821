//! Questions about data and recipes.

pub mod audit;
pub mod experiments;
pub mod report;
pub mod reproduction;
pub mod robustness;
pub mod tuning;
