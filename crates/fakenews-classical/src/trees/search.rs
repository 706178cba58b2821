//! The best cut of one node, found without sorting where that can be avoided.

use fakenews_core::{Generator, SparseRow};
use rand::RngExt;

use super::model::value_at;
use super::rules::Rules;
use super::sweep::{Cut, Entry, Sweep};
use crate::columns::Columns;
use crate::task::Task;

/// Looking a column up in a row takes about as long as this many steps down a sorted column.
const LOOKUP_COST: usize = 16;

/// The rows of a task, renumbered from 0, and their sorted columns. All trees of a fit share it.
pub(super) struct Ground<'a> {
    /// Each row's number in the matrix.
    pub origins: Vec<usize>,
    pub rows: Vec<SparseRow<'a>>,
    pub labels: Vec<usize>,
    pub classes: usize,
    pub columns: Columns,
}

impl<'a> Ground<'a> {
    pub(super) fn new(task: &Task<'a>) -> Self {
        let origins: Vec<usize> = task.rows().collect();
        let rows: Vec<_> = origins.iter().map(|&row| task.matrix.row(row)).collect();
        let labels = origins.iter().map(|&row| task.labels[row]).collect();
        let columns = Columns::new(&rows, task.matrix.column_count()).sorted_by_value();
        Self { origins, rows, labels, classes: task.classes, columns }
    }

    /// The weight that `task` gives to each row.
    pub(super) fn weights(&self, task: &Task<'_>) -> Vec<f64> {
        self.origins.iter().map(|&row| task.weights[row]).collect()
    }
}

#[derive(Clone, Copy)]
struct Sample {
    weight: f64,
    class: u32,
    /// The last node searched that held this row.
    node: u32,
}

impl Sample {
    fn entry(self, value: f32) -> Entry {
        Entry { value, class: self.class, weight: self.weight }
    }
}

/// The working space for the nodes of one tree.
pub(super) struct Search<'a> {
    ground: &'a Ground<'a>,
    draws: usize,
    generator: Generator,
    samples: Vec<Sample>,
    node: u32,
    /// Every column, to draw from.
    deck: Vec<u32>,
    /// The columns that the node's rows use, after a census.
    used: Vec<u32>,
    /// For each column, the last node whose census found it, and its weight by class there.
    found_in: Vec<u32>,
    tallies: Vec<f64>,
    entries: Vec<Entry>,
    sweep: Sweep,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        ground: &'a Ground<'a>,
        rules: Rules,
        weights: &[f64],
        generator: Generator,
    ) -> Self {
        let width = ground.columns.width();
        let sample = |(&weight, &class)| Sample { weight, class: class as u32, node: 0 };
        Self {
            ground,
            draws: rules.max_features.of(width),
            generator,
            samples: weights.iter().zip(&ground.labels).map(sample).collect(),
            node: 0,
            deck: (0..width as u32).collect(),
            used: Vec::new(),
            found_in: vec![0; width],
            tallies: vec![0.0; width * ground.classes],
            entries: vec![Entry::default(); weights.len() + 1],
            sweep: Sweep::new(rules, ground.classes),
        }
    }

    /// The best cut of the node with these rows and class weights, if any is allowed.
    pub(super) fn best_cut(&mut self, rows: &[u32], totals: &[f64]) -> Option<Cut> {
        self.node += 1;
        self.sweep.start(rows.len(), totals);
        rows.iter().for_each(|&row| self.samples[row as usize].node = self.node);
        let width = self.deck.len();
        let sampled = self.draws < width;
        // A census pays when it reads fewer entries than the drawn columns hold.
        let mut counted = !sampled || rows.len() * width < self.draws * self.samples.len();
        if counted {
            self.census(rows);
        }
        let mut varied = false;
        for place in 0..if sampled { self.draws } else { 0 } {
            let column = draw(&mut self.deck, place, &mut self.generator);
            varied |= self.try_column(column, rows, counted);
        }
        if varied {
            return self.sweep.best;
        }
        if !std::mem::replace(&mut counted, true) {
            self.census(rows);
        }
        // The order is random so that the seed, not the vocabulary's order, breaks ties.
        for place in 0..self.used.len() {
            let column = draw(&mut self.used, place, &mut self.generator);
            if self.try_column(column, rows, counted) && sampled {
                break;
            }
        }
        self.sweep.best
    }

    fn census(&mut self, rows: &[u32]) {
        let classes = self.ground.classes;
        self.used.clear();
        for &row in rows {
            let Sample { weight, class, node } = self.samples[row as usize];
            for &column in self.ground.rows[row as usize].indices() {
                let start = column as usize * classes;
                if self.found_in[column as usize] != node {
                    self.found_in[column as usize] = node;
                    self.used.push(column);
                    self.tallies[start..start + classes].fill(0.0);
                }
                self.tallies[start + class as usize] += weight;
            }
        }
    }

    /// Returns whether the column was swept and found to vary.
    fn try_column(&mut self, column: u32, rows: &[u32], counted: bool) -> bool {
        let (at, classes) = (column as usize, self.ground.classes);
        let promising = || {
            self.found_in[at] == self.node
                && self.sweep.could_improve(&self.tallies[at * classes..][..classes])
        };
        if counted && !promising() {
            return false;
        }
        let count = self.gather(column, rows);
        self.sweep.column(column, &mut self.entries[..count])
    }

    /// Puts the node's entries in this column first in `entries`, rising, and counts them.
    fn gather(&mut self, column: u32, rows: &[u32]) -> usize {
        let sorted = self.ground.columns.column(column as usize);
        let mut count = 0;
        // Every entry is written and only the wanted ones are kept, which spares a branch.
        if sorted.len() <= rows.len() * LOOKUP_COST {
            for &(row, value) in sorted {
                let sample = self.samples[row as usize];
                self.entries[count] = sample.entry(value);
                count += usize::from(sample.node == self.node);
            }
        } else {
            for &row in rows {
                let value = value_at(self.ground.rows[row as usize], column);
                self.entries[count] = self.samples[row as usize].entry(value);
                count += usize::from(value != 0.0);
            }
            self.entries[..count]
                .sort_unstable_by(|left, right| left.value.total_cmp(&right.value));
        }
        count
    }

    /// Moves the rows of the node last searched that are at or below the cut to the front, and
    /// counts them.
    pub(super) fn partition(&mut self, rows: &mut [u32], Cut { column, threshold }: Cut) -> usize {
        let zero_is_below = 0.0 <= threshold;
        let sorted = self.ground.columns.column(column as usize);
        let by_column = sorted.len() <= rows.len() * LOOKUP_COST;
        if by_column {
            // The rows that part from the zeros lose their mark.
            let parting = sorted.iter().filter(|(_, value)| (*value <= threshold) != zero_is_below);
            parting.for_each(|&(row, _)| self.samples[row as usize].node = 0);
        }
        let mut below = 0;
        for at in 0..rows.len() {
            let row = rows[at] as usize;
            let is_below = if by_column {
                (self.samples[row].node == self.node) == zero_is_below
            } else {
                value_at(self.ground.rows[row], column) <= threshold
            };
            if is_below {
                rows.swap(at, below);
                below += 1;
            }
        }
        below
    }
}

/// One step of a Fisher-Yates shuffle.
fn draw(deck: &mut [u32], place: usize, generator: &mut Generator) -> u32 {
    deck.swap(place, generator.random_range(place..deck.len()));
    deck[place]
}
