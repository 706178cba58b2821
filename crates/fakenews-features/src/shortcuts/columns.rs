//! Shortcuts in lengths, and in the columns beside the text.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::table::{LEAST_GAIN, largest};
use super::{Scan, Shortcut, ShortcutKind, Table};
use crate::FeatureError;

/// A data set has many columns, and each is another chance of a fluke.
const USUAL_COLUMNS: usize = 20;

impl Scan<'_> {
    /// The best threshold on a length, such as the `words` of each row, if it is a shortcut.
    pub fn length(&self, name: &str, lengths: &[usize]) -> Result<Option<Shortcut>, FeatureError> {
        FeatureError::same_length("lengths", self.labels.len(), lengths.len())?;
        let best = self.threshold(ShortcutKind::Length, name, lengths.iter().map(|&it| it as f64));
        // A tail of long texts in one class is usual, and no marker.
        Ok(best.filter(|shortcut| shortcut.gain() >= LEAST_GAIN))
    }

    /// The column as a shortcut, if it is one. An empty value is a missing one.
    ///
    /// Each row is labelled by the other rows with its value, so an identifier tells
    /// nothing. A web address counts as its host. Numbers are also tried against a threshold,
    /// unless they are whole and nearly all different, as identifiers are.
    pub fn column(&self, name: &str, values: &[&str]) -> Result<Option<Shortcut>, FeatureError> {
        FeatureError::same_length("values", self.labels.len(), values.len())?;
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (value, &label) in values.iter().zip(self.labels) {
            groups.entry(host(value).unwrap_or(value)).or_default().push(label);
        }
        let number = |value: &&str| match *value {
            "" => Some(f64::NEG_INFINITY),
            _ => value.trim().parse().ok().filter(|number: &f64| number.is_finite()),
        };
        let is_identifier = |numbers: &Vec<f64>| {
            10 * groups.len() >= 9 * values.len() && numbers.iter().all(|it| it.floor() == *it)
        };
        let numbers: Option<Vec<_>> = values.iter().map(number).collect();
        let by_size = (numbers.filter(|numbers| !is_identifier(numbers)))
            .and_then(|numbers| self.threshold(ShortcutKind::Metadata, name, numbers.into_iter()));
        let both = by_size.into_iter().chain(self.by_value(name, &groups));
        Ok(both.min_by(|left, right| right.accuracy.total_cmp(&left.accuracy)))
    }

    fn by_value(&self, name: &str, groups: &BTreeMap<&str, Vec<usize>>) -> Option<Shortcut> {
        let classes = self.totals.len();
        let (mut confusion, mut usual) = (vec![vec![0; classes]; classes], Vec::new());
        // Values that are seen once form one group, since only their presence can tell anything.
        let (single, repeated): (Vec<_>, Vec<_>) = groups.iter().partition(|it| it.1.len() == 1);
        let single: Vec<_> = single.into_iter().map(|(_, labels)| labels[0]).collect();
        let repeated = repeated.into_iter().map(|(&value, labels)| (Some(value), labels));
        for (value, labels) in repeated.chain([(None, &single)]).filter(|it| !it.1.is_empty()) {
            let mut counts = vec![0; classes];
            labels.iter().for_each(|&label| counts[label] += 1);
            for label in (0..classes).filter(|&label| counts[label] > 0) {
                let others = |class: usize| counts[class] - usize::from(class == label);
                let answer =
                    (0..classes).max_by_key(|&class| (others(class), self.totals[class]))?;
                confusion[answer][label] += counts[label];
            }
            usual.push((Reverse(labels.len()), value, largest(&counts)));
        }
        let table = Table::confusion(confusion, &self.totals);
        table.is_shortcut(USUAL_COLUMNS).then(|| {
            usual.sort_unstable();
            let case = |&(_, value, class): &(_, Option<&str>, usize)| match value {
                None => format!("{} if no other row has its value", self.classes[class]),
                Some("") => format!("{} if it is missing", self.classes[class]),
                Some(value) => {
                    format!("{} if it is {value:?}", self.classes[class], value = shortened(value))
                }
            };
            let cases: Vec<_> = usual.iter().take(3).map(case).collect();
            let more = if usual.len() > cases.len() { ", and so on" } else { "" };
            let rule = format!("by the column {name:?}: {}{more}", cases.join(", "));
            self.shortcut(ShortcutKind::Metadata, name, rule, &table)
        })
    }

    fn threshold(
        &self,
        kind: ShortcutKind,
        name: &str,
        values: impl Iterator<Item = f64>,
    ) -> Option<Shortcut> {
        let mut rows: Vec<_> = values.zip(self.labels).collect();
        rows.sort_unstable_by(|left, right| left.0.total_cmp(&right.0));
        let equals = || rows.chunk_by(|left, right| left.0 == right.0);
        let (tried, mut below) = (equals().count().max(USUAL_COLUMNS), vec![0; self.totals.len()]);
        let cuts = equals().map(|equal| {
            equal.iter().for_each(|&(_, &label)| below[label] += 1);
            (equal[0].0, Table::split(below.clone(), &self.totals))
        });
        let (most, table) = cuts
            .filter(|(_, table)| table.is_shortcut(tried))
            .max_by(|left, right| left.1.accuracy().total_cmp(&right.1.accuracy()))?;
        let condition = match (kind, most.is_finite()) {
            (ShortcutKind::Length, _) => format!("it has at most {most} {name}"),
            (_, true) => format!("the column {name:?} is at most {most}"),
            (_, false) => format!("the column {name:?} is missing"),
        };
        Some(self.shortcut(kind, name, self.describe(&condition, &table), &table))
    }
}

fn shortened(value: &str) -> &str {
    &value[..value.floor_char_boundary(60)]
}

fn host(value: &str) -> Option<&str> {
    let address = value.strip_prefix("https://").or(value.strip_prefix("http://"));
    let (host, _) = address.unwrap_or(value).split_once('/')?;
    (host.contains('.') && !host.contains(' ')).then(|| host.trim_start_matches("www."))
}
