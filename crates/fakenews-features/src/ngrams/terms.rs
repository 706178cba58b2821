//! The terms of a vectoriser: a trie, and the words that its symbols stand for.

use fakenews_text::Tokens;

use super::analyzer::{character, padded};
use super::trie::{Node, Trie, encode};
use crate::corpus::NONE;
use crate::selection::places;
use crate::word_table::WordTable;
use crate::{Analyzer, FeatureError};

#[derive(Clone, Debug)]
pub(super) struct Terms {
    analyzer: Analyzer,
    /// In byte order. Empty for characters, whose symbols are their code points.
    pub(super) words: WordTable,
    pub(super) trie: Trie,
}

impl Terms {
    pub(super) fn new(analyzer: Analyzer, words: WordTable, encoded: Vec<u8>) -> Option<Self> {
        /// The alphabets that UTF-8 spells in two bytes.
        const COMMON_CHARACTERS: usize = 0x800;
        let trie = match analyzer {
            Analyzer::Word => Trie::new(encoded, words.len() as u32, words.len()),
            _ => Trie::new(encoded, u32::from(char::MAX) + 1, COMMON_CHARACTERS),
        }?;
        Some(Self { analyzer, words, trie })
    }

    pub(super) fn from_nodes(
        analyzer: Analyzer,
        words: WordTable,
        nodes: impl Iterator<Item = Node>,
    ) -> Result<Self, FeatureError> {
        Self::new(analyzer, words, encode(nodes)).ok_or(FeatureError::TooMany("bytes of n-grams"))
    }

    pub(super) fn column_count(&self) -> usize {
        self.trie.column_count()
    }

    /// Keeps the columns that have a new number, and only the words that they use.
    pub(super) fn restrict(&self, renumbered: &[u32]) -> Result<Self, FeatureError> {
        let mut nodes = self.trie.nodes_kept(|column| renumbered[column] != NONE);
        let mut words = Vec::new();
        if self.analyzer == Analyzer::Word {
            let mut used = vec![false; self.words.len()];
            nodes.iter().for_each(|node| used[node.symbol as usize] = true);
            words.extend((0..).zip(used).filter_map(|(word, used)| used.then_some(word)));
            let places = places(&words, self.words.len());
            nodes.iter_mut().for_each(|node| node.symbol = places[node.symbol as usize]);
        }
        Self::from_nodes(self.analyzer, self.words.select(&words), nodes.into_iter())
    }

    pub(super) fn name(&self, column: usize) -> Option<String> {
        let symbols = self.trie.spell(column)?.into_iter();
        Some(match self.analyzer {
            Analyzer::Word => {
                symbols.map(|word| self.words.word(word as usize)).collect::<Vec<_>>().join(" ")
            }
            _ => symbols.filter_map(char::from_u32).collect(),
        })
    }

    /// Replaces `symbols` with those of a text. For `char_wb`, [`NONE`] ends each padded stretch.
    pub(super) fn spell(&self, tokens: &Tokens, symbols: &mut Vec<u32>) {
        let text = tokens.cleaned();
        symbols.clear();
        match self.analyzer {
            Analyzer::Word => self.words.find_all(text, tokens.cleaned_ranges(), symbols),
            Analyzer::Char => {
                self.analyzer
                    .for_each_unit(tokens, |unit| symbols.push(character(&text[unit]).into()));
            }
            Analyzer::CharWb => {
                symbols.reserve(text.len() + 3 * tokens.len());
                self.analyzer.for_each_unit(tokens, |unit| {
                    padded(&text[unit]).for_each(|character| symbols.push(character.into()));
                    symbols.push(NONE);
                });
            }
        }
    }
}
