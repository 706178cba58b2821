//! How well a rule labels the rows, and whether that makes it a shortcut.

use std::cmp::Reverse;

pub(super) const LEAST_GAIN: f64 = 0.5;
pub(super) const LEAST_MARKER_GAIN: f64 = 0.1;
const LEAST_MARKER_SHARE: f64 = 0.25;
/// Other classes are at most this share as common in a marker's rows as in all rows.
const MOST_MARKER_IMPURITY: f64 = 0.1;
/// The chance that a search of random labels finds anything.
const FALSE_ALARMS: f64 = 0.002;

pub(super) struct Table {
    /// The rows of each class in each branch of the rule.
    branches: Vec<Vec<usize>>,
    /// The class that each branch names.
    pub(super) answers: Vec<usize>,
    totals: Vec<usize>,
}

/// The first of the largest.
pub(super) fn largest(counts: &[usize]) -> usize {
    (0..counts.len()).min_by_key(|&class| Reverse(counts[class])).unwrap_or(0)
}

fn sum(counts: &[usize]) -> f64 {
    counts.iter().sum::<usize>() as f64
}

impl Table {
    /// Some rows and the rest, each named after its largest class.
    pub(super) fn split(inside: Vec<usize>, totals: &[usize]) -> Self {
        let outside: Vec<_> = totals.iter().zip(&inside).map(|(all, some)| all - some).collect();
        let answers = vec![largest(&inside), largest(&outside)];
        Self { branches: vec![inside, outside], answers, totals: totals.into() }
    }

    /// A branch for each predicted class.
    pub(super) fn confusion(branches: Vec<Vec<usize>>, totals: &[usize]) -> Self {
        Self { answers: (0..branches.len()).collect(), branches, totals: totals.into() }
    }

    fn right(&self) -> impl Iterator<Item = (usize, f64)> {
        self.answers.iter().zip(&self.branches).map(|(&class, rows)| (class, rows[class] as f64))
    }

    pub(super) fn accuracy(&self) -> f64 {
        self.right().map(|(_, rows)| rows).sum::<f64>() / sum(&self.totals)
    }

    pub(super) fn balanced_accuracy(&self) -> f64 {
        let recalls = self.right().map(|(class, rows)| rows / self.totals[class].max(1) as f64);
        recalls.sum::<f64>() / self.totals.iter().filter(|&&rows| rows > 0).count() as f64
    }

    pub(super) fn majority_accuracy(&self) -> f64 {
        self.totals.iter().max().map_or(1.0, |&rows| rows as f64 / sum(&self.totals))
    }

    /// NaN with one class or no rows, which passes no test.
    pub(super) fn gain(&self) -> f64 {
        (self.accuracy() - self.majority_accuracy()) / (1.0 - self.majority_accuracy())
    }

    /// Whether the rule is strong, and beyond chance as the best of `tried` rules.
    pub(super) fn is_shortcut(&self, tried: usize) -> bool {
        let gain = self.gain();
        (gain >= LEAST_GAIN || (gain >= LEAST_MARKER_GAIN && self.has_marker()))
            && self.is_beyond_chance(tried)
    }

    /// A branch holds one class almost alone, and rights as many rows as a quarter of that class,
    /// or a quarter of the majority guess's errors if those are fewer.
    fn has_marker(&self) -> bool {
        let errors = (1.0 - self.majority_accuracy()) * sum(&self.totals);
        self.right().zip(&self.branches).any(|((class, right), rows)| {
            let total = self.totals[class] as f64;
            let usual_impurity = 1.0 - total / sum(&self.totals);
            self.gain() * errors >= LEAST_MARKER_SHARE * total.min(errors)
                && 1.0 - right / sum(rows) <= MOST_MARKER_IMPURITY * usual_impurity
        })
    }

    /// The G-test with Bonferroni's correction. The critical value is `2x` for one degree of
    /// freedom and a tail of `exp(-x)`, and grows with more as Laurent and Massart's bound does.
    fn is_beyond_chance(&self, tried: usize) -> bool {
        let (all, mut statistic, mut branches) = (sum(&self.totals), 0.0, 0);
        for rows in self.branches.iter().filter(|rows| sum(rows) > 0.0) {
            let share = sum(rows) / all;
            branches += 1;
            for (&seen, &total) in rows.iter().zip(&self.totals).filter(|&(&seen, _)| seen > 0) {
                statistic += 2.0 * seen as f64 * (seen as f64 / (share * total as f64)).ln();
            }
        }
        let classes = self.totals.iter().filter(|&&rows| rows > 0).count();
        let further = (((branches - 1) * (classes - 1)) as f64 - 1.0).max(0.0);
        let exponent = (tried.max(1) as f64 / FALSE_ALARMS).ln();
        statistic >= 2.0 * exponent + further + 2.0 * (further * exponent).sqrt()
    }
}
