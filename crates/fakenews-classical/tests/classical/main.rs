//! The classical models, through their public interface.
#![allow(clippy::unwrap_used)]

mod conformance;
mod damage;
mod errors;
mod linear;
mod oracle;
mod probabilities;
mod support;
mod trees;
