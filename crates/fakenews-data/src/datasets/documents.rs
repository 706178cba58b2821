//! The benchmarks that have one file for each article.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::folder::{Codes, Folder, chain, decode, edited, name, note};
use super::tables::tagged;
use crate::read::{Item, Items, Text};
use crate::report::counted;
use crate::{Article, Place, ReadError, ReadErrorKind, ReadOptions, Row};

const WEBIS: Codes = &[
    ("mostly true", "real"),
    ("mixture of true and false", "fake"),
    ("mostly false", "fake"),
    ("no factual content", ""),
];
const CELEBRITY: Codes = &[("fake", "fake"), ("legit", "real"), ("real", "real")];
/// A longer first paragraph is not taken for a title.
const LONGEST_TITLE: usize = 250;

type Parse = fn(&Path, &ReadOptions) -> Result<(Article, Option<String>), ReadError>;

/// One row for each path, read only when its turn comes.
fn rows(
    paths: Vec<PathBuf>,
    class: Option<String>,
    options: &ReadOptions,
    parse: Parse,
) -> Items<'static> {
    let options = options.clone();
    Box::new(paths.into_iter().map(move |path| {
        let (mut article, label) = parse(&path, &options)?;
        article.metadata.insert("id", path.file_stem().unwrap_or_default().to_string_lossy());
        Ok(Item::Row(Row { article, label: label.or(class.clone()), place: Place::file(&path) }))
    }))
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// FakeNewsNet's `SITE/CLASS/ID/news content.json`, if that is what the folder holds.
pub(super) fn crawl(
    folder: &Folder,
    sites: &[&'static str],
) -> Result<Option<Items<'static>>, ReadError> {
    let inner = folder.child(&["fakenewsnet_dataset"])?;
    let folder = inner.as_ref().unwrap_or(folder);
    let is_site = sites.len() == 1 && folder.child(&["fake", "real"])?.is_some();
    if !is_site && folder.child(sites)?.is_none() {
        return Ok(None);
    }
    let mut parts = Vec::new();
    for &site in sites {
        let inner = folder.child(&[site])?;
        let Some(site_folder) = inner.as_ref().or(is_site.then_some(folder)) else {
            parts.push(note(format!("{} has no {site} folder", folder.path.display())));
            continue;
        };
        for class in ["fake", "real"] {
            let missing = || site_folder.lacks("the folders fake and real");
            let mut stories = site_folder.child(&[class])?.ok_or_else(missing)?.entries;
            stories.retain(|story| story.is_dir());
            parts.push(tagged(
                rows(stories, Some(class.into()), &folder.options, crawled),
                "site",
                site,
            ));
        }
    }
    Ok(Some(chain(parts)))
}

fn crawled(story: &Path, options: &ReadOptions) -> Result<(Article, Option<String>), ReadError> {
    let path = story.join("news content.json");
    // The crawler leaves the folder empty where a page has gone.
    if !path.exists() {
        return Ok(Default::default());
    }
    let content: Value = serde_json::from_str(&Text::whole(&path, options)?)
        .map_err(|error| Place::file(&path).error(ReadErrorKind::malformed("JSON", error)))?;
    let text = |key: &str| match &content[key] {
        Value::Number(number) => number.to_string(),
        Value::Array(names) => {
            names.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(", ")
        }
        other => other.as_str().unwrap_or_default().trim().to_owned(),
    };
    Ok((
        described(text("title"), text("text"), &["url", "source", "authors", "publish_date"], text),
        None,
    ))
}

fn described(
    title: String,
    body: String,
    names: &[&str],
    value: impl Fn(&str) -> String,
) -> Article {
    let entries = names.iter().map(|&name| (name, value(name))).filter(|entry| !entry.1.is_empty());
    entries.fold(Article::new(title, body), |article, (name, value)| {
        article.with_metadata(name, value)
    })
}

/// The BuzzFeed-Webis corpus, if that is what the folder holds.
pub(super) fn webis(folder: &Folder) -> Result<Option<Items<'static>>, ReadError> {
    let mut paths =
        folder.child(&["articles"])?.map_or_else(|| folder.entries.clone(), |inner| inner.entries);
    paths.retain(|path| extension(path) == "xml");
    let items = (!paths.is_empty()).then(|| rows(paths, None, &folder.options, webis_article));
    Ok(items.map(|items| edited(items, |row| decode(row, WEBIS))))
}

fn webis_article(
    path: &Path,
    options: &ReadOptions,
) -> Result<(Article, Option<String>), ReadError> {
    let xml = Text::whole(path, options)?;
    let fields = super::xml::fields(&xml)
        .map_err(|error| Place::file(path).error(ReadErrorKind::malformed("XML", error)))?;
    let text = |name: &str| fields.get(name).map(|text| text.trim().to_owned()).unwrap_or_default();
    let names = ["author", "orientation", "portal", "uri"];
    let label = Some(text("veracity")).filter(|label| !label.is_empty());
    Ok((described(text("title"), text("mainText"), &names, text), label))
}

pub(super) fn celebrity(folder: &Folder) -> Result<Items<'static>, ReadError> {
    let inner = folder.child(&["celebrityDataset"])?;
    Ok(edited(class_folders(inner.as_ref().unwrap_or(folder))?, |row| {
        // 001fake.txt and 001legit.txt tell one story, so a split may want them together.
        let id = row.article.metadata.get("id").unwrap_or_default();
        let pair: String = id.chars().take_while(char::is_ascii_digit).collect();
        if !pair.is_empty() {
            row.article.metadata.insert("pair", pair);
        }
        decode(row, CELEBRITY)
    }))
}

pub(super) fn class_folders(folder: &Folder) -> Result<Items<'static>, ReadError> {
    let mut parts = Vec::new();
    for class in folder.entries.iter().filter(|entry| entry.is_dir()) {
        let is_text = |path: &PathBuf| {
            path.is_file() && ["txt", "text", "md", ""].contains(&&*extension(path))
        };
        let (texts, others): (Vec<_>, Vec<_>) =
            Folder::open(class, &folder.options)?.entries.into_iter().partition(is_text);
        if let Some(first) = others.first() {
            let count = counted(others.len(), "item");
            parts.push(note(format!(
                "skipped {count} other than text files, such as {}",
                first.display()
            )));
        }
        parts.push(rows(texts, Some(name(class)), &folder.options, plain_text));
    }
    if parts.is_empty() {
        return Err(folder.lacks("a folder of text files for each class"));
    }
    Ok(chain(parts))
}

/// A short first line with a blank line under it is the title.
fn plain_text(path: &Path, options: &ReadOptions) -> Result<(Article, Option<String>), ReadError> {
    let text = Text::whole(path, options)?;
    let text = text.trim();
    let titled = text.split_once('\n').filter(|(title, rest)| {
        title.chars().count() <= LONGEST_TITLE
            && rest.lines().next().is_some_and(|line| line.trim().is_empty())
    });
    let (title, body) = titled.unwrap_or(("", text));
    Ok((Article::new(title.trim(), body.trim()), None))
}
