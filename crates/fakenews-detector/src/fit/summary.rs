use std::collections::BTreeMap;
use std::fmt;

use fakenews_metrics::{ClassCounts, log_loss};
use fakenews_neural::History;
use serde::{Deserialize, Serialize};

use super::ShortcutWarning;
use crate::Error;
use crate::decision::Decision;

/// What happened in training. It holds no times, so equal fits give equal files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The recipe's name.
    pub recipe: String,
    /// The number of training rows.
    pub rows: usize,
    /// The number of those in each class.
    pub classes: BTreeMap<String, usize>,
    /// With two classes, the probability above which each is chosen.
    pub thresholds: Option<BTreeMap<String, f64>>,
    /// The scores of the fused members.
    pub held_out: HeldOutScores,
    /// The number of validation rows that were left out because they repeat a training row.
    pub repeated_validation_rows: usize,
    /// Each member, in the recipe's order.
    pub members: Vec<MemberSummary>,
    /// The number of rows that were [learned afterwards](crate::Detector::train_further).
    pub further_rows: usize,
    /// Set if one shortcut in the data explains most of the score.
    pub shortcut_warning: Option<ShortcutWarning>,
}

/// What became of one member.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MemberSummary {
    /// The kind and size of the model.
    pub description: String,
    /// Its weight in the fusion.
    pub weight: f64,
    /// Its scores alone.
    pub held_out: HeldOutScores,
    /// A network's epochs beside its first held-out rows.
    pub history: Option<History>,
}

/// Scores on the held-out rows. Those rows also chose the epoch, the weights and the calibration,
/// so these flatter a little: report the scores of a separate test set.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HeldOutScores {
    /// The number of held-out rows.
    pub rows: usize,
    /// The share that is classed rightly.
    pub accuracy: f64,
    /// The mean of the classes' F1 scores.
    pub macro_f1: f64,
    /// The mean negative log-probability of the true class.
    pub log_loss: f64,
}

impl HeldOutScores {
    pub(super) fn new(
        probabilities: &[f64],
        labels: &[usize],
        classes: usize,
        decision: &Decision,
    ) -> Result<Self, Error> {
        let rows = probabilities.chunks_exact(classes);
        let chosen: Vec<_> = rows.clone().map(|row| decision.class(row)).collect();
        let counts = ClassCounts::new(classes, labels, &chosen)?;
        Ok(Self {
            rows: labels.len(),
            accuracy: counts.accuracy(),
            macro_f1: counts.macro_f1(),
            log_loss: log_loss(labels, rows)?,
        })
    }
}

impl fmt::Display for HeldOutScores {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { accuracy, macro_f1, log_loss, .. } = self;
        write!(formatter, "accuracy {accuracy:.4}, macro-F1 {macro_f1:.4}, log loss {log_loss:.4}")
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let classes: Vec<_> =
            self.classes.iter().map(|(class, rows)| format!("{rows} {class}")).collect();
        writeln!(
            formatter,
            "recipe `{}` on {} rows ({})",
            self.recipe,
            self.rows,
            classes.join(", ")
        )?;
        for member in &self.members {
            writeln!(formatter, "  {:.2} × {}", member.weight, member.description)?;
            if self.members.len() > 1 {
                writeln!(formatter, "         alone: {}", member.held_out)?;
            }
        }
        write!(formatter, "on {} held-out rows: {}", self.held_out.rows, self.held_out)?;
        if let rows @ 1.. = self.repeated_validation_rows {
            write!(
                formatter,
                "\n{rows} more validation row(s) repeat a training row, and were left out"
            )?;
        }
        if let rows @ 1.. = self.further_rows {
            write!(
                formatter,
                "\ntrained further on {rows} rows; the scores above are from before that"
            )?;
        }
        self.shortcut_warning
            .iter()
            .try_for_each(|warning| write!(formatter, "\nwarning: {warning}"))
    }
}
