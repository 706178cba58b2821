//! Passes over single characters: visibility, normalisation, case and accents.

use std::iter::once;

use unicode_normalization::char::{canonical_combining_class, decompose_compatible};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick, is_nfkc_quick};

use super::Editor;
use crate::bytes::{characters_where, find, non_ascii};
use crate::{Normalization, is_space};

pub(super) fn remove_invisible(editor: &mut Editor<'_>) {
    for (range, character) in characters_where(editor.input, |byte| !(32..127).contains(&byte)) {
        if is_invisible(character) {
            editor.replace(range, None);
        }
    }
}

/// Controls other than white space, Unicode's default ignorable code points, and the annotation
/// marks.
fn is_invisible(character: char) -> bool {
    (character.is_control() && !is_space(character))
        || matches!(
            u32::from(character),
            0xAD | 0x34F
                | 0x61C
                | 0x115F..=0x1160
                | 0x17B4..=0x17B5
                | 0x180B..=0x180F
                | 0x200B..=0x200F
                | 0x202A..=0x202E
                | 0x2060..=0x206F
                | 0x3164
                | 0xFE00..=0xFE0F
                | 0xFEFF
                | 0xFFA0
                | 0xFFF0..=0xFFFB
                | 0x1BCA0..=0x1BCA3
                | 0x1D173..=0x1D17A
                | 0xE0000..=0xE0FFF
        )
}

/// Normalises the smallest pieces that can be normalised alone, so that spans stay tight.
pub(super) fn normalize(editor: &mut Editor<'_>, form: Normalization) {
    let text = editor.input;
    let is_normal = |piece: &str| match form {
        Normalization::None => true,
        Normalization::Nfc => is_nfc_quick(piece.chars()) == IsNormalized::Yes,
        Normalization::Nfkc => is_nfkc_quick(piece.chars()) == IsNormalized::Yes,
    };
    let mut end = 0;
    while form != Normalization::None && end < text.len() {
        let first = find(text, end, |byte| !byte.is_ascii());
        end = find(text, first, |byte| byte.is_ascii());
        // The ASCII letter before the run may take an accent from it.
        let run_start = first.saturating_sub(1);
        if first == end || is_normal(&text[first..end]) {
            continue;
        }
        let cuts = text[run_start..end].char_indices().skip(1).filter(|&(_, c)| stands_alone(c));
        let mut start = run_start;
        for cut in cuts.map(|(offset, _)| run_start + offset).chain([end]) {
            let piece = &text[start..cut];
            match form {
                _ if is_normal(piece) => {}
                Normalization::Nfc => editor.replace(start..cut, piece.nfc()),
                _ => editor.replace(start..cut, piece.nfkc()),
            }
            start = cut;
        }
    }
}

/// Whether normalisation never joins a character to the one before it.
fn stands_alone(character: char) -> bool {
    let mut first = None;
    decompose_compatible(character, |part| first = first.or(Some(part)));
    let first = first.unwrap_or(character);
    canonical_combining_class(first) == 0 && is_nfc_quick(once(first)) != IsNormalized::Maybe
}

pub(super) fn plain_punctuation(editor: &mut Editor<'_>) {
    for (range, character) in non_ascii(editor.input) {
        let typed = match character {
            '‘' | '’' | '‚' | '‛' => "'",
            '“' | '”' | '„' | '‟' => "\"",
            // Hyphens, the figure dash and the en dash; then the em dash and the bar.
            '\u{2010}'..='\u{2013}' => "-",
            '\u{2014}' | '\u{2015}' => "--",
            _ => continue,
        };
        editor.replace(range, typed.chars());
    }
}

/// Lower-cases the characters outside ASCII.
pub(super) fn lowercase(editor: &mut Editor<'_>) {
    let text = editor.input;
    for (range, character) in non_ascii(text) {
        if character == 'Σ' {
            editor.replace(range.clone(), [small_sigma(&text[..range.start], &text[range.end..])]);
        } else if character.to_lowercase().ne([character]) {
            editor.replace(range, character.to_lowercase());
        }
    }
}

/// A capital sigma has two small forms; the standard library chooses by the neighbours.
fn small_sigma(before: &str, after: &str) -> char {
    const NEIGHBOURS: usize = 8;
    if after.starts_with(char::is_uppercase) {
        return 'σ';
    }
    let start = before.char_indices().rev().take(NEIGHBOURS).last().map_or(0, |(at, _)| at);
    let before = &before[start..];
    let window: String =
        before.chars().chain(['Σ']).chain(after.chars().take(NEIGHBOURS)).collect();
    let position = before.chars().flat_map(char::to_lowercase).count();
    window.to_lowercase().chars().nth(position).unwrap_or('σ')
}

pub(super) fn strip_accents(editor: &mut Editor<'_>) {
    for (range, character) in non_ascii(editor.input) {
        let bare = || once(character).nfkd().filter(|&part| canonical_combining_class(part) == 0);
        if bare().ne([character]) {
            editor.replace(range, bare());
        }
    }
}
