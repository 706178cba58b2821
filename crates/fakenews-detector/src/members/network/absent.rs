//! What stands for a network in a build without the feature `neural`.

use fakenews_neural::Device;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::NetworkMember;
use crate::Error;
use crate::corpus::Corpus;
use crate::fit::Job;
use crate::members::{Behaviour, Fitted, Outcome};

/// It has no values, so none can be fitted or loaded.
#[derive(Serialize)]
pub(crate) enum FittedNetwork {}

impl<'de> Deserialize<'de> for FittedNetwork {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(de::Error::custom(Error::MissingFeature("neural")))
    }
}

impl NetworkMember {
    pub(in crate::members) fn fit(&self, _: &Job<'_>) -> Result<Outcome, Error> {
        Err(Error::MissingFeature("neural"))
    }
}

impl Behaviour for FittedNetwork {
    fn probabilities(&self, _: &Corpus<'_>) -> Result<Vec<f64>, Error> {
        match *self {}
    }

    fn is_valid(&self, _: usize) -> bool {
        match *self {}
    }

    fn moved_to(&self, _: Device) -> Result<Option<Fitted>, Error> {
        match *self {}
    }

    fn train_further(&self, _: &Job<'_>) -> Result<Fitted, Error> {
        match *self {}
    }
}
