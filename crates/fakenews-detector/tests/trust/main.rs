//! Unsure verdicts, drift, triage, explanations and the model card.

type Outcome = Result<(), Box<dyn std::error::Error>>;

#[path = "../detector/articles.rs"]
mod articles;
mod card;
mod explanations;
mod real_data;
mod topics;
mod triage;
mod unsure;
