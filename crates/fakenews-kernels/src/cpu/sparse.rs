//! Finds the values of a matrix that is mostly zeros.

use super::dense::View;
use super::simd::vectorised;
use crate::Gather;

/// Above one value in this many, a dense product is faster.
const RARITY: usize = 6;

/// Each row's columns and values that are not zero, if those are rare.
pub(super) fn rare_values(matrix: View<'_>) -> Option<Gather> {
    let (mut offsets, mut terms) = (vec![0], Vec::new());
    vectorised(
        #[inline(always)]
        || {
            let count = matrix
                .values
                .iter()
                .fold(0_u32, |count, &value| count.wrapping_add(u32::from(value != 0.0)));
            if count as usize * RARITY > matrix.values.len() {
                return None;
            }
            terms.reserve(count as usize);
            for row in 0..matrix.rows {
                let (pieces, rest) = matrix.row(row).as_chunks::<32>();
                for (first, piece) in (0..).step_by(32).zip(pieces) {
                    let mut mask = 0_u32;
                    for (at, &value) in piece.iter().enumerate() {
                        mask |= u32::from(value != 0.0) << at;
                    }
                    while mask != 0 {
                        let at = mask.trailing_zeros();
                        terms.push((first + at, piece[at as usize]));
                        mask &= mask - 1;
                    }
                }
                let rest = (32 * pieces.len() as u32..).zip(rest.iter().copied());
                terms.extend(rest.filter(|&(_, value)| value != 0.0));
                offsets.push(terms.len());
            }
            Some(())
        },
    )?;
    Some(Gather::new(offsets.windows(2).map(|row| terms[row[0]..row[1]].iter().copied())))
}
