//! Moth-flame whale optimisation.

mod axes;
mod flight;
mod hunt;
mod model;
mod settings;
mod vector;

use fakenews_core::Generator;
use flight::Flights;
use hunt::Hunt;
pub use settings::Mfwo;

use super::{Agent, Strategy};
use crate::{Error, Space};

/// A series of hunts, each from a scattered swarm.
pub(super) struct MothsAndWhales {
    settings: Mfwo,
    space: Space,
    evaluations: Option<usize>,
    spent: usize,
    /// The least cost of all hunts.
    record: f64,
    hunt: Hunt,
}

impl MothsAndWhales {
    pub(super) fn new(
        settings: &Mfwo,
        space: &Space,
        evaluations: Option<usize>,
    ) -> Result<Self, Error> {
        settings.check(space.dimensions())?;
        Ok(Self {
            settings: settings.clone(),
            space: space.clone(),
            evaluations,
            spent: 0,
            record: f64::INFINITY,
            hunt: Hunt::new(settings, space.dimensions(), 0.0),
        })
    }

    /// The evaluation budget or, without one, what the pace so far comes to.
    fn expected_evaluations(&self, progress: f64) -> usize {
        let pace =
            || if progress > 0.0 { (self.spent as f64 / progress) as usize } else { self.spent };
        self.evaluations.unwrap_or_else(pace)
    }
}

impl Strategy for MothsAndWhales {
    fn propose(&mut self, progress: f64, rng: &mut Generator) -> Vec<Vec<f64>> {
        let dimensions = self.space.dimensions();
        let sizes = self.settings.sizes(dimensions, self.expected_evaluations(progress));
        self.hunt.follow(sizes, progress);
        if self.settings.restarts {
            if let Some(hunt) = self.hunt.regroup(progress) {
                self.hunt = hunt;
            } else if self.hunt.is_over(self.record) {
                self.hunt = Hunt::new(&self.settings, dimensions, progress);
            }
        }
        if !self.hunt.has_prey() {
            return (0..sizes.agents).map(|_| self.hunt.scatter(rng)).collect();
        }
        let flights = Flights::new(&self.hunt, &self.space, sizes, progress);
        (0..sizes.agents).map(|agent| flights.best(agent, rng)).collect()
    }

    fn learn(&mut self, generation: Vec<Agent>) {
        self.spent += generation.len();
        self.record = generation.iter().fold(self.record, |record, agent| record.min(agent.cost));
        self.hunt.agents = generation;
    }
}
