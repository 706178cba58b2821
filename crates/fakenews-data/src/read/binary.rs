//! What the readers of binary formats share.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Seek};
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::Bytes;
use crate::{Place, ReadError, ReadErrorKind};

/// These formats keep their index at the end, so a stream is first copied to a temporary file.
pub(super) fn seekable(mut bytes: Bytes<'_>, place: &Place) -> Result<File, ReadError> {
    let mut open = || match &place.path {
        Some(path) if !bytes.gunzipped && path.is_file() => File::open(path),
        _ => {
            let mut file = tempfile::tempfile()?;
            io::copy(&mut bytes.reader, &mut file)?;
            file.rewind()?;
            Ok(file)
        }
    };
    open().map_err(|error| place.error(error))
}

/// Runs a library's parser, which may panic on a damaged file.
pub(super) fn contained<T, E: Display>(
    format: &'static str,
    place: &Place,
    parse: impl FnOnce() -> Result<T, E>,
) -> Result<T, ReadError> {
    let result = catch_unwind(AssertUnwindSafe(|| parse().map_err(|error| error.to_string())));
    let result = result.unwrap_or_else(|_| Err("the file is damaged".to_owned()));
    result.map_err(|detail| place.error(ReadErrorKind::malformed(format, detail)))
}
