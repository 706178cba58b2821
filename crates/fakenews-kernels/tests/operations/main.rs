//! Each fused operation against its definition, finite differences and PyTorch.

mod against_definitions;
mod against_pytorch;
mod checks;
#[cfg(feature = "transformer")]
mod transformer;
