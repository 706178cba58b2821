//! HTML tags and entities. Text that only resembles them, such as `a <b` or `<sigh>`, stays.

use super::Editor;
use crate::bytes::{ascii_word_end, find};
use crate::{Cleaning, Treatment};

/// Stands for a replaced tag until the text is split: the object replacement character.
pub(crate) const TAG_MARK: char = '\u{FFFC}';

/// Elements that a browser shows without a break, so that they can lie inside a word.
const INLINE: &str = "a abbr b bdi bdo big cite code del dfn em font i ins kbd mark q s samp small \
    span strike strong sub sup time tt u var wbr";
const BREAKING: &str = "address area article aside audio base blockquote body br button canvas \
    caption center col colgroup dd details dialog div dl dt embed fieldset figcaption figure \
    footer form frame h1 h2 h3 h4 h5 h6 head header hr html iframe img input label legend li link \
    main map meta nav noscript object ol option p param path picture pre script section select \
    source style summary svg table tbody td textarea tfoot th thead title tr track ul video";

/// Openings whose contents are not text, with what closes each.
const HIDDEN: [(&str, &str); 3] =
    [("<!--", "-->"), ("<script", "</script>"), ("<style", "</style>")];

pub(super) fn undo(editor: &mut Editor<'_>, cleaning: &Cleaning) {
    let text = editor.input;
    // Remembered so that many openings without a closing do not each search the whole text.
    let mut never_closed = [false; HIDDEN.len()];
    let mut at = 0;
    loop {
        at = find(text, at, |byte| byte == b'<' || byte == b'&');
        let rest = &text[at..];
        if rest.is_empty() {
            return;
        }
        if cleaning.html != Treatment::Keep
            && let Some((length, breaks)) = markup(rest, &mut never_closed)
        {
            let mark = (cleaning.html == Treatment::Replace).then_some(TAG_MARK);
            editor.replace(at..at + length, mark.or(breaks.then_some(' ')));
            at += length;
        } else if cleaning.entities != Treatment::Keep
            && let Some((length, decoded)) = entity(rest)
        {
            let new = if cleaning.entities == Treatment::Replace { &decoded } else { " " };
            editor.replace(at..at + length, new.chars());
            at += length;
        } else {
            at += 1;
        }
    }
}

/// The length of the markup that `text` begins with, and whether it separates words.
fn markup(text: &str, never_closed: &mut [bool]) -> Option<(usize, bool)> {
    let tag = tag(text);
    for ((opening, closing), never_closed) in HIDDEN.into_iter().zip(never_closed) {
        let is_comment = opening == HIDDEN[0].0;
        if !*never_closed && (is_comment || tag.is_some()) && begins_with(text, opening) {
            let mut windows = text.as_bytes().windows(closing.len());
            match windows.position(|window| window.eq_ignore_ascii_case(closing.as_bytes())) {
                Some(start) => return Some((start + closing.len(), !is_comment)),
                None => *never_closed = true,
            }
        }
    }
    tag
}

fn tag(text: &str) -> Option<(usize, bool)> {
    let inside = text.strip_prefix('<')?;
    let end = find(inside, 0, |byte| byte == b'<' || byte == b'>');
    if !inside[end..].starts_with('>') {
        return None;
    }
    if begins_with(inside, "!doctype") || begins_with(inside, "?xml") {
        return Some((end + 2, true));
    }
    let inside = inside[..end].trim_matches('/');
    let (name, attributes) = inside.split_at(ascii_word_end(inside.as_bytes(), 0));
    // Prose such as `a <b and c> d` has no `=` among its would-be attributes.
    let has_attributes = attributes.starts_with(char::is_whitespace) && attributes.contains('=');
    if !has_attributes && !attributes.trim().is_empty() {
        return None;
    }
    let is_in = |names: &str| names.split(' ').any(|known| known.eq_ignore_ascii_case(name));
    let inline = is_in(INLINE);
    (inline || is_in(BREAKING) || (has_attributes && name.starts_with(char::is_alphabetic)))
        .then_some((end + 2, !inline))
}

/// The length and meaning of the entity that `text` begins with. It needs its semicolon, or the
/// `&copy=1` of a web address would be one.
fn entity(text: &str) -> Option<(usize, std::borrow::Cow<'_, str>)> {
    let name_start = 1 + usize::from(text.strip_prefix('&')?.starts_with('#'));
    let end = ascii_word_end(text.as_bytes(), name_start);
    let entity = text[end..].starts_with(';').then(|| &text[..=end])?;
    let decode = |entity| {
        let decoded = htmlize::unescape(entity);
        // A longer result means that at most the start of the name was known.
        (decoded.chars().nth(2).is_none() && decoded != entity).then_some(decoded)
    };
    // Names are case-sensitive, but a text put in capitals should read as it did before.
    let decoded = decode(entity).or_else(|| {
        let lower = entity.to_ascii_lowercase();
        let known = htmlize::ENTITIES.get(lower.as_bytes())?;
        str::from_utf8(known).ok().map(Into::into)
    })?;
    Some((entity.len(), decoded))
}

fn begins_with(text: &str, prefix: &str) -> bool {
    text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}
