use fakenews_core::{Monitor, SparseMatrix};
use fakenews_text::Tokens;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::analyzer::{character, check_range, padded};
use super::sort::sort;
use crate::batches::{assemble, batches, offsets};
use crate::{Analyzer, Documents, FeatureError, Norm};

/// The settings of a [`HashingVectorizer`]. The defaults are scikit-learn's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hashing {
    /// What n-grams are made of.
    pub analyzer: Analyzer,
    /// The shortest and the longest n-gram, from 1 to 16.
    pub ngram_range: (usize, usize),
    /// The number of columns, below 2³¹.
    pub columns: usize,
    /// Counts half of all terms as negative, so that collisions tend to cancel.
    pub alternate_sign: bool,
    /// Gives 1 to every column that a term falls in.
    pub binary: bool,
    /// How each row is scaled.
    pub norm: Norm,
}

impl Default for Hashing {
    fn default() -> Self {
        Self {
            analyzer: Analyzer::Word,
            ngram_range: (1, 1),
            columns: 1 << 20,
            alternate_sign: true,
            binary: false,
            norm: Norm::L2,
        }
    }
}

impl Hashing {
    /// Checks the settings. There is nothing to learn.
    pub fn build(self) -> Result<HashingVectorizer, FeatureError> {
        check_range(self.ngram_range)?;
        FeatureError::require(
            (1..1 << 31).contains(&self.columns),
            "columns",
            "be from 1 to 2147483647",
        )?;
        Ok(HashingVectorizer(self))
    }
}

/// Counts n-grams in the columns that MurmurHash3 picks, the same as scikit-learn's.
///
/// ```
/// use fakenews_features::Hashing;
/// use fakenews_text::Tokenizer;
///
/// let vectorizer = Hashing { columns: 1024, ..Hashing::default() }.build()?;
/// let matrix = vectorizer.transform_one(&Tokenizer::default().tokenize("miracle cure")?);
/// assert_eq!((matrix.column_count(), matrix.entry_count()), (1024, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Hashing")]
pub struct HashingVectorizer(Hashing);

impl TryFrom<Hashing> for HashingVectorizer {
    type Error = FeatureError;

    fn try_from(settings: Hashing) -> Result<Self, FeatureError> {
        settings.build()
    }
}

/// One sequence of symbols, spelt out so that each n-gram is a slice of it.
#[derive(Default)]
struct Spelling {
    text: String,
    starts: Vec<usize>,
    /// Twice each occurrence's column, plus 1 if it is negative.
    hits: Vec<u32>,
    spare: Vec<u32>,
}

impl Spelling {
    fn push(&mut self, write: impl FnOnce(&mut String)) {
        self.starts.push(self.text.len());
        write(&mut self.text);
    }

    /// Hashes the n-grams of the sequence, and empties it.
    fn hash(&mut self, settings: &Hashing) {
        let (length, (shortest, longest)) = (self.starts.len(), settings.ngram_range);
        self.starts.push(self.text.len());
        let separator = usize::from(settings.analyzer == Analyzer::Word);
        let shortest =
            if settings.analyzer == Analyzer::CharWb { shortest.min(length) } else { shortest };
        for n in shortest..=longest {
            self.hits.extend(self.starts.windows(n + 1).map(|run| {
                let ngram = &self.text.as_bytes()[run[0]..run[n] - separator];
                let hash = mur3::murmurhash3_x86_32(ngram, 0).cast_signed();
                let column = hash.unsigned_abs() % settings.columns as u32;
                2 * column + u32::from(settings.alternate_sign && hash < 0)
            }));
        }
        self.text.clear();
        self.starts.clear();
    }
}

impl HashingVectorizer {
    /// Its settings.
    pub fn settings(&self) -> &Hashing {
        &self.0
    }

    /// A matrix with one row, made on the calling thread.
    pub fn transform_one(&self, tokens: &Tokens) -> SparseMatrix {
        let mut matrix = SparseMatrix::new(self.0.columns);
        self.push_row(tokens, &mut Spelling::default(), &mut matrix);
        matrix
    }

    /// A row for each text, made on all threads.
    pub fn transform(
        &self,
        documents: impl Documents,
        monitor: &Monitor,
    ) -> Result<SparseMatrix, FeatureError> {
        let documents: &dyn Documents = &documents;
        let hash_batch = |rows: std::ops::Range<usize>| {
            monitor.check()?;
            let (mut tokens, mut spelling) = (Tokens::new(), Spelling::default());
            let mut matrix = SparseMatrix::new(self.0.columns);
            for row in rows.clone() {
                self.push_row(documents.read(row, &mut tokens)?, &mut spelling, &mut matrix);
            }
            Ok((rows, matrix))
        };
        let parts: Vec<_> = batches(documents.count())
            .into_par_iter()
            .map(hash_batch)
            .collect::<Result<_, FeatureError>>()?;
        let rows = parts.iter().flat_map(|(_, matrix)| matrix.rows());
        let offsets = offsets(rows.map(|row| row.indices().len()));
        Ok(assemble(self.0.columns, offsets, parts, |matrix, indices, values| {
            let mut at = 0;
            for row in matrix.rows() {
                let end = at + row.indices().len();
                indices[at..end].copy_from_slice(row.indices());
                values[at..end].copy_from_slice(row.values());
                at = end;
            }
        })?)
    }

    fn push_row(&self, tokens: &Tokens, spelling: &mut Spelling, matrix: &mut SparseMatrix) {
        let settings = &self.0;
        settings.analyzer.for_each_unit(tokens, |unit| {
            let unit = &tokens.cleaned()[unit];
            match settings.analyzer {
                Analyzer::Word => spelling.push(|text| text.extend([unit, " "])),
                Analyzer::Char => spelling.push(|text| text.push(character(unit))),
                Analyzer::CharWb => {
                    padded(unit).for_each(|character| spelling.push(|text| text.push(character)));
                    spelling.hash(settings);
                }
            }
        });
        if !spelling.starts.is_empty() {
            spelling.hash(settings);
        }
        sort(&mut spelling.hits, &mut spelling.spare, 2 * settings.columns);
        let entries = spelling.hits.chunk_by(|left, right| left / 2 == right / 2).map(|run| {
            let sum: i64 = run.iter().map(|&hit| 1 - 2 * i64::from(hit % 2)).sum();
            (run[0] / 2, if settings.binary { 1.0 } else { sum as f32 })
        });
        let (indices, mut values): (Vec<_>, Vec<_>) =
            entries.filter(|&(_, value)| value != 0.0).unzip();
        settings.norm.apply(&mut values);
        matrix
            .push_row(&indices, &values)
            .expect("sorted columns and finite counts make a valid row");
        spelling.hits.clear();
    }
}
