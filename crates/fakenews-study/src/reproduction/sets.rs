//! The papers' data sets, and the folders that stand in for them.

use std::fs;
use std::path::{Path, PathBuf};

use fakenews_data::Dataset;

use super::Paper;
use crate::experiments::StudyError;

#[derive(Clone, Copy)]
pub(super) struct Set {
    pub(super) name: &'static str,
    pub(super) folders: &'static [&'static str],
}

pub(super) const ISOT: Set = Set { name: "ISOT", folders: &["isot"] };
pub(super) const FAKEDDIT: Set = Set { name: "Fakeddit", folders: &["fakeddit"] };
pub(super) const BUZZFEED: Set = Set { name: "BuzzFeed", folders: &["buzzfeed"] };
pub(super) const FAKENEWSNET: Set =
    Set { name: "FakeNewsNet", folders: &["politifact", "gossipcop"] };
pub(super) const LIAR: Set = Set { name: "LIAR", folders: &["liar"] };
pub(super) const HEALTH: Set = Set { name: "Health", folders: &["covid"] };
pub(super) const CELEBRITY: Set = Set { name: "Celebrity", folders: &["celebrity"] };

fn sets_of(paper: Paper) -> &'static [Set] {
    match paper {
        Paper::LstmCgpnn => &[ISOT, FAKEDDIT, BUZZFEED, FAKENEWSNET, HEALTH, CELEBRITY],
        Paper::BertFusion => &[FAKENEWSNET, LIAR],
        _ => &[ISOT],
    }
}

/// The files in `folder` whose names start with one of `starts`, sorted.
fn files(folder: &Path, starts: &[&str]) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let wanted = entries.filter(|entry| {
        starts.iter().any(|start| entry.file_name().to_string_lossy().starts_with(start))
    });
    let mut files: Vec<_> = wanted.map(|entry| entry.path()).collect();
    files.sort();
    files
}

fn parts(folder: &Path) -> Vec<PathBuf> {
    files(folder, &["train.", "valid.", "test."])
}

/// The folder that holds the sets: `given`, or its `splits`.
pub(super) fn locate(given: &Path, paper: Paper) -> Result<PathBuf, StudyError> {
    fs::read_dir(given).map_err(StudyError::io(given))?;
    let sets: Vec<_> = sets_of(paper).iter().flat_map(|set| set.folders).copied().collect();
    let has_any = |folder: &PathBuf| sets.iter().any(|set| !parts(&folder.join(set)).is_empty());
    let found = [given.into(), given.join("splits")].into_iter().find(has_any);
    found.ok_or(StudyError::NoSets { folder: given.into(), sets })
}

pub(super) fn glove_beside(folder: &Path) -> Option<PathBuf> {
    files(&folder.join("../reference"), &["glove"]).into_iter().next()
}

impl Set {
    /// The first of its folders that is missing or holds no part.
    pub(super) fn missing_from(self, folder: &Path) -> Option<&'static str> {
        self.folders.iter().copied().find(|own| parts(&folder.join(own)).is_empty())
    }

    /// All its parts as one.
    pub(super) fn read(self, folder: &Path) -> Result<Dataset, StudyError> {
        let files = self.folders.iter().flat_map(|own| parts(&folder.join(own)));
        Ok(Dataset::concat(&files.map(Dataset::from_path).collect::<Result<Vec<_>, _>>()?))
    }
}
