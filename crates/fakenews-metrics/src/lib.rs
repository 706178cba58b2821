//! Classification metrics, intervals and statistical tests.
