//! The names that belong to the language and not to a host.

use crate::{
    Arity, Kind, Param, Type, Vocabulary, Word, same_text,
    script::{Reading, Setting},
};

/// The language's own names, for the reference page and for completion.
pub fn builtin_words() -> Vec<Word> {
    BUILTINS
        .iter()
        .map(|(_, builtin, _)| builtin.word())
        .collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Builtin {
    Reading(Reading),
    NextState,
    Setting(Setting),
}

/// Each builtin's name, its meaning and its line of help.
pub(crate) const BUILTINS: [(&str, Builtin, &str); 9] = [
    (
        "Time",
        Builtin::Reading(Reading::Time),
        "Seconds in the current state.",
    ),
    (
        "Count",
        Builtin::Reading(Reading::Count),
        "How many times in a row the current state has been entered.",
    ),
    (
        "CurrentState",
        Builtin::Reading(Reading::CurrentState),
        "The name of the current state.",
    ),
    (
        "PreviousState",
        Builtin::Reading(Reading::PreviousState),
        "The state that play came from, or null; `NextState = PreviousState;` goes back to it.",
    ),
    (
        "Resumed",
        Builtin::Reading(Reading::Resumed),
        "True in a state that was entered by going back.",
    ),
    (
        "NextState",
        Builtin::NextState,
        "Give it a state's name to move there when the rule has finished.",
    ),
    (
        "When_SetActive",
        Builtin::Setting(Setting::Active),
        "Switches the named rules on or off.",
    ),
    (
        "When_SetPriority",
        Builtin::Setting(Setting::Priority),
        "Sets the named rules' priority; higher goes first.",
    ),
    (
        "When_SetReevaluation",
        Builtin::Setting(Setting::Reevaluation),
        "\"Never\" lets the named rules fire only once more; \"Always\" lets them fire again.",
    ),
];

/// The builtins of the first release, whose names no script has ever been able to take. This list
/// never grows, because a stored script may have a variable of any other name.
const RESERVED: &str = "Time Count CurrentState PreviousState Resumed NextState When_SetActive \
    When_SetPriority When_SetReevaluation";

/// Whether the language keeps `name` for itself.
pub(crate) fn is_reserved(name: &str) -> bool {
    RESERVED
        .split(' ')
        .any(|reserved| same_text(reserved, name))
}

impl Vocabulary {
    /// Whether the language or the host has reserved this name.
    pub(crate) fn is_reserved(&self, name: &str) -> bool {
        is_reserved(name) || self.is_reserved_by_host(name)
    }

    /// The language's own word with this name. One that is not reserved gives way to the host's.
    pub(crate) fn builtin(&self, name: &str) -> Option<Builtin> {
        let builtin = Builtin::named(name)?;
        if is_reserved(name) || self.id(name).is_none() {
            Some(builtin)
        } else {
            None
        }
    }
}

impl Builtin {
    pub fn named(name: &str) -> Option<Self> {
        BUILTINS
            .iter()
            .find(|(known, ..)| same_text(known, name))
            .map(|(_, builtin, _)| *builtin)
    }

    pub fn ty(self) -> Type {
        match self {
            Self::Reading(Reading::Time | Reading::Count) => Type::Number,
            Self::Reading(Reading::Resumed) => Type::Truth,
            Self::Reading(_) | Self::NextState => Type::Text,
            Self::Setting(_) => Type::Any,
        }
    }

    pub fn word(self) -> Word {
        let (name, _, help) = BUILTINS
            .into_iter()
            .find(|(_, builtin, _)| *builtin == self)
            .unwrap_or(BUILTINS[0]);
        let mut word = Word {
            help: help.into(),
            ..Word::new(name, Kind::Value, self.ty())
        };
        if let Self::Setting(setting) = self {
            let first = match setting {
                Setting::Active => Param::new("active", Type::Truth, Arity::One),
                Setting::Priority => Param::new("priority", Type::Number, Arity::One),
                Setting::Reevaluation => Param::new("reevaluation", Type::Text, Arity::One),
            };
            word.kind = Kind::Command;
            word.params = vec![first, Param::new("names", Type::Text, Arity::Many)];
        }
        word
    }
}

/// Whether a value of `Reevaluation` lets a rule fire only once. Returns `None` for anything but
/// "Always" and "Never".
pub(crate) fn means_once(word: &str) -> Option<bool> {
    if same_text("Always", word) {
        Some(false)
    } else if same_text("Never", word) {
        Some(true)
    } else {
        None
    }
}
