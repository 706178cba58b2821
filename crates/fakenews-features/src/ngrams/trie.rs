//! The fitted n-grams, and how to find them in a text.

use std::ops::Range;
use std::sync::OnceLock;

use super::analyzer::LONGEST;
use super::edges::{Edges, Place};
use crate::corpus::NONE;
use crate::varint;

/// How many edges are looked up or added together.
const WINDOW: usize = 64;

/// One n-gram in a preorder list: its last symbol, and how many come before it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) symbol: u32,
    pub(super) depth: u8,
    /// Otherwise it is only the beginning of longer n-grams.
    pub(super) is_column: bool,
}

/// Packs each node into one number: its symbol's rise over its elder sibling's, depth and flag.
pub(super) fn encode(nodes: impl Iterator<Item = Node>) -> Vec<u8> {
    let (mut bytes, mut lowest) = (Vec::new(), [0; LONGEST + 1]);
    for Node { symbol, depth, is_column } in nodes {
        let rise = u64::from(symbol - lowest[usize::from(depth)]);
        varint::push(&mut bytes, rise << 5 | u64::from(depth) << 1 | u64::from(is_column));
        lowest[usize::from(depth)] = symbol + 1;
        lowest[usize::from(depth) + 1] = 0;
    }
    bytes
}

/// Undoes [`encode`], and gives `None` if the bytes are no preorder of symbols below `alphabet`.
#[inline]
fn decode(mut bytes: &[u8], alphabet: u32, mut visit: impl FnMut(Node)) -> Option<()> {
    let (mut lowest, mut deepest) = ([0; LONGEST + 1], 0);
    while !bytes.is_empty() {
        let packed = varint::take(&mut bytes)?;
        let depth = (packed >> 1 & 15) as usize;
        let symbol = lowest[depth] + (packed >> 5);
        if depth > deepest || symbol >= alphabet.into() {
            return None;
        }
        visit(Node { symbol: symbol as u32, depth: depth as u8, is_column: packed & 1 == 1 });
        (lowest[depth], lowest[depth + 1], deepest) = (symbol + 1, 0, depth + 1);
    }
    Some(())
}

/// A node that is a column has the column's number; the others are numbered after those.
#[derive(Clone, Debug)]
pub(super) struct Trie {
    encoded: Vec<u8>,
    /// The first nodes of the commonest symbols, which need no hashing.
    roots: Vec<u32>,
    edges: Edges,
    columns: u32,
    nodes: u32,
    depth: usize,
    /// Each node's parent and symbol. Only names need it, so loading does not pay for it.
    parents: OnceLock<Vec<(u32, u32)>>,
}

impl Trie {
    /// Indexes encoded nodes. Symbols lie below `alphabet`, and mostly below `common`.
    pub(super) fn new(encoded: Vec<u8>, alphabet: u32, common: usize) -> Option<Self> {
        u32::try_from(encoded.len() + 1).ok()?;
        // A node's flag is the lowest bit of its first byte, which follows another's last byte.
        let (mut nodes, mut columns, mut is_first) = (0, 0, 1);
        for &byte in &encoded {
            (nodes, columns) = (nodes + is_first, columns + (is_first & u32::from(byte)));
            is_first = u32::from(byte < 128);
        }
        let (mut roots, mut edges) = (vec![NONE; common], Edges::with_capacity(nodes as usize));
        let mut waiting = Vec::with_capacity(WINDOW);
        let (mut path, mut next, mut depth) = ([NONE; LONGEST + 1], [columns, 0], 0);
        decode(&encoded, alphabet, |node| {
            let level = usize::from(node.depth);
            let child = next[usize::from(node.is_column)];
            next[usize::from(node.is_column)] += 1;
            (path[level + 1], depth) = (child, depth.max(level + 1));
            match roots.get_mut(node.symbol as usize) {
                Some(root) if level == 0 => *root = child,
                _ => waiting.push((edges.place(path[level], node.symbol), child)),
            }
            if waiting.len() == WINDOW {
                edges.extend(&waiting);
                waiting.clear();
            }
        })?;
        edges.extend(&waiting);
        Some(Self { encoded, roots, edges, columns, nodes, depth, parents: OnceLock::new() })
    }

    pub(super) fn encoded(&self) -> &[u8] {
        &self.encoded
    }

    pub(super) fn column_count(&self) -> usize {
        self.columns as usize
    }

