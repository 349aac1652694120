//! What is built in: postures, games and Max's proportions.
//!
//! The files are embedded, and the tests load every one, so a failure to read one is a fault in the
//! build.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use body::{Build, Posture, parse_ron};
use include_dir::{Dir, include_dir};

use crate::{BuiltIn, GameFiles};

static GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../content/games");

/// The postures and movements that a game can name.
#[derive(Clone, Debug)]
pub struct Library {
    postures: BTreeMap<String, Arc<Posture>>,
}

impl Library {
    /// The postures that every game has.
    pub fn builtin() -> &'static Self {
        static BUILTIN: LazyLock<Library> = LazyLock::new(|| {
            Library::read(BuiltIn::current()).unwrap_or_else(|problem| panic!("{problem}"))
        });
        &BUILTIN
    }

    /// The postures that come with this release or an earlier one.
    pub(crate) fn of(built_in: &BuiltIn) -> Result<Self, String> {
        if built_in.postures == BuiltIn::current().postures {
            return Ok(Self::builtin().clone());
        }
        Self::read(built_in)
    }

    fn read(built_in: &BuiltIn) -> Result<Self, String> {
        let mut library = Self {
            postures: BTreeMap::new(),
        };
        for (name, text) in &built_in.postures {
            let posture = Posture::from_ron(name, text);
            library
                .add(posture.map_err(|error| format!("the built-in posture \"{name}\": {error}"))?);
        }
        Ok(library)
    }

    /// The posture called `name`, whatever its letter case.
    pub fn posture(&self, name: &str) -> Option<&Posture> {
        self.postures
            .get(name)
            .or_else(|| self.postures.get(&acta::fold(name)))
            .map(Arc::as_ref)
    }

    /// Every posture, by name.
    pub fn postures(&self) -> impl Iterator<Item = &Posture> {
        self.postures.values().map(Arc::as_ref)
    }

    /// Every name that a script may use.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.postures.keys().map(String::as_str)
    }

    /// Says which other postures `posture` could be taken for, if any.
    pub fn confusion(&self, posture: &Posture) -> Option<String> {
        Self::confusion_among(posture, self.postures())
    }

    /// The same among `others`. Those that the game never asks for are passed over.
    pub(crate) fn confusion_among<'a>(
        posture: &Posture,
        others: impl Iterator<Item = &'a Posture>,
    ) -> Option<String> {
        let in_use = others.filter(|other| other.name != posture.name && !other.is_unasked);
        let alike = in_use.filter(|other| other.is_confused_with(posture));
        let names: Vec<String> = alike.map(|other| format!("\"{}\"", other.name)).collect();
        if names.is_empty() {
            return None;
        }
        Some(format!(
            "\"{}\" would be confused with {}, so a child who does the one may be praised for the other; \
             make it more different, or do not use them in one game",
            posture.name,
            names.join(" and ")
        ))
    }

    /// Replaces the description and the command of each named posture with those of another
    /// language.
    pub(crate) fn translate(&mut self, sentences: &BTreeMap<String, (String, String)>) {
        for (name, (description, command)) in sentences {
            if let Some(posture) = self.postures.get_mut(name).map(Arc::make_mut) {
                posture.description = description.clone();
                posture.command = command.clone();
            }
        }
    }

    /// Marks each posture that is used by name only, and is not among the `texts` that a game names.
    /// A script that was written before such a posture existed then never hears of it.
    pub(crate) fn mark_unasked(&mut self, texts: &[&str]) {
        let named: Vec<String> = texts.iter().map(|text| acta::fold(text)).collect();
        for (name, posture) in &mut self.postures {
            if posture.by_name_only && !named.contains(name) {
                Arc::make_mut(posture).is_unasked = true;
            }
        }
    }

    /// Adds a posture, in place of any of the same name.
    pub fn add(&mut self, posture: Posture) {
        self.postures
            .insert(posture.name.clone(), Arc::new(posture));
    }
}

/// A name for a built-in game in one language.
pub struct Alias {
    pub name: &'static str,
    pub game: &'static str,
    pub language: &'static str,
}

/// Goals, logs and settings have this name from when Mimesis had a copy in Spanish.
const ALIASES: [Alias; 1] = [Alias {
    name: "mimesis-es",
    game: "mimesis",
    language: "es",
}];

/// What `name` stands for, if it is a name for a built-in game in one language.
pub fn alias(name: &str) -> Option<&'static Alias> {
    ALIASES
        .iter()
        .find(|alias| acta::same_text(alias.name, name))
}

/// The names of the built-in games, in order.
pub fn game_names() -> impl Iterator<Item = &'static str> {
    let folders = GAMES.dirs().filter_map(|dir| dir.path().to_str());
    let aliases = ALIASES.iter().map(|alias| alias.name);
    folders.chain(aliases).collect::<BTreeSet<_>>().into_iter()
}

/// The files of the built-in game called `name`.
pub fn game(name: &str) -> Option<GameFiles> {
    if let Some(alias) = alias(name) {
        let mut files = game(alias.game)?;
        files.name = alias.name.into();
        files.fixed_language = Some(alias.language);
        return Some(files);
    }
    let name = acta::fold(name);
    let dir = GAMES
        .dirs()
        .find(|dir| dir.path().to_str() == Some(&name))?;
    let mut files = match dir.get_file(dir.path().join("game.acta")) {
        Some(script) => GameFiles::new(&name, &format!("{name}/game.acta"), script.contents()),
        None => GameFiles::for_task(&name),
    };
    for file in dir.files() {
        files.add(file.path().file_name()?.to_str()?, file.contents().into());
    }
    Some(files)
}

/// A hash that changes whenever a built-in posture does.
pub(crate) fn postures_hash() -> String {
    let mut files = GameFiles::new("", "", &[]);
    for (name, text) in &BuiltIn::current().postures {
        files.add(&format!("{name}.ron"), text.as_bytes().into());
    }
    files.hash("")
}

/// Max's proportions.
pub fn max_build() -> Build {
    static BUILD: LazyLock<Build> = LazyLock::new(|| {
        parse_ron(include_str!("../../../content/max/build.ron"))
            .expect("content/max/build.ron is valid")
    });
    *BUILD
}
