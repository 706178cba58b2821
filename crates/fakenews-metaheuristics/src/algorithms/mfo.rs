//! Moth-flame optimisation: each moth spirals around one of a shrinking list of flames.

use std::f64::consts::TAU;

use fakenews_core::Generator;
use rand::RngExt;

use super::Strategy;
use super::swarm::{Agent, Flock};

pub(super) struct Moths(Flock);

impl Moths {
    pub(super) fn new(flock: Flock) -> Self {
        Self(flock)
    }
}

/// `eᵗ cos 2πt` for a random `t` from `-1 - progress` to 1: where on the logarithmic spiral a moth
/// lands, in units of its distance to the flame.
pub(super) fn spiral(progress: f64, rng: &mut Generator) -> f64 {
    let turn = 1.0 - (2.0 + progress) * rng.random::<f64>();
    turn.exp() * (TAU * turn).cos()
}

/// How many of `flames` still burn: all at first, one at the end.
fn burning(flames: usize, progress: f64) -> usize {
    (flames as f64 - progress * (flames - 1) as f64).round() as usize
}

/// The flight of the moth with this index around its flame.
fn fly(flock: &Flock, index: usize, progress: f64, rng: &mut Generator) -> Vec<f64> {
    let flame = &flock.leaders[index.min(burning(flock.leaders.len(), progress) - 1)];
    flock.around(&flame.position, &flock.agents[index].position, rng, |flame, moth, rng| {
        flame + (flame - moth).abs() * spiral(progress, rng)
    })
}

impl Strategy for Moths {
    fn propose(&mut self, progress: f64, rng: &mut Generator) -> Vec<Vec<f64>> {
        self.0.advance(rng, |index, _, rng| fly(&self.0, index, progress, rng))
    }

    fn learn(&mut self, generation: Vec<Agent>) {
        self.0.settle(generation, self.0.size);
    }
}
