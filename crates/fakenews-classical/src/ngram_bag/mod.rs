mod merged;

use fakenews_core::{Generator, SparseRow, softmax};
use rand::RngExt;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use self::merged::Merged;
use crate::error::{Error, require, require_at_most, require_count, require_positive};
use crate::linear::{LinearModel, Solution};
use crate::model::Predictor;
use crate::numeric::ABSENT_SCORE;
use crate::task::{MAX_TABLE, Task};

const LANES: usize = 16;
/// A row whose label is this near certain would move nothing, so its update is skipped.
const NEGLIGIBLE_ERROR: f64 = 1e-4;

/// fastText's classifier (Joulin et al. 2017), on rows of n-gram counts: the mean of the n-grams'
/// vectors goes into a softmax, and stochastic gradient descent trains both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NgramBag {
    /// The length of each n-gram's vector. Default 16.
    pub dimensions: usize,
    /// The first step size, which falls evenly to zero. Default 0.5.
    pub learning_rate: f64,
    /// The passes over the rows. Default 25.
    pub epochs: usize,
}

impl Default for NgramBag {
    fn default() -> Self {
        Self { dimensions: 16, learning_rate: 0.5, epochs: 25 }
    }
}

/// A fitted [`NgramBag`]. Its two layers are multiplied out into one weight for each n-gram and
/// class, which gives the same answers from a fraction of the space.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct NgramBagModel(LinearModel);

/// The number of n-grams in a row, and one for the end of the text, which serves as the intercept.
fn length(row: SparseRow<'_>) -> f64 {
    1.0 + row.values().iter().map(|&count| f64::from(count.abs())).sum::<f64>()
}

impl Predictor for NgramBagModel {
    fn column_count(&self) -> usize {
        self.0.column_count()
    }

    fn class_count(&self) -> usize {
        self.0.class_count()
    }

    fn write_scores(&self, row: SparseRow<'_>, scores: &mut [f64]) {
        self.0.write_scores(row, scores);
        let length = length(row);
        scores.iter_mut().for_each(|score| *score /= length);
    }

    fn scale(&self) -> Option<f32> {
        self.0.scale()
    }
}

/// One cache line of a vector.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Block([f32; LANES]);

impl Block {
    #[inline]
    fn add(&mut self, factor: f32, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own += factor * other);
    }
}

fn inner_product(left: &[Block], right: &[Block]) -> f64 {
    let pairs = left.iter().zip(right).flat_map(|(left, right)| left.0.iter().zip(&right.0));
    pairs.map(|(left, right)| left * right).sum::<f32>().into()
}

struct Network {
    /// The blocks in a vector. Spare lanes start at zero and stay there.
    blocks: usize,
    /// A vector for each column, then one for the end of the text.
    inputs: Vec<Block>,
    /// A vector for each class.
    outputs: Vec<Block>,
    /// What each class's score starts from: zero, unless the class is absent.
    floors: Vec<f64>,
    hidden: Vec<Block>,
    errors: Vec<f64>,
}

impl Network {
    fn new(task: &Task<'_>, dimensions: usize, generator: &mut Generator) -> Self {
        let blocks = dimensions.div_ceil(LANES);
        let mut inputs = vec![Block::default(); (task.matrix.column_count() + 1) * blocks];
        for vector in inputs.chunks_mut(blocks) {
            for value in vector.iter_mut().flat_map(|block| &mut block.0).take(dimensions) {
                *value = (2.0 * generator.random::<f32>() - 1.0) / dimensions as f32;
            }
        }
        let floor = |total: f64| if total > 0.0 { 0.0 } else { ABSENT_SCORE.into() };
        Self {
            blocks,
            inputs,
            outputs: vec![Block::default(); task.classes * blocks],
            floors: task.class_totals().into_iter().map(floor).collect(),
            hidden: vec![Block::default(); blocks],
            errors: vec![0.0; task.classes],
        }
    }

