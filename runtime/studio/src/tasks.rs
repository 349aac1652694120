//! Serves the block editor. It turns a task's text into a tree, and says which blocks the task's
//! scene allows.

use game::GameFiles;
use serde::Serialize;
use ts_rs::TS;
use world::task::Offers;
use world::task::text::{self, Node};
use world::{Definition, Source};

#[derive(Serialize, TS)]
pub struct TaskFile {
    file: String,
    nodes: Vec<Node>,
    /// The task as the block editor would write it.
    text: String,
}

const BLANK: &str = "Task \"my task\";\n\nScene {\n}\n";

/// A game with an empty task.
pub fn blank() -> GameFiles {
    pack::single_file_game("task", "game.task", BLANK.as_bytes())
}

/// The game's task, if it has one.
pub fn read(files: &GameFiles) -> Result<Option<TaskFile>, String> {
    let Some((file, bytes)) = files.tasks().next() else {
        return Ok(None);
    };
    let source = crate::files::decode(file, bytes)?;
    let nodes = text::read(&source).map_err(|problem| {
        let line = problem.span.position(&source).line;
        format!("{file}, line {line}: {}", problem.message)
    })?;
    Ok(Some(TaskFile {
        file: file.into(),
        text: text::write(&nodes),
        nodes,
    }))
}

/// What the blocks can offer, given the task's scene and the game's world files.
pub fn offers(files: &GameFiles, nodes: &[Node]) -> Result<Offers, String> {
    let mut sources = Vec::new();
    for (path, bytes) in files.worlds() {
        sources.push(Source {
            path: path.into(),
            text: crate::files::decode(path, bytes)?,
        });
    }
    let (definition, _) = Definition::check(&sources);
    let definition = definition.ok_or("the game's objects have a mistake; mend it under Files")?;
    Ok(world::task::offers(nodes, &definition))
}
