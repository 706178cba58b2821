use std::fs;
use std::path::{Path, PathBuf};

use crate::error::list;
use crate::read::{Item, Items};
use crate::{Place, ReadError, ReadErrorKind, ReadOptions, Row};

/// A benchmark's folder, or one file of it, with the options to read it by.
pub(super) struct Folder {
    pub(super) path: PathBuf,
    /// Sorted, without hidden files.
    pub(super) entries: Vec<PathBuf>,
    pub(super) options: ReadOptions,
}

impl Folder {
    pub(super) fn open(path: &Path, options: &ReadOptions) -> Result<Self, ReadError> {
        let listing = || fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect();
        let entries: std::io::Result<Vec<_>> =
            if path.is_file() { Ok(vec![path.to_owned()]) } else { listing() };
        let mut entries = entries.map_err(|error| Place::file(path).error(error))?;
        entries.retain(|entry| !name(entry).starts_with('.') && name(entry) != "__MACOSX");
        entries.sort();
        Ok(Self { path: path.to_owned(), entries, options: options.clone() })
    }

    /// The first of `names` that is here, in any letter case, gzipped or not.
    pub(super) fn find(&self, names: &[&str]) -> Option<&Path> {
        let named = |wanted: &&str| {
            let matches =
                |entry: &&PathBuf| name(entry).trim_end_matches(".gz").eq_ignore_ascii_case(wanted);
            self.entries.iter().find(matches)
        };
        names.iter().find_map(named).map(PathBuf::as_path)
    }

    pub(super) fn require(&self, names: &[&str]) -> Result<&Path, ReadError> {
        self.find(names).ok_or_else(|| self.lacks(&names.join(" or ")))
    }

    /// The folder inside this one that has the first of `names`.
    pub(super) fn child(&self, names: &[&str]) -> Result<Option<Self>, ReadError> {
        let path = self.find(names).filter(|path| path.is_dir());
        path.map(|path| Self::open(path, &self.options)).transpose()
    }

    pub(super) fn lacks(&self, expected: &str) -> ReadError {
        let found: Vec<_> = self.entries.iter().map(|entry| name(entry)).collect();
        let message = format!("expected {expected} here, but found {}", list(&found));
        Place::file(&self.path).error(ReadErrorKind::Layout(message))
    }
}

pub(super) fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(super) fn chain(parts: Vec<Items<'static>>) -> Items<'static> {
    Box::new(parts.into_iter().flatten())
}

pub(super) fn note(text: String) -> Items<'static> {
    Box::new(std::iter::once(Ok(Item::Note(text))))
}

/// Applies `edit` to each row.
pub(super) fn edited(
    items: Items<'static>,
    edit: impl Fn(&mut Row) -> Result<(), ReadError> + Send + 'static,
) -> Items<'static> {
    Box::new(items.map(move |mut item| {
        if let Ok(Item::Row(row)) = &mut item {
            edit(row)?;
        }
        item
    }))
}

/// A benchmark's own labels, each with the class that it stands for; `""` for none.
pub(super) type Codes = &'static [(&'static str, &'static str)];

pub(super) fn decode(row: &mut Row, codes: Codes) -> Result<(), ReadError> {
    let Some(label) = &row.label else { return Ok(()) };
    let known = codes.iter().find(|(code, _)| code == label).or_else(|| {
        let key = crate::label::key(label);
        codes.iter().find(|(code, _)| crate::label::key(code) == key)
    });
    let Some(&(_, class)) = known else {
        let codes: Vec<_> = codes.iter().map(|(code, _)| code).collect();
        let message = format!("the label {} is not one of {}", list(&[label]), list(&codes));
        return Err(row.place.error(ReadErrorKind::Layout(message)));
    };
    row.label = (!class.is_empty()).then(|| class.to_owned());
    Ok(())
}
