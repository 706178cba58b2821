//! A network in the model file: its blueprint, and its weights as safetensors.

use std::borrow::Cow;

use fakenews_neural::{Device, Network, Plan, Weights};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

#[derive(Serialize, Deserialize)]
struct Saved<'a, P> {
    blueprint: P,
    #[serde(borrow, with = "serde_bytes")]
    safetensors: Cow<'a, [u8]>,
}

pub(in crate::members) fn serialize<P: Plan + Serialize, S: Serializer>(
    network: &Network<P>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let safetensors = network.weights().to_safetensors().map_err(ser::Error::custom)?.into();
    Saved { blueprint: network.blueprint().clone(), safetensors }.serialize(serializer)
}

pub(in crate::members) fn deserialize<'de, P: Plan + Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Network<P>, D::Error> {
    let Saved { blueprint, safetensors } = Saved::deserialize(deserializer)?;
    let weights = Weights::from_safetensors(&safetensors).map_err(de::Error::custom)?;
    Network::from_weights(blueprint, &weights, Device::Cpu).map_err(de::Error::custom)
}
