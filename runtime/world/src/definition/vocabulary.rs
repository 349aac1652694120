//! The names that a world's ACTA can use.

use std::sync::Arc;

use acta::Type::{Any, Number, Text, Truth};
use acta::{Arity, DomainProblem, Kind, Param, Severity, Type, Vocabulary, Word, fold};

use super::checker::Checker;
use crate::file::File;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Meaning {
    Own(Own),
    /// An attribute or a fact of the source, or else of the target.
    Attribute {
        of_me: bool,
        id: usize,
    },
    Fact {
        of_me: bool,
        fact: usize,
    },
    /// A named thing, by its placement; one of its attributes; and its x or y.
    Thing(usize),
    Named(usize),
    Place {
        placement: usize,
        axis: usize,
    },
}

/// What every thing has that is no attribute.
pub(super) const FACTS: [(&str, Type); 4] = [
    ("x", Number),
    ("y", Number),
    ("age", Number),
    ("family", Text),
];

macro_rules! own_words {
    ($($name:ident: $kind:ident $ty:ident ($($param:expr),*) $help:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Own { $($name,)* }

        const OWN: &[Own] = &[$(Own::$name,)*];

        /// The names that every world has, for the reference page.
        pub fn words() -> Vec<Word> {
            vec![$(Word { params: vec![$($param),*], help: $help.into(), ..Word::new(stringify!($name), Kind::$kind, $ty) }),*]
        }
    };
}

own_words! {
    Me: Value Number() "The thing that is acting. `me.speed` is one of its attributes, and the only kind that it can change.";
    It: Value Number() "The target, or whoever sent the message. `it.speed` is one of its attributes.";
    Message: Value Any() "The value that came with the message.";
    Tick: Value Number() "The seconds in one tick: 0.1.";
    IsMoving: Value Truth() "It is on its way somewhere.";
    Of: Function Any(thing(), of("attribute", "Attributes")) "Any thing's attribute, or its x, y or family; null if it has none, or has gone.";
    Is: Function Truth(thing(), family()) "The thing is there, and of that family.";
    Gap: Function Number(thing()) "Metres from me to the thing.";
    Nearest: Function Number(family(), plain("within", Number)) "The nearest other thing of that family within so many metres, or null.";
    AnyOf: Function Number(family(), optional(of("attribute", "Attributes")), optional(plain("value", Any))) "One of that family by chance, of those whose attribute has that value; or null.";
    CountOf: Function Number(family(), optional(of("attribute", "Attributes")), optional(plain("value", Any))) "How many of them there are.";
    Every: Function Truth(plain("seconds", Number)) "True by chance, about once in so many seconds.";
    Between: Function Number(plain("lowest", Number), plain("highest", Number)) "Any number between the two, by chance.";
    Limit: Function Number(plain("number", Number), plain("lowest", Number), plain("highest", Number)) "The number, kept between the two.";
    Has: Function Truth(list(), plain("item", Text)) "The list holds the item. A list is text with commas in it.";
    First: Function Text(list()) "The list's first item, or empty text.";
    Without: Function Text(list(), plain("item", Text)) "The list without that item.";
    Some: Function Text(list(), plain("count", Number)) "So many of the list's items, by chance.";
    GoTo: Command Any(thing()) "Sets off for where the thing is now, round anything solid.";
    GoToSpot: Command Any(plain("x", Number), plain("y", Number)) "The same for a place.";
    Wander: Command Any() "Sets off for somewhere near by, unless it is on its way already.";
    Flee: Command Any(thing()) "Sets off away from the thing.";
    Halt: Command Any() "Stops where it is.";
    Appear: Command Any(plain("x", Number), plain("y", Number)) "Is at that place at once.";
    Busy: Command Any(plain("seconds", Number)) "Takes no turn for so long.";
    Send: Command Any(thing(), plain("message", Text), optional(plain("value", Any))) "The thing gets the message at the end of this tick, and reacts in its own way.";
    Create: Command Any(family(), plain("x", Number), plain("y", Number), optional(plain("value", Any))) "Makes a thing, which gets the message \"created\" with that value.";
    Vanish: Command Any() "Leaves the world at the end of this tick.";
    Report: Command Any(plain("event", Text), optional(plain("value", Any))) "Gives the game's script a WorldEvent.";
}

fn plain(name: &str, ty: Type) -> Param {
    Param::new(name, ty, Arity::One)
}

fn of(name: &str, domain: &str) -> Param {
    Param {
        domain: Some(domain.into()),
        ..plain(name, Text)
    }
}

fn thing() -> Param {
    plain("thing", Number)
}

fn family() -> Param {
    of("family", "Families")
}

fn list() -> Param {
    plain("list", Text)
}

fn optional(param: Param) -> Param {
    Param {
        arity: Arity::Optional,
        ..param
    }
}

impl Checker<'_> {
    pub(super) fn name_words(&mut self, _: &[File]) {
        let world = &mut self.world;
        let mut all: Vec<_> = words()
            .into_iter()
            .zip(OWN.iter().map(|&own| Meaning::Own(own)))
            .collect();
        for (who, of_me) in [("me", true), ("it", false)] {
            let word = |name: &str, ty| Word::new(&format!("{who}.{name}"), Kind::Value, ty);
            let attributes = world.attributes.iter();
            all.extend(attributes.map(|(name, &id)| {
                (
                    Word {
                        can_be_set: of_me,
                        ..word(name, Any)
                    },
                    Meaning::Attribute { of_me, id },
                )
            }));
            all.extend(
                FACTS
                    .iter()
                    .zip(0..)
                    .map(|(&(name, ty), fact)| (word(name, ty), Meaning::Fact { of_me, fact })),
            );
        }
        for (at, placement) in world.placements.iter().enumerate() {
            let Some(thing) = &placement.name else {
                continue;
            };
            all.push((Word::new(thing, Kind::Value, Number), Meaning::Thing(at)));
            let place =
                |axis: usize| Word::new(&format!("{thing}.{}", FACTS[axis].0), Kind::Value, Number);
            all.extend([0, 1].map(|axis| {
                (
                    place(axis),
                    Meaning::Place {
                        placement: at,
                        axis,
                    },
                )
            }));
            for (name, &id) in world
                .attributes
                .iter()
                .filter(|it| world.families[placement.family].slots[*it.1].is_some())
            {
                let name = format!("{thing}.{name}");
                all.push((
                    Word::new(&name, Kind::Value, Any),
                    Meaning::Named(world.named.len()),
                ));
                world.named.push((name, at, id));
            }
        }
        let (words, meanings) = all.into_iter().unzip();
        world.meanings = meanings;
        let among = |what: &'static str, names: Vec<String>| {
            let names: Arc<[String]> = names.into();
            move |text: &str| {
                (!names.contains(&fold(text))).then(|| {
                    let nearest = acta::nearest(text, names.iter().map(String::as_str));
                    let remedy = nearest.map_or("name one that exists".into(), |it| {
                        format!("did you mean '{it}'?")
                    });
                    DomainProblem {
                        message: format!("there is no {what} called \"{text}\""),
                        remedy,
                        replacement: None,
                        severity: Severity::Error,
                    }
                })
            }
        };
        let attributes = world
            .attributes
            .keys()
            .cloned()
            .chain(["x", "y", "family"].map(String::from));
        self.vocabulary = Vocabulary::new(words)
            .with_domain(
                "Families",
                among("family", world.family_ids.keys().cloned().collect()),
            )
            .with_domain("Attributes", among("attribute", attributes.collect()));
    }
}
