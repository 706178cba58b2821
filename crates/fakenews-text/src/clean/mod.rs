//! The passes that edit a text before it is split, and the way back to the original's bytes.

mod look_alikes;
mod markup;
mod twins;
mod unicode;

use std::ops::Range;

pub(crate) use markup::TAG_MARK;

use crate::tokens::{Entry, Span};
use crate::{Cleaning, Language, Stemming, Tokens, Treatment};

/// Buffers that are empty between texts and kept only for their capacity.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scratch {
    pub(crate) text: String,
    edits: Vec<Edit>,
}

/// In one pass, the bytes `old` of its input became the bytes `new` of its output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Edit {
    pass: u8,
    old: Span,
    new: Span,
}

/// Writes one pass's output. A pass that replaces nothing copies nothing.
struct Editor<'a> {
    input: &'a str,
    copied: usize,
    pass: u8,
    output: &'a mut Scratch,
}

impl Editor<'_> {
    /// Ranges must come in order, and be neither empty nor overlapping.
    fn replace(&mut self, old: Range<usize>, new: impl IntoIterator<Item = char>) {
        let Scratch { text, edits } = self.output;
        text.push_str(&self.input[self.copied..old.start]);
        let start = text.len();
        text.extend(new);
        self.copied = old.end;
        edits.push(Edit {
            pass: self.pass,
            old: Span::new(old),
            new: Span::new(start..text.len()),
        });
    }
}

/// Runs one pass over the cleaned text, and says whether it changed anything.
fn edit(tokens: &mut Tokens, run: impl FnOnce(&mut Editor<'_>)) -> bool {
    let Tokens { cleaned, scratch, .. } = tokens;
    let pass = scratch.edits.last().map_or(0, |edit| edit.pass + 1);
    let mut editor = Editor { input: cleaned, copied: 0, pass, output: scratch };
    run(&mut editor);
    let copied = editor.copied;
    if copied > 0 {
        scratch.text.push_str(&cleaned[copied..]);
        std::mem::swap(cleaned, &mut scratch.text);
        scratch.text.clear();
    }
    copied > 0
}

/// Undoes disguises and markup.
pub(crate) fn reveal(cleaning: &Cleaning, tokens: &mut Tokens) {
    // Disguises can hide markup, and entities can spell disguises, so characters come both before
    // and after.
    reveal_characters(cleaning, tokens);
    let reads_markup = cleaning.html != Treatment::Keep || cleaning.entities != Treatment::Keep;
    if reads_markup && edit(tokens, |editor| markup::undo(editor, cleaning)) {
        reveal_characters(cleaning, tokens);
    }
}

fn reveal_characters(cleaning: &Cleaning, tokens: &mut Tokens) {
    if cleaning.remove_invisible {
        edit(tokens, unicode::remove_invisible);
    }
    if tokens.cleaned.is_ascii() {
        return;
    }
    // Before normalisation, which would turn the lunate sigma, a twin of `c`, into a plain sigma.
    if cleaning.fold_look_alikes {
        let turkish = cleaning.stop_words == Some(Language::Turkish)
            || cleaning.stemming == Stemming::Snowball(Language::Turkish);
        edit(tokens, |editor| look_alikes::fold(editor, turkish));
    }
    edit(tokens, |editor| unicode::normalize(editor, cleaning.normalization));
    if cleaning.plain_punctuation {
        edit(tokens, unicode::plain_punctuation);
    }
}

pub(crate) fn lowercase(tokens: &mut Tokens) {
    tokens.cleaned.make_ascii_lowercase();
    edit(tokens, unicode::lowercase);
}

pub(crate) fn strip_accents(tokens: &mut Tokens) {
    edit(tokens, unicode::strip_accents);
}

/// Carries each token's source span back through every pass, last pass first.
pub(crate) fn trace_sources(tokens: &mut Tokens) {
    for pass in tokens.scratch.edits.chunk_by(|left, right| left.pass == right.pass).rev() {
        trace(pass, &mut tokens.entries);
    }
    tokens.scratch.edits.clear();
}

fn trace(edits: &[Edit], entries: &mut [Entry]) {
    let (mut before_start, mut before_end) = (0, 0);
    for Entry { source, .. } in entries {
        while edits.get(before_start).is_some_and(|edit| edit.new.start <= source.start) {
            before_start += 1;
        }
        while edits.get(before_end).is_some_and(|edit| edit.new.start < source.end) {
            before_end += 1;
        }
        if let Some(Edit { old, new, .. }) = edits[..before_start].last() {
            source.start = source.start.checked_sub(new.end).map_or(old.start, |by| old.end + by);
        }
        if let Some(Edit { old, new, .. }) = edits[..before_end].last() {
            source.end = old.end + source.end.saturating_sub(new.end);
        }
    }
}
