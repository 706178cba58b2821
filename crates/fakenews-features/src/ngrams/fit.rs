//! Fitting: find candidate n-grams, count them in each text, and keep those within the limits.

use fakenews_core::{Monitor, SparseMatrix};
use rayon::prelude::*;

use super::analyzer::{SPACE, character, padded};
use super::counts::Counts;
use super::grow::Growth;
use super::terms::Terms;
use super::trie::Node;
use crate::corpus::{Corpus, Sequences};
use crate::selection::places;
use crate::word_table::WordTable;
use crate::{Analyzer, Documents, FeatureError, TermFrequency, TfIdf, Vectorizer, top_columns};

/// A vectoriser, and the counts of the texts that it was fitted on.
pub(super) struct Fitted {
    pub(super) vectorizer: Vectorizer,
    counts: Vec<Counts>,
}

impl Fitted {
    pub(super) fn with_matrix(self) -> Result<(Vectorizer, SparseMatrix), FeatureError> {
        let matrix = self.vectorizer.weigh(self.counts)?;
        Ok((self.vectorizer, matrix))
    }
}

pub(super) fn fit(
    settings: &TfIdf,
    documents: &dyn Documents,
    monitor: &Monitor,
) -> Result<Fitted, FeatureError> {
    settings.check()?;
    let rows = documents.count();
    let min_df = (settings.min_df.of(rows).ceil() as u32).max(1);
    let corpus = Corpus::read(settings.analyzer, documents, monitor)?;
    let (candidates, mut counts) = match settings.analyzer {
        Analyzer::CharWb => count_by_stretch(settings, corpus, min_df, monitor)?,
        Analyzer::Word | Analyzer::Char => count_by_text(settings, corpus, min_df, monitor)?,
    };
    monitor.check()?;

    let columns = candidates.column_count();
    let frequencies = totals(&counts, columns, |batch, totals: &mut [u32]| {
        batch.columns().iter().for_each(|&column| totals[column as usize] += 1);
    });
    let limits = min_df..=settings.max_df.of(rows) as u32;
    let mut kept: Vec<u32> = (0..columns as u32)
        .filter(|&column| limits.contains(&frequencies[column as usize]))
        .collect();
    if let Some(most) = settings.max_features.filter(|&most| most < kept.len()) {
        let occurrences = totals(&counts, columns, |batch, totals: &mut [f64]| {
            for (&column, count) in batch.columns().iter().zip(batch.counts()) {
                // scikit-learn ranks after it has made the counts binary.
                let count = if settings.tf == TermFrequency::Binary { 1 } else { count };
                totals[column as usize] += f64::from(count);
            }
        });
        let scores: Vec<f64> = kept.iter().map(|&column| occurrences[column as usize]).collect();
        kept = top_columns(&scores, most).into_iter().map(|place| kept[place as usize]).collect();
    }
    if kept.is_empty() {
        return Err(FeatureError::NoTerms { documents: rows });
    }

    let terms = if kept.len() == columns {
        candidates
    } else {
        let renumbered = places(&kept, columns);
        let renumber = || counts.par_iter_mut().for_each(|batch| batch.renumber(&renumbered));
        rayon::join(|| candidates.restrict(&renumbered), renumber).0?
    };
    let frequencies = kept.iter().map(|&column| frequencies[column as usize]).collect();
    Ok(Fitted {
        vectorizer: Vectorizer::new(settings.clone(), terms, frequencies, rows as u32),
        counts,
    })
}

/// Word and `char` n-grams run through whole texts.
fn count_by_text(
    settings: &TfIdf,
    mut corpus: Corpus,
    min_df: u32,
    monitor: &Monitor,
) -> Result<(Terms, Vec<Counts>), FeatureError> {
    let ids = 0..corpus.units.len() as u32;
    let (mut words, symbols) = (Vec::new(), |id| character(corpus.units.word(id as usize)).into());
    let symbols: Vec<u32> = if settings.analyzer == Analyzer::Word {
        words.extend(ids.filter(|&id| corpus.tallies[id as usize].documents >= min_df));
        words.par_sort_unstable_by(|&left, &right| corpus.units.compare(left, right));
        places(&words, corpus.units.len())
    } else {
        ids.map(symbols).collect()
    };
    let texts = corpus.take_texts(|id| symbols[id as usize]);
    let weights = vec![1; texts.len()];
    let (nodes, words) = rayon::join(
        || candidates(settings, &texts, &weights, min_df),
        || corpus.units.select(&words),
    );
    let terms = Terms::from_nodes(settings.analyzer, words, nodes?)?;
    let counts = Counts::of_all(texts.len(), terms.column_count(), monitor, |row, workspace| {
        terms.trie.find_columns(texts.get(row), &mut workspace.hits);
        Ok(settings.analyzer.ngram_count(settings.ngram_range, texts.get(row).len()))
    })?;
    Ok((terms, counts))
}

