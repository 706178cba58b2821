//! The weights of a linear model while dual coordinate descent moves them.
//!
//! A column that is large in most rows, such as the intercept or a standardised cue, ties all the
//! dual variables together and slows the descent by the size of its share of a row's norm. So such
//! a column takes short steps, as if it were also penalised for leaving an anchor, and the anchor
//! follows it after each pass (the proximal method of multipliers). The optimum is unchanged, and
//! the intercept can go without a penalty, which the plain dual does not allow.

use fakenews_core::SparseRow;

use crate::numeric::{add_scaled, dot, squared_norm};

/// How many of the last columns, the tail, can be given short steps.
const TAIL_COLUMNS: usize = 256;
/// The most that one column of the tail adds to the curvature of a typical row, as a share.
const COLUMN_SHARE: f64 = 0.02;
/// A column must be able to settle within this fraction of a pass.
const SETTLING_PASSES: f64 = 1.0 / 30.0;

/// A row, with the place where its tail starts.
#[derive(Clone, Copy)]
pub(super) struct SplitRow<'a> {
    row: SparseRow<'a>,
    head: usize,
}

impl<'a> SplitRow<'a> {
    pub(super) fn new(row: SparseRow<'a>, columns: usize) -> Self {
        let in_tail = |&&column: &&u32| column as usize + TAIL_COLUMNS >= columns;
        let tail = row.indices().iter().rev().take_while(in_tail).count();
        Self { row, head: row.indices().len() - tail }
    }

    pub(super) fn head_norm(self) -> f64 {
        squared_norm(&self.row.values()[..self.head])
    }

    /// A meaningless number that depends on the row's first four cache lines of each kind.
    #[inline]
    pub(super) fn touch(self) -> u32 {
        let (indices, values) = (self.row.indices(), self.row.values());
        let Some(last) = indices.len().checked_sub(1) else { return 0 };
        let places = [0, 16, 32, 48].map(|place| last.min(place));
        places.iter().fold(0, |bits, &place| bits ^ indices[place] ^ values[place].to_bits())
    }

    /// The entries of the tail, then a 1 in the intercept's column.
    fn tail(self, intercept: usize) -> impl Iterator<Item = (usize, f32)> + 'a {
        self.row.entries().skip(self.head).chain([(intercept, 1.0)])
    }
}

/// How the weights are held to their starting values.
#[derive(Clone, Copy)]
pub(super) struct Penalty {
    /// The strength for the intercept, where that for a column is 1. `None` keeps it fixed.
    pub intercept: Option<f64>,
    /// The curvature of the loss on all earlier rows. Times a tail column's mean square, it is
    /// how sure those rows were of that column's weight.
    pub memory: f64,
}

/// One column of the tail.
#[derive(Clone, Copy)]
struct Pace {
    penalty: f32,
    /// One over the sum of the penalty and the anchor's pull.
    step: f32,
}

pub(super) struct Weights {
    table: Vec<f32>,
    outputs: usize,
    intercept: usize,
    tail_start: usize,
    paces: Vec<Pace>,
    start: Vec<f32>,
    anchors: Vec<f32>,
}

