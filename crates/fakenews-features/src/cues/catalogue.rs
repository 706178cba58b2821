//! Every cue that a text has, with its name and group.

use super::Group;

macro_rules! cues {
    ($($group:expr => { $($cue:ident $name:literal),* $(,)? })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Cue { $($($cue,)*)* }

        impl Cue {
            pub(super) const ALL: &[Self] = &[$($(Self::$cue,)*)*];

            pub(super) const fn name(self) -> &'static str {
                match self { $($(Self::$cue => $name,)*)* }
            }

            /// `None` for the scores of the user's lexicon, which come with the file.
            pub(super) const fn group(self) -> Option<Group> {
                match self { $($(Self::$cue)|* => $group,)* }
            }
        }
    };
}

// Opinion scores come first, because a block's latent columns must.
cues! {
    Some(Group::Lexicon) => { LexiconScore "lexicon-score", LexiconPolarity "lexicon-polarity" }
    None => { OwnScore "own-lexicon-score", OwnPolarity "own-lexicon-polarity" }
    Some(Group::Vader) => {
        Compound "vader-compound", Positive "vader-positive", Negative "vader-negative",
    }
    Some(Group::Style) => {
        Superlatives "superlatives", Intense "intense-words", Clauses "subordinate-clauses",
        Attributions "attributions", Dates "dates-and-times", VagueTimes "vague-times",
        Certainty "certainty", Hedges "hedges", Negations "negations",
        FirstPerson "first-person", SecondPerson "second-person",
    }
    Some(Group::Length) => {
        Words "words", SentenceLength "sentence-length", WordLength "word-length",
        LineBreaks "line-breaks",
    }
    Some(Group::Punctuation) => {
        Exclamations "exclamation-marks", Questions "question-marks", Quotes "quotation-marks",
        Commas "commas", FullStops "full-stops", Colons "colons", Dashes "dashes",
        Brackets "brackets", Ellipses "ellipses", Symbols "symbols", Hashtags "hashtags",
        Links "links", Handles "handles",
    }
    Some(Group::Tags) => {
        Nouns "nouns", ProperNouns "proper-nouns", PastVerbs "past-verbs",
        PresentVerbs "present-verbs", OtherVerbs "other-verbs", Modals "modals",
        Adjectives "adjectives", Adverbs "adverbs", Pronouns "pronouns",
        Determiners "determiners", Prepositions "prepositions", Conjunctions "conjunctions",
        Numbers "numbers",
    }
    Some(Group::Capitals) => {
        CapitalLetters "capital-letters", Capitalised "capitalised-words",
        AllCapitals "all-capital-words",
    }
}

impl Cue {
    pub(super) const fn is_opinion(self) -> bool {
        matches!(self.group(), None | Some(Group::Lexicon | Group::Vader))
    }
}
