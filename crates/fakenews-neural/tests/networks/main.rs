//! Networks through the public interface.

mod devices;
#[cfg(feature = "transformer")]
mod encoders;
mod own_module;
mod padding;
mod task;
mod training;