/// `char_wb` n-grams are those of each distinct stretch. Two stretches of one text may share an
/// n-gram, so its weight only bounds its document frequency.
fn count_by_stretch(
    settings: &TfIdf,
    corpus: Corpus,
    min_df: u32,
    monitor: &Monitor,
) -> Result<(Terms, Vec<Counts>), FeatureError> {
    let stretches = spell_stretches(&corpus);
    let weights: Vec<u32> = corpus.tallies.iter().map(|tally| tally.documents).collect();
    let nodes = candidates(settings, &stretches, &weights, min_df)?;
    let terms = Terms::from_nodes(settings.analyzer, WordTable::default(), nodes)?;
    let counts = count_stretches(settings, &terms, corpus, &stretches, monitor)?;
    Ok((terms, counts))
}

pub(super) fn spell_stretches(corpus: &Corpus) -> Sequences {
    Sequences::build(corpus.units.len(), |id, symbols| {
        padded(corpus.units.word(id)).for_each(|character| symbols.push(character.into()));
    })
}

/// Looks each distinct stretch up once, however often it occurs.
pub(super) fn count_stretches(
    settings: &TfIdf,
    terms: &Terms,
    mut corpus: Corpus,
    stretches: &Sequences,
    monitor: &Monitor,
) -> Result<Vec<Counts>, FeatureError> {
    let columns = Sequences::build(stretches.len(), |id, hits| {
        terms.trie.find_columns(stretches.get(id), hits)
    });
    let texts = corpus.take_texts(|id| id);
    let ngrams = |&id: &u32| {
        settings.analyzer.ngram_count(settings.ngram_range, stretches.get(id as usize).len())
    };
    Counts::of_all(texts.len(), terms.column_count(), monitor, |row, workspace| {
        texts
            .get(row)
            .iter()
            .for_each(|&id| workspace.hits.extend_from_slice(columns.get(id as usize)));
        // Only shares need the total.
        Ok(if settings.tf == TermFrequency::Share {
            texts.get(row).iter().map(ngrams).sum()
        } else {
            0
        })
    })
}

/// The n-grams that may be frequent enough, with those of the right lengths marked as columns.
fn candidates(
    settings: &TfIdf,
    sequences: &Sequences,
    weights: &[u32],
    min_weight: u32,
) -> Result<impl Iterator<Item = Node> + use<>, FeatureError> {
    let ((shortest, longest), pads) = (settings.ngram_range, settings.analyzer == Analyzer::CharWb);
    let mut first = 0;
    let mark = move |node: Node| {
        first = if node.depth == 0 { node.symbol } else { first };
        let is_whole_stretch = pads && node.depth > 0 && (first, node.symbol) == (SPACE, SPACE);
        Node { is_column: usize::from(node.depth) + 1 >= shortest || is_whole_stretch, ..node }
    };
    Ok(Growth { sequences, weights, min_weight, longest }.nodes()?.into_iter().flatten().map(mark))
}

/// Sums whole numbers for each column, which is exact in any order.
fn totals<T: Copy + Default + Send + std::ops::AddAssign>(
    counts: &[Counts],
    columns: usize,
    add: impl Fn(&Counts, &mut [T]) + Sync,
) -> Vec<T> {
    let sum_part = |part: &[Counts]| {
        let mut totals = vec![T::default(); columns];
        part.iter().for_each(|batch| add(batch, &mut totals));
        totals
    };
    let merge = |mut left: Vec<T>, right: Vec<T>| {
        left.iter_mut().zip(right).for_each(|(left, right)| *left += right);
        left
    };
    let size = counts.len().div_ceil(rayon::current_num_threads()).max(1);
    counts.par_chunks(size).map(sum_part).reduce_with(merge).unwrap_or_default()
}
