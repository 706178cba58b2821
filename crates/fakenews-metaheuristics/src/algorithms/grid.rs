//! Grid search.

use fakenews_core::{Generator, Seed};
use serde::{Deserialize, Serialize};

use super::{BATCH, Strategy};
use crate::error::{Error, require};
use crate::{Domain, Space};

/// The settings of grid search. Nodes are visited in a scrambled order, so a grid that is cut short
/// has still varied every parameter.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Grid {
    /// How many values to take from each range, ends included; a choice always gives all of its own.
    /// Unset, the fewest that fill the evaluation budget, or 5 without one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub levels: Option<usize>,
}

pub(super) struct Nodes {
    space: Space,
    levels: u64,
    seed: Seed,
    visited: u64,
}

fn levels_of(domain: &Domain, levels: u64) -> u64 {
    match domain {
        Domain::Choice { values } => values.len() as u64,
        _ => domain.size().map_or(levels, |size| size.min(levels)),
    }
}

fn count_nodes(space: &Space, levels: u64) -> u64 {
    space.domains().fold(1, |nodes, domain| nodes.saturating_mul(levels_of(domain, levels)))
}

/// The fewest levels, and at least two, that give `nodes` nodes.
fn levels_for(space: &Space, nodes: u64) -> u64 {
    let (mut low, mut high) = (2, nodes);
    while low < high {
        let middle = low.midpoint(high);
        if count_nodes(space, middle) < nodes { low = middle + 1 } else { high = middle }
    }
    low
}

impl Nodes {
    pub(super) fn new(
        settings: &Grid,
        space: &Space,
        evaluations: Option<usize>,
        seed: Seed,
    ) -> Result<Self, Error> {
        let levels = match settings.levels {
            Some(levels) => {
                require((1..=1_000_000).contains(&levels), "levels", "from 1 to 1,000,000")?;
                levels as u64
            }
            None => evaluations.map_or(5, |nodes| levels_for(space, (nodes as u64).min(1 << 32))),
        };
        Ok(Self { space: space.clone(), levels, seed, visited: 0 })
    }

    /// Each digit of `index` is rotated by a hash of those before it, which permutes the nodes.
    fn node(&self, mut index: u64) -> Vec<f64> {
        let mut hash = self.seed;
        let axes = self.space.domains().map(|domain| {
            let levels = levels_of(domain, self.levels);
            let digit = index % levels;
            let level = (digit + hash.value() % levels) % levels;
            (index, hash) = (index / levels, hash.nth(digit));
            domain.level(level, levels)
        });
        axes.collect()
    }
}

impl Strategy for Nodes {
    fn propose(&mut self, _: f64, _: &mut Generator) -> Vec<Vec<f64>> {
        let first = self.visited;
        self.visited = count_nodes(&self.space, self.levels).min(first + BATCH as u64);
        (first..self.visited).map(|index| self.node(index)).collect()
    }

    fn is_fixed_list(&self) -> bool {
        true
    }
}
