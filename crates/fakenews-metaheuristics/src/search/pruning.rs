use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Direction, Outcome, Trial};
use crate::error::{Error, require};

/// How many of the latest complete trials a running one is compared with.
const REMEMBERED: usize = 100;

/// When a trial that [reports](super::Attempt::report) its progress is stopped as hopeless.
///
/// Its best report so far is compared with those that the last 100 complete trials had after as many
/// steps. Only earlier generations count, so the number of threads changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pruning {
    /// A trial goes on while it is within this best share of them: 0.5 is the median, 1 never stops.
    pub keep: f64,
    /// How many of a trial's first reports never stop it.
    pub grace: usize,
    /// How many complete trials it takes before any is stopped, from 1 to 100.
    pub after: usize,
}

impl Default for Pruning {
    fn default() -> Self {
        Self { keep: 0.5, grace: 1, after: 4 }
    }
}

impl Pruning {
    /// Lets every trial run to its end.
    pub fn off() -> Self {
        Self { keep: 1.0, ..Self::default() }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        require((0.0..=1.0).contains(&self.keep), "keep", "from 0 to 1")?;
        require((1..=REMEMBERED).contains(&self.after), "after", "from 1 to 100")
    }
}

/// Applies a [`Pruning`] rule.
pub(super) struct Pruner {
    rule: Pruning,
    pub(super) direction: Direction,
    /// Complete trials: the least cost reported up to each step, and the final cost.
    peers: VecDeque<(Vec<f64>, f64)>,
}

impl Pruner {
    pub(super) fn new(rule: Pruning, direction: Direction) -> Self {
        Self { rule, direction, peers: VecDeque::new() }
    }

    pub(super) fn remember(&mut self, trial: &Trial) {
        let Some(score) = trial.score().filter(|_| !trial.reports.is_empty()) else { return };
        let curve = trial.reports.iter().scan(f64::INFINITY, |least, &score| {
            *least = least.min(self.direction.cost(score));
            Some(*least)
        });
        self.peers.push_back((curve.collect(), self.direction.cost(score)));
        if self.peers.len() > REMEMBERED {
            self.peers.pop_front();
        }
    }

    /// Whether a trial whose least cost after `step + 1` reports is `least` should stop.
    pub(super) fn is_hopeless(&self, step: usize, least: f64) -> bool {
        let ahead = self.peers.iter().filter(|(curve, _)| curve[step.min(curve.len() - 1)] < least);
        step >= self.rule.grace
            && self.peers.len() >= self.rule.after
            && ahead.count() as f64 > self.rule.keep * self.peers.len() as f64
    }

    /// What the algorithm is told. A pruned trial never looks better than the median complete one.
    pub(super) fn cost(&self, outcome: &Outcome) -> f64 {
        match *outcome {
            Outcome::Complete { score } => self.direction.cost(score),
            Outcome::Pruned { score } => {
                let mut finals: Vec<_> = self.peers.iter().map(|(_, cost)| *cost).collect();
                finals.sort_by(f64::total_cmp);
                let median = finals.get(finals.len() / 2).copied().unwrap_or(f64::INFINITY);
                self.direction.cost(score).max(median)
            }
            Outcome::Failed { .. } => f64::INFINITY,
        }
    }
}
