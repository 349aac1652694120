//! Keeps a child's name out of what is stored, however it was typed.
//!
//! Letter case and accents are ignored, and a first name or a surname is enough. Scripts that are
//! written without spaces, such as Chinese, are searched letter by letter.

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::Team;
use crate::content::{self, Library};

/// Stands wherever the name of the session's own child was.
pub const NAME_PLACEHOLDER: &str = "{name}";
/// Stands wherever another child's name was.
pub const OTHER_NAME_PLACEHOLDER: &str = "{child}";

/// Some children's names, ready to be looked for.
#[derive(Clone, Debug, Default)]
pub struct Names {
    /// The plain form of each word in the names, and of each name with its words run together.
    words: BTreeSet<String>,
    /// Names that are looked for letter by letter, because they have no letter case or no whole
    /// word.
    verbatim: BTreeSet<String>,
    /// If this is set, a word in small letters counts as a name only beside another part of a name.
    needs_a_capital: bool,
}

/// Names that are also everyday words. Alone and in small letters they are left, so "she will try"
/// keeps its sense.
static EVERYDAY_WORDS: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
    let listed = include_str!("../../../content/everyday-names.txt").lines();
    let listed = listed.filter(|line| !line.starts_with('#'));
    let our_own = Library::builtin().names().chain(content::game_names());
    listed
        .chain(our_own)
        .flat_map(|text| text.split([' ', '-']))
        .collect()
});

/// What can stand between two parts of one name, in prose or in a file's name.
const JOINERS: [char; 6] = [' ', '\u{a0}', '-', '_', '\'', '’'];

const HAN: RangeInclusive<char> = '\u{4e00}'..='\u{9fff}';

impl Names {
    /// Finds these names in any letter case.
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut all = Self::default();
        for name in names {
            all.add(name.trim());
            if !name.is_ascii() {
                all.add(&written_out(name.trim()));
            }
        }
        all
    }

    /// Finds these names only where they are written as names. Among a whole clinic's names, many
    /// are also everyday words.
    pub fn capitalised<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self {
            needs_a_capital: true,
            ..Self::new(names)
        }
    }

    /// `text` with `placeholder` in the place of each name. Only whole words go: "Al" leaves "All
    /// right" alone.
    pub fn replace(&self, text: &str, placeholder: &str) -> String {
        let mut text = text.to_owned();
        // The longest come first, so that a whole name is replaced before a part of it.
        let mut verbatim = Vec::from_iter(&self.verbatim);
        verbatim.sort_by_key(|name| std::cmp::Reverse(name.len()));
        for name in verbatim {
            text = replace_exactly(&text, name, placeholder);
        }
        if self.words.is_empty() {
            return text;
        }
        let mut result = String::new();
        let mut done = 0;
        for place in self.places_in(&text) {
            result.push_str(&text[done..place.start]);
            result.push_str(placeholder);
            done = place.end;
        }
        result + &text[done..]
    }

    fn add(&mut self, name: &str) {
        let words: Vec<String> = words_in(name).map(|place| plain(&name[place])).collect();
        if words.iter().all(|word| word.chars().count() < 2) && !name.is_empty() {
            self.verbatim
                .extend([name.to_owned(), name.nfc().collect(), name.nfd().collect()]);
        }
        for part in name.split(|letter: char| letter.is_whitespace() || letter == '・') {
            let has_case = part.chars().any(has_case);
            if !has_case && part.chars().filter(|letter| letter.is_alphabetic()).count() > 1 {
                self.verbatim
                    .extend([part.nfc().collect(), part.nfd().collect()]);
            }
            // A Chinese name is written as one word: a surname of one letter, and a given name of
            // two.
            if part.chars().count() == 3 && part.chars().all(|letter| HAN.contains(&letter)) {
                self.verbatim.insert(part.chars().skip(1).collect());
            }
            if has_case {
                self.words
                    .insert(words_in(part).map(|place| plain(&part[place])).collect());
            }
        }
        if !words.is_empty() {
            self.words.insert(words.concat());
            self.words.insert(words.iter().rev().cloned().collect());
            self.words.extend(words);
        }
    }

    /// Each run of neighbouring words that reads as a name.
    fn places_in(&self, text: &str) -> Vec<Range<usize>> {
        let is_placeholder = |place: &Range<usize>| {
            text[..place.start].ends_with('{') && text[place.end..].starts_with('}')
        };
        let is_part_of_a_name = |place: &Range<usize>| {
            !is_placeholder(place) && self.words.contains(&plain(&text[place.clone()]))
        };
        let parts: Vec<Range<usize>> = words_in(text).filter(is_part_of_a_name).collect();
        let are_neighbours = |first: &Range<usize>, second: &Range<usize>| {
            text[first.end..second.start]
                .chars()
                .all(|letter| JOINERS.contains(&letter))
        };
        let is_name = |run: &&[Range<usize>]| {
            let words: BTreeSet<&str> = run.iter().map(|place| &text[place.clone()]).collect();
            words.len() > 1 || words.iter().any(|word| self.is_enough_alone(word))
        };
        parts
            .chunk_by(are_neighbours)
            .filter(is_name)
            .map(|run| run[0].start..run[run.len() - 1].end)
            .collect()
    }

    fn is_enough_alone(&self, word: &str) -> bool {
        if word.chars().count() < 2 {
            return false;
        }
        let has_capital = word.chars().any(char::is_uppercase);
        has_capital || (!self.needs_a_capital && !EVERYDAY_WORDS.contains(word))
    }
}

