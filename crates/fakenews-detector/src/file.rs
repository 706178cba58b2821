//! The model file, whose layout `docs/model-file.md` gives.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use fakenews_core::write_atomically;

use crate::detector::Contents;
use crate::{Detector, Error};

const MAGIC: &[u8; 8] = b"FAKENEWS";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 28;

/// Why bytes are not a usable model file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The file does not start as a model file does.
    #[error("this is not a fakenews model file, or its first bytes are damaged")]
    NotAModel,
    /// The file ends early.
    #[error("the model file is cut short: it has {found} bytes of {expected}")]
    CutShort {
        /// Its size.
        found: u64,
        /// The size that it should have, at the least.
        expected: u64,
    },
    /// The file's bytes are not those that were written.
    #[error("the model file is damaged: its checksum does not match")]
    Damaged,
    /// The file was written by a later release.
    #[error(
        "the model file has the newer format version {found}, and this release reads up to {supported}; upgrade fakenews"
    )]
    Newer {
        /// The file's version.
        found: u32,
        /// The latest version that this release reads.
        supported: u32,
    },
    /// The file is whole, but what it holds is not a detector that this build can run.
    #[error("the model file cannot be used: {0}")]
    Contents(String),
}

/// The header's own checksum tells a newer file from one whose version was damaged.
struct Header {
    version: u32,
    length: u64,
    checksum: u32,
}

impl Header {
    fn to_bytes(&self) -> Vec<u8> {
        let fields: [&[u8]; 4] = [
            MAGIC,
            &self.version.to_le_bytes(),
            &self.length.to_le_bytes(),
            &self.checksum.to_le_bytes(),
        ];
        let mut bytes = fields.concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    fn parse(bytes: &[u8]) -> Result<Self, FileError> {
        if !bytes.iter().zip(MAGIC).all(|(found, expected)| found == expected) {
            return Err(FileError::NotAModel);
        }
        let cut_short =
            FileError::CutShort { found: bytes.len() as u64, expected: HEADER_BYTES as u64 };
        let bytes = bytes.get(..HEADER_BYTES).ok_or(cut_short)?;
        let number = |from: usize, to: usize| {
            bytes[from..to].iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
        };
        let header = Self {
            version: number(8, 12) as u32,
            length: number(12, 20),
            checksum: number(20, 24) as u32,
        };
        if header.to_bytes() != bytes {
            return Err(FileError::Damaged);
        } else if header.version > VERSION {
            return Err(FileError::Newer { found: header.version, supported: VERSION });
        }
        Ok(header)
    }
}

impl Detector {
    /// Writes the detector to one file. A crash midway leaves an earlier file of that name whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        write_atomically(&path, &self.to_bytes()?).map_err(Error::io(path.as_ref()))
    }

    /// Reads a file that [`save`](Self::save) wrote. It needs no other file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let unusable = |cause| Error::File { path: Some(path.into()), cause };
        let (file, mut bytes) = (File::open(path).map_err(Error::io(path))?, Vec::new());
        let mut read =
            |limit: u64| (&file).take(limit).read_to_end(&mut bytes).map(|_| Header::parse(&bytes));
        // The header is checked first, and memory grows only with the bytes that really arrive.
        let header = read(HEADER_BYTES as u64).map_err(Error::io(path))?.map_err(unusable)?;
        read(header.length.saturating_add(1)).map_err(Error::io(path))?.map_err(unusable)?;
        decode(&bytes).map_err(unusable)
    }

    /// The bytes of the model file. The same recipe, seed and data give the same bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let body = rmp_serde::to_vec_named(&*self.0);
        let body = body.map_err(|error| Error::File {
            path: None,
            cause: FileError::Contents(error.to_string()),
        })?;
        let header = Header {
            version: VERSION,
            length: body.len() as u64,
            checksum: crc32fast::hash(&body),
        };
        Ok([header.to_bytes(), body].concat())
    }

    /// Reads the bytes of a model file, such as those from `include_bytes!`.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        decode(bytes).map_err(|cause| Error::File { path: None, cause })
    }
}

fn decode(bytes: &[u8]) -> Result<Detector, FileError> {
    let (header, body) = (Header::parse(bytes)?, &bytes[HEADER_BYTES..]);
    if (body.len() as u64) < header.length {
        let expected = header.length.saturating_add(HEADER_BYTES as u64);
        return Err(FileError::CutShort { found: bytes.len() as u64, expected });
    } else if body.len() as u64 != header.length || crc32fast::hash(body) != header.checksum {
        return Err(FileError::Damaged);
    }
    let contents: Contents =
        rmp_serde::from_slice(body).map_err(|error| FileError::Contents(error.to_string()))?;
    if !contents.is_consistent() {
        return Err(FileError::Contents("its parts do not fit each other".into()));
    }
    Ok(Detector(Arc::new(contents)))
}
