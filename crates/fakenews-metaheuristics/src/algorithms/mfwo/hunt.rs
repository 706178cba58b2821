//! What one hunt knows: its flames, its prey, its axes and how far to step.

use std::collections::VecDeque;

use fakenews_core::Generator;

use super::axes::Axes;
use super::settings::{Mfwo, Sizes};
use super::vector::{add_scaled, difference, dot};
use crate::algorithms::{Agent, scatter};

/// The reach grows while more than this share of agents beat the median flame, and else shrinks.
const TARGET_SUCCESS: f64 = 0.3;
const REACH_RATE: f64 = 0.3;
const REACH_LIMITS: (f64, f64) = (0.1, 1.5);
/// The weight of the prey's latest move in its trail.
const TRAIL_RATE: f64 = 0.3;
/// A hunt is stuck after this many generations in which no agent beat the median flame.
const PATIENCE: usize = 15;

pub(super) struct Hunt {
    pub(super) settings: Mfwo,
    /// The latest generation.
    pub(super) agents: Vec<Agent>,
    /// The best trials, in order; never a failed one.
    pub(super) flames: Vec<Agent>,
    /// The latest trials, for the model.
    pub(super) memory: VecDeque<Agent>,
    pub(super) prey: Vec<f64>,
    pub(super) last_prey: Vec<f64>,
    pub(super) axes: Axes,
    /// The flames' weighted root mean square distance from the prey, along one axis.
    pub(super) spread: f64,
    pub(super) reach: f64,
    /// A running mean of the directions that the prey has moved in.
    trail: Vec<f64>,
    /// The search's progress when this hunt began.
    began: f64,
    /// The centre and radius of the box that it began in, unless that is the whole space.
    home: Option<(Vec<f64>, f64)>,
    trials: usize,
    generations: usize,
    /// The generations since an agent beat the median flame, and since one beat the best.
    fruitless: usize,
    unbeaten: usize,
}

impl Hunt {
    pub(super) fn new(settings: &Mfwo, dimensions: usize, began: f64) -> Self {
        Self {
            settings: settings.clone(),
            agents: Vec::new(),
            flames: Vec::new(),
            memory: VecDeque::new(),
            prey: Vec::new(),
            last_prey: Vec::new(),
            axes: Axes::new(dimensions, settings.principal_axes),
            spread: 1.0,
            reach: 1.0,
            trail: vec![0.0; dimensions],
            began,
            trials: 0,
            generations: 0,
            fruitless: 0,
            unbeaten: 0,
            home: None,
        }
    }

    pub(super) fn has_prey(&self) -> bool {
        !self.prey.is_empty()
    }

    /// Takes in the latest generation.
    pub(super) fn follow(&mut self, sizes: Sizes, progress: f64) {
        if sizes.rehearsals > 1 {
            self.memory.extend(self.agents.iter().cloned());
            self.memory.drain(..self.memory.len().saturating_sub(3 * sizes.samples));
        }
        if self.has_prey() {
            self.adapt_reach();
        }
        self.rank_flames(sizes, progress);
        // One flame has no spread to take a step from.
        if self.has_prey() || self.flames.len() > 1 {
            self.move_prey();
        }
    }

    /// Whether the rest of the budget is better spent on a new hunt. `record` is the least cost of any.
    pub(super) fn is_over(&self, record: f64) -> bool {
        let [best, .., worst] = self.flames.as_slice() else { return false };
        let range = worst.cost - best.cost;
        let level = range <= 1e-12 * best.cost.abs();
        let outdone = range < 1e-2 * (best.cost - record);
        self.generations > 5
            && (level || outdone || self.spread < 1e-13 || self.fruitless > PATIENCE)
    }

    /// From 0 for a prey that wanders to 1 for one that runs in a line.
    pub(super) fn straightness(&self) -> f64 {
        let trail = self.local_trail();
        dot(&trail, &trail).min(1.0)
    }

    fn local_trail(&self) -> Vec<f64> {
        self.axes.local(&self.trail, &vec![0.0; self.trail.len()])
    }

    /// If the swarm has settled away from its best flame, which nothing has beaten for a while,
    /// a new hunt that starts close around that flame.
    pub(super) fn regroup(&self, progress: f64) -> Option<Self> {
        let best =
            self.flames.first().filter(|_| self.unbeaten > PATIENCE && self.home.is_none())?;
        let distance = |position: &[f64]| {
            let offset = difference(position, &self.prey);
            (dot(&offset, &offset) / offset.len() as f64).sqrt()
        };
        let (median, worst) = (self.flames[self.flames.len() / 2].cost, self.flames.last()?.cost);
        (worst - median < 0.1 * (median - best.cost)).then(|| Self {
            flames: vec![best.clone()],
            home: Some((best.position.clone(), distance(&best.position) / 8.0)),
            ..Self::new(&self.settings, self.prey.len(), progress)
        })
    }

