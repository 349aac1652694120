//! Serves the block editor. It turns a task's text into a tree, and says which blocks the task's
//! scene allows.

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
    let nodes = text::read(&source).map_err(|problem| {
        let line = problem.span.position(&source).line;
        format!("{file}, line {line}: {}", problem.message)
    })?;
    Ok(json!({ "file": file, "nodes": nodes, "text": text::write(&nodes) }))
}

/// What the blocks can offer, given the task's scene and the game's world files.
pub fn offers(files: &GameFiles, nodes: &[Node]) -> Answer {
    let mut sources = Vec::new();
    for (path, bytes) in files.worlds() {
        sources.push(Source {
            path: path.into(),
            text: crate::files::decode(path, bytes)?,
        });
    }
    let (definition, _) = Definition::check(&sources);
    let definition = definition.ok_or("the game's objects have a mistake; mend it under Files")?;
    Ok(json!(world::task::offers(nodes, &definition)))
}
