use anyhow::Result;
use fakenews::Seed;
use fakenews::neural::{Architecture, Blueprint, Device, Examples, Network, Run, Sample, Training};
use rand::RngExt;

use crate::Group;

const VOCABULARY: usize = 10_000;

pub(crate) fn run(group: &mut Group<'_>) -> Result<()> {
    let mut generator = Seed::default().generator();
    let mut token = || (VOCABULARY as f64 - 2.0).powf(generator.random()) as u32 + 1;
    let samples: Vec<_> =
        (0..128).map(|_| Sample::from_tokens(Vec::from_iter((0..200).map(|_| token())))).collect();
    let labels: Vec<_> = (0..samples.len()).map(|row| row % 2).collect();
    let training = Training { max_epochs: 1, batch_size: 64, ..Training::default() };
    let run = Run::new(Examples::new(&samples, &labels));
    for (name, architecture) in
        [("stacked-lstm", Architecture::stacked_lstm()), ("cnn", Architecture::cnn())]
    {
        let network = Network::new(
            Blueprint::new(architecture, VOCABULARY, 2),
            Seed::default(),
            Device::Cpu,
        )?;
        group.time(&format!("{name}-epoch-128-texts"), || network.fit(&training, &run));
        group.time(&format!("{name}-predict-128-texts"), || network.probabilities(&samples));
        group.time(&format!("{name}-predict-one"), || network.probabilities(&samples[..1]));
    }
    Ok(())
}