    /// A random position where this hunt begins.
    pub(super) fn scatter(&self, rng: &mut Generator) -> Vec<f64> {
        let mut position = scatter(self.trail.len(), rng);
        if let Some((centre, radius)) = &self.home {
            for (at, &centre) in position.iter_mut().zip(centre) {
                *at = self.settings.boundary.confine(centre + radius * *at, centre, rng);
            }
        }
        position
    }

    fn adapt_reach(&mut self) {
        let median = self.flames[self.flames.len() / 2].cost;
        let successes = self.agents.iter().filter(|agent| agent.cost < median).count();
        self.fruitless = if successes == 0 { self.fruitless + 1 } else { 0 };
        let beaten = self.agents.iter().any(|agent| agent.cost < self.flames[0].cost);
        self.unbeaten = if beaten { 0 } else { self.unbeaten + 1 };
        let surplus = successes as f64 / self.agents.len() as f64 - TARGET_SUCCESS;
        self.reach =
            (self.reach * (REACH_RATE * surplus).exp()).clamp(REACH_LIMITS.0, REACH_LIMITS.1);
    }

    fn rank_flames(&mut self, sizes: Sizes, progress: f64) {
        self.trials += self.agents.len();
        // The newest come first among equals, so that the flames can drift across a plateau.
        self.flames.splice(..0, self.agents.iter().filter(|agent| agent.cost.is_finite()).cloned());
        self.flames.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let share =
            if progress > self.began { (progress - self.began) / (1.0 - self.began) } else { 0.0 };
        let (first, last) = sizes.flames;
        self.flames.truncate(first - (share * (first - last) as f64).round() as usize);
        if self.settings.moving_prey {
            // A mean over all trials so far would lead nowhere.
            self.flames.truncate(self.trials.div_ceil(2).max(2));
        }
    }

    fn move_prey(&mut self) {
        let weights = rank_weights(self.flames.len());
        let mut prey = self.flames[0].position.clone();
        if self.settings.moving_prey {
            prey.fill(0.0);
            self.flames
                .iter()
                .zip(&weights)
                .for_each(|(flame, &weight)| add_scaled(&mut prey, weight, &flame.position));
            // Rounding can leave a mean of points on a bound just outside it.
            prey.iter_mut().for_each(|at| *at = at.clamp(-1.0, 1.0));
        }
        self.last_prey =
            if self.has_prey() { std::mem::take(&mut self.prey) } else { prey.clone() };
        self.prey = prey;
        self.extend_trail();
        if self.settings.principal_axes && self.generations > 0 {
            self.turn_axes(&weights);
        }
        self.generations += 1;
        let squares = self.flames.iter().zip(&weights).map(|(flame, weight)| {
            let local = self.axes.local(&flame.position, &self.prey);
            weight * dot(&local, &local)
        });
        self.spread = (squares.sum::<f64>() / self.prey.len() as f64).sqrt();
    }

    fn extend_trail(&mut self) {
        let moved = self.axes.local(&self.prey, &self.last_prey);
        let distance = dot(&moved, &moved).sqrt();
        if distance.is_normal() {
            self.trail.iter_mut().for_each(|at| *at *= 1.0 - TRAIL_RATE);
            add_scaled(
                &mut self.trail,
                TRAIL_RATE / distance,
                &difference(&self.prey, &self.last_prey),
            );
        }
    }

    /// Leans the axes towards the flames, as seen from where the prey was, and along its trail.
    fn turn_axes(&mut self, weights: &[f64]) {
        let rate = (self.agents.len() as f64 * self.axes.rate()).min(0.25);
        let flames = self.flames.iter().zip(weights).map(|(flame, weight)| {
            (rate * weight, self.axes.local(&flame.position, &self.last_prey))
        });
        let trail = (rate / 4.0, self.local_trail());
        self.axes.lean(flames.chain([trail]).collect());
    }
}

/// Weights that fall with the logarithm of the rank, and sum to 1.
fn rank_weights(count: usize) -> Vec<f64> {
    let weights = (1..=count).map(|rank| ((count as f64 + 0.5) / rank as f64).ln());
    let weights: Vec<_> = weights.collect();
    let sum: f64 = weights.iter().sum();
    weights.iter().map(|weight| weight / sum).collect()
}