    fn learn(&mut self, row: &[(u32, f32)], share: f32, label: usize, rate: f32) {
        let (blocks, end) = (self.blocks, self.inputs.len() / self.blocks - 1);
        // A little of each vector is read first, so that more of their cache misses overlap.
        let first = |entry: &(u32, f32)| self.inputs[entry.0 as usize * blocks].0[0].to_bits();
        std::hint::black_box(row.iter().map(first).fold(0, |bits, first| bits ^ first));
        for (block, hidden) in self.hidden.iter_mut().enumerate() {
            let mut sum = self.inputs[end * blocks + block];
            for &(column, count) in row {
                sum.add(count, &self.inputs[column as usize * blocks + block]);
            }
            *hidden = Block(sum.0.map(|value| share * value));
        }
        for (class, output) in self.outputs.chunks(blocks).enumerate() {
            self.errors[class] = self.floors[class] + inner_product(output, &self.hidden);
        }
        softmax(&mut self.errors, 1.0);
        self.errors[label] -= 1.0;
        if self.errors[label] > -NEGLIGIBLE_ERROR {
            return;
        }
        for (block, hidden) in self.hidden.iter().enumerate() {
            let mut step = Block::default();
            for (output, &error) in self.outputs.chunks_mut(blocks).zip(&self.errors) {
                step.add(-rate * error as f32 * share, &output[block]);
                output[block].add(-rate * error as f32, hidden);
            }
            for &(column, count) in row {
                self.inputs[column as usize * blocks + block].add(count, &step);
            }
            self.inputs[end * blocks + block].add(1.0, &step);
        }
    }

    fn multiplied_out(&self) -> Solution {
        let scores_of =
            |input| self.outputs.chunks(self.blocks).map(move |to| inner_product(input, to));
        let mut table = Vec::with_capacity(self.inputs.len() / self.blocks * self.floors.len());
        self.inputs.chunks(self.blocks).for_each(|input| table.extend(scores_of(input)));
        let intercepts = table.iter_mut().rev().zip(self.floors.iter().rev());
        intercepts.for_each(|(intercept, floor)| *intercept += floor);
        Solution::from_class_scores(&table, self.floors.len())
    }
}

impl NgramBag {
    pub(crate) fn check(&self) -> Result<(), Error> {
        let fits = (1..=1024).contains(&self.dimensions);
        require(fits, "dimensions", "from 1 to 1,024", self.dimensions as f64)?;
        require_positive("learning_rate", self.learning_rate)?;
        require_count("epochs", self.epochs)
    }

    pub(crate) fn fit(&self, task: &Task<'_>) -> Result<NgramBagModel, Error> {
        let table = task.matrix.column_count().saturating_mul(self.dimensions.max(LANES));
        require_at_most("columns times dimensions", table, MAX_TABLE)?;
        let mut generator = task.seed.generator();
        let mut network = Network::new(task, self.dimensions, &mut generator);
        let merged = Merged::new(task);
        let start = std::mem::take(&mut network.inputs);
        network.inputs = merged.vectors(&start, network.blocks);
        let with_share = |row| (row, length(task.matrix.row(row)).recip() as f32);
        let rows: Vec<(usize, f32)> = task.rows().map(with_share).collect();
        let mean_weight = task.weights.iter().sum::<f64>() / rows.len() as f64;
        let mut visits = Vec::with_capacity(rows.len());
        for epoch in 0..self.epochs {
            // A heavy row is visited more often. A longer step instead could diverge.
            visits.clear();
            for &(row, share) in &rows {
                let times = task.weights[row] / mean_weight + generator.random::<f64>();
                visits.extend(std::iter::repeat_n((row, share), times as usize));
            }
            visits.shuffle(&mut generator);
            for (visit, &(row, share)) in visits.iter().enumerate() {
                let done = (epoch as f64 + visit as f64 / visits.len() as f64) / self.epochs as f64;
                let rate = (self.learning_rate * (1.0 - done)) as f32;
                network.learn(merged.row(row), share, task.labels[row], rate);
            }
            task.report("fitting", epoch + 1, self.epochs)?;
        }
        network.inputs = merged.unmerged(start, &network.inputs, network.blocks);
        LinearModel::new(task, network.multiplied_out()).map(NgramBagModel)
    }
}
