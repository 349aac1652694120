//! A task for the block editor: its text as a tree and back, and what its scene allows.

use game::GameFiles;
use serde_json::json;
use world::task::text::{self, Node};
use world::{Definition, Source};

use crate::Answer;

const BLANK: &str = "Task \"my task\";\n\nScene {\n}\n";

/// A game with an empty task.
pub fn blank() -> GameFiles {
    pack::single_file_game("task", "game.task", BLANK.as_bytes())
}

/// The game's task, if it has one.
pub fn read(files: &GameFiles) -> Answer {
    let Some((file, bytes)) = files.tasks().next() else {
        return Ok(json!(null));
    };
    let source = crate::files::decode(file, bytes)?;
    let nodes = text::read(&source).map_err(|it| {
        format!(
            "{file}, line {}: {}",
            it.span.position(&source).line,
            it.message
        )
    })?;
    Ok(json!({ "file": file, "nodes": nodes, "text": text::write(&nodes) }))
}

pub fn offers(files: &GameFiles, nodes: &[Node]) -> Answer {
    let source = |(path, bytes): (&str, &[u8])| {
        Ok(Source {
            path: path.into(),
            text: crate::files::decode(path, bytes)?,
        })
    };
    let (world, _) = Definition::check(
        &files
            .worlds()
            .map(source)
            .collect::<Result<Vec<_>, String>>()?,
    );
    Ok(json!(world::task::offers(
        nodes,
        &world.ok_or("the game's objects have a mistake; mend it under Files")?
    )))
}
