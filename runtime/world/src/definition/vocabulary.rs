//! The words that a world's ACTA can use, and what each stands for.

use acta::Type::{Any, Number, Text, Truth};
use acta::{Arity, Kind, Param, Type, Word};

/// What one word of a world's vocabulary stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Meaning {
    Builtin(Builtin),
    /// An attribute of the source (`me.speed`), or of the target (`it.speed`).
    Attribute {
        of_me: bool,
        id: usize,
    },
    /// One of the [`FACTS`] about the source or the target, by its index.
    Fact {
        of_me: bool,
        fact: usize,
    },
    /// A named thing, by its placement.
    Thing(usize),
    /// An attribute of a named thing, by its index in `Definition::named`.
    Named(usize),
    /// The x or the y of a named thing.
    Coordinate {
        placement: usize,
        axis: usize,
    },
}

/// What can be read of every thing besides its attributes.
pub(crate) const FACTS: [(&str, Type); 4] = [
    ("x", Number),
    ("y", Number),
    ("age", Number),
    ("family", Text),
];

macro_rules! builtins {
    ($($name:ident: $kind:ident $ty:ident ($($param:expr),*) $help:literal;)*) => {
        /// A word that every world has. These come first in a world's vocabulary, so a variant's
        /// number is also its word's index.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Builtin { $($name,)* }

        pub(crate) const BUILTINS: &[Builtin] = &[$(Builtin::$name,)*];

        /// The words that every world has, for the reference page.
        pub fn words() -> Vec<Word> {
            vec![$(Word {
                params: vec![$($param),*],
                help: $help.into(),
                ..Word::new(stringify!($name), Kind::$kind, $ty)
            }),*]
        }
    };
}

builtins! {
    Me: Value Number()
        "The thing that is acting. `me.speed` is one of its attributes, and the only kind that it can change.";
    It: Value Number()
        "The target, or whoever sent the message. `it.speed` is one of its attributes.";
    Message: Value Any()
        "The value that came with the message.";
    Tick: Value Number()
        "The seconds in one tick: 0.1.";
    IsMoving: Value Truth()
        "It is on its way somewhere.";
    Of: Function Any(thing(), of("attribute", "Attributes"))
        "Any thing's attribute, or its x, y or family; null if it has none, or has gone.";
    Is: Function Truth(thing(), family())
        "The thing is there, and of that family.";
    Gap: Function Number(thing())
        "Metres from me to the thing.";
    Nearest: Function Number(family(), plain("within", Number))
        "The nearest other thing of that family within so many metres, or null.";
    AnyOf: Function Number(family(), optional(of("attribute", "Attributes")), optional(plain("value", Any)))
        "One of that family by chance, of those whose attribute has that value; or null.";
    CountOf: Function Number(family(), optional(of("attribute", "Attributes")), optional(plain("value", Any)))
        "How many of them there are.";
    Every: Function Truth(plain("seconds", Number))
        "True by chance, about once in so many seconds.";
    Between: Function Number(plain("lowest", Number), plain("highest", Number))
        "Any number between the two, by chance.";
    Limit: Function Number(plain("number", Number), plain("lowest", Number), plain("highest", Number))
        "The number, kept between the two.";
    Has: Function Truth(list(), plain("item", Text))
        "The list holds the item. A list is text with commas in it.";
    First: Function Text(list())
        "The list's first item, or empty text.";
    Without: Function Text(list(), plain("item", Text))
        "The list without that item.";
    Some: Function Text(list(), plain("count", Number))
        "So many of the list's items, by chance.";
    GoTo: Command Any(thing())
        "Sets off for where the thing is now, round anything solid.";
    GoToSpot: Command Any(plain("x", Number), plain("y", Number))
        "The same for a place.";
    Wander: Command Any()
        "Sets off for somewhere near by, unless it is on its way already.";
    Flee: Command Any(thing())
        "Sets off away from the thing.";
    Halt: Command Any()
        "Stops where it is.";
    Appear: Command Any(plain("x", Number), plain("y", Number))
        "Is at that place at once.";
    Busy: Command Any(plain("seconds", Number))
        "Takes no turn for so long.";
    Send: Command Any(thing(), plain("message", Text), optional(plain("value", Any)))
        "The thing gets the message at the end of this tick, and reacts in its own way.";
    Create: Command Any(family(), plain("x", Number), plain("y", Number), optional(plain("value", Any)))
        "Makes a thing, which gets the message \"created\" with that value.";
    Vanish: Command Any()
        "Leaves the world at the end of this tick.";
    Report: Command Any(plain("event", Text), optional(plain("value", Any)))
        "Gives the game's script a WorldEvent.";
}

fn plain(name: &str, ty: Type) -> Param {
    Param::new(name, ty, Arity::One)
}

/// A text parameter whose value must be a name from `domain`.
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
