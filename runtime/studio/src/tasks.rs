//! Serves the block editor. It turns a task's text into a tree, and says which blocks the task's
//! scene allows.

use std::sync::Arc;

use acta::Span;
use game::GameFiles;
use serde::Serialize;
use ts_rs::TS;
use world::task::text::{self, COMMENT, Node};
use world::task::{Offers, Task};
use world::{Definition, Problem, Source};

#[derive(Serialize, TS)]
pub struct TaskFile {
    file: String,
    nodes: Vec<Node>,
    /// The task as the block editor would write it.
    text: String,
    remark: Option<TaskRemark>,
}

/// What the checker has against a task.
#[derive(Serialize, TS)]
pub struct TaskRemark {
    cause: String,
    remedy: String,
    /// Otherwise it is a warning, and the task can be played.
    is_error: bool,
    /// The line that it is about, counting every line but the comments, from 0.
    line: Option<usize>,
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
    let sources = sources_with(files, file, source)?;
    let (_, problems) = Definition::check(&sources, &files.picture_paths());
    let mut problems = problems.into_iter();
    let problem = problems.find(|problem| problem.file == sources.len() - 1);
    let remark = problem.map(|Problem { diagnostic, .. }| TaskRemark {
        is_error: diagnostic.is_error(),
        line: places(&nodes)
            .iter()
            .position(|&place| place == diagnostic.span),
        cause: diagnostic.message,
        remedy: diagnostic.remedy,
    });
    Ok(Some(TaskFile {
        file: file.into(),
        remark,
        text: text::write(&nodes),
        nodes,
    }))
}

/// What the blocks can offer, given the task's scene and the game's world files.
pub fn offers(files: &GameFiles, nodes: &[Node]) -> Result<Offers, String> {
    let sources = world_sources(files)?;
    let (definition, _) = Definition::check(&sources, &files.picture_paths());
    let definition = definition.ok_or("the game's objects have a mistake; mend it under Files")?;
    Ok(world::task::offers(nodes, &definition))
}

/// The task that `text` would be as the game's `file`, if it has no mistake.
pub fn checked(files: &GameFiles, file: &str, text: &str) -> Option<Arc<Task>> {
    let sources = sources_with(files, file, text.into()).ok()?;
    let (definition, _) = Definition::check(&sources, &files.picture_paths());
    definition?.task
}

/// The game's world files, and then a task.
fn sources_with(files: &GameFiles, file: &str, text: String) -> Result<Vec<Source>, String> {
    let mut sources = world_sources(files)?;
    let path = file.into();
    sources.push(Source { path, text });
    Ok(sources)
}

fn world_sources(files: &GameFiles) -> Result<Vec<Source>, String> {
    let mut sources = Vec::new();
    for (path, bytes) in files.worlds() {
        sources.push(Source {
            path: path.into(),
            text: crate::files::decode(path, bytes)?,
        });
    }
    Ok(sources)
}

/// Where each line but a comment is written, in the order of the text.
fn places(nodes: &[Node]) -> Vec<Span> {
    let mut all = Vec::new();
    for node in nodes.iter().filter(|node| node.word != COMMENT) {
        all.push(node.place);
        all.extend(places(node.inside.as_deref().unwrap_or_default()));
    }
    all
}
