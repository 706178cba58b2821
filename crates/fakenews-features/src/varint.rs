//! Whole numbers in seven bits a byte, which keeps saved models small.

use crate::FeatureError;

pub(crate) fn push(bytes: &mut Vec<u8>, mut value: u64) {
    while value >= 128 {
        bytes.push(value as u8 | 128);
        value >>= 7;
    }
    bytes.push(value as u8);
}

/// Takes one number off the front, unless the bytes end first or it is too long.
#[inline]
pub(crate) fn take(bytes: &mut &[u8]) -> Option<u64> {
    let mut value = 0;
    for shift in (0..63).step_by(7) {
        let &byte = bytes.split_off_first()?;
        value |= u64::from(byte & 127) << shift;
        if byte < 128 {
            return Some(value);
        }
    }
    None
}

pub(crate) fn encode(values: &[u32]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(values.len());
    values.iter().for_each(|&value| push(&mut bytes, value.into()));
    bytes
}

/// Reads `count` document frequencies, each of which must lie in `1..=documents`.
pub(crate) fn decode_frequencies(
    mut bytes: &[u8],
    documents: u32,
    count: usize,
) -> Result<Vec<u32>, FeatureError> {
    let mut values = Vec::with_capacity(count);
    while let Some(value) = take(&mut bytes).filter(|value| (1..=documents.into()).contains(value))
    {
        values.push(value as u32);
    }
    if values.len() == count && bytes.is_empty() {
        Ok(values)
    } else {
        Err(FeatureError::Damaged("document frequencies"))
    }
}
