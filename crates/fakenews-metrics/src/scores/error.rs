/// Why a table of scores could not be read. Lines and columns count from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The file could not be opened or read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The file is over the size limit.
    #[error("the table is too large: the limits are 32 MB and 1,024 columns")]
    TooLarge,
    /// The file is not Unicode text.
    #[error("the file is not UTF-8 text; save it as \"CSV UTF-8\"")]
    NotText,
    /// A quoted cell swallows the rows below it.
    #[error("line {line} opens a quote that does not close")]
    UnclosedQuote {
        /// Where the cell's row starts.
        line: usize,
    },
    /// No row holds two numbers.
    #[error(
        "no row holds two or more scores; expected a row of model names, then a row for each run, \
         separated by commas, semicolons or tabs"
    )]
    NoScores,
    /// The header is missing, or narrower than the rows.
    #[error(
        "line {line} holds scores, but no row above it names all their columns; add a name (not a \
         number) for each, and use semicolons between numbers that have decimal commas"
    )]
    NoHeader {
        /// The first row of scores.
        line: usize,
    },
    /// A column of scores has no name.
    #[error("line {line} has a number in column {column}, which the header does not name")]
    Unnamed {
        /// The first row with a number there.
        line: usize,
        /// The column.
        column: usize,
    },
    /// Two models have one name.
    #[error("two columns of the header on line {line} are named {name:?}; rename one")]
    DuplicateName {
        /// The header.
        line: usize,
        /// The name.
        name: String,
    },
    /// A model that was asked for is not in the header.
    #[error("no column is named {name:?}; the header has {header:?}")]
    UnknownModel {
        /// The name asked for.
        name: String,
        /// The names that there are.
        header: Vec<String>,
    },
    /// The models stand in rows.
    #[error(
        "column {name:?} lists models in rows; expected a column for each model and a row for each run"
    )]
    ModelsInRows {
        /// The column that holds their names.
        name: String,
    },
    /// A column of numbers may or may not be a model.
    #[error(
        "column {name:?} may hold {suspicion} rather than a model's scores; remove it, or list the \
         models to compare (--models)"
    )]
    AmbiguousColumn {
        /// The column.
        name: String,
        /// What else it may be.
        suspicion: &'static str,
    },
    /// The last row may or may not be a run.
    #[error(
        "line {line} is not numbered like the runs above; number it, or remove it if it is a summary"
    )]
    UnnumberedRun {
        /// The row.
        line: usize,
    },
    /// There is nothing to compare.
    #[error("a comparison needs at least two columns of scores, but found only {found:?}")]
    TooFewModels {
        /// The models that were found.
        found: Vec<String>,
    },
    /// A score is absent.
    #[error("line {line} has no score for {model:?}; fill it in, or remove that run or that model")]
    MissingScore {
        /// The row.
        line: usize,
        /// The column's name.
        model: String,
    },
    /// A score cannot be read, or can be read in two ways.
    #[error("line {line}, column {model:?}: {value:?} {problem}")]
    BadScore {
        /// The row.
        line: usize,
        /// The column's name.
        model: String,
        /// The start of the cell.
        value: String,
        /// What is wrong, and what to do.
        problem: &'static str,
    },
}
