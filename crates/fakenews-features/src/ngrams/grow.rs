//! Finds the n-grams that enough sequences hold, without hashing or storing the rare ones.
//!
//! Occurrences are grouped by their first symbol, each group by its second, and so on. A group that
//! is too rare is dropped with everything below it, and the rest come out in preorder.

use std::ops::Range;

use rayon::prelude::*;

use super::trie::Node;
use crate::FeatureError;
use crate::corpus::{NONE, Sequences};

/// An occurrence of an n-gram, with the symbol after it and where that lies.
type Occurrence = [u32; 3];

pub(super) struct Growth<'a> {
    pub(super) sequences: &'a Sequences,
    /// How many texts each sequence stands for.
    pub(super) weights: &'a [u32],
    /// The least total weight of the sequences that hold an n-gram.
    pub(super) min_weight: u32,
    pub(super) longest: usize,
}

/// The occurrences in some sequences, grouped by first symbol and otherwise in order.
struct Groups {
    starts: Vec<u32>,
    occurrences: Vec<Occurrence>,
}

impl Groups {
    fn of(&self, symbol: usize) -> Range<usize> {
        self.starts[symbol] as usize..self.starts[symbol + 1] as usize
    }
}

#[derive(Clone, Copy)]
struct Tally {
    last_sequence: u32,
    weight: u32,
    /// First the number of occurrences, then where the next one goes.
    place: u32,
}

const UNSEEN: Tally = Tally { last_sequence: NONE, weight: 0, place: 0 };

/// One thread's buffers. The last tally takes the ends of sequences.
struct Grower<'a> {
    growth: &'a Growth<'a>,
    tallies: Vec<Tally>,
    seen: Vec<u32>,
    nodes: Vec<Node>,
}

impl Growth<'_> {
    /// Every symbol that occurs, and every longer n-gram of enough weight, none yet a column.
    pub(super) fn nodes(&self) -> Result<Vec<Vec<Node>>, FeatureError> {
        let Sequences { symbols, offsets } = self.sequences;
        FeatureError::fits_32_bits(symbols.len(), "tokens or characters")?;
        let highest =
            |part: &[u32]| part.iter().fold(0, |most, symbol| symbol.wrapping_add(1).max(most));
        let alphabet = symbols.par_chunks(1 << 16).map(highest).max().unwrap_or_default() as usize;
        // Each part costs a table as long as the alphabet, so there are few.
        let parts = rayon::current_num_threads().min(8);
        let cut = |part| offsets.partition_point(|&offset| offset < symbols.len() * part / parts);
        let group = |part| self.group(cut(part)..cut(part + 1), alphabet);
        let groups: Vec<Groups> = (0..parts).into_par_iter().map(group).collect();
        let grow = |firsts: Vec<usize>| {
            let (tallies, seen) = (vec![UNSEEN; alphabet + 1], vec![0; alphabet + 2]);
            let mut grower = Grower { growth: self, tallies, seen, nodes: Vec::new() };
            for first in firsts {
                grower.nodes.push(Node { symbol: first as u32, depth: 0, is_column: false });
                if self.longest > 1 {
                    grower.branch(groups.iter().map(|part| &part.occurrences[part.of(first)]), 1);
                }
            }
            grower.nodes
        };
        Ok(jobs(&groups, alphabet, symbols.len() / (4 * parts))
            .into_par_iter()
            .with_max_len(1)
            .map(grow)
            .collect())
    }

    fn group(&self, sequences: Range<usize>, alphabet: usize) -> Groups {
        let Sequences { symbols, offsets } = self.sequences;
        let part = offsets[sequences.start]..offsets[sequences.end];
        // Counts lie two places up, so that filling the groups leaves their starts in place.
        let mut starts = vec![0; alphabet + 3];
        symbols[part].iter().for_each(|&symbol| starts[(symbol as usize).min(alphabet) + 2] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        if self.longest == 1 {
            starts.remove(0);
            return Groups { starts, occurrences: Vec::new() };
        }
        let mut occurrences = vec![[0; 3]; starts[alphabet + 2] as usize];
        for sequence in sequences {
            let (start, end) = (offsets[sequence], offsets[sequence + 1]);
            for (pair, position) in symbols[start..end].windows(2).zip(start as u32 + 1..) {
                let place = &mut starts[(pair[0] as usize).min(alphabet) + 1];
                occurrences[*place as usize] = [pair[1], position, sequence as u32];
                *place += 1;
            }
        }
        Groups { starts, occurrences }
    }
}

