//! Particle swarm optimisation with inertia and one global best.

use fakenews_core::Generator;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::Strategy;
use super::swarm::{Agent, Boundary, Flock, Swarm};
use crate::error::{Error, require};

/// The settings of particle swarm optimisation. The defaults are the usual constriction values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pso {
    /// As [`Swarm::population`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub population: Option<usize>,
    /// What becomes of a coordinate that leaves its range.
    pub boundary: Boundary,
    /// The share of its velocity that a particle keeps, from 0 to 1.
    pub inertia: f64,
    /// The pull towards the particle's own best position, from 0 to 4.
    pub cognitive: f64,
    /// The pull towards the swarm's best position, from 0 to 4.
    pub social: f64,
}

impl Default for Pso {
    fn default() -> Self {
        let boundary = Boundary::default();
        Self { population: None, boundary, inertia: 0.7298, cognitive: 1.49618, social: 1.49618 }
    }
}

pub(super) struct Particles {
    settings: Pso,
    flock: Flock,
    /// The generation before the flock's: a velocity is the move that a particle really made.
    previous: Vec<Agent>,
    own_bests: Vec<Agent>,
}

impl Particles {
    pub(super) fn new(
        settings: &Pso,
        dimensions: usize,
        evaluations: Option<usize>,
    ) -> Result<Self, Error> {
        let Pso { population, boundary, inertia, cognitive, social } = *settings;
        require((0.0..=1.0).contains(&inertia), "inertia", "from 0 to 1")?;
        require((0.0..=4.0).contains(&cognitive), "cognitive", "from 0 to 4")?;
        require((0.0..=4.0).contains(&social), "social", "from 0 to 4")?;
        let flock = Swarm { population, boundary }.flock(dimensions, evaluations)?;
        Ok(Self { settings: settings.clone(), flock, previous: Vec::new(), own_bests: Vec::new() })
    }
}

impl Strategy for Particles {
    fn propose(&mut self, _: f64, rng: &mut Generator) -> Vec<Vec<f64>> {
        let Pso { boundary, inertia, cognitive, social, .. } = self.settings;
        self.flock.advance(rng, |index, particle, rng| {
            let (before, own) = (&self.previous[index].position, &self.own_bests[index].position);
            let best = &self.flock.leaders[0].position;
            let axes = particle.iter().enumerate().map(|(axis, at)| {
                let velocity = inertia * (at - before[axis])
                    + cognitive * rng.random::<f64>() * (own[axis] - at)
                    + social * rng.random::<f64>() * (best[axis] - at);
                boundary.confine(at + velocity, best[axis], rng)
            });
            axes.collect()
        })
    }

    fn learn(&mut self, generation: Vec<Agent>) {
        if self.flock.leaders.is_empty() {
            self.own_bests.clone_from(&generation);
            self.flock.agents.clone_from(&generation);
        }
        for (own, agent) in self.own_bests.iter_mut().zip(&generation) {
            if agent.cost <= own.cost {
                own.clone_from(agent);
            }
        }
        self.previous = std::mem::take(&mut self.flock.agents);
        self.flock.settle(generation, 1);
    }
}
