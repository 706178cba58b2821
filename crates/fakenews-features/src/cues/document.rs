use std::sync::LazyLock;

use fakenews_text::{Cleaning, Tokenizer, Tokens};

/// Cues read every token, lower-cased and with disguises undone.
pub(super) static TOKENIZER: LazyLock<Tokenizer> = LazyLock::new(Tokenizer::default);

/// The texts of one document. A field without tokens is missing.
#[derive(Clone, Copy, Debug)]
pub struct Document<'a> {
    pub(super) title: Text<'a>,
    pub(super) body: Text<'a>,
    pub(super) comments: &'a [String],
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Text<'a> {
    pub(super) source: &'a str,
    pub(super) tokens: Option<&'a Tokens>,
}

impl<'a> Text<'a> {
    pub(super) fn new(source: &'a str) -> Self {
        Self { source, tokens: None }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.source.trim_start().is_empty()
    }
}

impl<'a> Document<'a> {
    /// A document without comments. Either text may be empty.
    pub fn new(title: &'a str, body: &'a str) -> Self {
        Self { title: Text::new(title), body: Text::new(body), comments: &[] }
    }

    /// Adds readers' comments.
    #[must_use]
    pub fn with_comments(self, comments: &'a [String]) -> Self {
        Self { comments, ..self }
    }

    /// Offers the tokens that `tokenizer` made of the title and the body, to save making them again.
    ///
    /// They are used if it has the default [`Cleaning`], with or without tags, and are otherwise
    /// ignored, so the cues are the same either way.
    #[must_use]
    pub fn with_tokens(
        mut self,
        tokenizer: &Tokenizer,
        title: &'a Tokens,
        body: &'a Tokens,
    ) -> Self {
        let cleaning = tokenizer.cleaning();
        if *cleaning == (Cleaning { tags: cleaning.tags, ..Cleaning::default() }) {
            (self.title.tokens, self.body.tokens) = (Some(title), Some(body));
        }
        self
    }
}
