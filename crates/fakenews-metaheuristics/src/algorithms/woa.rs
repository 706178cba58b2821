//! The whale optimisation algorithm: encircling the prey, searching, and the bubble-net spiral.

use fakenews_core::Generator;
use rand::RngExt;

use super::Strategy;
use super::mfo::spiral;
use super::swarm::{Agent, Flock, signed};

pub(super) struct Whales(Flock);

impl Whales {
    pub(super) fn new(flock: Flock) -> Self {
        Self(flock)
    }
}

/// The coefficient `A`: uniform in `±a`, where `a` falls from 2 to 0.
pub(super) fn stride(progress: f64, rng: &mut Generator) -> f64 {
    2.0 * (1.0 - progress) * signed(rng)
}

/// The coefficient `C`: uniform from 0 to 2.
pub(super) fn emphasis(rng: &mut Generator) -> f64 {
    2.0 * rng.random::<f64>()
}

/// What a whale circles: the prey after a short stride, and any other whale after a long one.
fn quarry<'a>(flock: &'a Flock, stride: f64, rng: &mut Generator) -> &'a [f64] {
    match stride.abs() < 1.0 {
        true => &flock.leaders[0].position,
        false => &flock.agents[rng.random_range(0..flock.size)].position,
    }
}

impl Strategy for Whales {
    fn propose(&mut self, progress: f64, rng: &mut Generator) -> Vec<Vec<f64>> {
        let flock = &self.0;
        flock.advance(rng, |_, whale, rng| {
            if rng.random() {
                let turn = spiral(progress, rng);
                let prey = &flock.leaders[0].position;
                return flock.around(prey, whale, rng, |to, from, _| to + (to - from).abs() * turn);
            }
            let (stride, emphasis) = (stride(progress, rng), emphasis(rng));
            flock.around(quarry(flock, stride, rng), whale, rng, |to, from, _| {
                to - stride * (emphasis * to - from).abs()
            })
        })
    }

    fn learn(&mut self, generation: Vec<Agent>) {
        self.0.settle(generation, 1);
    }
}
