use std::io::Read;
use std::path::Path;

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};

use super::Bytes;
use crate::{MAX_RECORD_BYTES, Place, ReadError, ReadErrorKind, ReadOptions};

const CHUNK: usize = 64 << 10;

/// A window that slides over decoded text. Every line in it ends with `\n`, the last one too.
pub(crate) struct Text<'a> {
    reader: Box<dyn Read + Send + 'a>,
    decoder: Decoder,
    bytes: Vec<u8>,
    decoded: String,
    buffer: String,
    start: usize,
    line: u64,
    /// The last character decoded, before line ends were changed.
    last: Option<char>,
    finished: bool,
    pub(super) source: Place,
}

impl<'a> Text<'a> {
    pub(super) fn new(
        bytes: Bytes<'a>,
        source: Place,
        options: &ReadOptions,
    ) -> Result<Self, ReadError> {
        let encoding = match &options.encoding {
            Some(name) => encoding_named(name)
                .ok_or_else(|| source.error(ReadErrorKind::UnknownEncoding(name.clone())))?,
            None => UTF_8,
        };
        Ok(Self {
            reader: bytes.reader,
            decoder: encoding.new_decoder(),
            bytes: Vec::with_capacity(CHUNK),
            decoded: String::new(),
            buffer: String::new(),
            start: 0,
            line: 1,
            last: None,
            finished: false,
            source,
        })
    }

    pub(super) fn open(path: &Path, options: &ReadOptions) -> Result<Self, ReadError> {
        let place = Place::file(path);
        let bytes = Bytes::new(super::open(path)?).map_err(|error| place.error(error))?;
        Self::new(bytes, place, options)
    }

    /// A file that is one record.
    pub(crate) fn whole(path: &Path, options: &ReadOptions) -> Result<String, ReadError> {
        let mut text = Self::open(path, options)?;
        if text.peek(MAX_RECORD_BYTES + 1)?.len() > MAX_RECORD_BYTES {
            return Err(text.source.error(ReadErrorKind::RecordTooLong));
        }
        Ok(text.buffer)
    }

    /// Where the window starts.
    pub(super) fn place(&self) -> Place {
        self.source.at(self.line)
    }

    /// The place that lies `offset` bytes into the window.
    pub(super) fn place_after(&self, offset: usize) -> Place {
        self.source.at(self.line + self.line_ends(offset))
    }

    pub(super) fn encoding_error(&self, offset: usize) -> ReadError {
        self.place_after(offset).error(ReadErrorKind::Encoding(self.decoder.encoding().name()))
    }

    /// The window, grown to at least `length` bytes unless the text ends first.
    pub(super) fn peek(&mut self, length: usize) -> Result<&str, ReadError> {
        while self.buffer.len() - self.start < length && !self.finished {
            self.fill()?;
        }
        Ok(&self.buffer[self.start..])
    }

    pub(super) fn consume(&mut self, length: usize) {
        self.line += self.line_ends(length);
        self.start += length;
    }

    /// Shows `parse` ever larger windows until it finds a whole record, which it gives with its
    /// length. `None` means that the text ended first.
    pub(super) fn record<T>(
        &mut self,
        mut parse: impl FnMut(&str) -> Option<(T, usize)>,
    ) -> Result<Option<T>, ReadError> {
        let mut wanted = 1;
        loop {
            let window = self.peek(wanted)?;
            let seen = window.len();
            match parse(window) {
                Some((record, length)) if length <= MAX_RECORD_BYTES => {
                    self.consume(length);
                    return Ok(Some(record));
                }
                _ if seen > MAX_RECORD_BYTES => {
                    return Err(self.place().error(ReadErrorKind::RecordTooLong));
                }
                _ if self.finished => return Ok(None),
                // Doubling keeps the repeated parsing linear.
                _ => wanted = (2 * seen).min(MAX_RECORD_BYTES + 1),
            }
        }
    }

    fn line_ends(&self, length: usize) -> u64 {
        let window = &self.buffer.as_bytes()[self.start..];
        memchr::memchr_iter(b'\n', &window[..length.min(window.len())]).count() as u64
    }

    fn fill(&mut self) -> Result<(), ReadError> {
        self.buffer.drain(..self.start);
        self.start = 0;
        self.bytes.clear();
        if let Err(error) = self.reader.by_ref().take(CHUNK as u64).read_to_end(&mut self.bytes) {
            return Err(self.source.error(error));
        }
        self.finished = self.bytes.len() < CHUNK;
        self.decoded.clear();
        let room = self.decoder.max_utf8_buffer_length_without_replacement(self.bytes.len());
        self.decoded.reserve(room.unwrap_or_default());
        let (result, _) = self.decoder.decode_to_string_without_replacement(
            &self.bytes,
            &mut self.decoded,
            self.finished,
        );
        self.append_decoded();
        if result != DecoderResult::InputEmpty {
            return Err(self.encoding_error(self.buffer.len()));
        }
        if self.finished && !matches!(self.last, None | Some('\n' | '\r')) {
            self.buffer.push('\n');
        }
        Ok(())
    }

    /// Appends the decoded chunk, with `\r\n` and `\r` as `\n`.
    fn append_decoded(&mut self) {
        let mut rest = self.decoded.as_str();
        let mut after_return = self.last == Some('\r');
        self.last = rest.chars().next_back().or(self.last);
        loop {
            if after_return {
                rest = rest.strip_prefix('\n').unwrap_or(rest);
            }
            let Some(end) = memchr::memchr(b'\r', rest.as_bytes()) else {
                return self.buffer.push_str(rest);
            };
            self.buffer.push_str(&rest[..end]);
            self.buffer.push('\n');
            (rest, after_return) = (&rest[end + 1..], true);
        }
    }
}

/// Takes Python's spellings too, such as `latin-1`, `utf_8` and `utf-8-sig`.
fn encoding_named(name: &str) -> Option<&'static Encoding> {
    let name = name.to_lowercase();
    let name = name.trim_end_matches("-sig");
    [name.to_owned(), name.replace('_', "-"), name.replace(['_', '-'], "")]
        .iter()
        .find_map(|name| Encoding::for_label_no_replacement(name.as_bytes()))
}
