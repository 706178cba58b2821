//! When two spellings of a label mean one class.

use std::collections::{BTreeMap, HashMap};

use unicode_normalization::UnicodeNormalization;

use crate::error::list;

/// How R, pandas, SQL and spreadsheets write a missing value.
const MISSING: [&str; 7] = ["", "na", "n/a", "#n/a", "<na>", "nan", "null"];

/// The index of the class that `label` names, however it is spelled.
///
/// Letter case, Unicode form, outer spaces, a final period, `1.0` for `1`, and the choice between
/// a space, `_` and `-` make no difference. Meaning is never guessed: `1` does not match `fake`.
///
/// ```
/// use fakenews_data::match_label;
///
/// assert_eq!(match_label(" FAKE ", &["fake", "half-true"]), Some(0));
/// assert_eq!(match_label("Half True", &["fake", "half-true"]), Some(1));
/// assert_eq!(match_label("1", &["fake", "half-true"]), None);
/// ```
pub fn match_label(label: &str, classes: &[impl AsRef<str>]) -> Option<usize> {
    classes.iter().position(|class| class.as_ref() == label).or_else(|| {
        let wanted = key(label);
        classes.iter().position(|class| key(class.as_ref()) == wanted)
    })
}

pub(crate) fn is_missing(label: &str) -> bool {
    MISSING.iter().any(|marker| marker.eq_ignore_ascii_case(label.trim()))
}

/// A class of one row among many is more often a typing slip, or a row of totals, than a class.
pub(crate) fn stray_note(classes: &[String], counts: &[usize]) -> Option<String> {
    const MANY_ROWS: usize = 20;
    let lone = classes.iter().zip(counts).filter(|&(_, &count)| count == 1);
    let lone: Vec<_> = lone.map(|(class, _)| class).collect();
    (!lone.is_empty() && counts.iter().sum::<usize>() >= MANY_ROWS)
        .then(|| format!("check the labels that only one row has: {}", list(&lone)))
}

/// What all spellings of one class have in common.
pub(crate) fn key(label: &str) -> String {
    tidy(label).to_lowercase().replace([' ', '_'], "-")
}

/// A spelling without the accidents of typing and export.
fn tidy(label: &str) -> String {
    let invisible = |c: char| matches!(c, '\0' | '\u{200b}'..='\u{200f}' | '\u{feff}');
    let label: String = label.nfkc().filter(|&c| !invisible(c)).collect();
    let label = label.split_whitespace().collect::<Vec<_>>().join(" ");
    match label.rsplit_once('.') {
        Some((word, "")) if !word.is_empty() => word.to_owned(),
        Some((whole, zeros))
            if whole.parse::<i64>().is_ok() && zeros.bytes().all(|b| b == b'0') =>
        {
            whole.to_owned()
        }
        _ => label,
    }
}

/// Collects one label for each row, then numbers the classes.
#[derive(Default)]
pub(crate) struct Labels {
    spellings: HashMap<String, usize>,
    rows: Vec<usize>,
}

impl Labels {
    /// Registers a spelling, which makes it a class even if no row uses it.
    pub(crate) fn declare(&mut self, label: &str) -> usize {
        self.spellings.get(label).copied().unwrap_or_else(|| {
            let index = self.spellings.len();
            self.spellings.insert(label.to_owned(), index);
            index
        })
    }

    pub(crate) fn push(&mut self, label: &str) {
        let spelling = self.declare(label);
        self.rows.push(spelling);
    }

    /// The sorted classes, each under its commonest spelling, and the class of each row.
    pub(crate) fn finish(mut self) -> (Vec<String>, Vec<usize>) {
        let mut counts = vec![0_usize; self.spellings.len()];
        self.rows.iter().for_each(|&spelling| counts[spelling] += 1);
        let mut classes = BTreeMap::<String, Vec<(String, usize)>>::new();
        for (label, spelling) in self.spellings {
            classes.entry(key(&label)).or_default().push((tidy(&label), spelling));
        }
        let mut class_of = vec![0; counts.len()];
        let mut names = Vec::with_capacity(classes.len());
        for (class, spellings) in classes.into_values().enumerate() {
            spellings.iter().for_each(|&(_, spelling)| class_of[spelling] = class);
            // Lower case sorts last, so it wins a tie.
            let commonest = spellings.into_iter().map(|(name, index)| (counts[index], name)).max();
            names.extend(commonest.map(|(_, name)| name));
        }
        self.rows.iter_mut().for_each(|label| *label = class_of[*label]);
        (names, self.rows)
    }
}
