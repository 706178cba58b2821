//! Words that mark a column or a row as something other than a model or a run.

/// Names made of at least one `main` word, and otherwise only of `qualifiers`.
struct Vocabulary {
    main: &'static str,
    qualifiers: &'static str,
}

const RUNS: Vocabulary = Vocabulary {
    main: "dataset epoch experiment fold id idx index iter iteration kfold no nr num number rep \
        repeat repetition replicate round row run seed split state trial",
    qualifiers: "cv k name random test",
};
const SUMMARIES: Vocabulary = Vocabulary {
    main: "average avg deviation max mean median min overall sd std stddev stdev sum total variance",
    qualifiers: "accuracy all dev f1 fold of run score standard",
};
const MODELS: Vocabulary =
    Vocabulary { main: "algorithm classifier method model recipe", qualifiers: "name" };

/// Such as `run`, `Fold #`, `random_state`, pandas' `Unnamed: 0`, or no name at all.
pub(super) fn names_runs(name: &str) -> bool {
    matches!(name, "" | "#") || name.starts_with("Unnamed: ") || RUNS.covers(name)
}

pub(super) fn names_folds(name: &str) -> bool {
    names_runs(name) && name.to_lowercase().contains("fold")
}

/// Such as `mean` or `Std. dev.`.
pub(super) fn names_summary(name: &str) -> bool {
    SUMMARIES.covers(name)
}

/// Such as `model` or `Classifier name`.
pub(super) fn names_models(name: &str) -> bool {
    MODELS.covers(name)
}

impl Vocabulary {
    fn covers(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        let words = || name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let is_in = |list: &str, word: &str| {
            list.split(' ').any(|known| word == known || word.strip_suffix('s') == Some(known))
        };
        words().any(|word| is_in(self.main, word))
            && words().all(|word| is_in(self.main, word) || is_in(self.qualifiers, word))
    }
}
