//! english.
