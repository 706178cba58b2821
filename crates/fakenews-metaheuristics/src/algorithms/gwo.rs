//! The grey wolf optimiser: each wolf moves to the mean of three steps around the three best.

use fakenews_core::Generator;

use super::Strategy;
use super::swarm::{Agent, Flock};
use super::woa::{emphasis, stride};

pub(super) struct Wolves(Flock);

impl Wolves {
    pub(super) fn new(flock: Flock) -> Self {
        Self(flock)
    }
}

impl Strategy for Wolves {
    fn propose(&mut self, progress: f64, rng: &mut Generator) -> Vec<Vec<f64>> {
        let Flock { leaders, boundary, .. } = &self.0;
        self.0.advance(rng, |_, wolf, rng| {
            let axes = wolf.iter().enumerate().map(|(axis, from)| {
                let steps = leaders.iter().map(|leader| {
                    let to = leader.position[axis];
                    to - stride(progress, rng) * (emphasis(rng) * to - from).abs()
                });
                let mean = steps.sum::<f64>() / leaders.len() as f64;
                boundary.confine(mean, leaders[0].position[axis], rng)
            });
            axes.collect()
        })
    }

    fn learn(&mut self, generation: Vec<Agent>) {
        self.0.settle(generation, 3);
    }
}
