//! Finds the header among the first rows of a table, below any title.

use super::columns::{Role, key};
use crate::ReadOptions;

/// How many rows from the top may hold the header.
pub(super) const SEARCHED_ROWS: usize = 30;

/// How much a row looks like the header. Fields count in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Likelihood {
    roles: usize,
    has_sure_name: bool,
    filled: usize,
}

/// The likeliest header of `rows`, or `None` if all are blank.
///
/// Where no row has a known name, this is the row whose cells an error message should list.
pub(super) fn find(rows: &[Vec<String>], options: &ReadOptions) -> Option<(Likelihood, usize)> {
    let mut best: Option<(Likelihood, usize)> = None;
    let mut widest_above = 0;
    for (index, row) in rows.iter().enumerate() {
        let found = likelihood(row, options);
        // Below a row as wide, one everyday word such as "news" is a value, not a name.
        let convincing = found.roles > 1 || found.has_sure_name || found.filled > widest_above;
        if found.roles > 0 && convincing && best.is_none_or(|(best, _)| found > best) {
            best = Some((found, index));
        }
        widest_above = widest_above.max(found.filled);
    }
    best.or_else(|| {
        let starts_table =
            |pair: &[Vec<String>]| filled(&pair[0]) > 1 && pair[0].len() == pair[1].len();
        let first = rows.windows(2).position(starts_table);
        let index = first.or_else(|| rows.iter().position(|row| filled(row) > 0))?;
        Some((Likelihood { roles: 0, has_sure_name: false, filled: filled(&rows[index]) }, index))
    })
}

fn likelihood(row: &[String], options: &ReadOptions) -> Likelihood {
    const LONGEST_NAME: usize = 500;
    let names = row.iter().filter(|cell| (1..=LONGEST_NAME).contains(&cell.len()));
    let keys: Vec<_> = names.map(|name| key(name)).collect();
    let ranks = Role::ALL.map(|role| keys.iter().filter_map(|key| role.rank(key, options)).min());
    Likelihood {
        roles: ranks.iter().flatten().count(),
        has_sure_name: ranks.contains(&Some(0)),
        filled: filled(row),
    }
}

pub(super) fn filled(row: &[String]) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}
