use std::fmt;
use std::str::FromStr;

use crate::Error;

/// Where a network runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// The CPU, on fused kernels and every core.
    #[default]
    Cpu,
    /// The first NVIDIA GPU.
    Cuda,
}

impl Device {
    /// Fails, with the reason, if this build or this machine cannot use the device.
    pub fn check(self) -> Result<(), Error> {
        match self {
            Self::Cpu => Ok(()),
            Self::Cuda => Err(Error::Unavailable {
                device: self,
                reason: "this build has no CUDA backend".into(),
            }),
        }
    }
}

impl fmt::Display for Device {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Cpu => "cpu",
            Self::Cuda => "cuda",
        })
    }
}

impl FromStr for Device {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let named = |device: &Self| name.eq_ignore_ascii_case(&device.to_string());
        [Self::Cpu, Self::Cuda]
            .into_iter()
            .find(named)
            .ok_or_else(|| Error::UnknownDevice(name.into()))
    }
}
