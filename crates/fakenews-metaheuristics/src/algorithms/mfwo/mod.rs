//! Moth-flame whale optimisation.

use fakenews_core::Generator;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::swarm::{Agent, Boundary, Flock, Swarm};
use super::{Strategy, mfo, woa};
use crate::{Error, Space};

/// The settings of moth-flame whale optimisation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mfwo {
    /// Moths in a generation. Unset, it follows the dimensions and the budget.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub population: Option<usize>,
    /// What becomes of a coordinate that leaves its range.
    pub boundary: Boundary,
}

impl Mfwo {
    /// Moths and whales with none of the additions.
    pub fn plain() -> Self {
        Self { population: None, boundary: Boundary::Clamp }
    }

    pub(super) fn strategy(
        &self,
        space: &Space,
        evaluations: Option<usize>,
    ) -> Result<Box<dyn Strategy>, Error> {
        let Self { population, boundary } = *self;
        Ok(Box::new(Hybrid(Swarm { population, boundary }.flock(space.dimensions(), evaluations)?)))
    }
}

struct Hybrid(Flock);

impl Strategy for Hybrid {
    fn propose(&mut self, progress: f64, rng: &mut Generator) -> Vec<Vec<f64>> {
        let flock = &self.0;
        flock.advance(rng, |index, moth, rng| {
            if rng.random() {
                return mfo::fly(flock, index, progress, rng);
            }
            let quarry = woa::quarry(flock, woa::stride(progress, rng), rng);
            flock.around(quarry, moth, rng, |to, from, rng| {
                to - woa::stride(progress, rng) * woa::emphasis(rng) * (to - from).abs()
            })
        })
    }

    fn learn(&mut self, generation: Vec<Agent>) {
        self.0.settle(generation, self.0.size);
    }
}
