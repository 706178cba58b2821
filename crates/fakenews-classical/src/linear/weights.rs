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

    /// The same, where each column's square is multiplied by its own factor.
    pub(super) fn scaled_head_norm(self, factors: &[f32]) -> f64 {
        let mut sums = [0.0; 4];
        let head = self.row.indices()[..self.head].chunks(4).zip(self.row.values().chunks(4));
        for (indices, values) in head {
            for ((sum, &index), &value) in sums.iter_mut().zip(indices).zip(values) {
                *sum += f64::from(value).powi(2) * f64::from(factors[index as usize]);
            }
        }
        sums.iter().sum()
    }

    /// A meaningless number that depends on the row's first sixteen cache lines of each kind.
    #[inline]
    pub(super) fn touch(self) -> u32 {
        let (indices, values) = (self.row.indices(), self.row.values());
        let places = (0..indices.len().min(256)).step_by(16);
        places.fold(0, |bits, place| bits ^ indices[place] ^ values[place].to_bits())
    }

    /// The entries of the tail, then a 1 in the intercept's column.
    fn tail(self, intercept: usize) -> impl Iterator<Item = (usize, f32)> + 'a {
        let (indices, values) = (&self.row.indices()[self.head..], &self.row.values()[self.head..]);
        indices
            .iter()
            .zip(values)
            .map(|(&at, &value)| (at as usize, value))
            .chain([(intercept, 1.0)])
    }
}

/// How the weights are held to their starting values.
#[derive(Clone, Copy)]
pub(super) struct Penalty<'a> {
    /// The strength for the intercept, where that for a column is 1. `None` keeps it fixed.
    pub intercept: Option<f64>,
    /// The curvature of the loss on all earlier rows. Times a tail column's mean square, it is
    /// how sure those rows were of that column's weight.
    pub memory: f64,
    /// What each column's penalty is divided by, and so what its steps are multiplied by.
    pub emphasis: Option<&'a [f32]>,
}

/// One column of the tail.
#[derive(Clone, Copy)]
struct Pace {
    penalty: f32,
    /// One over the sum of the penalty and the anchor's pull.
    step: f32,
    emphasis: f32,
}

impl Pace {
    /// How far the weight moves for each unit of the column's value.
    #[inline]
    fn stride(self) -> f32 {
        self.step * self.emphasis
    }
}

pub(super) struct Weights<'a> {
    table: Vec<f32>,
    outputs: usize,
    intercept: usize,
    tail_start: usize,
    paces: Vec<Pace>,
    start: Vec<f32>,
    anchors: Vec<f32>,
    emphasis: Option<&'a [f32]>,
}

impl<'a> Weights<'a> {
    /// `curvature` is that of a typical row's dual variable, without the tail.
    pub(super) fn new(
        table: Vec<f32>,
        outputs: usize,
        rows: impl ExactSizeIterator<Item = SplitRow<'a>>,
        curvature: f64,
        penalty: Penalty<'a>,
    ) -> Self {
        let intercept = table.len() / outputs - 1;
        let tail_start = intercept.saturating_sub(TAIL_COLUMNS);
        let count = rows.len() as f64;
        let mut squares = vec![0.0; intercept + 1 - tail_start];
        for row in rows {
            row.tail(intercept).for_each(|(column, value)| {
                squares[column - tail_start] += f64::from(value).powi(2);
            });
        }
        let share = curvature * COLUMN_SHARE.max(1.0 / (SETTLING_PASSES * count)).min(1.0);
        let pace = |(column, square): (usize, f64)| {
            let own = if column == intercept { penalty.intercept } else { Some(1.0) };
            let emphasis = penalty.emphasis.and_then(|it| it.get(column).copied()).unwrap_or(1.0);
            let square = square * f64::from(emphasis) / count;
            own.map_or(Pace { penalty: 0.0, step: 0.0, emphasis }, |own| {
                let penalty = own + penalty.memory * square;
                let step = penalty.max(square / share).recip() as f32;
                Pace { penalty: penalty as f32, step, emphasis }
            })
        };
        let paces = (tail_start..).zip(squares).map(pace).collect();
        let anchors = table[tail_start * outputs..].to_vec();
        let (start, emphasis) = (table.clone(), penalty.emphasis);
        Self { start, table, outputs, intercept, tail_start, paces, anchors, emphasis }
    }

    /// What the tail adds to a row's score for each unit that is [added](Self::add).
    pub(super) fn tail_norm(&self, row: SplitRow<'_>) -> f64 {
        let term = |(column, value): (usize, f32)| {
            f64::from(value).powi(2) * f64::from(self.paces[column - self.tail_start].stride())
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
        let tail = tail.map(|(at, value)| (at, value * self.paces[at - self.tail_start].stride()));
        if let &[factor] = factors {
            match self.emphasis {
                None => add_scaled(indices, values, factor, &mut self.table),
                Some(emphasis) => {
                    let table = &mut self.table[..emphasis.len()];
                    for (&at, &value) in indices.iter().zip(values) {
                        table[at as usize] += factor * value * emphasis[at as usize];
                    }
                }
            }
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
                let curvature = 2.0 * pace.penalty.max(1.0) * pace.emphasis;
                gap += f64::from(jump / pace.step).powi(2) / f64::from(curvature);
                *anchor = *weight;
                *weight += jump;
            }
        }
        gap
    }

    /// Half the squared distance from the start: the penalty, near enough to scale a tolerance.
    pub(super) fn penalty(&self) -> f64 {
        let mut sums = [0.0; 8];
        let mut add = |now: &[f32], start: &[f32], emphasis: &[f32]| {
            for (((sum, now), start), emphasis) in sums.iter_mut().zip(now).zip(start).zip(emphasis)
            {
                *sum += (now - start).powi(2) / emphasis;
            }
        };
        // Whole groups apart, so that the compiler sees their length.
        let emphasis = self.emphasis.unwrap_or_default();
        let (groups, last) = emphasis.as_chunks::<8>();
        let (now, start) = (self.table.as_chunks::<8>(), self.start.as_chunks::<8>());
        let mut rest = [1.0; 8];
        rest[..last.len()].copy_from_slice(last);
        let mut factors = groups.iter().chain([&rest]);
        let mut next = || factors.next().unwrap_or(&[1.0; 8]);
        now.0.iter().zip(start.0).for_each(|(now, start)| add(now, start, next()));
        add(now.1, start.1, next());
        f64::from(sums.iter().sum::<f32>()) / 2.0
    }

    /// The weights as the last pass left them.
    pub(super) fn finish(mut self) -> Vec<f32> {
        self.table[self.tail_start * self.outputs..].copy_from_slice(&self.anchors);
        self.table
    }
}
