//! Checks a task's lines, and turns them into a [`Task`].

use acta::Diagnostic;

use super::line::{only_line, settings_of};
use super::measures::compile_score;
use super::obstacle::explain;
use super::progress::Progress;
use super::text::{self, COMMENT, Node};
use super::{TaskRecord, steps};
use crate::Definition;
use crate::definition::task::{Scene, Task};

/// Checks a task, and puts its objects into the world. Checking stops at the first mistake, since
/// each part builds on the last.
pub(crate) fn check(source: &str, world: &mut Definition) -> Result<Task, Diagnostic> {
    let nodes = text::read(source)?;
    let scene = Scene::check(only_line(&nodes, "Scene")?, world)?;
    let step_lines: Vec<&Node> = nodes
        .iter()
        .filter(|node| !["Task", "Scene", COMMENT].iter().any(|word| node.is(word)))
        .collect();
    let heading = only_line(&nodes, "Task")?;
    heading.check_shape(1, false, settings_of("Task"), "Task \"Washing hands\";")?;
    let (steps, root) = steps::check(&step_lines, &scene, world)?;
    if steps.is_empty() {
        return Err(heading.error(
            "this task has no step",
            "add one, as in: Do \"open\" \"fridge\";",
        ));
    }
    let own_formula = heading.text("Score")?;
    let compiled = compile_score(own_formula.as_deref());
    let in_score =
        |error: Diagnostic| heading.error(format!("in `Score`, {}", error.message), error.remedy);
    if let Some(error) = compiled.diagnostics.into_iter().find(Diagnostic::is_error) {
        return Err(in_score(error));
    }
    let task = Task {
        title: heading.texts[0].clone(),
        heading: heading.place,
        music: heading.text("Music")?,
        reward: heading.text("Reward")?,
        total_s: heading.number("TotalTime", 5.0..=3600.0)?.unwrap_or(900.0) as f32,
        free_s: heading.number("FreeTime", 0.0..=240.0)?.unwrap_or(0.0) as f32,
        slow: heading.number("Slow", 0.25..=4.0)?.unwrap_or(1.0) as f32,
        max_errors: heading.number("MostErrors", 1.0..=100.0)?.unwrap_or(3.0) as u32,
        formula: compiled.script.ok_or_else(|| {
            heading.error("`Score` cannot be read", "leave it out for the usual one")
        })?,
        own_formula,
        scene,
        steps,
        length: root.max_sum(&|_| 1.0) as usize,
        root,
    };
    TaskRecord::flawless()
        .score_by(&task.formula)
        .map_err(in_score)?;
    match Progress::new(&task).look_ahead(&task) {
        Err(stuck) => Err(explain(&stuck, &task, world)),
        Ok(()) => Ok(task),
    }
}
