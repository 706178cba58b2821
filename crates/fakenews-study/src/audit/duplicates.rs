use fakenews_data::{Dataset, Groups, Likeness, Overlap, match_label};
use serde::Serialize;

/// Rows that say the same thing. Each list holds groups of rows.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Duplicates {
    /// The same words in the same order.
    pub exact: Vec<Vec<usize>>,
    /// Much the same wording, in groups that are not all exact copies.
    pub near: Vec<Vec<usize>>,
    /// The groups of `exact` that have more than one label.
    pub conflicting: Vec<Vec<usize>>,
    /// The groups of `near` that have more than one label.
    pub near_conflicting: Vec<Vec<usize>>,
    /// The rows that would go if one of each group were kept.
    pub redundant_rows: usize,
}

impl Duplicates {
    pub(super) fn new(data: &Dataset, exact: &Groups, near: &Groups) -> Self {
        let varied = |groups: &[Vec<usize>], keys: &[usize]| -> Vec<_> {
            let varies = |rows: &&Vec<usize>| rows.iter().any(|&row| keys[row] != keys[rows[0]]);
            groups.iter().filter(varies).cloned().collect()
        };
        let (copies, likes) = (exact.shared(), varied(&near.shared(), exact.ids()));
        Self {
            conflicting: varied(&copies, data.labels()),
            near_conflicting: varied(&likes, data.labels()),
            exact: copies,
            near: likes,
            redundant_rows: data.len() - near.count(),
        }
    }
}

/// What the audited data shares with another set.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SharedRows {
    /// The audited rows that have an exact or near duplicate in the other set.
    pub rows: Vec<usize>,
    /// The other set's rows that have one in the audited data.
    pub other_rows: Vec<usize>,
    /// The share of the other set that those are.
    pub other_share: f64,
    /// How many of those have a label that none of their duplicates has.
    pub relabelled: usize,
}

impl SharedRows {
    pub(super) fn new(data: &Dataset, other: &Dataset) -> Self {
        let as_ours: Vec<_> =
            other.classes().iter().map(|class| match_label(class, data.classes())).collect();
        let (mut rows, mut other_rows, mut relabelled) = (Vec::new(), Vec::new(), 0);
        for group in Overlap::between(data.articles(), other.articles(), Likeness::Near) {
            let mut has = vec![false; data.classes().len()];
            group.left.iter().for_each(|&row| has[data.labels()[row]] = true);
            let differs = |&&row: &&usize| as_ours[other.labels()[row]].is_some_and(|it| !has[it]);
            relabelled += group.right.iter().filter(differs).count();
            rows.extend(group.left);
            other_rows.extend(group.right);
        }
        rows.sort_unstable();
        other_rows.sort_unstable();
        let other_share = other_rows.len() as f64 / other.len().max(1) as f64;
        Self { rows, other_rows, other_share, relabelled }
    }
}
