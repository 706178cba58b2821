//! The operations of a transformer encoder.

mod attention;
mod normalization;
mod projection;
mod rows;
