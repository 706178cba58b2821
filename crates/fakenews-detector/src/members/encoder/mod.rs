//! A pretrained transformer encoder on subword tokens.

mod settings;

#[cfg(not(feature = "transformer"))]
mod absent;
#[cfg(feature = "transformer")]
mod files;
#[cfg(feature = "transformer")]
mod fitted;
#[cfg(feature = "transformer")]
mod hub;
#[cfg(feature = "transformer")]
mod subwords;

#[cfg(not(feature = "transformer"))]
pub(crate) use absent::FittedEncoder;
#[cfg(feature = "transformer")]
pub use files::PretrainedEncoder;
#[cfg(feature = "transformer")]
pub(crate) use fitted::FittedEncoder;
pub use settings::EncoderMember;
