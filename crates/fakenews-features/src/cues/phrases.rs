//! Finds listed words and phrases among tokens.

use foldhash::HashMap;

/// Phrases, as their tokens joined by spaces. Each start of a phrase is a key too.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Phrases<T>(HashMap<Box<str>, Node<T>>);

#[derive(Clone, Debug, PartialEq)]
struct Node<T> {
    value: Option<T>,
    goes_on: bool,
}

impl<T: Copy> Phrases<T> {
    pub(super) fn new() -> Self {
        Self(HashMap::default())
    }

    pub(super) fn insert(&mut self, phrase: &str, value: T) {
        // Tokens have straight quotes, and a list that was not read from a file may not.
        let phrase = phrase.replace(['‘', '’'], "'").replace(['“', '”'], "\"");
        for (end, _) in phrase.match_indices(' ') {
            self.node(&phrase[..end]).goes_on = true;
        }
        self.node(&phrase).value = Some(value);
    }

    fn node(&mut self, key: &str) -> &mut Node<T> {
        self.0.entry(key.into()).or_insert(Node { value: None, goes_on: false })
    }

    /// Every phrase and its value, in no order.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, T)> {
        self.0.iter().filter_map(|(phrase, node)| Some((&**phrase, node.value?)))
    }

    /// Reports the value of each match. The longest match at a place wins, and none overlap.
    pub(super) fn find(&self, mut words: &[&str], mut found: impl FnMut(T)) {
        let mut key = String::new();
        while let [first, rest @ ..] = words {
            let (mut node, mut length) = (self.0.get(*first), 1);
            let mut value = node.and_then(|node| node.value);
            for (index, next) in rest.iter().enumerate() {
                if !node.is_some_and(|node| node.goes_on) {
                    break;
                }
                if index == 0 {
                    (*first).clone_into(&mut key);
                }
                key.extend([" ", next]);
                node = self.0.get(key.as_str());
                if let Some(longer) = node.and_then(|node| node.value) {
                    (value, length) = (Some(longer), index + 2);
                }
            }
            value.into_iter().for_each(&mut found);
            words = &words[length..];
        }
    }
}
