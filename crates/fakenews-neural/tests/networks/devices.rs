use fakenews_core::Seed;
use fakenews_neural::{Architecture, Blueprint, Device, Error, LayerSettings, Network, Pooling};

use crate::task::VOCABULARY;

pub(crate) fn small_lstm(device: Device) -> Result<Network, Error> {
    let architecture = Architecture::new(16, vec![LayerSettings::lstm(8)], Pooling::Mean);
    Network::new(Blueprint::new(architecture, VOCABULARY, 2), Seed::new(3), device)
}

#[test]
fn a_device_works_or_says_what_is_missing() {
    let picked = Device::auto();
    assert!(picked.to_string().contains(&format!("`{}`", picked.device)), "{picked}");
    for device in [picked.device, Device::Cuda, Device::Wgpu, Device::NdArray] {
        match (device.check(), small_lstm(device)) {
            (Ok(()), Ok(network)) => assert_eq!(network.device(), device),
            (Err(_), Err(Error::Unavailable { reason, .. })) => {
                assert!(device != picked.device && !reason.is_empty());
            }
            other => panic!("{device}: {other:?}"),
        }
    }
}
