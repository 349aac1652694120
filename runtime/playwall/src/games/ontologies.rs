//! A game's ontologies, and the world file that is made from them whenever the game is read.

use std::path::Path;

use anyhow::Result;
use game::{GameFiles, IMPORTED_WORLD, ONTOLOGY_ENDINGS};
use ontology::{Module, Ontology};

/// The game with that file made afresh, if it has any.
pub fn imported(mut game: GameFiles) -> Result<GameFiles> {
    if let Some(ontology) = of_game(&game)? {
        game.add(IMPORTED_WORLD, ontology.world_file()?.into_bytes().into());
    }
    Ok(game)
}

/// All of a game's ontologies, as one.
pub fn of_game(game: &GameFiles) -> Result<Option<Ontology>> {
    let modules = game
        .with_endings(&ONTOLOGY_ENDINGS)
        .map(|(name, bytes)| Module {
            name: name.into(),
            bytes: bytes.to_vec(),
        });
    let modules: Vec<_> = modules.collect();
    Ok((!modules.is_empty())
        .then(|| Ontology::load(modules, []))
        .transpose()?)
}

/// One file, with those beside it that it imports.
pub fn of_file(path: &Path) -> Result<Ontology> {
    let read = |path: &Path| -> Result<Module> {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into();
        Ok(Module {
            name,
            bytes: super::read_at_most(path, ontology::MAX_BYTES as u64 + 1)?,
        })
    };
    let beside = std::fs::read_dir(path.with_file_name("."))
        .into_iter()
        .flatten()
        .flatten();
    let mut others: Vec<_> = beside
        .filter(|it| Some(&*it.file_name()) != path.file_name())
        .map(|it| it.path())
        .collect();
    others.retain(|it| is_one(it));
    others.sort();
    Ok(Ontology::load(
        vec![read(path)?],
        others.iter().filter_map(|it| read(it).ok()),
    )?)
}

pub fn is_one(path: &Path) -> bool {
    path.extension().is_some_and(|ending| {
        ONTOLOGY_ENDINGS
            .iter()
            .chain(&["xml", "nt"])
            .any(|it| ending.eq_ignore_ascii_case(it))
    })
}
