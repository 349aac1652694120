//! A game's ontologies, and the world file that is made from them whenever the game is read.

use std::path::Path;

use anyhow::Result;
use game::{GameFiles, IMPORTED_WORLD, ONTOLOGY_ENDINGS};
use ontology::{Module, Ontology};

/// Makes the world file afresh from the ontologies of `game`. A game with none is left as it is.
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
    if modules.is_empty() {
        return Ok(None);
    }
    Ok(Some(Ontology::load(modules, [])?))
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
            bytes: crate::files::read_at_most(path, ontology::MAX_BYTES as u64 + 1)?,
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
    others.retain(|it| is_ontology(it));
    others.sort();
    Ok(Ontology::load(
        vec![read(path)?],
        others.iter().filter_map(|it| read(it).ok()),
    )?)
}

/// Whether the ending of `path` is that of an ontology.
pub fn is_ontology(path: &Path) -> bool {
    path.extension().is_some_and(|ending| {
        ONTOLOGY_ENDINGS
            .iter()
            .chain(&["xml", "nt"])
            .any(|it| ending.eq_ignore_ascii_case(it))
    })
}
