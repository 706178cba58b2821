//! A folder with one journal for the untuned recipe and one for the search that follows it.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::ErrorKind;
use std::path::Path;

use fakenews_data::Dataset;
use fakenews_detector::{FitOptions, Recipe};

use super::{Goal, TuningError};

pub(super) const UNTUNED: &str = "untuned.jsonl";
pub(super) const SEARCH: &str = "search.jsonl";

/// Removes a search's checkpoints, and their folder unless it holds anything else.
pub fn remove_checkpoints(folder: impl AsRef<Path>) -> Result<(), TuningError> {
    let folder = folder.as_ref();
    let files = [SEARCH, UNTUNED].into_iter().map(|name| fs::remove_file(folder.join(name)));
    let removals = files.chain(std::iter::once_with(|| fs::remove_dir(folder)));
    let harmless = [ErrorKind::NotFound, ErrorKind::DirectoryNotEmpty];
    let failure = removals.filter_map(Result::err).find(|error| !harmless.contains(&error.kind()));
    failure.map_or(Ok(()), |error| Err(TuningError::io(folder)(error)))
}

/// Stands for all that a trial's score depends on, apart from its point.
pub(super) fn fingerprint(
    recipe: &Recipe,
    goal: Goal,
    data: &Dataset,
    options: &FitOptions<'_>,
) -> String {
    let mut hasher = DefaultHasher::new();
    format!("{recipe:?} {goal:?} {:?}", options.device).hash(&mut hasher);
    for part in [data].into_iter().chain(options.validation) {
        (part.classes(), part.labels()).hash(&mut hasher);
        for article in part.articles() {
            (&article.title, &article.body, &article.comments).hash(&mut hasher);
        }
    }
    format!("{:016x}", hasher.finish())
}
