use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::CueError;
use super::document::TOKENIZER;
use super::phrases::Phrases;

/// The largest lexicon file that is read: 64 MiB.
pub const MAX_LEXICON_BYTES: usize = 64 << 20;
const MOST_TOKENS: usize = 16;
const LARGEST_VALUE: f32 = 1e9;

/// A user's own words and phrases, each with a number.
///
/// A line holds an entry, then a tab or a comma, then its number; later columns are ignored. An
/// entry alone counts 1. Blank lines and those that start with `# ` are skipped. Letter case does
/// not matter, and of two equal entries the last counts.
///
/// ```
/// use fakenews_features::cues::Lexicon;
///
/// let lexicon = Lexicon::parse("hoax\t-2\ndeep state,-1.5\npeer-reviewed\n")?;
/// assert_eq!(lexicon.values("A Deep State hoax")?, [-1.5, -2.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<(String, f32)>", into = "Vec<(String, f32)>")]
pub struct Lexicon(pub(super) Phrases<f32>);

impl Lexicon {
    /// Reads a UTF-8 file.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, CueError> {
        let path = path.as_ref();
        let bytes =
            read(path).map_err(|cause| CueError::LexiconFile { path: path.into(), cause })?;
        Self::parse(str::from_utf8(&bytes).map_err(|error| CueError::LexiconLine {
            line: bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count(),
            problem: "is not UTF-8 text",
        })?)
    }

    /// Reads the text of a file.
    pub fn parse(text: &str) -> Result<Self, CueError> {
        let lines = text.trim_start_matches('\u{feff}').lines().zip(1..);
        let entries = lines
            .filter(|(text, _)| !text.trim().is_empty() && !text.starts_with("# "))
            .map(|(text, line)| {
                entry(text.trim()).map_err(|problem| CueError::LexiconLine { line, problem })
            });
        entries.collect::<Result<Vec<_>, _>>()?.try_into()
    }

    /// The number of each entry found in a text, in order. The longest entry at a place wins.
    pub fn values(&self, text: &str) -> Result<Vec<f32>, fakenews_text::TextTooLong> {
        let mut values = Vec::new();
        self.0.find(&TOKENIZER.tokenize(text)?.texts().collect::<Vec<_>>(), |it| values.push(it));
        Ok(values)
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(MAX_LEXICON_BYTES as u64 + 1).read_to_end(&mut bytes)?
        > MAX_LEXICON_BYTES
    {
        return Err(io::Error::other(format!("it is longer than {MAX_LEXICON_BYTES} bytes")));
    }
    Ok(bytes)
}

fn entry(line: &str) -> Result<(String, f32), &'static str> {
    let has_tab = line.contains('\t');
    let mut cells = line.split(if has_tab { '\t' } else { ',' });
    let (phrase, number) = (cells.next().unwrap_or_default(), cells.next());
    // Otherwise `good 2` or `good;2,5` would pass for a phrase that no text holds.
    let ends_in_number =
        |mark| phrase.rsplit_once(mark).is_some_and(|(_, end)| end.trim().parse::<f32>().is_ok());
    if !has_tab && (ends_in_number(';') || (number.is_none() && ends_in_number(' '))) {
        return Err("needs a tab or a comma between its entry and its number");
    }
    let value = number.map_or(Ok(1.0), |number| number.trim().parse());
    let value = value.ok().filter(|value: &f32| value.abs() <= LARGEST_VALUE);
    let value = value
        .ok_or("has no number from -1e9 to 1e9 after its entry; a header must start with `# `")?;
    let phrase = phrase.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(phrase);
    match TOKENIZER.tokenize(phrase) {
        Ok(tokens) if (1..=MOST_TOKENS).contains(&tokens.len()) => {
            Ok((tokens.texts().collect::<Vec<_>>().join(" "), value))
        }
        _ => Err("needs an entry of 1 to 16 tokens"),
    }
}

impl TryFrom<Vec<(String, f32)>> for Lexicon {
    type Error = CueError;

    fn try_from(entries: Vec<(String, f32)>) -> Result<Self, CueError> {
        let mut phrases = Phrases::new();
        for (phrase, value) in &entries {
            if !(value.abs() <= LARGEST_VALUE && phrase.split(' ').count() <= MOST_TOKENS) {
                return Err(CueError::Damaged { problem: "a lexicon entry is out of range" });
            }
            phrases.insert(phrase, *value);
        }
        if entries.is_empty() { Err(CueError::EmptyLexicon) } else { Ok(Self(phrases)) }
    }
}

impl From<Lexicon> for Vec<(String, f32)> {
    fn from(lexicon: Lexicon) -> Self {
        let mut entries: Self =
            lexicon.0.iter().map(|(phrase, value)| (phrase.into(), value)).collect();
        entries.sort_unstable_by(|left, right| left.0.cmp(&right.0));
        entries
    }
}
