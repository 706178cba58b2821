//! Dual coordinate descent (Hsieh et al. 2008; Yu, Huang and Lin 2011) for any [`Loss`].
//!
//! The weights are the starting weights plus a sum of rows, each times its dual variable. A step
//! makes one row's variable optimal. Each row has a share of the duality gap, which bounds how far
//! the objective is above its minimum, and rows whose share is negligible sit out some passes.

use rand::seq::SliceRandom;

use super::emphasis::Emphasis;
use super::loss::Loss;
use super::model::{LinearModel, Solution};
use super::weights::{Penalty, SplitRow, Weights};
use crate::error::{Error, require_count, require_positive};
use crate::task::Task;

/// A row is negligible below this fraction of an even share of the tolerated gap.
const NEGLIGIBLE: f64 = 0.1;
const LONGEST_REST: u32 = 16;
const FETCHED_ROWS: usize = 32;

/// The settings that all losses share.
#[derive(Clone, Copy)]
pub(super) struct Descent {
    pub c: f64,
    pub tolerance: f64,
    pub max_iterations: usize,
    /// The strength of the intercept's penalty, or `None` for no intercept.
    pub intercept_penalty: Option<f64>,
}

struct Example<'a> {
    row: SplitRow<'a>,
    label: usize,
    cost: f64,
    /// How far the row's own score moves for each unit of its dual variable.
    reach: f64,
    loss: f64,
    /// How many passes the row last sat out.
    rest: u32,
}

/// Reads a little of the next rows, so that their cache misses overlap. With many short rows in
/// random order, waiting for memory row by row would take most of the time.
fn fetch(order: &[u32], examples: &[Example<'_>], duals: &[f64]) {
    let outputs = duals.len() / examples.len();
    let next = order.iter().take(FETCHED_ROWS).map(|&index| index as usize);
    let own = |index: usize| examples[index].cost + examples[index].loss + duals[index * outputs];
    std::hint::black_box(next.clone().map(own).sum::<f64>());
    std::hint::black_box(next.fold(0, |bits, index| bits ^ examples[index].row.touch()));
}

impl Descent {
    pub(super) fn check(self) -> Result<(), Error> {
        require_positive("c", self.c)?;
        require_positive("tolerance", self.tolerance)?;
        require_count("max_iterations", self.max_iterations)
    }

    /// Descends from `start`, which holds the weights of `old` if there is an old model.
    /// An `emphasis` needs a loss with one output.
    pub(super) fn solve<L: Loss>(
        self,
        task: &Task<'_>,
        mut loss: L,
        start: Vec<f32>,
        old: Option<&LinearModel>,
        emphasis: Option<&Emphasis>,
    ) -> Result<Solution, Error> {
        let outputs = loss.outputs();
        let (mut examples, mut weights) = self.prepare::<L>(task, outputs, start, old, emphasis);
        let mut duals = vec![0.0; examples.len() * outputs];
        let mut due = vec![0; examples.len()];
        let (mut scores, mut changes) = (vec![0.0; outputs], vec![0.0; outputs]);
        let mut order = Vec::with_capacity(examples.len());
        let mut generator = task.seed.named("order").generator();
        let (mut total_loss, mut negligible) = (0.0, 0.0);
        for pass in 0..self.max_iterations as u32 {
            order.clear();
            order.extend((0..due.len() as u32).filter(|&index| due[index as usize] <= pass));
            order.shuffle(&mut generator);
            let mut gap = 0.0;
            for (place, index) in order.iter().map(|&index| index as usize).enumerate() {
                if place % FETCHED_ROWS == 0 {
                    fetch(&order[place..], &examples, &duals);
                }
                let example = &mut examples[index];
                let duals = &mut duals[index * outputs..][..outputs];
                weights.write_scores(example.row, &mut scores);
                let fit = loss.measure(example.label, &scores, duals);
                total_loss += example.cost * fit.loss - example.loss;
                example.loss = example.cost * fit.loss;
                gap += example.cost * fit.gap;
                if example.cost * fit.gap <= negligible {
                    example.rest = (2 * example.rest).clamp(1, LONGEST_REST);
                    due[index] = pass + 1 + example.rest;
                    continue;
                }
                example.rest = 0;
                loss.step(example.label, &scores, example.reach, duals, &mut changes);
                changes.iter_mut().for_each(|change| *change *= example.cost as f32);
                weights.add(example.row, &changes);
            }
            gap += weights.follow();
            let tolerated = self.tolerance * (total_loss + weights.penalty());
            if !(gap + tolerated).is_finite() {
                return Err(Error::Overflow);
            }
            task.report("fitting", pass as usize + 1, self.max_iterations)?;
            if gap <= tolerated {
                if order.len() == examples.len() {
                    return Ok(Solution { table: weights.finish(), converged: true });
                }
                // Only a pass over every row proves that the gap is small.
                due.fill(0);
            }
            negligible = NEGLIGIBLE * tolerated / examples.len() as f64;
        }
        Ok(Solution { table: weights.finish(), converged: false })
    }

    fn prepare<'a, L: Loss>(
        self,
        task: &Task<'a>,
        outputs: usize,
        start: Vec<f32>,
        old: Option<&LinearModel>,
        emphasis: Option<&'a Emphasis>,
    ) -> (Vec<Example<'a>>, Weights<'a>) {
        let example = |(place, index): (usize, usize)| {
            let row = SplitRow::new(task.matrix.row(index), task.matrix.column_count());
            let (label, cost) = (task.labels[index], self.c * task.weights[index]);
            let norm = emphasis.map_or_else(|| row.head_norm(), |it| it.head_norms[place]);
            Example { row, label, cost, reach: cost * norm, loss: 0.0, rest: 0 }
        };
        let mut examples: Vec<_> = task.rows().enumerate().map(example).collect();
        let costs: f64 = examples.iter().map(|example| example.cost).sum();
        let reaches: f64 = examples.iter().map(|example| example.reach).sum();
        let curvature = (reaches + examples.len() as f64 / L::CURVATURE) / costs;
        let memory = old.map_or(0.0, LinearModel::experience) * self.c * L::CURVATURE;
        let emphasis = emphasis.map(|emphasis| &emphasis.squares[..]);
        let penalty = Penalty { intercept: self.intercept_penalty, memory, emphasis };
        let rows = examples.iter().map(|example| example.row);
        let weights = Weights::new(start, outputs, rows, curvature, penalty);
        for example in &mut examples {
            example.reach += example.cost * weights.tail_norm(example.row);
        }
        (examples, weights)
    }
}
