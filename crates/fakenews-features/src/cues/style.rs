//! Which cue, if any, a token counts toward. The word lists are model-written.

use std::sync::LazyLock;

use fakenews_text::english::Tag;

use super::catalogue::Cue;
use super::phrases::Phrases;

/// An underscore joins the tokens of a phrase.
const LISTS: &[(Cue, &str)] = &[
    (
        Cue::Intense,
        "amazing amazingly appalling astonishing astounding bizarre bombshell breathtaking brutal \
         catastrophic colossal crazy deeply desperate devastating disastrous disgraceful disgusting \
         enormous epic explosive extraordinary extreme extremely furious gigantic horrendous \
         horrible horrific horrifying huge hugely incredible incredibly insane massive miracle \
         miraculous monstrous outrageous phenomenal really ridiculous scandalous sensational \
         shameful shocked shocking sickening spectacular staggering stunned stunning terrible \
         terrifying tremendous unbelievable unprecedented unthinkable utter utterly very vicious",
    ),
    (
        Cue::Clauses,
        "although as_if as_long_as as_soon_as because even_if if in_order_to provided_that since \
         though unless until when whenever where whereas wherever whether which while whilst who \
         whom whose",
    ),
    (
        Cue::Attributions,
        "according_to acknowledged announced announces cited cites citing confirmed confirms \
         explained in_a_statement in_an_interview noted published_in quoted reported reports_that \
         said says spokesman spokesperson spokeswoman stated testified told tweeted wrote",
    ),
    (
        Cue::Dates,
        "monday tuesday wednesday thursday friday saturday sunday january february april june july \
         august september october november december noon midnight",
    ),
    (
        Cue::VagueTimes,
        "a_while any_day_now at_some_point eventually for_ages for_years forever in_the_future \
         in_the_past lately long_ago nowadays one_day recent recently shortly some_time someday \
         sometime soon the_other_day these_days",
    ),
    (
        Cue::Certainty,
        "100_% 100_percent absolutely always beyond_doubt certainly clearly completely conclusively \
         definitely definitively entirely for_certain for_sure guaranteed in_fact indeed \
         indisputable indisputably inevitable inevitably irrefutable never no_doubt no_question \
         obvious obviously of_course positively proven proves surely totally truly undeniable \
         undeniably undoubtedly unquestionably without_a_doubt without_doubt without_question",
    ),
    (
        Cue::Hedges,
        "alleged allegedly almost apparent apparently appear_to appeared_to appears_to \
         approximately arguably could estimated generally kind_of likely maybe might partly \
         perhaps possible possibly potentially presumably probable probably purportedly \
         relatively reportedly roughly seem seemed seemingly seems somewhat sort_of suggest \
         suggested suggests supposedly tend_to tends_to uncertain unclear unconfirmed unlikely",
    ),
    (Cue::Negations, "cannot n't neither no nobody none nor not nothing nowhere"),
    (Cue::FirstPerson, "i me mine my myself our ours ourselves we"),
    (Cue::SecondPerson, "you your yours yourself yourselves"),
];

pub(super) static LISTED: LazyLock<Phrases<Cue>> = LazyLock::new(|| {
    let mut phrases = Phrases::new();
    for &(cue, list) in LISTS {
        list.split(' ').for_each(|phrase| phrases.insert(&phrase.replace('_', " "), cue));
    }
    phrases
});

/// The style cue of a word that a list alone cannot judge, given the tokens on either side.
pub(super) fn in_context([before, word, after]: [&str; 3], tag: Tag) -> Option<Cue> {
    let is_number = |word: &str| word.starts_with(|first: char| first.is_ascii_digit());
    let ends_clock = |word: &str| matches!(word, "am" | "pm" | "gmt" | "utc" | "est" | "edt");
    match word {
        _ if matches!(tag, Tag::SuperlativeAdjective | Tag::SuperlativeAdverb) => {
            Some(Cue::Superlatives)
        }
        _ if is_number(word) => {
            let digits = word.trim_end_matches(char::is_alphabetic);
            let is_year =
                word.len() == 4 && word.parse().is_ok_and(|year: u16| (1900..2100).contains(&year));
            let is_minutes = before == ":" && digits.len() == 2;
            (is_year || is_minutes || ends_clock(&word[digits.len()..]) || ends_clock(after))
                .then_some(Cue::Dates)
        }
        "may" | "march" if is_number(before) || is_number(after) || before == "in" => {
            Some(Cue::Dates)
        }
        "jan" | "feb" | "aug" | "sep" | "sept" | "oct" | "nov" | "dec"
            if is_number(before) || is_number(after) || after == "." =>
        {
            Some(Cue::Dates)
        }
        "may" if tag == Tag::Modal => Some(Cue::Hedges),
        "that" if matches!(tag, Tag::Preposition | Tag::WhDeterminer) => Some(Cue::Clauses),
        _ => None,
    }
}

pub(super) fn of_tag(tag: Tag) -> Option<Cue> {
    Some(match tag {
        Tag::Noun | Tag::PluralNoun => Cue::Nouns,
        Tag::ProperNoun => Cue::ProperNouns,
        Tag::PastVerb => Cue::PastVerbs,
        Tag::PresentVerb | Tag::ThirdPersonVerb => Cue::PresentVerbs,
        Tag::Verb | Tag::Gerund | Tag::PastParticiple => Cue::OtherVerbs,
        Tag::Modal => Cue::Modals,
        Tag::Adjective | Tag::ComparativeAdjective | Tag::SuperlativeAdjective => Cue::Adjectives,
        Tag::Adverb | Tag::ComparativeAdverb | Tag::SuperlativeAdverb => Cue::Adverbs,
        Tag::Pronoun | Tag::PossessivePronoun | Tag::WhPronoun => Cue::Pronouns,
        Tag::Determiner | Tag::WhDeterminer => Cue::Determiners,
        Tag::Preposition | Tag::To => Cue::Prepositions,
        Tag::Conjunction => Cue::Conjunctions,
        Tag::Number => Cue::Numbers,
        _ => return None,
    })
}

pub(super) fn of_mark(marks: [&str; 3]) -> Option<Cue> {
    Some(match marks {
        [_, "!", _] => Cue::Exclamations,
        [_, "?", _] => Cue::Questions,
        [_, "\"" | "«" | "»" | "'", _] => Cue::Quotes,
        [_, ",", _] => Cue::Commas,
        [".", ".", _] => return None,
        [_, ".", "."] => Cue::Ellipses,
        [_, ".", _] => Cue::FullStops,
        [_, ":" | ";", _] => Cue::Colons,
        [_, "-" | "‐" | "–" | "—", _] => Cue::Dashes,
        [_, "(" | ")" | "[" | "]", _] => Cue::Brackets,
        [_, "#", _] => Cue::Hashtags,
        _ => Cue::Symbols,
    })
}
