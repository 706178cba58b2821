//! What stands for an encoder in a build without the feature `transformer`.

use serde::{Deserialize, Deserializer, Serialize, de};

use super::EncoderMember;
use crate::Error;
use crate::fit::Job;
use crate::members::Outcome;

/// It has no values, so none can be fitted or loaded.
#[derive(Serialize)]
pub(crate) enum FittedEncoder {}

impl<'de> Deserialize<'de> for FittedEncoder {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(de::Error::custom(Error::MissingFeature("transformer")))
    }
}

impl EncoderMember {
    pub(in crate::members) fn fit(&self, _: &Job<'_>) -> Result<Outcome, Error> {
        Err(Error::MissingFeature("transformer"))
    }
}
