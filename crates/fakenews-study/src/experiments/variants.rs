//! The recipes that an ablation sets beside the whole one.

use std::path::PathBuf;

use fakenews_detector::{Member, NetworkInput, NetworkMember, Recipe};
use fakenews_neural::{LayerSettings, Pooling};

use super::StudyError;
use crate::tuning::Tuning;

/// A recipe, with variants that each differ from it in one part.
///
/// ```
/// use fakenews_detector::Recipe;
/// use fakenews_study::experiments::Ablation;
///
/// let ablation = Ablation::of(Recipe::named("multi-region")?).vectors("glove.txt");
/// assert_eq!(
///     ablation.variants().map(|variant| &variant.name).collect::<Vec<_>>(),
///     ["without CGPNN", "plain LSTM", "without lexicon", "without regions", "word vectors for TF-IDF"]
/// );
/// # Ok::<(), fakenews_detector::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Ablation {
    pub(super) recipe: Recipe,
    variants: Vec<Recipe>,
    pub(super) tuning: Option<Tuning>,
}

impl Ablation {
    /// Takes out each of these that the recipe has: Gaussian pooling, peepholes, the lexicon and
    /// style scores, regions, a member of several, and an n-gram block of several.
    pub fn of(recipe: Recipe) -> Self {
        let mut ablation = Self { recipe: recipe.clone(), variants: Vec::new(), tuning: None }
            .in_networks("without CGPNN", without_cgpnn)
            .in_networks("plain LSTM", without_peepholes)
            .variant("without lexicon", |recipe| recipe.members.iter_mut().for_each(without_cues))
            .in_networks("without regions", |network| network.architecture.regions = None);
        for (index, member) in recipe.members.iter().enumerate() {
            let kind = match member {
                Member::Classical(_) => "classical model",
                Member::Network(_) => "network",
                _ => "encoder",
            };
            let mut of_member = String::new();
            if recipe.members.len() > 1 {
                of_member = format!(" of member {}", index + 1);
                let name = format!("without member {} ({kind})", index + 1);
                ablation = ablation.variant(name, |recipe| {
                    recipe.members.remove(index);
                });
            }
            let Member::Classical(classical) = member else { continue };
            for block in (0..classical.ngrams.len()).filter(|_| classical.ngrams.len() > 1) {
                let mut fewer = classical.clone();
                fewer.ngrams.remove(block);
                let name = format!("without n-gram block {}{of_member}", block + 1);
                ablation = ablation.variant(name, |recipe| recipe.members[index] = fewer.into());
            }
        }
        ablation
    }

    /// Adds the recipe as `change` leaves it, unless that is no change.
    pub fn variant(mut self, name: impl Into<String>, change: impl FnOnce(&mut Recipe)) -> Self {
        let mut variant = self.recipe.clone();
        change(&mut variant);
        if variant != self.recipe {
            variant.name = name.into();
            self.variants.push(variant);
        }
        self
    }

    /// Adds a variant whose networks start from a GloVe or fastText file, without TF-IDF weights.
    pub fn vectors(self, file: impl Into<PathBuf>) -> Self {
        let file = file.into();
        self.in_networks("word vectors for TF-IDF", |network| {
            if let NetworkInput::Words(words) = &mut network.input {
                (words.vectors, words.tfidf_power) = (Some(file.clone()), 0.0);
            }
        })
    }

    /// Adds what going without a search costs. `set_up` gets a [`Tuning`] of the recipe, which then
    /// runs inside each split. The other variants and the recipe that they are set beside are untuned.
    pub fn tuning(self, set_up: impl FnOnce(Tuning) -> Tuning) -> Self {
        Self { tuning: Some(set_up(Tuning::new(self.recipe.clone()))), ..self }
    }

    /// The variants, each named for what it lacks.
    pub fn variants(&self) -> impl ExactSizeIterator<Item = &Recipe> + Clone {
        self.variants.iter()
    }

    pub(super) fn check(&self) -> Result<(), StudyError> {
        if self.variants.is_empty() && self.tuning.is_none() {
            return Err(StudyError::NothingToAblate(self.recipe.name.clone()));
        }
        Ok([&self.recipe].into_iter().chain(&self.variants).try_for_each(Recipe::check)?)
    }

    fn in_networks(self, name: &str, change: impl Fn(&mut NetworkMember)) -> Self {
        self.variant(name, |recipe| {
            for member in &mut recipe.members {
                if let Member::Network(network) = member {
                    change(network);
                }
            }
        })
    }
}

/// The head of paper 000's Figure 2: global average pooling, then dropout of 0.3.
fn without_cgpnn(network: &mut NetworkMember) {
    let architecture = &mut network.architecture;
    if let Pooling::Gaussian(_) = architecture.pooling {
        architecture.pooling = Pooling::Mean;
        architecture.head.dropout = architecture.head.dropout.min(0.3);
    }
}

fn without_peepholes(network: &mut NetworkMember) {
    let architecture = &mut network.architecture;
    let in_regions = architecture.regions.iter_mut().flat_map(|regions| &mut regions.layers);
    for layer in architecture.layers.iter_mut().chain(in_regions) {
        if let LayerSettings::Lstm { peepholes, .. } = layer {
            *peepholes = false;
        }
    }
}

fn without_cues(member: &mut Member) {
    match member {
        Member::Classical(member) if !member.ngrams.is_empty() => member.cues = None,
        Member::Network(member) => member.cues = None,
        _ => {}
    }
}
