/// Sorts numbers below `bound`: by digits, unless there are too few to repay the tables.
pub(super) fn sort(values: &mut Vec<u32>, spare: &mut Vec<u32>, bound: usize) {
    if values.len() < 96 {
        return values.sort_unstable();
    }
    spare.resize(values.len(), 0);
    match bound.next_power_of_two().ilog2() {
        0..=16 => by_digits::<256, 2>(values, spare),
        17..=18 => by_digits::<512, 2>(values, spare),
        19..=20 if values.len() > 512 => by_digits::<1024, 2>(values, spare),
        19..=21 => by_digits::<128, 3>(values, spare),
        22..=24 => by_digits::<256, 3>(values, spare),
        _ => by_digits::<256, 4>(values, spare),
    }
}

fn by_digits<const BASE: usize, const DIGITS: usize>(values: &mut Vec<u32>, spare: &mut Vec<u32>) {
    let digit = |value: u32, place: usize| (value >> (place as u32 * BASE.ilog2())) as usize % BASE;
    let mut starts = [[0_u32; BASE]; DIGITS];
    for &value in values.iter() {
        (0..DIGITS).for_each(|place| starts[place][digit(value, place)] += 1);
    }
    let mut totals = [0; DIGITS];
    for bucket in 0..BASE {
        for (starts, total) in starts.iter_mut().zip(&mut totals) {
            *total += std::mem::replace(&mut starts[bucket], *total);
        }
    }
    for (place, starts) in starts.iter_mut().enumerate() {
        let output = spare.as_mut_slice();
        for &value in values.iter() {
            let start = &mut starts[digit(value, place)];
            output[*start as usize] = value;
            *start += 1;
        }
        std::mem::swap(values, spare);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_width_and_length_is_sorted() {
        for bits in 1..=32 {
            for length in [0, 95, 96, 600] {
                let spread = |number: u32| number.wrapping_mul(0x9E37_79B9) >> (32 - bits);
                let mut values: Vec<u32> = (0..length).map(spread).collect();
                let mut expected = values.clone();
                expected.sort_unstable();
                super::sort(&mut values, &mut Vec::new(), 1 << bits);
                assert_eq!(values, expected);
            }
        }
    }
}
