//! Finds the header among the first rows of a table, below any title.

use super::columns::{Role, key};
use crate::ReadOptions;

/// How many rows from the top may hold the header.
pub(super) const SEARCHED_ROWS: usize = 30;

/// How much a row looks like the header. Fields count in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Likelihood {
    roles: usize,
    sure_roles: usize,
    filled: usize,
}

/// The likeliest header of `rows`, or `None` if all are blank.
///
/// Where no row has a known name, this is the row whose cells an error message should list.
pub(super) fn find(rows: &[Vec<String>], options: &ReadOptions) -> Option<(Likelihood, usize)> {
    let mut best: Option<(Likelihood, usize)> = None;
    let mut widest_above = 0;
    let lone_name = lone_name(rows, options);
    for (index, row) in rows.iter().enumerate() {
        let found = likelihood(row, options);
        // Below a row as wide, words such as "news", "text" and "fake" may well be values.
        let has_rival = best.is_some_and(|(best, _)| best.filled >= found.filled);
        let follows_gap = index > 0 && filled(&rows[index - 1]) == 0;
        let convincing = width(row) > widest_above
            || found.sure_roles > 1
            || !has_rival && (found.sure_roles > 0 || found.roles > 1 && follows_gap);
        let convincing = convincing
            && lone_name.is_none_or(|(place, rank)| {
                let is_sure =
                    found.sure_roles > 1 || rank > 1 && (found.roles > 1 || found.sure_roles > 0);
                index <= place || is_sure
            });
        if found.roles > 0 && convincing && best.is_none_or(|(best, _)| found > best) {
            best = Some((found, index));
        }
        widest_above = widest_above.max(width(row));
    }
    best.or_else(|| {
        let starts_table =
            |pair: &[Vec<String>]| filled(&pair[0]) > 1 && pair[0].len() == pair[1].len();
        let first = rows.windows(2).position(starts_table);
        let index = first.or_else(|| rows.iter().position(|row| filled(row) > 0))?;
        Some((Likelihood { roles: 0, sure_roles: 0, filled: filled(&rows[index]) }, index))
    })
}

/// The place and rank of a first row that names a text or title column and nothing else. It is most
/// likely the header of a single column, whose texts may hold separators and words such as "news".
fn lone_name(rows: &[Vec<String>], options: &ReadOptions) -> Option<(usize, usize)> {
    let place = rows.iter().position(|row| filled(row) > 0)?;
    let [name] = &rows[place][..] else { return None };
    let ranks = [Role::Text, Role::Title].map(|role| role.rank(&key(name), options));
    Some((place, ranks.into_iter().flatten().min()?))
}

fn likelihood(row: &[String], options: &ReadOptions) -> Likelihood {
    const LONGEST_NAME: usize = 500;
    let names = row.iter().filter(|cell| (1..=LONGEST_NAME).contains(&cell.len()));
    let keys: Vec<_> = names.map(|name| key(name)).collect();
    let ranks = Role::ALL.map(|role| keys.iter().filter_map(|key| role.rank(key, options)).min());
    Likelihood {
        roles: ranks.iter().flatten().count(),
        sure_roles: ranks.iter().filter(|&&rank| rank == Some(0)).count(),
        filled: filled(row),
    }
}

pub(super) fn filled(row: &[String]) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}

/// The length of a row without the empty cells at its end.
pub(super) fn width(row: &[String]) -> usize {
    row.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
}