impl Weights {
    /// `curvature` is that of a typical row's dual variable, without the tail.
    pub(super) fn new<'a>(
        table: Vec<f32>,
        outputs: usize,
        rows: impl ExactSizeIterator<Item = SplitRow<'a>>,
        curvature: f64,
        penalty: Penalty,
    ) -> Self {
        let intercept = table.len() / outputs - 1;
        let tail_start = intercept.saturating_sub(TAIL_COLUMNS);
        let count = rows.len() as f64;
        let mut squares = vec![0.0; intercept + 1 - tail_start];
        for row in rows {
            row.tail(intercept).for_each(|(column, value)| {
                squares[column - tail_start] += f64::from(value).powi(2) / count;
            });
        }
        let share = curvature * COLUMN_SHARE.max(1.0 / (SETTLING_PASSES * count)).min(1.0);
        let pace = |(column, square): (usize, f64)| {
            let own = if column == intercept { penalty.intercept } else { Some(1.0) };
            own.map_or(Pace { penalty: 0.0, step: 0.0 }, |own| {
                let penalty = own + penalty.memory * square;
                Pace { penalty: penalty as f32, step: penalty.max(square / share).recip() as f32 }
            })
        };
        let paces = (tail_start..).zip(squares).map(pace).collect();
        let anchors = table[tail_start * outputs..].to_vec();
        Self { start: table.clone(), table, outputs, intercept, tail_start, paces, anchors }
    }

    /// What the tail adds to a row's score for each unit that is [added](Self::add).
    pub(super) fn tail_norm(&self, row: SplitRow<'_>) -> f64 {
        let term = |(column, value): (usize, f32)| {
            f64::from(value).powi(2) * f64::from(self.paces[column - self.tail_start].step)
        };
        row.tail(self.intercept).map(term).sum()
    }

    #[inline]
    pub(super) fn write_scores(&self, SplitRow { row, .. }: SplitRow<'_>, scores: &mut [f32]) {
        if let [score] = scores {
            *score = dot(row.indices(), row.values(), &self.table) + self.table[self.intercept];
            return;
        }
        scores.copy_from_slice(&self.table[self.intercept * self.outputs..]);
        for (column, value) in row.entries() {
            let weights = &self.table[column * self.outputs..][..self.outputs];
            scores.iter_mut().zip(weights).for_each(|(score, weight)| *score += value * weight);
        }
    }

    /// Adds the row to each output's weights, times that output's factor.
    #[inline]
    pub(super) fn add(&mut self, row: SplitRow<'_>, factors: &[f32]) {
        let (indices, values) = (&row.row.indices()[..row.head], &row.row.values()[..row.head]);
        let tail = row.tail(self.intercept);
        let tail = tail.map(|(at, value)| (at, value * self.paces[at - self.tail_start].step));
        if let &[factor] = factors {
            add_scaled(indices, values, factor, &mut self.table);
            tail.for_each(|(column, value)| self.table[column] += factor * value);
            return;
        }
        row.row.entries().take(row.head).chain(tail).for_each(|(column, value)| {
            let weights = &mut self.table[column * self.outputs..][..self.outputs];
            weights.iter_mut().zip(factors).for_each(|(weight, factor)| *weight += factor * value);
        });
    }

    /// Moves the anchors to the weights, and returns the tail's share of the duality gap.
    pub(super) fn follow(&mut self) -> f64 {
        let tail = self.table[self.tail_start * self.outputs..].chunks_mut(self.outputs);
        let mut gap = 0.0;
        let columns = tail.zip(self.anchors.chunks_mut(self.outputs)).zip(&self.paces);
        for ((weights, anchors), pace) in columns.filter(|(_, pace)| pace.step > 0.0) {
            let pull = 1.0 - pace.penalty * pace.step;
            for (weight, anchor) in weights.iter_mut().zip(anchors) {
                let jump = pull * (*weight - *anchor);
                gap += f64::from(jump / pace.step).powi(2) / f64::from(2.0 * pace.penalty.max(1.0));
                *anchor = *weight;
                *weight += jump;
            }
        }
        gap
    }

    /// Half the squared distance from the start: the penalty, near enough to scale a tolerance.
    pub(super) fn penalty(&self) -> f64 {
        let mut sums = [0.0; 8];
        for (now, start) in self.table.chunks(8).zip(self.start.chunks(8)) {
            for ((sum, now), start) in sums.iter_mut().zip(now).zip(start) {
                *sum += (now - start).powi(2);
            }
        }
        f64::from(sums.iter().sum::<f32>()) / 2.0
    }

    /// The weights as the last pass left them.
    pub(super) fn finish(mut self) -> Vec<f32> {
        self.table[self.tail_start * self.outputs..].copy_from_slice(&self.anchors);
        self.table
    }
}
