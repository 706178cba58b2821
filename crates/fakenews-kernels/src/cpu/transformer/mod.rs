//! The CPU versions of a transformer encoder's operations.

mod attention;
mod functions;
mod normalization;
mod projection;
