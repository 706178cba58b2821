//! Each fused operation against its definition, finite differences and PyTorch.

mod against_definitions;
mod against_pytorch;
#[cfg(any(feature = "cuda", feature = "wgpu", feature = "ndarray"))]
mod backends;
mod checks;
#[cfg(feature = "transformer")]
mod transformer;
