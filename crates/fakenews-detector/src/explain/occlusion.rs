//! Weights for any model: how far its log-odds fall when words are left out.
//!
//! All uses of a word go together, since one use often hides the loss of another. In a long text,
//! groups of words go first, and the groups that matter most are then divided.

use std::collections::BTreeMap;
use std::ops::Range;

use super::log_odds;
use super::spans::{Spans, word};
use crate::Error;
use crate::detector::Contents;
use crate::members::Fitted;

const FIRST_GROUPS: usize = 64;
const LATER_ROUNDS: usize = 3;
const GROUPS_PER_ROUND: usize = 32;
const PIECES: usize = 8;
/// Copies of the article are made this many bytes at a time.
const BATCH_BYTES: usize = 4 << 20;

pub(super) fn weights(
    contents: &Contents,
    member: &Fitted,
    spans: &Spans<'_>,
    pair: [usize; 2],
) -> Result<Vec<f64>, Error> {
    let words = uses_of_each_word(spans);
    let log_odds_without = |groups: &[Range<usize>]| {
        let mut found = Vec::new();
        for batch in groups.chunks((BATCH_BYTES / spans.size().max(1)).max(1)) {
            let copy = |group: &Range<usize>| {
                let mut left_out = words[group.clone()].concat();
                left_out.sort_unstable();
                spans.without(&left_out)
            };
            let copies: Vec<_> = batch.iter().map(copy).collect();
            let probabilities = member.probabilities(&contents.corpus(copies.iter()))?;
            let rows = probabilities.chunks_exact(contents.classes.len());
            found.extend(rows.map(|row| log_odds(row, pair)));
        }
        Ok::<_, Error>(found)
    };

    let whole = log_odds_without(&[Range::default()])?[0];
    let mut weighed: Vec<(Range<usize>, f64)> = Vec::new();
    let mut groups: Vec<_> = divide(0..words.len(), FIRST_GROUPS).collect();
    for round in 0..=LATER_ROUNDS {
        let falls = log_odds_without(&groups)?.into_iter().map(|without| whole - without);
        weighed.extend(groups.drain(..).zip(falls));
        weighed.sort_by(|left, right| right.1.abs().total_cmp(&left.1.abs()));
        weighed.retain(|(group, fall)| {
            let has_room = groups.len() + group.len().min(PIECES) <= GROUPS_PER_ROUND;
            let divides = round < LATER_ROUNDS && group.len() > 1 && *fall != 0.0 && has_room;
            if divides {
                groups.extend(divide(group.clone(), PIECES));
            }
            !divides
        });
    }

    let mut weights = vec![0.0; spans.len()];
    for (group, fall) in weighed {
        let uses = words[group].concat();
        uses.iter().for_each(|&span| weights[span] = fall / uses.len() as f64);
    }
    Ok(weights)
}

/// The spans of each distinct word, in the order of first use.
fn uses_of_each_word(spans: &Spans<'_>) -> Vec<Vec<usize>> {
    let mut uses = BTreeMap::<_, Vec<usize>>::new();
    (0..spans.len()).for_each(|span| uses.entry(word(spans.text(span))).or_default().push(span));
    let mut words: Vec<_> = uses.into_values().collect();
    words.sort_unstable();
    words
}

/// At most `most` runs of nearly equal length, none of them empty.
fn divide(range: Range<usize>, most: usize) -> impl Iterator<Item = Range<usize>> {
    let pieces = most.min(range.len());
    let bound = move |piece: usize| range.start + piece * range.len() / pieces;
    (0..pieces).map(move |piece| bound(piece)..bound(piece + 1))
}
