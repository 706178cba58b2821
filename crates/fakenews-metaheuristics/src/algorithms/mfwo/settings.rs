use serde::{Deserialize, Serialize};

use crate::Error;
use crate::algorithms::swarm::{Boundary, Swarm};

/// The settings of moth-flame whale optimisation.
///
/// In each generation, an agent either spirals around its flame as a moth, or as a whale encircles
/// the prey or searches around a random flame. The flames are the best points so far, and their
/// list shrinks as the budget is spent. That much is [`plain`](Self::plain); the default has every
/// addition on. No move depends on where the origin is. `docs/optimisers.md` has the equations.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mfwo {
    /// Agents in a generation, and so the most trials that can run at once. Unset, it grows with
    /// the budget from 4 to 20, or without adaptive steps is as [`Swarm::population`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub population: Option<usize>,
    /// What becomes of a coordinate that leaves its range.
    pub boundary: Boundary,
    /// Steps follow the flames' spread and the rate of success, not the share of the budget spent.
    /// Now and then an integer or a choice hops to its neighbour, however short the steps have become.
    pub adaptive_steps: bool,
    /// The prey is the flames' weighted mean, not the best of them, and agents aim ahead of it.
    pub moving_prey: bool,
    /// Agents move along the flames' principal axes. Above 50 dimensions, the space's own axes are
    /// stretched but not turned.
    pub principal_axes: bool,
    /// Each agent tries several moves on a model of nearby trials, and makes the most promising.
    /// Up to 100 dimensions. It is most of the time that MFWO itself takes.
    pub rehearsal: bool,
    /// A swarm that has converged or is stuck is scattered again: over the whole space, or first
    /// around its best flame if it has settled elsewhere.
    pub restarts: bool,
}

impl Default for Mfwo {
    fn default() -> Self {
        Self::with_additions(Boundary::Redraw, true)
    }
}

/// How large one generation's parts are.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    pub(super) agents: usize,
    /// The flames at a hunt's start and at the end of the budget.
    pub(super) flames: (usize, usize),
    /// The moves that each agent rehearses, and the trials that the model is fitted to.
    pub(super) rehearsals: usize,
    pub(super) samples: usize,
}

impl Mfwo {
    /// Moths and whales with none of the additions.
    pub fn plain() -> Self {
        Self::with_additions(Boundary::Clamp, false)
    }

    fn with_additions(boundary: Boundary, on: bool) -> Self {
        Self {
            population: None,
            boundary,
            adaptive_steps: on,
            moving_prey: on,
            principal_axes: on,
            rehearsal: on,
            restarts: on,
        }
    }

    fn swarm(&self) -> Swarm {
        Swarm { population: self.population, boundary: self.boundary }
    }

    pub(super) fn check(&self, dimensions: usize) -> Result<(), Error> {
        self.swarm().check(dimensions)
    }

    pub(super) fn sizes(&self, dimensions: usize, evaluations: usize) -> Sizes {
        let root = (evaluations as f64).sqrt();
        let (agents, flames) = if self.adaptive_steps {
            let agents = self.population.unwrap_or(((root / 6.0).round() as usize).clamp(4, 20));
            let flames = (2.5 * root / (dimensions as f64).sqrt()).min(100.0) as usize;
            let flames = flames.max(2 * agents);
            (agents, (flames, (flames / 6).max(4)))
        } else {
            let agents = self.swarm().size(Some(evaluations));
            (agents, (agents, 1))
        };
        // A small budget suggests a slow objective, beside which more rehearsals cost nothing.
        let rehearses = self.rehearsal && dimensions <= 100;
        let rehearsals = if rehearses { (30_000 / evaluations.max(1)).clamp(10, 100) } else { 1 };
        // A few more than a quadratic has coefficients, while that is affordable.
        let samples = ((dimensions + 1) * (dimensions + 2) * 5 / 8).clamp(30, 100);
        Sizes { agents, flames, rehearsals, samples }
    }
}
