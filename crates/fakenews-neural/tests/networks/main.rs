//! Networks through the public interface.

mod devices;
#[cfg(feature = "transformer")]
mod encoders;
#[cfg(any(feature = "cuda", feature = "wgpu", feature = "ndarray"))]
mod other_devices;
mod own_module;
mod padding;
mod task;
mod training;
