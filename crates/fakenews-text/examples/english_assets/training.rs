//! Fits the tagger: softmax regression by AdaGrad, on its own earlier tags.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use fakenews_core::Seed;
use foldhash::HashMap;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::context::{FEATURES, SLOTS, Word, walk};
use crate::masc::{Sentence, with_invented_words, with_whole_contractions};
use crate::tags::{Tag, WordClass};
use crate::{Result, save, table};

const EPOCHS: u64 = 4;
const RATE: f32 = 0.15;
const KEPT_FEATURES: usize = 40_000;
/// How often a word's own features are hidden, so that context learns to decide for new words.
const HIDDEN_SHARE: f64 = 0.3;
const OWN_FEATURES: usize = 5;
/// Weights are stored as whole multiples of this.
const STEP: f32 = 1.0 / 24.0;

type Row = [f32; Tag::ALL.len()];
type Known = BTreeMap<u64, Tag>;
type Example = Vec<(Word, Option<Tag>)>;

pub(crate) fn make(sentences: Vec<Sentence>) -> Result<()> {
    // Long runs of sentences are held out, so that most of their names and topics are new.
    let part = |held_out: bool| -> Vec<_> {
        let runs = sentences.chunks(200).enumerate().filter(|(run, _)| (run % 10 == 5) == held_out);
        runs.flat_map(|(_, run)| run).cloned().collect()
    };
    Model::fit(&part(false)).report(&part(true));
    save("tagger.bin", &Model::fit(&sentences).to_bytes())
}

fn example(sentence: &Sentence) -> Example {
    sentence.iter().map(|(word, tag)| (Word::new(word), *tag)).collect()
}

fn read(
    example: &Example,
    known: &Known,
    mut choose: impl FnMut(Option<Tag>, &[u64; FEATURES]) -> Tag,
) -> Vec<Tag> {
    let words = example.iter().map(|&(word, _)| word);
    walk(
        words,
        |hash| known.get(&hash).copied(),
        |index, features| choose(example[index].1, features),
    )
}

/// The very common words that nearly always have one tag. They need not be scored.
fn known_words(examples: &[Example]) -> Known {
    let mut counts: BTreeMap<u64, Row> = BTreeMap::new();
    for (word, tag) in examples.iter().flatten() {
        if let Some(tag) = tag {
            counts.entry(word.hash).or_default()[*tag as usize] += 1.0;
        }
    }
    let only_tag = |(hash, counts): (u64, Row)| {
        let (tag, total) = (best(&counts), counts.iter().sum::<f32>());
        (total >= 500.0 && counts[tag as usize] >= 0.98 * total).then_some((hash, tag))
    };
    counts.into_iter().filter_map(only_tag).collect()
}

fn best(scores: &Row) -> Tag {
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    Tag::ALL[scores.iter().position(|&score| score == top).unwrap_or_default()]
}

struct Model {
    known: Known,
    /// Each feature's row; the commonest come first.
    rows: HashMap<u64, usize>,
    weights: Vec<Row>,
}

impl Model {
    fn fit(sentences: &[Sentence]) -> Self {
        let mut examples: Vec<_> = sentences.iter().map(example).collect();
        for (index, sentence) in sentences.iter().enumerate() {
            let mut other = example(&with_whole_contractions(sentence));
            if index % 8 == 0 {
                other.retain(|(word, _)| !word.is_symbol);
            }
            if other.len() < sentence.len() {
                examples.push(other);
            }
            if index % 8 == 4 {
                examples.push(example(&with_invented_words(sentence)));
            }
        }
        let known = known_words(&examples);
        let mut counts: HashMap<u64, usize> = HashMap::default();
        for example in &examples {
            read(example, &known, |tag, features| {
                features.iter().for_each(|&feature| *counts.entry(feature).or_default() += 1);
                tag.unwrap_or(Tag::Noun)
            });
        }
        // A first, wide model shows which features matter.
        counts.retain(|_, count| *count >= 3);
        let wide = Self::train(counts.keys().copied(), &known, &mut examples, 1);
        let worth = |feature: &u64| {
            let size: f32 = wide.weights[wide.rows[feature]].iter().map(|w| w * w).sum();
            (size * (counts[feature] as f32).sqrt()).to_bits()
        };
        let mut kept: Vec<_> = counts.keys().copied().collect();
        kept.sort_by_cached_key(|feature| (Reverse(worth(feature)), *feature));
        kept.truncate(KEPT_FEATURES);
        kept.sort_by_key(|feature| Reverse(counts[feature]));
        Self::train(kept.into_iter(), &known, &mut examples, EPOCHS)
    }

