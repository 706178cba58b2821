use std::path::Path;

use anyhow::{Context, Result};
use fakenews::data::Dataset;

/// One file of a split.
pub(crate) struct Part {
    /// The title, a line break and the body of each article.
    pub(crate) texts: Vec<String>,
    pub(crate) labels: Vec<usize>,
    pub(crate) classes: usize,
    pub(crate) data: Dataset,
}

impl Part {
    pub(crate) fn read(folder: &Path, name: &str) -> Result<Self> {
        let entries = folder.read_dir().with_context(|| folder.display().to_string())?;
        let mut paths = entries.flatten().map(|entry| entry.path());
        let path = paths.find(|path| path.file_prefix().is_some_and(|prefix| prefix == name));
        let data = Dataset::from_path(
            path.with_context(|| format!("{} has no {name}.* file", folder.display()))?,
        )?;
        let texts = data.iter().map(|(article, _)| match article.title.as_str() {
            "" => article.body.clone(),
            title => format!("{title}\n{}", article.body),
        });
        Ok(Self {
            texts: texts.collect(),
            labels: data.labels().to_vec(),
            classes: data.classes().len(),
            data,
        })
    }
}

/// Whether `\w` matches the character in the peers' regular expressions.
pub(crate) fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
