//! The best threshold in one column of one node.

use super::rules::Rules;

/// Thresholds are ruled out this many at a time.
const BLOCK: usize = 16;

/// A row of the node, and its nonzero value in the column.
pub(super) type Entry = (u32, f32);

#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub column: u32,
    pub threshold: f32,
}

/// Keeps the best cut among the columns that it is shown.
pub(super) struct Sweep<'a> {
    rules: Rules,
    labels: &'a [usize],
    weights: &'a [f64],
    rows: usize,
    totals: Vec<f64>,
    passed: Vec<f64>,
    ahead: Vec<f64>,
    least_cost: f64,
    pub best: Option<Cut>,
}

impl<'a> Sweep<'a> {
    pub(super) fn new(
        rules: Rules,
        classes: usize,
        labels: &'a [usize],
        weights: &'a [f64],
    ) -> Self {
        let [totals, passed, ahead] = std::array::from_fn(|_| vec![0.0; classes]);
        Self {
            rules,
            labels,
            weights,
            rows: 0,
            totals,
            passed,
            ahead,
            least_cost: f64::INFINITY,
            best: None,
        }
    }

    /// Turns to a node with this many rows and this weight in each class.
    pub(super) fn start(&mut self, rows: usize, totals: &[f64]) {
        self.totals.copy_from_slice(totals);
        (self.rows, self.least_cost, self.best) = (rows, f64::INFINITY, None);
    }

    /// Whether a column could beat the best cut, given the class weights of its nonzero rows. The
    /// other rows stay together, whatever the threshold.
    pub(super) fn could_improve(&self, nonzero: &[f64]) -> bool {
        self.cost_of_rest(nonzero) < self.least_cost
    }

    /// Tries a column, given its entries in rising order. Returns whether its values vary.
    pub(super) fn column(&mut self, column: u32, entries: &mut [Entry]) -> bool {
        let (Some(first), Some(last)) = (entries.first(), entries.last()) else { return false };
        let zero = (entries.len() < self.rows).then_some(0.0);
        if zero.is_none() && first.1 == last.1 {
            return false;
        }
        // Sweeping in from both ends never has to count the zeros in the middle.
        let (negative, positive) =
            entries.split_at_mut(entries.partition_point(|entry| entry.1 < 0.0));
        self.inward(column, negative, zero.or(positive.first().map(|entry| entry.1)));
        positive.reverse();
        self.inward(column, positive, zero);
        true
    }

    /// Tries the threshold after each entry. `beyond` is the value that follows the last.
    fn inward(&mut self, column: u32, entries: &[Entry], beyond: Option<f32>) {
        self.ahead.fill(0.0);
        for (first, block) in (0..).step_by(BLOCK).zip(entries.chunks(BLOCK)) {
            self.passed.copy_from_slice(&self.ahead);
            for &(row, _) in block {
                self.ahead[self.labels[row as usize]] += self.weights[row as usize];
            }
            if self.cost_of_passed() + self.cost_of_rest(&self.ahead) >= self.least_cost {
                continue;
            }
            for (at, &(row, value)) in (first..).zip(block) {
                self.passed[self.labels[row as usize]] += self.weights[row as usize];
                let next = entries.get(at + 1).map(|next| next.1).or(beyond);
                let Some(next) = next.filter(|&next| next != value) else { continue };
                if (at + 1).min(self.rows - at - 1) < self.rules.min_samples_leaf {
                    continue;
                }
                let cost = self.cost_of_passed() + self.cost_of_rest(&self.passed);
                if cost < self.least_cost {
                    self.least_cost = cost;
                    self.best = Some(Cut { column, threshold: between(value, next) });
                }
            }
        }
    }

    #[inline]
    fn cost_of_passed(&self) -> f64 {
        self.rules.criterion.cost(self.passed.iter().copied())
    }

    #[inline]
    fn cost_of_rest(&self, taken: &[f64]) -> f64 {
        let rest = self.totals.iter().zip(taken).map(|(total, taken)| (total - taken).max(0.0));
        self.rules.criterion.cost(rest)
    }
}

/// A threshold that parts two different values, even neighbours whose mean rounds up.
fn between(one: f32, other: f32) -> f32 {
    let middle = one.midpoint(other);
    if middle < one.max(other) { middle } else { one.min(other) }
}
