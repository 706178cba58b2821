//! Reads a whole corpus once, as numbers: everything later works on those, not on strings.

use std::sync::atomic::{AtomicUsize, Ordering};

use fakenews_core::{Monitor, Progress};
use fakenews_text::Tokens;
use rayon::prelude::*;

use crate::batches::{batches, offsets, pieces};
use crate::word_table::WordTable;
use crate::{Analyzer, Documents, FeatureError};

/// An unknown word, or the end of a sequence. No n-gram crosses it.
pub(crate) const NONE: u32 = u32::MAX;

/// Lists of numbers, end to end, each followed by [`NONE`].
pub(crate) struct Sequences {
    pub(crate) symbols: Vec<u32>,
    pub(crate) offsets: Vec<usize>,
}

impl Sequences {
    /// Makes `count` sequences on all threads; `write` appends one.
    pub(crate) fn build(count: usize, write: impl Fn(usize, &mut Vec<u32>) + Sync) -> Self {
        let write_batch = |batch: std::ops::Range<usize>| {
            let (mut symbols, mut lengths) = (Vec::new(), Vec::with_capacity(batch.len()));
            for index in batch {
                let start = symbols.len();
                write(index, &mut symbols);
                symbols.push(NONE);
                lengths.push(symbols.len() - start);
            }
            Batch { symbols, lengths, reader: 0 }
        };
        let batches: Vec<_> = batches(count).into_par_iter().map(write_batch).collect();
        Self::gather(&batches, |batch, output| output.copy_from_slice(&batch.symbols))
    }

    fn gather(batches: &[Batch], copy: impl Fn(&Batch, &mut [u32]) + Sync) -> Self {
        let offsets = offsets(batches.iter().flat_map(|batch| &batch.lengths).copied());
        let mut symbols = vec![0; offsets[offsets.len() - 1]];
        let outputs = pieces(&mut symbols, batches.iter().map(|batch| batch.symbols.len()));
        batches.par_iter().zip(outputs).for_each(|(batch, output)| copy(batch, output));
        Self { symbols, offsets }
    }

    pub(crate) fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> &[u32] {
        &self.symbols[self.offsets[index]..self.offsets[index + 1] - 1]
    }
}

struct Batch {
    symbols: Vec<u32>,
    lengths: Vec<usize>,
    /// Whose numbering the symbols use.
    reader: usize,
}

/// How often a unit occurs, and in how many texts.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) occurrences: u32,
    pub(crate) documents: u32,
    last_document: u32,
}

/// One thread's numbering of the units that it met.
#[derive(Default)]
struct Reader {
    units: WordTable,
    tallies: Vec<Tally>,
    batches: Vec<(usize, Batch)>,
}

impl Reader {
    fn read(&mut self, analyzer: Analyzer, tokens: &Tokens, document: u32, batch: &mut Batch) {
        let (text, start) = (tokens.cleaned(), batch.symbols.len());
        if analyzer == Analyzer::Word {
            self.units.find_all(text, tokens.cleaned_ranges(), &mut batch.symbols);
            let words = batch.symbols[start..].iter_mut().zip(tokens.cleaned_ranges());
            for (id, word) in words.filter(|(id, _)| **id == NONE) {
                *id = self.units.add(text, word);
            }
        } else {
            analyzer.for_each_unit(tokens, |unit| batch.symbols.push(self.units.add(text, unit)));
        }
        self.tallies.resize(self.units.len(), Tally { last_document: NONE, ..Tally::default() });
        for &id in &batch.symbols[start..] {
            let tally = &mut self.tallies[id as usize];
            tally.occurrences = tally.occurrences.saturating_add(1);
            tally.documents += u32::from(tally.last_document != document);
            tally.last_document = document;
        }
        batch.symbols.push(NONE);
        batch.lengths.push(batch.symbols.len() - start);
    }
}

/// The distinct units of some texts, and the texts in terms of them. The numbering depends on the
/// threads, so nothing that is kept may depend on it.
pub(crate) struct Corpus {
    pub(crate) units: WordTable,
    pub(crate) tallies: Vec<Tally>,
    batches: Vec<Batch>,
    /// For each reader, from its numbering to that of `units`.
    renumberings: Vec<Vec<u32>>,
}

impl Corpus {
    pub(crate) fn read(
        analyzer: Analyzer,
        documents: &dyn Documents,
        monitor: &Monitor,
    ) -> Result<Self, FeatureError> {
        FeatureError::fits_32_bits(documents.count(), "texts")?;
        let (ranges, next) = (batches(documents.count()), AtomicUsize::new(0));
        let done = AtomicUsize::new(0);
        // One reader for each thread keeps the merge short, and a shared queue balances them.
        let run_reader = |number: usize| {
            let (mut reader, mut buffer) = (Reader::default(), Tokens::new());
            while let Some(range) = ranges.get(next.fetch_add(1, Ordering::Relaxed)) {
                let mut batch = Batch { symbols: Vec::new(), lengths: Vec::new(), reader: number };
                for index in range.clone() {
                    reader.read(
                        analyzer,
                        documents.read(index, &mut buffer)?,
                        index as u32,
                        &mut batch,
                    );
                }
                reader.batches.push((range.start, batch));
                let done = done.fetch_add(range.len(), Ordering::Relaxed) + range.len();
                monitor.report(Progress::new("reading terms", done, documents.count()))?;
            }
            Ok(reader)
        };
        let readers = 0..rayon::current_num_threads().min(ranges.len());
        let readers: Result<_, FeatureError> = readers.into_par_iter().map(run_reader).collect();
        Ok(Self::merge(readers?))
    }

    fn merge(readers: Vec<Reader>) -> Self {
        let mut readers = readers.into_iter();
        let Reader { mut units, mut tallies, mut batches } = readers.next().unwrap_or_default();
        let mut renumberings = vec![(0..units.len() as u32).collect()];
        for reader in readers {
            let ids: Vec<u32> =
                (0..reader.units.len()).map(|id| units.add_from(&reader.units, id)).collect();
            tallies.resize(units.len(), Tally::default());
            for (&id, tally) in ids.iter().zip(reader.tallies) {
                let total = &mut tallies[id as usize];
                total.occurrences = total.occurrences.saturating_add(tally.occurrences);
                total.documents += tally.documents;
            }
            renumberings.push(ids);
            batches.extend(reader.batches);
        }
        batches.sort_unstable_by_key(|&(start, _)| start);
        let batches = batches.into_iter().map(|(_, batch)| batch).collect();
        Self { units, tallies, batches, renumberings }
    }

    /// The texts, with `symbol` of each unit's number. They can be taken once.
    pub(crate) fn take_texts(&mut self, symbol: impl Fn(u32) -> u32 + Sync) -> Sequences {
        self.renumberings
            .par_iter_mut()
            .for_each(|ids| ids.iter_mut().for_each(|id| *id = symbol(*id)));
        Sequences::gather(&std::mem::take(&mut self.batches), |batch, output| {
            let symbols = &self.renumberings[batch.reader];
            for (output, &id) in output.iter_mut().zip(&batch.symbols) {
                *output = symbols.get(id as usize).copied().unwrap_or(NONE);
            }
        })
    }
}
