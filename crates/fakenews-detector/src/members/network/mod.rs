//! A neural network on words or on a TF-IDF vector.

mod settings;

#[cfg(not(feature = "neural"))]
mod absent;
#[cfg(feature = "neural")]
pub(super) mod behaviour;
#[cfg(feature = "neural")]
mod fitted;
#[cfg(feature = "neural")]
mod reader;
#[cfg(feature = "neural")]
pub(super) mod saved;
#[cfg(feature = "neural")]
pub(super) mod training;
#[cfg(feature = "neural")]
mod words;

#[cfg(not(feature = "neural"))]
pub(crate) use absent::FittedNetwork;
#[cfg(feature = "neural")]
pub(crate) use fitted::FittedNetwork;
pub use settings::{NetworkInput, NetworkMember, Words};
