//! robustness.
