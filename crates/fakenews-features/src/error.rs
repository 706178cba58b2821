use fakenews_core::{Cancelled, SparseError};
use fakenews_text::TextTooLong;

/// Why texts could not be turned into numbers.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FeatureError {
    /// A setting is out of range.
    #[error("the setting `{name}` must {rule}")]
    Setting {
        /// The setting.
        name: &'static str,
        /// What it must satisfy.
        rule: &'static str,
    },
    /// No term is within the limits on document frequency.
    #[error(
        "no term is left: the {documents} texts have no tokens, or none within `min_df` and `max_df`"
    )]
    NoTerms {
        /// The number of texts.
        documents: usize,
    },
    /// One text is too long to tokenise.
    #[error("text {index}: {cause}")]
    Text {
        /// The text, from 0.
        index: usize,
        /// Its length and the limit.
        cause: TextTooLong,
    },
    /// Something does not fit the 32 bits that index it.
    #[error("there are more than 4 billion {0}")]
    TooMany(&'static str),
    /// Inputs that should describe the same rows do not.
    #[error("expected {expected} {what}, and found {found}")]
    Length {
        /// What was counted.
        what: &'static str,
        /// How many there should be.
        expected: usize,
        /// How many there are.
        found: usize,
    },
    /// A list of columns repeats, falls, or names one that does not exist.
    #[error("the columns to keep must rise and stay below {columns}")]
    Columns {
        /// The number of columns that exist.
        columns: usize,
    },
    /// Chi-squared was given a negative value.
    #[error("chi-squared needs values of at least 0, and row {row} has a negative one")]
    Negative {
        /// The row, from 0.
        row: usize,
    },
    /// Saved data does not describe a vectoriser or vocabulary.
    #[error("the saved {0} are damaged")]
    Damaged(&'static str),
    /// A value or weight is not finite.
    #[error(transparent)]
    Matrix(#[from] SparseError),
    /// The job was cancelled.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl FeatureError {
    pub(crate) fn require(holds: bool, name: &'static str, rule: &'static str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::Setting { name, rule }) }
    }

    pub(crate) fn same_length(
        what: &'static str,
        expected: usize,
        found: usize,
    ) -> Result<(), Self> {
        if expected == found { Ok(()) } else { Err(Self::Length { what, expected, found }) }
    }

    /// Leaves `u32::MAX` free to mean "none".
    pub(crate) fn fits_32_bits(count: usize, what: &'static str) -> Result<(), Self> {
        if count < u32::MAX as usize { Ok(()) } else { Err(Self::TooMany(what)) }
    }
}
