use std::fmt;

use super::escape::{markup, plain};
use super::{Figure, Table};

/// A report. It displays as plain text, without its figures.
#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    title: String,
    blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq)]
enum Block {
    Heading(String),
    Subheading(String),
    Paragraph(String),
    Quote(String),
    Table(Table),
    Figures(Vec<Figure>),
}

impl Page {
    /// A page that has only its title.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new() }
    }

    fn push(&mut self, block: Block) -> &mut Self {
        self.blocks.push(block);
        self
    }

    /// Starts a section.
    pub fn heading(&mut self, text: impl Into<String>) -> &mut Self {
        self.push(Block::Heading(text.into()))
    }

    /// Starts a part of a section.
    pub fn subheading(&mut self, text: impl Into<String>) -> &mut Self {
        self.push(Block::Subheading(text.into()))
    }

    /// Adds a paragraph.
    pub fn paragraph(&mut self, text: impl Into<String>) -> &mut Self {
        self.push(Block::Paragraph(text.into()))
    }

    /// Adds a piece of an article.
    pub fn quote(&mut self, text: impl Into<String>) -> &mut Self {
        self.push(Block::Quote(text.into()))
    }

    /// Adds a table.
    pub fn table(&mut self, table: Table) -> &mut Self {
        self.push(Block::Table(table))
    }

    /// Adds figures side by side. They are numbered through the page.
    pub fn figures(&mut self, figures: impl IntoIterator<Item = Figure>) -> &mut Self {
        self.push(Block::Figures(figures.into_iter().collect()))
    }

    /// One HTML document, which has no scripts and loads nothing.
    pub fn to_html(&self) -> String {
        let element = |tag: &str, text: &str| format!("<{tag}>{}</{tag}>", markup(text));
        let mut number = 0;
        let mut figure = |figure: &Figure| {
            number += 1;
            let (svg, caption) = (figure.svg(), markup(figure.caption()));
            format!(
                "<figure>{svg}<figcaption><b>Figure {number}.</b> {caption}</figcaption></figure>"
            )
        };
        let block = |block: &Block| match block {
            Block::Heading(text) => element("h2", text),
            Block::Subheading(text) => element("h3", text),
            Block::Paragraph(text) => element("p", text),
            Block::Quote(text) => element("blockquote", text),
            Block::Table(table) => table.to_html(),
            Block::Figures(figures) => {
                let figures: String = figures.iter().map(&mut figure).collect();
                format!("<div class=\"figures\">{figures}</div>")
            }
        };
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             {}\n<style>\n{}</style>\n</head>\n<body>\n{}\n{}\n</body>\n</html>\n",
            element("title", &self.title),
            include_str!("page.css"),
            element("h1", &self.title),
            self.blocks.iter().map(block).collect::<Vec<_>>().join("\n"),
        )
    }
}

impl fmt::Display for Page {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&plain(&self.title))?;
        self.blocks.iter().try_for_each(|block| match block {
            Block::Heading(text) => {
                write!(formatter, "\n\n{}\n{}", plain(text), "-".repeat(text.chars().count()))
            }
            Block::Subheading(text) => write!(formatter, "\n\n{}", plain(text)),
            Block::Paragraph(text) => write!(formatter, "\n{}", plain(text)),
            Block::Quote(text) => write!(formatter, "\n  > {}", plain(text)),
            Block::Table(table) => write!(formatter, "\n\n{table}"),
            Block::Figures(_) => Ok(()),
        })
    }
}
