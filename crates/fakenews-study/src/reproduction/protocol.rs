use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::lab::Lab;
use super::{Reproduction, paper_000, paper_001, paper_002, paper_003, paper_004};
use crate::experiments::{Study, StudyError};

/// One of the five papers. It parses from its number or its alias, and displays as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 000, `lstm-cgpnn`.
    LstmCgpnn,
    /// 001, `tfidf-models`.
    TfidfModels,
    /// 002, `lstm`.
    Lstm,
    /// 003, `bert-fusion`.
    BertFusion,
    /// 004, `stacked-lstm`.
    StackedLstm,
}

impl Paper {
    /// All five, in the order of their numbers.
    pub const ALL: [Self; 5] =
        [Self::LstmCgpnn, Self::TfidfModels, Self::Lstm, Self::BertFusion, Self::StackedLstm];

    /// Its readable name.
    pub fn alias(self) -> &'static str {
        ["lstm-cgpnn", "tfidf-models", "lstm", "bert-fusion", "stacked-lstm"][self as usize]
    }

    pub(super) fn subject(self) -> &'static str {
        match self {
            Self::LstmCgpnn => "LSTM-CGPNN with metaheuristic tuning",
            Self::TfidfModels => "five models on TF-IDF",
            Self::Lstm => "an LSTM",
            Self::BertFusion => "classical models fused with BERT",
            Self::StackedLstm => "a stacked LSTM, a CNN and AdaBoost",
        }
    }
}

impl fmt::Display for Paper {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:03}", *self as usize)
    }
}

impl Serialize for Paper {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl FromStr for Paper {
    type Err = StudyError;

    fn from_str(name: &str) -> Result<Self, StudyError> {
        let is_it = |&paper: &Self| {
            name.parse() == Ok(paper as usize) || name.eq_ignore_ascii_case(paper.alias())
        };
        Self::ALL.into_iter().find(is_it).ok_or(StudyError::Setting {
            name: "the paper",
            expected: "000 to 004, or lstm-cgpnn, tfidf-models, lstm, bert-fusion or stacked-lstm",
        })
    }
}

/// Limits on a protocol. One that is `None`, or above the paper's own figure, changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Size {
    /// A larger set is cut to a stratified sample of about this many rows.
    pub rows: Option<usize>,
    /// The most folds or runs.
    pub runs: Option<usize>,
    /// The most epochs of a network.
    pub epochs: Option<usize>,
}

/// A paper's experiments, ready to run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use = "a protocol does nothing until it is run"]
pub struct Protocol {
    /// The paper.
    pub paper: Paper,
    /// Whether searches and sweeps are thinned out, and encoders are small or left out.
    pub quick: bool,
    /// Limits on rows, runs and epochs.
    pub size: Size,
    /// A pretrained encoder's name or folder, in place of the papers' own.
    pub encoder: Option<String>,
    /// Word vectors for paper 000's ablation. The default is a file named `glove*` in a folder
    /// `reference` beside the folder of sets.
    pub vectors: Option<PathBuf>,
}

impl Protocol {
    /// The paper's protocol at its own size, which can take days on a CPU.
    pub fn full(paper: Paper) -> Self {
        Self { paper, quick: false, size: Size::default(), encoder: None, vectors: None }
    }

    /// The same at a size that takes minutes.
    pub fn quick(paper: Paper) -> Self {
        let (rows, runs, epochs) = match paper {
            Paper::LstmCgpnn => (1500, 3, 8),
            Paper::TfidfModels => (4000, 5, 10),
            Paper::Lstm | Paper::StackedLstm => (7000, 1, 10),
            Paper::BertFusion => (2500, 3, 4),
        };
        let size = Size { rows: Some(rows), runs: Some(runs), epochs: Some(epochs) };
        Self { quick: true, size, ..Self::full(paper) }
    }

    /// Runs it on the sets in `folder`, or in its folder `splits`. A set is a folder such as `isot`
    /// with files named `train`, `valid` and `test`, which are pooled and divided as the paper says.
    ///
    /// Of `study`, all but the design is used.
    pub fn run(&self, folder: impl AsRef<Path>, study: &Study) -> Result<Reproduction, StudyError> {
        let Size { rows, runs, epochs } = self.size;
        StudyError::unless(
            ![runs, epochs].contains(&Some(0)),
            "the number of runs and of epochs",
            "at least 1",
        )?;
        StudyError::unless(
            rows.is_none_or(|rows| rows >= 50),
            "the number of rows",
            "at least 50",
        )?;
        let mut lab = Lab::new(self, folder.as_ref(), study)?;
        match self.paper {
            Paper::LstmCgpnn => paper_000::run(&mut lab),
            Paper::TfidfModels => paper_001::run(&mut lab),
            Paper::Lstm => paper_002::run(&mut lab),
            Paper::BertFusion => paper_003::run(&mut lab),
            Paper::StackedLstm => paper_004::run(&mut lab),
        }?;
        Ok(lab.found)
    }
}
