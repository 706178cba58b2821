use fakenews_core::{Monitor, Seed};

use super::model::{Link, Split, Tree};
use super::rules::Rules;
use super::search::{Ground, Search};
use crate::error::Error;

/// The place that links to a node.
#[derive(Clone, Copy)]
enum Parent {
    Root,
    Below(usize),
    Above(usize),
}

/// Grows a tree on the rows of `ground` that have a weight above zero.
pub(super) fn grow(
    ground: &Ground<'_>,
    rules: Rules,
    weights: &[f64],
    seed: Seed,
    monitor: &Monitor,
) -> Result<Tree, Error> {
    let mut search = Search::new(ground, rules, weights, seed.generator());
    let mut rows: Vec<u32> =
        (0..).zip(weights).filter(|row| *row.1 > 0.0).map(|row| row.0).collect();
    let mut totals = vec![0.0; ground.classes];
    let mut tree = Tree::default();
    // Trees of text peel off a few rows at a time, and get too deep for recursion.
    let mut waiting = vec![(rows.as_mut_slice(), 0, Parent::Root)];
    while let Some((rows, depth, parent)) = waiting.pop() {
        monitor.check()?;
        totals.fill(0.0);
        rows.iter().for_each(|&row| totals[ground.labels[row as usize]] += weights[row as usize]);
        let mixed = totals.iter().filter(|&&total| total > 0.0).count() > 1;
        let may_split = mixed
            && rules.max_depth.is_none_or(|limit| depth < limit)
            && rows.len() >= rules.min_samples_split
            && rows.len() / 2 >= rules.min_samples_leaf;
        let link = if may_split && let Some(cut) = search.best_cut(rows, &totals) {
            let count = search.partition(rows, cut);
            let (below, above) = rows.split_at_mut(count);
            let index = tree.splits.len();
            tree.splits.push(Split(cut.column, cut.threshold, 0, 0));
            waiting.push((above, depth + 1, Parent::Above(index)));
            waiting.push((below, depth + 1, Parent::Below(index)));
            index as Link
        } else if mixed && !rules.majority_leaves {
            !(add_mixture(&mut tree, &totals) as Link)
        } else {
            !(heaviest(&totals) as Link)
        };
        match parent {
            Parent::Root => tree.root = link,
            Parent::Below(index) => tree.splits[index].2 = link,
            Parent::Above(index) => tree.splits[index].3 = link,
        }
    }
    Ok(tree)
}

/// Adds a mixed leaf, and returns its number.
fn add_mixture(tree: &mut Tree, totals: &[f64]) -> usize {
    let leaf = totals.len() + tree.mixtures.len() / totals.len();
    let sum: f64 = totals.iter().sum();
    tree.mixtures.extend(totals.iter().map(|total| (total / sum) as f32));
    leaf
}

/// The first class with the most weight.
fn heaviest(totals: &[f64]) -> usize {
    (1..totals.len()).fold(0, |best, class| if totals[class] > totals[best] { class } else { best })
}
