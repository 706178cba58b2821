//! The best cut of one node, found without sorting where that can be avoided.

use fakenews_core::{Generator, SparseRow};
use rand::RngExt;

use super::model::value_at;
use super::rules::Rules;
use super::sweep::{Cut, Entry, Sweep};
use crate::columns::Columns;
use crate::task::Task;

/// Looking a column up in a row takes about as long as this many steps down a sorted column.
const LOOKUP_COST: usize = 32;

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

/// What is known of the columns that a node's rows use.
#[derive(Clone, Copy, PartialEq)]
enum Census {
    None,
    /// Which they are.
    Presence,
    /// Also their weight in each class.
    Tallies,
}

/// The working space for the nodes of one tree.
pub(super) struct Search<'a> {
    ground: &'a Ground<'a>,
    draws: usize,
    generator: Generator,
    weights: &'a [f64],
    node: u32,
    /// For each row, the last node searched that held it.
    held_by: Vec<u32>,
    /// Every column, to draw from.
    deck: Vec<u32>,
    /// For each column, the last node known to use it.
    found_in: Vec<u32>,
    /// The columns of the last node tallied, and every column's weight in each class there.
    used: Vec<u32>,
    tallies: Vec<f64>,
    entries: Vec<Entry>,
    sweep: Sweep<'a>,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        ground: &'a Ground<'a>,
        rules: Rules,
        weights: &'a [f64],
        generator: Generator,
    ) -> Self {
        let width = ground.columns.width();

        Self {
            ground,
            draws: rules.max_features.of(width),
            generator,
            weights,
            held_by: vec![0; weights.len()],
            node: 0,
            deck: (0..width as u32).collect(),
            used: Vec::new(),
            found_in: vec![0; width],
            tallies: vec![0.0; width * ground.classes],
            entries: vec![Entry::default(); weights.len() + 1],
            sweep: Sweep::new(rules, ground.classes, &ground.labels, weights),
        }
    }

    /// The best cut of the node with these rows and class weights, if any is allowed.
    pub(super) fn best_cut(&mut self, rows: &[u32], totals: &[f64]) -> Option<Cut> {
        self.node += 1;
        self.sweep.start(rows.len(), totals);
        rows.iter().for_each(|&row| self.held_by[row as usize] = self.node);
        let sampled = self.draws < self.deck.len();
        if sampled && self.try_drawn_columns(rows) {
            return self.sweep.best;
        }
        self.tally(rows);
        // The order is random so that the seed, not the vocabulary's order, breaks ties.
        for place in 0..self.used.len() {
            let column = draw(&mut self.used, place, &mut self.generator);
            if self.try_column(column, rows, Census::Tallies) && sampled {
                break;
            }
        }
        self.sweep.best
    }

    /// Returns whether any of them varies.
    fn try_drawn_columns(&mut self, rows: &[u32]) -> bool {
        // Marking pays when it reads fewer entries than the drawn columns hold.
        let small = rows.len() * self.deck.len() < self.draws * self.held_by.len();
        if small {
            let (found_in, node) = (self.found_in.as_mut_slice(), self.node);
            for &row in rows {
                let columns = self.ground.rows[row as usize].indices();
                columns.iter().for_each(|&column| found_in[column as usize] = node);
            }
        }
        let census = if small { Census::Presence } else { Census::None };
        (0..self.draws).fold(false, |varied, place| {
            let column = draw(&mut self.deck, place, &mut self.generator);
            varied | self.try_column(column, rows, census)
        })
    }

    fn tally(&mut self, rows: &[u32]) {
        let classes = self.ground.classes;
        let (found_in, tallies) = (self.found_in.as_mut_slice(), self.tallies.as_mut_slice());
        for column in self.used.drain(..) {
            tallies[column as usize * classes..][..classes].fill(0.0);
        }
        let mut count = 0;
        for row in rows.iter().map(|&row| row as usize) {
            let (weight, class) = (self.weights[row], self.ground.labels[row]);
            let columns = self.ground.rows[row].indices();
            self.used.resize(self.used.len().max(count + columns.len()), 0);
            let used = self.used.as_mut_slice();
            for &column in columns {
                // The complement tells this pass's marks from those of a mere presence.
                let mark = std::mem::replace(&mut found_in[column as usize], !self.node);
                used[count] = column;
                count += usize::from(mark != !self.node);
                tallies[column as usize * classes + class] += weight;
            }
        }
        self.used.truncate(count);
    }

    /// Returns whether the column was swept and found to vary.
    #[inline]
    fn try_column(&mut self, column: u32, rows: &[u32], census: Census) -> bool {
        let (at, classes) = (column as usize, self.ground.classes);
        let promising = match census {
            Census::None => true,
            Census::Presence => self.found_in[at] == self.node,
            Census::Tallies => self.sweep.could_improve(&self.tallies[at * classes..][..classes]),
        };
        if !promising {
            return false;
        }
        let count = self.gather(column, rows);
        self.sweep.column(column, &mut self.entries[..count])
    }

    /// Puts the node's entries in this column first in `entries`, rising, and counts them.
    fn gather(&mut self, column: u32, rows: &[u32]) -> usize {
        let sorted = self.ground.columns.column(column as usize);
        let (entries, held_by, node) = (self.entries.as_mut_slice(), &self.held_by[..], self.node);
        if rows.len() == held_by.len() {
            entries[..sorted.len()].copy_from_slice(sorted);
            return sorted.len();
        }
        let mut count = 0;
        // Every entry is written and only the wanted ones are kept, which spares a branch.
        if sorted.len() <= rows.len() * LOOKUP_COST {
            for &entry in sorted {
                entries[count] = entry;
                count += usize::from(held_by[entry.0 as usize] == node);
            }
        } else {
            for &row in rows {
                let value = value_at(self.ground.rows[row as usize], column);
                entries[count] = (row, value);
                count += usize::from(value != 0.0);
            }
            entries[..count].sort_unstable_by(|left, right| left.1.total_cmp(&right.1));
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
            parting.for_each(|&(row, _)| self.held_by[row as usize] = 0);
        }
        let mut below = 0;
        for at in 0..rows.len() {
            let row = rows[at] as usize;
            let is_below = if by_column {
                (self.held_by[row] == self.node) == zero_is_below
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
