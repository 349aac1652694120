//! The names that a host makes available to scripts.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    sync::Arc,
};

use crate::{Severity, Type, fold};

type DomainCheck = Arc<dyn Fn(&str) -> Option<DomainProblem> + Send + Sync>;

/// The host's values, events, functions and commands. A word's id is its index.
///
/// A script's own variable hides a word of the same name, unless that name is
/// [reserved](Self::with_reserved). So a new word never breaks a script that was written before it.
#[derive(Clone, Default)]
pub struct Vocabulary {
    pub(crate) words: Arc<[Word]>,
    ids: BTreeMap<String, usize>,
    /// The folded names that the host has reserved.
    reserved: BTreeSet<String>,
    domains: BTreeMap<String, DomainCheck>,
    choices: BTreeMap<String, Vec<(String, String)>>,
    /// An open vocabulary accepts any call statement as a command, and any arguments for any word.
    /// `trace` uses one, because it has no game to say which commands exist.
    pub(crate) open: bool,
}

impl Vocabulary {
    /// If two words have the same name, scripts get the first.
    pub fn new(words: Vec<Word>) -> Self {
        let mut ids = BTreeMap::new();
        for (id, word) in words.iter().enumerate() {
            ids.entry(fold(&word.name)).or_insert(id);
        }
        Self {
            words: words.into(),
            ids,
            ..Self::default()
        }
    }

    /// Reserves the names of some words, so that a variable which would hide one is an error.
    ///
    /// Only a name that no working script can have taken may be reserved.
    #[must_use]
    pub fn with_reserved<'a>(mut self, names: impl IntoIterator<Item = &'a str>) -> Self {
        self.reserved.extend(names.into_iter().map(fold));
        self
    }

    /// Marks the word `id` as one that the author named, such as a thing in a world. Like a
    /// variable, it hides any other word of that name, unless the name is already reserved.
    #[must_use]
    pub fn with_authors_word(mut self, id: usize) -> Self {
        if let Some(word) = self.words.get(id)
            && !self.is_reserved_by_host(&word.name)
        {
            self.ids.insert(fold(&word.name), id);
        }
        self
    }

    /// Defines a domain, which is a named set of texts, such as the names of postures. The checker
    /// calls `check` on each text literal that is passed to a parameter of this domain, or compared
    /// with a word of it.
    #[must_use]
    pub fn with_domain(
        mut self,
        name: &str,
        check: impl Fn(&str) -> Option<DomainProblem> + Send + Sync + 'static,
    ) -> Self {
        self.domains.insert(name.into(), Arc::new(check));
        self
    }

    /// Gives editors some texts to offer for a domain, each with a line of help.
    #[must_use]
    pub fn with_choices(
        mut self,
        domain: &str,
        choices: impl IntoIterator<Item = (String, String)>,
    ) -> Self {
        self.choices
            .entry(domain.into())
            .or_default()
            .extend(choices);
        self
    }

    /// Every word, by id.
    pub fn words(&self) -> &[Word] {
        &self.words
    }

    /// The id of the word with this name, letter case aside.
    pub fn id(&self, name: &str) -> Option<usize> {
        self.ids.get(&fold(name)).copied()
    }

    pub(crate) fn is_reserved_by_host(&self, name: &str) -> bool {
        self.reserved.contains(&fold(name))
    }

    pub(crate) fn choices(&self, domain: &str) -> &[(String, String)] {
        self.choices.get(domain).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn domain_problem(&self, domain: &str, text: &str) -> Option<DomainProblem> {
        self.domains.get(domain)?(text)
    }
}

impl fmt::Debug for Vocabulary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(self.words.iter().map(|word| &word.name))
            .finish()
    }
}

/// One name of the vocabulary.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    pub name: String,
    pub kind: Kind,
    /// The type of the word's value. It is unused for a command.
    pub ty: Type,
    pub params: Vec<Param>,
    /// The set of texts that the word can give, as named in [`Vocabulary::with_domain`].
    pub domain: Option<String>,
    /// One line for the reference and the editor.
    pub help: String,
    /// Whether this command ends the game, so that a state which calls it needs no way out.
    pub ends: bool,
    /// Whether a script may assign to this value. The host then performs it, with the new value as
    /// its argument.
    pub can_be_set: bool,
    /// For a function whose last argument is worked out for the host's players, and how. The
    /// machine answers it, so the host is never asked to read it.
    pub among: Option<Among>,
}

impl Word {
    /// A word with no parameters, domain or help.
    pub fn new(name: &str, kind: Kind, ty: Type) -> Self {
        Self {
            name: name.into(),
            kind,
            ty,
            params: Vec::new(),
            domain: None,
            help: String::new(),
            ends: false,
            can_be_set: false,
            among: None,
        }
    }

    /// How the word is written, such as `Note(label, [value])` or `UsePoses(names…)`.
    pub fn signature(&self) -> String {
        if self.params.is_empty() && self.kind != Kind::Command {
            return self.name.clone();
        }
        let params = self.params.iter().map(|param| match param.arity {
            Arity::One => param.name.clone(),
            Arity::Optional => format!("[{}]", param.name),
            Arity::Many => format!("{}…", param.name),
        });
        format!("{}({})", self.name, params.collect::<Vec<_>>().join(", "))
    }

    /// The parameter that takes the argument at `index`.
    pub(crate) fn param(&self, index: usize) -> Option<&Param> {
        if let Some(param) = self.params.get(index) {
            return Some(param);
        }
        self.params.last().filter(|last| last.arity == Arity::Many)
    }
}

/// One parameter of a function or command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Param {
    pub name: String,
    pub ty: Type,
    pub arity: Arity,
    /// The set of texts that the parameter accepts, as named in [`Vocabulary::with_domain`].
    pub domain: Option<String>,
}

impl Param {
    /// A parameter with no domain.
    pub fn new(name: &str, ty: Type, arity: Arity) -> Self {
        Self {
            name: name.into(),
            ty,
            arity,
            domain: None,
        }
    }
}

/// How a script uses a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A value that can be read at any time.
    Value,
    /// A value that is `null` except in the step in which the event happens.
    Event,
    /// A value that depends on arguments.
    Function,
    /// An action, which is called as a statement.
    Command,
}

/// For which players a function's last argument is worked out, and what comes of the answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Among {
    /// Whether somebody is present, and it is true of all who are.
    All,
    /// Whether it is true of any who is present.
    Any,
    /// Of how many who are present it is true.
    Count,
    /// Its value for the player whose number, from 1, is the first argument.
    Chosen,
}

/// How many arguments a parameter takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    One,
    /// None or one, after the parameters that are required.
    Optional,
    /// Zero or more. Only the last parameter may have this arity.
    Many,
}

/// Why a text does not belong to its domain, as when it names a posture that does not exist.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DomainProblem {
    pub message: String,
    pub remedy: String,
    /// The text that was probably meant, without quotation marks.
    pub replacement: Option<String>,
    pub severity: Severity,
}
