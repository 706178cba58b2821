//! Keeps a search from trying any point twice.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};

use fakenews_core::Generator;
use rand::RngExt;

use crate::algorithms::scatter;
use crate::{Point, Space};

/// Steps of the walk away from a point that has been tried.
const NUDGES: i32 = 40;
/// Random draws that must all hit tried points before a range of floats counts as used up.
const DRAWS: usize = 1000;

struct Key(Point);

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.0.coordinates() == other.0.coordinates()
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.coordinates().iter().for_each(|at| state.write_u64(at.to_bits()));
    }
}

/// The points that have been handed out.
pub(crate) struct Novelty {
    space: Space,
    size: Option<u64>,
    seen: HashSet<Key, foldhash::fast::FixedState>,
    /// In a finite space, every point with a lower index has been handed out.
    swept: u64,
}

impl Novelty {
    pub(crate) fn new(space: &Space) -> Self {
        Self { space: space.clone(), size: space.size(), seen: HashSet::default(), swept: 0 }
    }

    pub(crate) fn is_exhausted(&self) -> bool {
        self.size == Some(self.seen.len() as u64)
    }

    /// Takes `point`, if it is new.
    pub(crate) fn claim(&mut self, point: Point) -> Option<Point> {
        self.seen.insert(Key(point.clone())).then_some(point)
    }

    /// Takes the point at `position`, if it is new.
    pub(crate) fn claim_at(&mut self, position: &[f64]) -> Option<Point> {
        self.claim(self.space.decode(position))
    }

    /// Takes a new point at or near `position`, which moves there. `None` when there is none left.
    pub(crate) fn claim_near(
        &mut self,
        position: &mut Vec<f64>,
        rng: &mut Generator,
    ) -> Option<Point> {
        if self.is_exhausted() {
            return None;
        }
        for nudge in 0..NUDGES {
            if let Some(point) = self.claim_at(position) {
                return Some(point);
            }
            let axis = rng.random_range(0..position.len());
            let step = match self.space.parameters()[axis].domain.size() {
                Some(size) => 2.0 / size as f64 * f64::from(1 + nudge / 8).powi(2),
                None => 1e-12 * 4_f64.powi(nudge).min(1e12) * rng.random::<f64>(),
            };
            position[axis] =
                (position[axis] + if rng.random() { step } else { -step }).clamp(-1.0, 1.0);
        }
        let draws = if self.size.is_some() { 8 } else { DRAWS };
        for _ in 0..draws {
            *position = scatter(position.len(), rng);
            if let Some(point) = self.claim_at(position) {
                return Some(point);
            }
        }
        self.sweep(position)
    }

    /// Takes the first new point of a finite space.
    fn sweep(&mut self, position: &mut [f64]) -> Option<Point> {
        while self.swept < self.size? {
            let mut rest = self.swept;
            self.swept += 1;
            for (at, domain) in position.iter_mut().zip(self.space.domains()) {
                let size = domain.size()?;
                *at = domain.level(rest % size, size);
                rest /= size;
            }
            if let Some(point) = self.claim_at(position) {
                return Some(point);
            }
        }
        None
    }
}
