//! tuning.
