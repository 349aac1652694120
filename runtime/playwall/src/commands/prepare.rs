//! `prepare`: makes the lines of the languages' own voices ahead of play.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use game::{Package, content};
use indicatif::{ProgressBar, ProgressStyle};
use nets::{Model, Store};
use records::{ChildId, DataFolder};
use runner::native_voices::{self, LikelyLines};
use runner::{games, languages, messages};
use sound::{LineMaker, StoredLines};

use super::load;
use crate::cli::Prepare;

/// The wall whose lines are made.
struct Wall<'a> {
    data: &'a DataFolder,
    store: &'a Store,
    memory: kiosk::Memory,
    /// The language of each child.
    children: BTreeMap<ChildId, String>,
}

/// Asks for the lines that games are likely to say, and then makes every line that waits.
pub fn prepare(args: &Prepare, data: &DataFolder, store: &Store) -> Result<()> {
    if args.background {
        native_voices::become_background()?;
    }
    let memory = kiosk::Memory::load(data);
    let children = native_voices::childrens_languages(memory.language(), data);
    let wall = Wall {
        data,
        store,
        memory,
        children,
    };
    let game = match &args.game {
        Some(path) => Some(Arc::new(load::checked(games::find(path, data)?)?)),
        None => None,
    };
    let mut codes = wall.languages(&args.language, game.as_deref())?;
    if args.background {
        codes.retain(|code| store.has_voice(code));
    } else {
        wall.check_voices(&codes)?;
    }

    match &game {
        Some(game) => wall.ask_for_lines(game, &codes, StoredLines::ask_for)?,
        None => wall.ask_for_every_game(&codes)?,
    }
    wall.make_waiting()?;
    let count = native_voices::folders(data).count_made();
    messages::result(format_args!(
        "the lines are ready ({count} stored sentences in all)"
    ))
}

impl Wall<'_> {
    /// The languages that were `typed`, or else the `game`'s own, or else those in use here.
    fn languages(&self, typed: &[String], game: Option<&Package>) -> Result<BTreeSet<String>> {
        if !typed.is_empty() {
            return typed
                .iter()
                .map(|it| languages::code_of(it, self.data))
                .collect();
        }
        Ok(match game.and_then(Package::fixed_language) {
            Some(code) => [code.to_owned()].into(),
            None => native_voices::wanted(self.memory.language(), self.data),
        })
    }

    fn check_voices(&self, codes: &BTreeSet<String>) -> Result<()> {
        if codes.is_empty() {
            bail!(
                "neither the wall nor any child speaks Spanish or French; give --language es or --language fr"
            );
        }
        for code in codes {
            if Model::voice_of(code).is_none() {
                bail!("\"{code}\" has no lines to make ahead; give --language es or --language fr");
            }
            if !self.store.has_voice(code) {
                bail!(
                    "the voice for \"{code}\" is not installed; run `playwall models fetch --language {code}`"
                );
            }
        }
        Ok(())
    }

    /// The wall's chosen game comes first. A game that has errors cannot be played, and is passed
    /// over.
    fn ask_for_every_game(&self, codes: &BTreeSet<String>) -> Result<()> {
        if codes.is_empty() || native_voices::folders(self.data).are_nearly_full() {
            return Ok(());
        }
        let built_in = content::game_names().filter(|name| content::alias(name).is_none());
        let mut names: Vec<String> = built_in.map(String::from).collect();
        names.extend(self.data.games());
        names.sort_by_key(|name| Some(name) != self.memory.game.as_ref());
        for name in names {
            let files = games::find(Path::new(&name), self.data);
            if let Some(game) = files.ok().and_then(|files| Package::check(files).package) {
                self.ask_for_lines(&Arc::new(game), codes, StoredLines::ask_for_later)?;
            }
        }
        Ok(())
    }

    /// Has `ask` ask for a game's lines in each language, and for those with each child's name.
    fn ask_for_lines(
        &self,
        game: &Arc<Package>,
        codes: &BTreeSet<String>,
        ask: fn(&StoredLines, &[String]) -> Result<(), sound::Error>,
    ) -> Result<()> {
        let folders = native_voices::folders(self.data);
        for code in codes {
            let package = languages::speaking(game, None, code, self.data);
            if package.words.language != *code {
                continue;
            }
            let likely = LikelyLines::of(&package);
            ask(
                &StoredLines::new(&folders, code, false),
                &likely.for_a_guest(),
            )?;
            if !package.uses_childs_name() {
                continue;
            }
            let is_for_all = game.fixed_language().is_some();
            for (id, _) in self
                .children
                .iter()
                .filter(|(_, theirs)| is_for_all || *theirs == code)
            {
                // The name is read only now, since the child may have been erased meanwhile.
                if let Some(name) = self.data.child(id)?.and_then(|child| child.profile.name) {
                    ask(
                        &StoredLines::new(&folders, code, true),
                        &likely.with_name(&name),
                    )?;
                }
            }
        }
        Ok(())
    }

    fn make_waiting(&self) -> Result<()> {
        let folders = native_voices::folders(self.data);
        let style =
            ProgressStyle::with_template("making lines {wide_bar} {pos}/{len}, {eta} left")?;
        let bar = ProgressBar::new(folders.count_waiting() as u64).with_style(style);
        bar.tick();
        let mut maker = LineMaker::new(self.store);
        while maker.make_next_waiting(&folders)? {
            bar.inc(1);
        }
        bar.finish_and_clear();
        Ok(())
    }
}