/// `text` with [`NAME_PLACEHOLDER`] in the place of the child's `name`, or of any part of it.
pub fn without_name(text: &str, name: &str) -> String {
    Names::new([name]).replace(text, NAME_PLACEHOLDER)
}

/// `text` with each player's [placeholder](Team::placeholder) in the place of their name. The
/// `names` are in the order of the players' places.
pub(crate) fn without_names(text: &str, names: &[Option<String>]) -> String {
    let mut named = Vec::new();
    for (name, team) in names.iter().zip(Team::ALL) {
        named.extend(name.as_deref().map(|name| (name, team.placeholder())));
    }
    // Whole names go first, and the longest of them, since two players may share a part of one.
    named.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
    let mut text = text.to_owned();
    for &(name, placeholder) in &named {
        text = replace_exactly(&text, name, placeholder);
    }
    for &(name, placeholder) in &named {
        text = Names::new([name]).replace(&text, placeholder);
    }
    text
}

/// Replaces `name` only as it is spelt, so that the change can be undone.
pub fn replace_exactly(text: &str, name: &str, placeholder: &str) -> String {
    if name.trim().is_empty() {
        return text.to_owned();
    }
    let joins = |letter: Option<char>| letter.is_some_and(has_case);
    let mut result = String::new();
    let mut done = 0;
    for (start, _) in text.match_indices(name) {
        let end = start + name.len();
        if !joins(text[..start].chars().next_back()) && !joins(text[end..].chars().next()) {
            result.push_str(&text[done..start]);
            result.push_str(placeholder);
            done = end;
        }
    }
    result + &text[done..]
}

fn has_case(letter: char) -> bool {
    letter.is_lowercase() || letter.is_uppercase()
}

/// The places of the words whose letters have a case.
fn words_in(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let start = from + text[from..].find(has_case)?;
        let length = text[start..].find(|letter| !has_case(letter) && !is_combining_mark(letter));
        from = length.map_or(text.len(), |length| start + length);
        Some(start..from)
    })
}

/// A word without its letter case and its accents.
fn plain(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    // Going by way of capitals makes "ß" the same as "SS", and the two Greek sigmas the same.
    let letters = word.nfkd().filter(|letter| !is_combining_mark(*letter));
    let word: String = letters
        .flat_map(char::to_uppercase)
        .flat_map(char::to_lowercase)
        .collect();
    // Unicode does not count the stroke through these letters as an accent.
    word.replace('ł', "l").replace('ø', "o").replace('đ', "d")
}

/// A German or Nordic name as it is typed without its own letters: "Müller" as "mueller".
fn written_out(name: &str) -> String {
    let spellings = [
        ('ä', "ae"),
        ('æ', "ae"),
        ('ö', "oe"),
        ('ø', "oe"),
        ('ü', "ue"),
        ('å', "aa"),
    ];
    let mut name: String = name.to_lowercase().nfc().collect();
    for (letter, spelling) in spellings {
        name = name.replace(letter, spelling);
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_however_it_is_typed() {
        let spellings = [
            (
                "Zoë Martin",
                "ZOË MARTIN, Zoë, Zoe\u{308} Martin",
                "{name}, {name}, {name}",
            ),
            (
                "Zoë Martin",
                "zoe's turn; Mrs Martin came",
                "{name}'s turn; Mrs {name} came",
            ),
            (
                "Zoë Martin",
                "zoe_martin-2026.html ZoeMartin.pdf",
                "{name}-2026.html {name}.pdf",
            ),
            (
                "Jean-Luc O'Neil",
                "JEAN LUC and oneil, o’neil",
                "{name} and {name}, {name}",
            ),
            ("Weiß", "WEISS", "{name}"),
            ("Łukasz Müller", "Lukasz Mueller, Muller", "{name}, {name}"),
            ("王小明", "小明很累", "{name}很累"),
            ("Νίκος", "ΝΙΚΟΣ", "{name}"),
            ("王小明", "今天王小明很累", "今天{name}很累"),
            ("山田 太郎", "太郎くん", "{name}くん"),
            ("Will Rose", "will rose, and Will", "{name}, and {name}"),
        ];
        for (name, text, expected) in spellings {
            assert_eq!(without_name(text, name), expected);
        }
    }

    #[test]
    fn other_words_are_left_alone() {
        let texts = [
            ("Al", "All right"),
            ("Will Bow", "she will try to bow"),
            ("Ana B", "plan B is a banana"),
            ("Name", "{name} waved"),
            ("", "anything"),
        ];
        for (name, text) in texts {
            assert_eq!(without_name(text, name), text);
        }
    }
}
