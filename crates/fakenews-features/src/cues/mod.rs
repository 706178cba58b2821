//! cues.
