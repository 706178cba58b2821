//! Text to tokens with byte spans: cleaning, stems, tags, lemmas and augmentation.

pub mod augment;
pub mod english;
