use fakenews_core::Cancelled;

/// Why a model could not be fitted or used. Rows, columns and classes count from 0.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum Error {
    /// A setting is out of range.
    #[error("the setting `{name}` must be {expected}, but is {value}")]
    Setting { name: &'static str, expected: &'static str, value: f64 },
    /// The labels or the weights do not match the rows.
    #[error("the matrix has {rows} rows, but there are {found} {what}")]
    Length { what: &'static str, rows: usize, found: usize },
    /// A label is not below the number of classes.
    #[error("row {row} has the label {label}, but there are only {classes} classes")]
    Label { row: usize, label: usize, classes: usize },
    /// A sample weight is out of range.
    #[error("row {row} has the weight {weight}, but a weight must be from 0 to 1e30")]
    Weight { row: usize, weight: f64 },
    /// No row has a weight above zero.
    #[error("there are no rows to train on, or all their weights are zero")]
    NoRows,
    /// All rows with a weight above zero share one label.
    #[error("training needs rows of at least two classes, but all are of class {class}")]
    OneClass { class: usize },
    /// The input is past a limit.
    #[error("there are {found} {what}, and the limit is {limit}")]
    TooLarge { what: &'static str, found: usize, limit: usize },
    /// Naive Bayes met a value below zero.
    #[error("naive Bayes takes no negative values, but row {row} has one in column {column}")]
    Negative { row: usize, column: usize },
    /// A matrix is not as wide as the one that the model was fitted on.
    #[error("the model takes {expected} columns, but the matrix has {found}")]
    Width { expected: usize, found: usize },
    /// A column lies outside the model.
    #[error("there is no column {column} in a model of {columns} columns")]
    Column { column: usize, columns: usize },
    /// Training overflowed.
    #[error("training overflowed: scale down the features, the weights, `c` or the learning rate")]
    Overflow,
    /// The model has no decision scores.
    #[error("trees and forests have probabilities, but no decision scores")]
    NoScores,
    /// The classifier cannot go on from the model that it was given.
    #[error(
        "`{kind}` cannot train this model further: only `logistic`, `linear-svm` and \
         `passive-aggressive` can, from a linear model"
    )]
    CannotTrainFurther { kind: &'static str },
    /// The monitor cancelled the job.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// Fails with [`Error::Setting`] unless `holds`.
pub(crate) fn require(
    holds: bool,
    name: &'static str,
    expected: &'static str,
    value: f64,
) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Setting { name, expected, value }) }
}

pub(crate) fn require_positive(name: &'static str, value: f64) -> Result<(), Error> {
    require(value > 0.0 && value.is_finite(), name, "finite and above 0", value)
}

pub(crate) fn require_count(name: &'static str, value: usize) -> Result<(), Error> {
    require((1..=1_000_000).contains(&value), name, "from 1 to 1,000,000", value as f64)
}

pub(crate) fn require_at_most(what: &'static str, found: usize, limit: usize) -> Result<(), Error> {
    if found <= limit { Ok(()) } else { Err(Error::TooLarge { what, found, limit }) }
}
