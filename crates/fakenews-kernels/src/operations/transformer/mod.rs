//! The operations of a transformer encoder.

mod attention;
mod normalization;
mod projection;

pub use attention::{Attention, FirstAttention};
pub use normalization::ResidualNorm;
pub use projection::Projection;
