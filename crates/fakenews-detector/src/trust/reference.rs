//! One body of training texts, and how like it its own held-out texts were.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::profile::{Bag, Likeness, Profile, TOKENS_READ};

/// The shares of held-out texts that count as unfamiliar by their topic, and by their wording.
const RARE_TOPIC: f32 = 0.05;
const RARE_WORDING: f32 = 0.015;

#[derive(Serialize, Deserialize)]
pub(super) struct Reference {
    profile: Profile,
    /// Likeness changes with length, and is levelled for it between these two lengths.
    usual_lengths: [f32; 2],
    topic: Measure,
    wording: Measure,
    lengths: Sample,
}

/// Where a text stands among the held-out training texts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Standing {
    pub(crate) no_evidence: bool,
    pub(crate) too_short: bool,
    pub(crate) unfamiliar: bool,
    /// The shares of those texts that are lower in topic, wording and length.
    pub(super) ranks: [f32; 3],
    /// The number of those texts.
    pub(super) among: u32,
}

/// The texts of a model, and others that it has not seen.
pub(super) struct Turn<'a> {
    pub(super) known: Vec<&'a Bag>,
    pub(super) held_out: Vec<&'a Bag>,
}

impl Reference {
    /// With several turns, the profile that is kept is that of `all` the texts.
    pub(super) fn fit(turns: &[Turn<'_>], all: &[&Bag]) -> Self {
        let try_out = |turn: &Turn<'_>| {
            let profile = Profile::new(&turn.known);
            let measure = |bag: &&Bag| (profile.likeness(bag), bag.length as f32);
            (turn.held_out.par_iter().map(measure).collect::<Vec<_>>(), profile)
        };
        let (held_out, mut profiles): (Vec<_>, Vec<_>) = turns.par_iter().map(try_out).unzip();
        let profile = profiles.pop().filter(|_| turns.len() == 1);
        let held_out = held_out.concat();
        let lengths = Sample::new(held_out.iter().map(|&(_, length)| length));
        let usual_lengths = [0.02, 0.98].map(|share| lengths.quantile(share));
        let measure = |value: fn(&Likeness) -> f32| {
            let judged = held_out.iter().filter(|(likeness, _)| likeness.has_known_word);
            let point = |(likeness, length): &(Likeness, f32)| {
                (extent(*length, usual_lengths), value(likeness))
            };
            Measure::fit(&judged.map(point).collect::<Vec<_>>())
        };
        Self {
            profile: profile.unwrap_or_else(|| Profile::new(all)),
            usual_lengths,
            topic: measure(|likeness| likeness.topic),
            wording: measure(|likeness| likeness.wording),
            lengths,
        }
    }

    pub(super) fn standing(&self, bag: &Bag) -> Standing {
        let (likeness, length) = (self.profile.likeness(bag), bag.length as f32);
        let extent = extent(length, self.usual_lengths);
        let topic = self.topic.rank(extent, likeness.topic);
        let wording = self.wording.rank(extent, likeness.wording);
        let too_long = !self.lengths.0.is_empty() && length > 3.0 * self.lengths.quantile(0.99);
        Standing {
            no_evidence: !likeness.has_known_word,
            too_short: length < 0.5 * self.usual_lengths[0],
            unfamiliar: topic < RARE_TOPIC || wording < RARE_WORDING || too_long,
            ranks: [topic, wording, self.lengths.rank(length)],
            among: self.lengths.0.len() as u32,
        }
    }

    /// The lengths in tokens, between which lie all but 4% of the texts.
    pub(super) fn usual_lengths(&self) -> [usize; 2] {
        self.usual_lengths.map(|length| length as usize)
    }

    pub(super) fn is_valid(&self) -> bool {
        self.profile.is_valid()
    }
}

/// The logarithm of the length that is read, kept within the usual lengths.
fn extent(length: f32, [shortest, longest]: [f32; 2]) -> f32 {
    length.max(shortest).min(longest).clamp(1.0, TOKENS_READ as f32).ln()
}

/// Held-out values, less their trend in length.
#[derive(Serialize, Deserialize)]
struct Measure {
    slope: f32,
    levelled: Sample,
}

impl Measure {
    /// Least squares, with a slight pull toward no trend.
    fn fit(points: &[(f32, f32)]) -> Self {
        let count = points.len().max(1) as f32;
        let sum = |term: &dyn Fn(f32, f32) -> f32| points.iter().map(|&(x, y)| term(x, y)).sum();
        let (sum_x, sum_y): (f32, f32) = (sum(&|x, _| x), sum(&|_, y| y));
        let (mean_x, mean_y) = (sum_x / count, sum_y / count);
        let slope = sum(&|x, y| (x - mean_x) * (y - mean_y))
            / (sum(&|x, _| (x - mean_x).powi(2)) + 1.0_f32);
        Self { slope, levelled: Sample::new(points.iter().map(|(x, y)| y - slope * x)) }
    }

    fn rank(&self, extent: f32, value: f32) -> f32 {
        self.levelled.rank(value - self.slope * extent)
    }
}

/// Rising values.
#[derive(Serialize, Deserialize)]
struct Sample(Vec<f32>);

impl Sample {
    fn new(values: impl Iterator<Item = f32>) -> Self {
        let mut values: Vec<_> = values.collect();
        values.sort_unstable_by(f32::total_cmp);
        Self(values)
    }

    fn quantile(&self, share: f32) -> f32 {
        self.0.get((share * self.0.len() as f32) as usize).copied().unwrap_or_default()
    }

    /// The mid-rank of `value` among the values and itself, so a few values call nothing rare.
    fn rank(&self, value: f32) -> f32 {
        // Equal texts may differ by the rounding of their sums.
        const TIE: f32 = 1e-4;
        let below = self.0.partition_point(|&held| held < value - TIE);
        let up_to = self.0.partition_point(|&held| held <= value + TIE);
        (below + up_to + 1) as f32 / (2 * self.0.len() + 2) as f32
    }
}
