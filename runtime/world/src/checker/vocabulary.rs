//! Builds a world's vocabulary: the built-in words, and a word for each attribute and named thing.

use std::sync::Arc;

use acta::{DomainProblem, Kind, Severity, Type, Vocabulary, Word, fold};

use super::Checker;
use crate::definition::{BUILTINS, Definition, FACTS, Meaning, words};
use crate::file::File;

/// The built-in words of the first release, which win over a thing of the same name. This list
/// never grows, because a stored world may have a thing of any other name.
const RESERVED_WORDS: &str = "\
    Me It Message Tick IsMoving Of Is Gap Nearest AnyOf CountOf Every Between Limit Has First \
    Without Some GoTo GoToSpot Wander Flee Halt Appear Busy Send Create Vanish Report";

/// The facts of the first release, which cannot be attributes. This list never grows either.
pub(super) const RESERVED_FACTS: [&str; 4] = ["x", "y", "age", "family"];

impl Checker<'_> {
    pub(super) fn build_vocabulary(&mut self, _: &[File]) {
        let world = &mut self.world;
        let builtins = BUILTINS.iter().map(|&builtin| Meaning::Builtin(builtin));
        let mut entries: Vec<_> = words().into_iter().zip(builtins).collect();
        add_source_and_target(world, &mut entries);
        add_named_things(world, &mut entries);
        let (words, meanings) = entries.into_iter().unzip();
        world.meanings = meanings;

        let mut vocabulary = Vocabulary::new(words).with_reserved(RESERVED_WORDS.split(' '));
        for (id, meaning) in world.meanings.iter().enumerate() {
            if let Meaning::Thing(_) | Meaning::Named(_) | Meaning::Attribute { .. } = meaning {
                vocabulary = vocabulary.with_authors_word(id);
            }
        }

        let families: Arc<[String]> = world.family_ids.keys().cloned().collect();
        let facts = ["x", "y", "family"].map(String::from);
        let attributes: Arc<[String]> = world.attributes.keys().cloned().chain(facts).collect();
        self.vocabulary = vocabulary
            .with_domain("Families", move |text: &str| {
                doubt_name("family", &families, text)
            })
            .with_domain("Attributes", move |text: &str| {
                doubt_name("attribute", &attributes, text)
            });
    }
}

/// Adds `me.NAME` and `it.NAME` for every attribute and fact.
fn add_source_and_target(world: &Definition, entries: &mut Vec<(Word, Meaning)>) {
    for (who, of_me) in [("me", true), ("it", false)] {
        for (name, &id) in &world.attributes {
            let mut word = Word::new(&format!("{who}.{name}"), Kind::Value, Type::Any);
            word.can_be_set = of_me;
            entries.push((word, Meaning::Attribute { of_me, id }));
        }
        for (fact, (name, ty)) in FACTS.into_iter().enumerate() {
            let word = Word::new(&format!("{who}.{name}"), Kind::Value, ty);
            entries.push((word, Meaning::Fact { of_me, fact }));
        }
    }
}

/// Adds a word for each named thing, for its x and y, and for each of its attributes.
fn add_named_things(world: &mut Definition, entries: &mut Vec<(Word, Meaning)>) {
    for (index, placement) in world.placements.iter().enumerate() {
        let Some(thing) = &placement.name else {
            continue;
        };
        entries.push((
            Word::new(thing, Kind::Value, Type::Number),
            Meaning::Thing(index),
        ));
        for (axis, name) in ["x", "y"].into_iter().enumerate() {
            let word = Word::new(&format!("{thing}.{name}"), Kind::Value, Type::Number);
            entries.push((
                word,
                Meaning::Coordinate {
                    placement: index,
                    axis,
                },
            ));
        }
        for (name, &id) in &world.attributes {
            if world.families[placement.family].slots[id].is_none() {
                continue;
            }
            let name = format!("{thing}.{name}");
            let word = Word::new(&name, Kind::Value, Type::Any);
            entries.push((word, Meaning::Named(world.named.len())));
            world.named.push((name, index, id));
        }
    }
}

/// The error for a `text` that is none of the folded `names`.
fn doubt_name(what: &str, names: &[String], text: &str) -> Option<DomainProblem> {
    if names.contains(&fold(text)) {
        return None;
    }
    let remedy = match acta::nearest(text, names.iter().map(String::as_str)) {
        Some(nearest) => format!("did you mean '{nearest}'?"),
        None => "name one that exists".into(),
    };
    Some(DomainProblem {
        message: format!("there is no {what} called \"{text}\""),
        remedy,
        replacement: None,
        severity: Severity::Error,
    })
}

#[cfg(test)]
mod tests {
    use super::{FACTS, RESERVED_FACTS, RESERVED_WORDS, words};
    use crate::definition::BUILTIN_ATTRIBUTES;

    #[test]
    fn every_word_of_the_first_release_is_still_there() {
        for name in RESERVED_WORDS.split(' ') {
            assert!(words().iter().any(|word| word.name == name), "{name}");
        }
        for name in RESERVED_FACTS {
            assert!(FACTS.iter().any(|(fact, _)| *fact == name), "{name}");
        }
    }

    #[test]
    fn no_built_in_attribute_has_been_added() {
        assert_eq!(
            BUILTIN_ATTRIBUTES.map(|(name, _)| name),
            ["speed", "radius", "solid", "scale", "hidden"],
            "a stored world may have its own attribute of that name; give families a field instead"
        );
    }
}
