//! Notices rows that a detector has learned from, which would flatter any bound set on them.

use fakenews_data::Dataset;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Detector, Error, Verdict};

const MOST_KEPT: usize = 4096;

/// The lowest checksums of the rows, rising: a sample that any other data can be compared on.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Seen(Vec<u32>);

impl Seen {
    pub(crate) fn with<'a>(&self, parts: impl IntoIterator<Item = &'a Dataset>) -> Self {
        let mut all = self.0.clone();
        all.extend(parts.into_iter().flat_map(checksums));
        all.par_sort_unstable();
        all.dedup();
        Self(all[..all.len().min(MOST_KEPT)].to_vec())
    }

    /// The estimated share of `data` that was seen, if it is more than stray repeats would give.
    pub(crate) fn overlap(&self, data: &Dataset) -> Option<f64> {
        let highest = self.0.get(MOST_KEPT - 1).copied().unwrap_or(u32::MAX);
        let mut comparable = checksums(data);
        comparable.retain(|&checksum| checksum <= highest);
        let seen = comparable.iter().filter(|sum| self.0.binary_search(sum).is_ok()).count();
        (seen >= 3 && 4 * seen > comparable.len()).then(|| seen as f64 / comparable.len() as f64)
    }
}

fn checksums(data: &Dataset) -> Vec<u32> {
    let checksums = data.articles().par_iter().map(|article| {
        let mut hasher = crc32fast::Hasher::new();
        let texts = [&article.title, &article.body].into_iter().chain(&article.comments);
        texts.for_each(|text| hasher.update(text.as_bytes()));
        hasher.finalize()
    });
    checksums.collect()
}

impl Detector {
    /// The verdicts and true classes of rows that must be new to the detector.
    pub(super) fn on_new_rows(&self, data: &Dataset) -> Result<(Vec<Verdict>, Vec<usize>), Error> {
        if let Some(share) = self.0.seen.overlap(data) {
            return Err(Error::RowsNotNew { share });
        }
        let labels = data.labels_for(self.classes())?;
        Ok((self.predict_all(data.articles())?, labels))
    }
}
