//! Trims WordNet 3.0 to its single words, their irregular forms and their closest synonyms.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::read_to_string;
use std::io::Write;
use std::path::Path;

use flate2::{Compression, write::GzEncoder};

use crate::hashed::{START, extend};
use crate::{Result, save, table};

const FILES: [&str; 4] = ["noun", "verb", "adj", "adv"];

/// For each word and class, where its senses start in the data file, commonest first.
type Senses = BTreeMap<String, [Vec<usize>; 4]>;

/// For each word and class, its number of senses plus its uses in WordNet's tagged corpus.
type Uses<'a> = BTreeMap<&'a str, [usize; 4]>;

pub(crate) fn make(folder: &Path) -> Result<()> {
    let senses = read_senses(folder)?;
    let uses = read_uses(folder, &senses)?;
    save("wordnet-words.bin", &words(&uses))?;
    save("wordnet-irregular.csv", irregular_forms(folder, &senses)?.as_bytes())?;
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(synonyms(folder, &senses, &uses)?.as_bytes())?;
    save("wordnet-synonyms.csv.gz", &packed.finish()?)
}

fn is_single_word(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
}

fn read_senses(folder: &Path) -> Result<Senses> {
    let mut senses = Senses::new();
    for (class, name) in FILES.iter().enumerate() {
        for line in read_to_string(folder.join(format!("index.{name}")))?.lines() {
            let cells: Vec<_> = line.trim_end().split(' ').collect();
            if is_single_word(cells[0]) {
                let offsets = cells[cells.len() - cells[2].parse::<usize>()?..].iter();
                senses.entry(cells[0].to_owned()).or_default()[class] =
                    offsets.map(|offset| offset.parse()).collect::<std::result::Result<_, _>>()?;
            }
        }
    }
    Ok(senses)
}

fn read_uses<'a>(folder: &Path, senses: &'a Senses) -> Result<Uses<'a>> {
    let mut uses: BTreeMap<_, _> = senses
        .iter()
        .map(|(word, senses)| (word.as_str(), senses.each_ref().map(Vec::len)))
        .collect();
    // A line such as `run%2:38:00:: 1 106` counts one sense in WordNet's tagged corpus.
    for line in read_to_string(folder.join("cntlist.rev"))?.lines() {
        let (word, rest) = line.split_once('%').ok_or("a line of cntlist.rev lacks `%`")?;
        let class = [0, 1, 2, 3, 2][rest[..1].parse::<usize>()? - 1];
        if let Some(counts) = uses.get_mut(word).filter(|counts| counts[class] > 0) {
            counts[class] += rest.rsplit(' ').next().unwrap_or_default().parse::<usize>()?;
        }
    }
    Ok(uses)
}

fn words(uses: &Uses<'_>) -> Vec<u8> {
    let mut uses: Vec<_> = uses.iter().collect();
    uses.sort_by_key(|(_, counts)| Reverse(counts.iter().sum::<usize>()));
    let entries = uses.iter().map(|(word, counts)| {
        let total: usize = counts.iter().sum();
        let usage = |count: usize| {
            u32::from(count > 0) + u32::from(count * 8 > total) + u32::from(count * 3 > total * 2)
        };
        (extend(START, word), counts.iter().rev().fold(0, |bits, &count| bits << 2 | usage(count)))
    });
    table::<8>(1 << 17, entries)
}

fn irregular_forms(folder: &Path, senses: &Senses) -> Result<String> {
    let mut forms: BTreeMap<String, [String; 4]> = BTreeMap::new();
    for (class, name) in FILES.iter().enumerate() {
        for line in read_to_string(folder.join(format!("{name}.exc")))?.lines() {
            let (form, bases) = line.split_once(' ').ok_or("an exception lacks its base form")?;
            let known = |base: &&str| {
                *base == form || senses.get(*base).is_some_and(|senses| !senses[class].is_empty())
            };
            if let Some(base) = bases.split(' ').find(known).filter(|_| is_single_word(form)) {
                forms.entry(form.to_owned()).or_default()[class] = base.to_owned();
            }
        }
    }
    let line = |(form, bases): (&String, &[String; 4])| {
        format!("{form},{}\n", bases.join(",").trim_end_matches(','))
    };
    Ok(forms.iter().map(line).collect())
}

fn synonyms(folder: &Path, senses: &Senses, uses: &Uses<'_>) -> Result<String> {
    let mut lines = Vec::new();
    for (class, name) in FILES.iter().enumerate() {
        let data = read_to_string(folder.join(format!("data.{name}")))?;
        for (word, own) in senses {
            let Some(&sense) = own[class].first() else { continue };
            let mut cells = data[sense..].split(' ').skip(3);
            let count = usize::from_str_radix(cells.next().unwrap_or_default(), 16)?;
            // Names keep their capitals here, and so match no key of `senses`.
            let members: Vec<_> =
                cells.step_by(2).take(count).filter_map(|cell| cell.split('(').next()).collect();
            // Rare words, and common words in a rare sense, would not pass for the original.
            let fits = |other: &&str| {
                *other != word
                    && other.len() > 2
                    && senses.get(*other).is_some_and(|its| {
                        uses[other][class] >= its[class].len() + 3
                            && its[class].iter().take(2).any(|&it| it == sense)
                    })
            };
            let others: Vec<_> = members.iter().copied().filter(fits).collect();
            if word.len() > 2 && members.contains(&word.as_str()) && !others.is_empty() {
                lines.push(format!("{word}{class},{}\n", others.join(",")));
            }
        }
    }
    lines.sort_unstable();
    Ok(lines.concat())
}
