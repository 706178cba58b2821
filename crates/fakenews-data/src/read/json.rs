//! JSON Lines, and one JSON array, both read a record at a time.

use std::collections::BTreeMap;
use std::iter;

use serde_json::{Deserializer, Map, Value};

use super::columns::{Columns, Role, key};
use super::{Item, Items, Request, Text};
use crate::error::quote;
use crate::{Place, ReadError, ReadErrorKind};

/// Records may omit keys, so the columns are those of this many records, or bytes, at the start.
const SAMPLED_RECORDS: usize = 1000;
const SAMPLED_BYTES: usize = 4 << 20;

pub(super) fn looks_like_json(start: &str) -> bool {
    let mut marks = start.chars().filter(|c| !c.is_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some('{'), Some('"' | '}')) | (Some('['), Some('{' | '"' | ']'))
    )
}

/// A value as a table would hold it.
pub(super) fn cell(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if text.trim().len() == text.len() => text,
        Value::String(text) => text.trim().to_owned(),
        other => other.to_string(),
    }
}

pub(super) fn read<'a>(text: Text<'a>, request: &Request) -> Result<Items<'a>, ReadError> {
    let source = text.source.clone();
    let mut records = Records { text, state: State::Start, bytes: 0 };
    let mut sample = Vec::new();
    while sample.len() < SAMPLED_RECORDS && records.bytes < SAMPLED_BYTES {
        let Some(record) = records.next()? else { break };
        sample.push(record);
    }
    if sample.is_empty() {
        return match records.state {
            State::Closed => Ok(Box::new(iter::empty())),
            _ => Err(source.error(ReadErrorKind::Empty)),
        };
    }
    let names = sample.iter().flat_map(|(object, _)| object.keys());
    let names: BTreeMap<_, _> = names.map(|name| (key(name), name)).collect();
    let mut columns = Columns::new(names.into_values().cloned().collect(), request)
        .map_err(|kind| source.error(kind))?;
    let note = columns.check(request).map_err(|kind| source.error(kind))?;
    // A record without the label's key has no label, whatever other usual names it has.
    let mut request = request.clone();
    if let Some(label) = columns.of(Role::Label) {
        request.options.label_column = Some(columns.names[label].clone());
    }
    let records =
        sample.into_iter().map(Ok).chain(iter::from_fn(move || records.next().transpose()));
    let rows = records.map(move |record| {
        let (object, place) = record?;
        if !object.keys().eq(&columns.names) {
            let names = object.keys().cloned().collect();
            columns = Columns::new(names, &request).map_err(|kind| place.error(kind))?;
        }
        row(&columns, object.into_values().collect(), place)
    });
    Ok(Box::new(note.map(Item::Note).map(Ok).into_iter().chain(rows)))
}

/// A row of values in the order of `columns`.
pub(super) fn row(columns: &Columns, values: Vec<Value>, place: Place) -> Result<Item, ReadError> {
    let nested = [Role::Text, Role::Title, Role::Label].into_iter().find_map(|role| {
        let column = columns.of(role)?;
        values.get(column).filter(|value| value.is_array() || value.is_object())?;
        Some(column)
    });
    if let Some(column) = nested {
        let detail = format!(
            "{} holds a list or an object, not one value; write one record for each article \
             (in pandas, orient=\"records\")",
            quote(&columns.names[column])
        );
        return Err(place.error(ReadErrorKind::malformed("as an article", detail)));
    }
    Ok(Item::Row(columns.row(values.into_iter().map(cell).collect(), place)))
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Start,
    Lines,
    Array,
    Closed,
}

type Record = (Map<String, Value>, Place);

struct Records<'a> {
    text: Text<'a>,
    state: State,
    bytes: usize,
}

impl Records<'_> {
    fn next(&mut self) -> Result<Option<Record>, ReadError> {
        loop {
            let first = self.text.peek(1)?.chars().next();
            match (first, self.state) {
                (None, State::Array) => return Err(self.error("the array is never closed")),
                (None, _) => return Ok(None),
                (Some(c), _) if c.is_whitespace() || matches!(c, ',' | '\u{feff}') => {}
                (Some('['), State::Start) => self.state = State::Array,
                (Some(']'), State::Array) => self.state = State::Closed,
                (_, State::Closed) => return Err(self.error("more follows the end of the array")),
                (Some('{' | '"'), state) => {
                    self.state = if state == State::Start { State::Lines } else { state };
                    return self.value().map(Some);
                }
                _ => {
                    let line = quote(self.text.peek(1)?.lines().next().unwrap_or_default());
                    return Err(self.error(&format!("expected an object in braces, found {line}")));
                }
            }
            self.text.consume(first.map_or(0, char::len_utf8));
        }
    }

    /// An object, or a string as a bare text.
    fn value(&mut self) -> Result<Record, ReadError> {
        let place = self.text.place();
        let parsed = self.text.record(|window| {
            let mut values = Deserializer::from_str(window).into_iter::<Value>();
            let value = values.next().filter(|value| !value.as_ref().is_err_and(|e| e.is_eof()))?;
            self.bytes = self.bytes.saturating_add(values.byte_offset());
            let length = if value.is_ok() { values.byte_offset() } else { 0 };
            Some((value, length))
        })?;
        match parsed {
            Some(Ok(Value::Object(object))) => Ok((object, place)),
            Some(Ok(text)) => Ok((Map::from_iter([("text".to_owned(), text)]), place)),
            Some(Err(error)) => {
                // The parser counts lines from the start of the record, not of the file.
                let message = error.to_string();
                let cause = message.split(" at line ").next().unwrap_or_default();
                let line = place.line.unwrap_or(1) + (error.line() as u64).saturating_sub(1);
                let culprit = self.text.peek(1)?.lines().nth(error.line().saturating_sub(1));
                let rest = culprit.and_then(|line| line.get(error.column().saturating_sub(1)..));
                let is_nan = rest.is_some_and(|rest| rest.starts_with("NaN"));
                let cause = if is_nan { "NaN in place of null" } else { cause };
                Err(self.error(&format!("{cause} on line {line}, in the record that starts here")))
            }
            None => Err(self.error("the file ends inside this record")),
        }
    }

    fn error(&self, detail: &str) -> ReadError {
        self.text.place().error(ReadErrorKind::malformed("JSON", detail))
    }
}
