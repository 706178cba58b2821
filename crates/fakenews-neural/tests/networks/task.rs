use fakenews_core::Seed;
use fakenews_neural::{
    Activation, Architecture, Blueprint, Device, LayerSettings, Network, Pooling, Regions, Sample,
};
use rand::RngExt;

pub(crate) const VOCABULARY: usize = 40;

/// Random tokens, among which token `c` marks class `c`.
pub(crate) fn separable(rows: usize, classes: usize, seed: u64) -> (Vec<Sample>, Vec<usize>) {
    let mut generator = Seed::new(seed).generator();
    let row = |row: usize| {
        let length = generator.random_range(2..12);
        let mut tokens: Vec<u32> =
            (0..length).map(|_| generator.random_range(10..VOCABULARY as u32)).collect();
        tokens[generator.random_range(0..length)] = (row % classes) as u32;
        (Sample::from_tokens(tokens), row % classes)
    };
    (0..rows).map(row).unzip()
}

/// Every kind of layer and pooling appears in one of these.
pub(crate) fn architectures() -> Vec<Architecture> {
    let both_ways = LayerSettings::Lstm { units: 9, peepholes: true, bidirectional: true };
    let convolution = LayerSettings::convolution(&[2, 5], 12);
    let linear = LayerSettings::Convolution {
        widths: vec![3],
        filters: 12,
        activation: Activation::Identity,
    };
    let rectifier = LayerSettings::Activation { activation: Activation::LeakyRelu };
    let halve = LayerSettings::MaxPool { width: 2 };
    vec![
        Architecture { regions: Some(Regions::default()), ..Architecture::lstm_cgpnn() },
        Architecture::new(16, vec![both_ways], Pooling::Last),
        Architecture::new(16, vec![convolution.clone()], Pooling::Max),
        Architecture::new(16, vec![linear.clone()], Pooling::Min),
        Architecture::new(
            16,
            vec![convolution, halve.clone(), LayerSettings::lstm(8)],
            Pooling::Mean,
        ),
        Architecture::new(
            16,
            vec![linear, LayerSettings::BatchNorm, rectifier, halve],
            Pooling::Flatten,
        ),
    ]
}

pub(crate) fn network(architecture: Architecture, classes: usize) -> Network {
    let mut blueprint = Blueprint::new(architecture, VOCABULARY, classes);
    blueprint.max_steps = 400;
    Network::new(blueprint, Seed::new(3), Device::Cpu).expect("the architecture is valid")
}