    /// Appends the column of each known n-gram of `symbols`.
    pub(super) fn find_columns(&self, symbols: &[u32], hits: &mut Vec<u32>) {
        self.walk(symbols, |_, _, _, nodes| {
            // Without a branch, since whether an n-gram is known is hard to predict.
            let (start, mut kept) = (hits.len(), 0);
            hits.extend_from_slice(nodes);
            let added = &mut hits[start..];
            for &node in nodes {
                added[kept] = node;
                kept += usize::from(node < self.columns);
            }
            hits.truncate(start + kept);
        });
    }

    /// Calls `found` with the positions and column of each known n-gram of `symbols`.
    pub(super) fn find_all(&self, symbols: &[u32], mut found: impl FnMut(Range<usize>, u32)) {
        self.walk(symbols, |base, length, starts, nodes| {
            for (&start, &node) in
                starts.iter().zip(nodes).filter(|(_, node)| **node < self.columns)
            {
                let start = base + usize::from(start);
                found(start..start + length, node);
            }
        });
    }

    /// Visits n-grams in groups of one length: a position, the length, each n-gram's start past
    /// that position, and its node or [`NONE`].
    ///
    /// It extends many n-grams by one symbol before any by two, so that no look-up waits for the
    /// one before it and their cache misses overlap.
    #[inline]
    fn walk(&self, symbols: &[u32], mut visit: impl FnMut(usize, usize, &[u8], &[u32])) {
        let (mut starts, mut nodes) = ([0_u8; WINDOW], [NONE; WINDOW]);
        let mut places = [Place::default(); WINDOW];
        for (firsts, base) in symbols.chunks(WINDOW).zip((0..).step_by(WINDOW)) {
            let symbols = &symbols[base..];
            for (at, &first) in firsts.iter().enumerate() {
                let root = self.roots.get(first as usize).copied();
                starts[at] = at as u8;
                nodes[at] = root.unwrap_or_else(|| self.edges.child(self.edges.place(NONE, first)));
            }
            let mut alive = firsts.len();
            for length in 1..=self.depth {
                visit(base, length, &starts[..alive], &nodes[..alive]);
                if length == self.depth {
                    break;
                }
                let next =
                    |start: u8| symbols.get(usize::from(start) + length).map_or(NONE, |&it| it);
                for at in 0..std::mem::take(&mut alive) {
                    let (start, node) = (starts[at], nodes[at]);
                    (starts[alive], places[alive]) = (start, self.edges.place(node, next(start)));
                    alive += usize::from((node != NONE) & (next(start) != NONE));
                }
                if alive == 0 {
                    break;
                }
                self.edges.fetch(places[..alive].iter().copied());
                for (node, &place) in nodes[..alive].iter_mut().zip(&places) {
                    *node = self.edges.child(place);
                }
            }
        }
    }

    /// The symbols of a column.
    pub(super) fn spell(&self, column: usize) -> Option<Vec<u32>> {
        let parents = self.parents.get_or_init(|| {
            let mut parents = vec![(NONE, NONE); self.nodes as usize];
            let roots = self.roots.iter().zip(0..).map(|(&child, symbol)| [NONE, symbol, child]);
            for [parent, symbol, child] in roots.filter(|it| it[2] != NONE).chain(self.edges.iter())
            {
                parents[child as usize] = (parent, symbol);
            }
            parents
        });
        let last = parents[..self.column_count()].get(column);
        let path = std::iter::successors(Some(last?), |&&(parent, _)| parents.get(parent as usize));
        let mut symbols: Vec<u32> = path.map(|&(_, symbol)| symbol).collect();
        symbols.reverse();
        Some(symbols)
    }

    /// The columns that `keep` accepts, with the nodes that lead to them, in preorder.
    pub(super) fn nodes_kept(&self, keep: impl Fn(usize) -> bool) -> Vec<Node> {
        let (mut kept, mut waiting, mut column) = (Vec::new(), Vec::<Node>::new(), 0);
        decode(&self.encoded, NONE, |node| {
            while waiting.pop_if(|other| other.depth >= node.depth).is_some() {}
            let is_column = node.is_column && keep(column);
            column += usize::from(node.is_column);
            waiting.push(Node { is_column, ..node });
            if is_column {
                kept.append(&mut waiting);
            }
        });
        kept
    }
}
