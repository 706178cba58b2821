//! The crate's integration tests. `cases/generate.py` makes the stored answers.

mod bootstrap;
mod classification;
mod degenerate;
mod hypothesis;
mod oracle;
mod properties;
mod tables;