    fn train(
        features: impl Iterator<Item = u64>,
        known: &Known,
        examples: &mut [Example],
        epochs: u64,
    ) -> Self {
        let rows: HashMap<_, _> = features.zip(0..).collect();
        let mut squares = vec![[0.1_f32; Tag::ALL.len()]; rows.len()];
        let mut model =
            Self { known: known.clone(), weights: vec![Row::default(); rows.len()], rows };
        let mut active = Vec::new();
        for epoch in 0..epochs {
            let mut generator = Seed::new(epoch).generator();
            examples.shuffle(&mut generator);
            for example in examples.iter() {
                read(example, known, |truth, features| {
                    let guess = best(&model.scores(features, &mut active));
                    let Some(truth) = truth else { return guess };
                    // A new word is never a function word.
                    let is_open = truth.class() != WordClass::Other;
                    let hidden = if is_open && generator.random_bool(HIDDEN_SHARE) {
                        OWN_FEATURES
                    } else {
                        0
                    };
                    let gradient = gradient(model.scores(&features[hidden..], &mut active), truth);
                    for &row in &active {
                        let cells = model.weights[row].iter_mut().zip(&mut squares[row]);
                        for ((weight, square), slope) in cells.zip(gradient) {
                            *square += slope * slope;
                            *weight -= RATE * slope / square.sqrt();
                        }
                    }
                    guess
                });
            }
        }
        model
    }

    /// Each tag's score. The rows that were summed are left in `active`.
    fn scores(&self, features: &[u64], active: &mut Vec<usize>) -> Row {
        active.clear();
        active.extend(features.iter().filter_map(|feature| self.rows.get(feature)));
        let add =
            |sum: Row, &row: &usize| std::array::from_fn(|tag| sum[tag] + self.weights[row][tag]);
        active.iter().fold(Row::default(), add)
    }

    fn report(&self, sentences: &[Sentence]) {
        let (mut words, mut tags, mut classes) = (0.0, 0.0, 0.0);
        for sentence in sentences {
            let example = example(sentence);
            let choose =
                |_, features: &[u64; FEATURES]| best(&self.scores(features, &mut Vec::new()));
            for (guess, (word, truth)) in read(&example, &self.known, choose).iter().zip(&example) {
                if let Some(truth) = truth.filter(|_| !word.is_symbol) {
                    words += 1.0;
                    tags += f64::from(*guess == truth);
                    classes += f64::from(guess.class() == truth.class());
                }
            }
        }
        println!(
            "{words} held-out words: tags {:.4}, classes {:.4}",
            tags / words,
            classes / words
        );
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut entries: Vec<_> =
            self.rows.iter().map(|(&key, &row)| (key, row as u32 + 1)).collect();
        entries.sort_by_key(|&(_, row)| row);
        let known = self.known.iter().map(|(&hash, &tag)| (hash, tag as u32 + 1));
        let mut bytes = table::<16>(SLOTS, known.chain(entries));
        bytes.extend([0; Tag::ALL.len()]);
        bytes.extend(
            self.weights.as_flattened().iter().map(|weight| (weight / STEP).round() as i8 as u8),
        );
        bytes
    }
}

/// The slope of the cross-entropy with respect to each score.
fn gradient(scores: Row, truth: Tag) -> Row {
    let top = scores[best(&scores) as usize];
    let odds = scores.map(|score| (score - top).max(-20.0).exp());
    let total: f32 = odds.iter().sum();
    std::array::from_fn(|tag| odds[tag] / total - f32::from(tag == truth as usize))
}
