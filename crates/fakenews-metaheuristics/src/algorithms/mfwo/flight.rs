//! The three moves: the moth's spiral, and the whale's encircling and search.

use fakenews_core::Generator;
use rand::RngExt;

use super::hunt::Hunt;
use super::model::{Model, Sample};
use super::settings::Sizes;
use crate::Space;
use crate::algorithms::mfo::spiral;
use crate::algorithms::woa::{emphasis, stride};

/// With adaptive steps, the spiral and the stride stay as they are at this progress.
const STEADY_PROGRESS: f64 = 0.25;
/// The weights of an agent's own squared distance and of the flames' squared spread in its step.
const BLEND: (f64, f64) = (0.15, 0.7);
/// How far a flame is drawn towards a moving prey.
const PULL: f64 = 0.5;
/// Agents aim up to this many of the prey's last moves ahead, if it runs in a line.
const LEAD: f64 = 7.0;
/// The share of agents that move one integer or choice to its neighbour.
const HOPS: f64 = 0.2;

/// One generation's moves. Vectors are local: along the hunt's axes, with the prey at the origin.
pub(super) struct Flights<'a> {
    hunt: &'a Hunt,
    space: &'a Space,
    sizes: Sizes,
    progress: f64,
    flames: Vec<Vec<f64>>,
    /// The way back to where the prey was.
    wake: Vec<f64>,
    lead: f64,
    model: Option<Model>,
    /// The integers and choices, each with the distance from one value to the next.
    stepped: Vec<(usize, f64)>,
}

impl<'a> Flights<'a> {
    pub(super) fn new(hunt: &'a Hunt, space: &'a Space, sizes: Sizes, progress: f64) -> Self {
        let local = |position: &[f64]| hunt.axes.local(position, &hunt.prey);
        let stepped = space.domains().enumerate().filter_map(|(axis, domain)| {
            Some((axis, 2.0 / domain.size().filter(|&size| size > 1)? as f64))
        });
        let mut flights = Self {
            hunt,
            space,
            sizes,
            progress: if hunt.settings.adaptive_steps { STEADY_PROGRESS } else { progress },
            flames: hunt.flames.iter().map(|flame| local(&flame.position)).collect(),
            wake: local(&hunt.last_prey),
            lead: LEAD * hunt.straightness(),
            model: None,
            stepped: stepped.collect(),
        };
        let samples = hunt
            .memory
            .iter()
            .map(|trial| Sample { local: flights.as_tried(&trial.position), cost: trial.cost });
        flights.model = Model::fit(samples.collect(), sizes.samples);
        flights
    }

    /// The local vector of the values that `position` rounds to, which is all that the objective sees.
    fn as_tried(&self, position: &[f64]) -> Vec<f64> {
        let mut position = position.to_vec();
        for &(axis, _) in &self.stepped {
            let domain = &self.space.parameters()[axis].domain;
            position[axis] = domain.encode(domain.decode(position[axis]));
        }
        self.hunt.axes.local(&position, &self.hunt.prey)
    }

    /// Where this agent goes: the move that the model rates best, or without one its first.
    pub(super) fn best(&self, agent: usize, rng: &mut Generator) -> Vec<f64> {
        let Hunt { settings, agents, axes, prey, .. } = self.hunt;
        let from = axes.local(&agents[agent % agents.len()].position, prey);
        let mut rehearse = || {
            let (local, position) = self.land(self.fly(agent, &from, rng), rng);
            let local = if self.stepped.is_empty() { local } else { self.as_tried(&position) };
            (self.model.as_ref().map_or(0.0, |model| model.rate(&local)), position)
        };
        let rehearsals = if self.model.is_some() { self.sizes.rehearsals } else { 1 };
        let (mut least, mut position) = rehearse();
        for _ in 1..rehearsals {
            let (rating, other) = rehearse();
            if rating < least {
                (least, position) = (rating, other);
            }
        }
        if settings.adaptive_steps && !self.stepped.is_empty() && rng.random::<f64>() < HOPS {
            let (axis, step) = self.stepped[rng.random_range(0..self.stepped.len())];
            let step = if rng.random() { step } else { -step };
            let at = position[axis];
            position[axis] = if (at + step).abs() <= 1.0 { at + step } else { at - step };
        }
        position
    }

    fn fly(&self, agent: usize, from: &[f64], rng: &mut Generator) -> Vec<f64> {
        let Hunt { settings, spread, reach, .. } = self.hunt;
        let is_moth: bool = rng.random();
        let flame = if is_moth {
            Some(&self.flames[agent * self.flames.len() / self.sizes.agents])
        } else {
            let searches = stride(self.progress, rng).abs() >= 1.0;
            searches.then(|| &self.flames[rng.random_range(0..self.flames.len())])
        };
        let (pull, lead) =
            if settings.moving_prey { (PULL, self.lead * rng.random::<f64>()) } else { (0.0, 0.0) };
        let axes = from.iter().zip(&self.wake).enumerate().map(|(axis, (from, wake))| {
            let to = flame.map_or(0.0, |flame| flame[axis]);
            let distance = match settings.adaptive_steps {
                true => reach * (BLEND.0 * (to - from).powi(2) + BLEND.1 * spread * spread).sqrt(),
                false => (to - from).abs(),
            };
            let turn = match is_moth {
                true => spiral(self.progress, rng),
                false => -stride(self.progress, rng) * emphasis(rng),
            };
            (1.0 - pull) * to - lead * wake + distance * turn
        });
        axes.collect()
    }

    /// Keeps a move in bounds, and gives it both as a local vector and as a position.
    fn land(&self, local: Vec<f64>, rng: &mut Generator) -> (Vec<f64>, Vec<f64>) {
        let Hunt { settings, axes, prey, .. } = self.hunt;
        let mut position = axes.global(&local, prey);
        if position.iter().all(|at| at.abs() <= 1.0) {
            return (local, position);
        }
        position
            .iter_mut()
            .zip(prey)
            .for_each(|(at, &prey)| *at = settings.boundary.confine(*at, prey, rng));
        (axes.local(&position, prey), position)
    }
}
