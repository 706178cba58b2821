use std::hint::black_box;

use anyhow::Result;
use fakenews::{Seed, SparseMatrix};

use crate::{Group, input};

pub(crate) fn run(group: &mut Group<'_>) -> Result<()> {
    let matrix = input::matrix(&input::training())?;
    let rows: Vec<_> = (0..matrix.row_count()).rev().collect();
    group.time_plain("select-1000-rows", || matrix.select_rows(&rows));
    group.time("push-1000-rows", || {
        let mut copy = SparseMatrix::new(matrix.column_count());
        matrix.rows().try_for_each(|row| copy.push_row(row.indices(), row.values())).map(|()| copy)
    });
    group.time_plain("derive-seed", || black_box(Seed::new(7)).named(black_box("member")).nth(3));
    Ok(())
}
