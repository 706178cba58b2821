use std::io::{BufRead, BufReader, Read};

use flate2::read::MultiGzDecoder;

use super::{MAX_LINE_BYTES, VectorError, WordVectors};

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

type Wanted<'a> = &'a mut dyn FnMut(&str) -> bool;

pub(super) fn read(reader: &mut dyn Read, wanted: Wanted<'_>) -> Result<WordVectors, VectorError> {
    let mut start = Vec::new();
    reader.take(2).read_to_end(&mut start).map_err(|cause| VectorError::Read { line: 1, cause })?;
    let mut whole = start.chain(reader);
    if start == GZIP_MAGIC {
        read_lines(&mut MultiGzDecoder::new(whole), wanted)
    } else {
        read_lines(&mut whole, wanted)
    }
}

fn read_lines(reader: &mut dyn Read, wanted: Wanted<'_>) -> Result<WordVectors, VectorError> {
    let mut reader = BufReader::with_capacity(1 << 16, reader);
    let mut vectors = WordVectors { rows: Default::default(), dimensions: 0, values: Vec::new() };
    let (mut promised, mut found, mut bytes) = (None, 0, Vec::new());
    for line in 1.. {
        bytes.clear();
        let read = reader.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes);
        match read.map_err(|cause| VectorError::Read { line, cause })? {
            0 => break,
            1..=MAX_LINE_BYTES => {}
            _ => return Err(VectorError::LongLine { line }),
        }
        let text = str::from_utf8(&bytes).map_err(|_| VectorError::NotText { line })?;
        let mut text = text.trim_ascii_end();
        if line == 1 {
            text = text.trim_start_matches('\u{feff}');
            if let Some((count, dimensions)) = fasttext_header(text) {
                (promised, vectors.dimensions) = (Some(count), dimensions);
                continue;
            }
        }
        if !text.is_empty() {
            add(&mut vectors, text, line, wanted)?;
            found += 1;
        }
    }
    match promised {
        Some(promised) if promised != found => Err(VectorError::Count { promised, found }),
        _ if found == 0 => Err(VectorError::Empty),
        _ => Ok(vectors),
    }
}

fn fasttext_header(text: &str) -> Option<(usize, usize)> {
    let (count, dimensions) = text.split_once(' ')?;
    Some((count.parse().ok()?, dimensions.parse().ok().filter(|&dimensions| dimensions > 0)?))
}

fn add(
    vectors: &mut WordVectors,
    text: &str,
    line: usize,
    wanted: Wanted<'_>,
) -> Result<(), VectorError> {
    let found = text.bytes().filter(|&byte| byte == b' ').count();
    if vectors.dimensions == 0 {
        vectors.dimensions = found;
    }
    let expected = vectors.dimensions;
    if expected == 0 {
        return Err(VectorError::Empty);
    }
    let wrong_length = || VectorError::Dimensions { line, expected, found };
    // A few words in GloVe's largest file hold spaces, such as ". . .".
    let spaces_in_word = found.checked_sub(expected).ok_or_else(wrong_length)?;
    let (end, _) = text.match_indices(' ').nth(spaces_in_word).ok_or_else(wrong_length)?;
    let word = &text[..end];
    if word.split(' ').skip(1).any(|piece| piece.is_empty() || piece.parse::<f32>().is_ok()) {
        return Err(wrong_length());
    }
    // Numbers are most of the work, so those of unwanted words are counted but not parsed.
    if wanted(word) && !vectors.rows.contains_key(word) {
        for number in text[end + 1..].split(' ') {
            let value = number.parse().ok().filter(|value: &f32| value.is_finite());
            let excerpt = || number.chars().take(40).collect();
            vectors
                .values
                .push(value.ok_or_else(|| VectorError::Number { line, text: excerpt() })?);
        }
        vectors.rows.insert(word.into(), vectors.rows.len());
    }
    Ok(())
}
