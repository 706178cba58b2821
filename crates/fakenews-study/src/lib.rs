//! Questions about data and recipes.

pub mod audit;
pub mod robustness;
pub mod tuning;