/// The symbols that occur, in runs of about `size` occurrences.
fn jobs(groups: &[Groups], alphabet: usize, size: usize) -> Vec<Vec<usize>> {
    let (mut jobs, mut job, mut filled) = (Vec::new(), Vec::new(), 0);
    for symbol in 0..alphabet {
        let count: usize = groups.iter().map(|part| part.of(symbol).len()).sum();
        if count > 0 {
            job.push(symbol);
            filled += count;
        }
        if filled > size {
            jobs.push(std::mem::take(&mut job));
            filled = 0;
        }
    }
    jobs.push(job);
    jobs
}

impl Grower<'_> {
    /// Adds the frequent extensions of the n-gram that has these occurrences and `depth` symbols.
    fn branch<'o>(&mut self, parts: impl Iterator<Item = &'o [Occurrence]> + Clone, depth: u8) {
        let Growth { sequences, weights, min_weight, longest } = *self.growth;
        let (end, mut distinct) = (self.tallies.len() as u32 - 1, 0);
        for part in parts.clone() {
            for &[next, _, sequence] in part {
                let tally = &mut self.tallies[next.min(end) as usize];
                self.seen[distinct] = next.min(end);
                distinct += usize::from(tally.place == 0);
                let gain = weights[sequence as usize] * u32::from(tally.last_sequence != sequence);
                let weight = tally.weight.saturating_add(gain);
                *tally = Tally { last_sequence: sequence, weight, place: tally.place + 1 };
            }
        }
        let mut frequent = 0;
        for at in 0..distinct {
            let symbol = self.seen[at];
            self.seen.swap(at, frequent);
            frequent +=
                usize::from((self.tallies[symbol as usize].weight >= min_weight) & (symbol != end));
        }
        self.seen[..frequent].sort_unstable();
        let node = |symbol| Node { symbol, depth, is_column: false };
        if usize::from(depth) + 1 == longest || frequent == 0 {
            self.nodes.extend(self.seen[..frequent].iter().copied().map(node));
            return self.forget(distinct);
        }

        // The rare extensions are grouped too, at the end, which is quicker than testing for them.
        let mut total = 0;
        for &symbol in &self.seen[..distinct] {
            let place = &mut self.tallies[symbol as usize].place;
            total += std::mem::replace(place, total);
        }
        let mut grouped = vec![[0; 3]; total as usize];
        for part in parts {
            for &[next, position, sequence] in part {
                let place = &mut self.tallies[next.min(end) as usize].place;
                let after = sequences.symbols.get(position as usize + 1).copied().unwrap_or(NONE);
                grouped[*place as usize] = [after, position + 1, sequence];
                *place += 1;
            }
        }
        let with_end = |&symbol: &u32| (symbol, self.tallies[symbol as usize].place as usize);
        let children: Vec<_> = self.seen[..frequent].iter().map(with_end).collect();
        self.forget(distinct);
        let mut start = 0;
        for (symbol, end) in children {
            self.nodes.push(node(symbol));
            self.branch(std::iter::once(&grouped[start..end]), depth + 1);
            start = end;
        }
    }

    fn forget(&mut self, distinct: usize) {
        self.seen[..distinct].iter().for_each(|&symbol| self.tallies[symbol as usize] = UNSEEN);
    }
}
