//! From a task's tree to a [`Task`].

use std::ops::RangeInclusive;

use acta::{Diagnostic, fold, same_text};

use super::measures::compile_score;
use super::progress::{Progress, Stuck};
use super::text::{self, COMMENT, Node};
use super::{Scene, Task, TaskRecord, steps};
use crate::Definition;
use crate::file::Plain;

/// Checks a task, and puts its objects into the world. It stops at the first mistake, since each part builds on the last.
pub(crate) fn check(source: &str, world: &mut Definition) -> Result<Task, Diagnostic> {
    let nodes = text::read(source)?;
    let scene = Scene::check(only(&nodes, "Scene")?, world)?;
    let rest: Vec<&Node> = nodes
        .iter()
        .filter(|it| !["Task", "Scene", COMMENT].iter().any(|word| it.is(word)))
        .collect();
    let heading = only(&nodes, "Task")?;
    heading.has_shape(
        1,
        false,
        &["TotalTime", "FreeTime", "Slow", "MostErrors", "Score"],
        "Task \"Washing hands\";",
    )?;
    let (steps, root) = steps::check(&rest, &scene, world)?;
    if steps.is_empty() {
        return Err(heading.error(
            "this task has no step",
            "add one, such as: Do \"open\" \"fridge\";",
        ));
    }
    let own_formula = heading.text("Score")?;
    let compiled = compile_score(own_formula.as_deref());
    let in_score = |it: Diagnostic| heading.error(format!("in Score, {}", it.message), it.remedy);
    compiled
        .diagnostics
        .into_iter()
        .find(Diagnostic::is_error)
        .map_or(Ok(()), |it| Err(in_score(it)))?;
    let task = Task {
        title: heading.texts[0].clone(),
        total_s: heading.number("TotalTime", 5.0..=3600.0)?.unwrap_or(900.0) as f32,
        free_s: heading.number("FreeTime", 0.0..=240.0)?.unwrap_or(0.0) as f32,
        slow: heading.number("Slow", 0.25..=4.0)?.unwrap_or(1.0) as f32,
        most_errors: heading.number("MostErrors", 1.0..=100.0)?.unwrap_or(3.0) as u32,
        formula: compiled.script.ok_or_else(|| {
            heading.error("Score cannot be read", "leave it out for the usual one")
        })?,
        own_formula,
        scene,
        steps,
        length: root.most(&|_| 1.0) as usize,
        root,
    };
    TaskRecord::flawless()
        .score_by(&task.formula)
        .map_err(in_score)?;
    match Progress::new(&task).look_ahead(&task) {
        Err(stuck) => Err(explain(&stuck, &task)),
        Ok(()) => Ok(task),
    }
}

fn explain(stuck: &Stuck, task: &Task) -> Diagnostic {
    let (step, scene) = (&task.steps[stuck.step], &task.scene);
    let (cause, remedy) = if stuck.is_waiting {
        (
            "it waits for a step that can only come after it",
            "see whether NeededBy, \"target of\" and the order of the steps go round in a circle",
        )
    } else {
        (
            "no actions with these objects lead to it",
            "add the object that it needs, or look for an earlier step that uses it up or is Permanent",
        )
    };
    let needs = step
        .moves
        .first()
        .filter(|_| !stuck.is_waiting)
        .into_iter()
        .flat_map(|&it| &scene.moves[it].needs);
    let unmet = needs
        .filter(|fact| stuck.state[fact.0] != fact.1)
        .filter_map(|&(at, value)| {
            let variable = &scene.variables[at.checked_sub(scene.objects.len())?];
            Some(format!(
                ", and it needs {} of the {} to be {}",
                variable.name,
                scene.objects[variable.object].name,
                variable.values[usize::from(value)].literal()
            ))
        });
    Diagnostic::error(
        step.place,
        format!(
            "\"{}\" cannot be done: {cause}{}",
            step.name,
            unmet.collect::<String>()
        ),
        remedy,
    )
}

pub(super) fn only<'a>(nodes: &'a [Node], word: &str) -> Result<&'a Node, Diagnostic> {
    let mut found = nodes.iter().filter(|it| it.is(word));
    match (found.next(), found.next()) {
        (Some(node), None) => Ok(node),
        (_, second) => {
            let remedy = "begin it with: Task \"Its name\"; Scene { Object \"table\"; }";
            Err(Diagnostic::error(
                second.map(|it| it.place).unwrap_or_default(),
                format!("a task has one {word}"),
                remedy,
            ))
        }
    }
}

impl Node {
    pub(super) fn is(&self, word: &str) -> bool {
        same_text(&self.word, word)
    }

    pub(super) fn error(
        &self,
        message: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::error(self.place, message, remedy)
    }

    /// The error for a name that is not among the `known`.
    pub(super) fn unknown<'a>(
        &self,
        message: String,
        name: &str,
        known: impl Iterator<Item = &'a str> + Clone,
    ) -> Diagnostic {
        let mut all: Vec<_> = known.clone().collect();
        all.sort_unstable();
        all.dedup();
        let choose = if all.is_empty() {
            "add one".into()
        } else {
            format!("choose from {}", all[..all.len().min(30)].join(", "))
        };
        self.error(
            message,
            acta::nearest(name, known).map_or(choose, |it| format!("did you mean \"{it}\"?")),
        )
    }

    /// Checks its number of texts, its braces, and that it has only these settings, each once.
    pub(super) fn has_shape(
        &self,
        texts: usize,
        has_inside: bool,
        settings: &[&str],
        example: &str,
    ) -> Result<(), Diagnostic> {
        if self.texts.len() != texts || self.inside.is_some() != has_inside {
            return Err(self.error(
                format!("this {} is not whole", self.word),
                format!("write it like this: {example}"),
            ));
        }
        for (at, (name, _)) in self.settings.iter().enumerate() {
            if !settings.iter().any(|it| same_text(it, name)) {
                return Err(self.unknown(
                    format!("{} has no setting called {name}", self.word),
                    name,
                    settings.iter().copied(),
                ));
            } else if self.settings[..at]
                .iter()
                .any(|it| fold(&it.0) == fold(name))
            {
                return Err(self.error(format!("{name} is set twice here"), "take one out"));
            }
        }
        Ok(())
    }

    pub(super) fn text(&self, name: &str) -> Result<Option<String>, Diagnostic> {
        let text = self.setting(name, "a text in quotation marks", |it| {
            if let Plain::Text(text) = it {
                Some(text.trim().to_owned())
            } else {
                None
            }
        })?;
        Ok(text.filter(|it| !it.is_empty()))
    }

    pub(super) fn truth(&self, name: &str) -> Result<Option<bool>, Diagnostic> {
        self.setting(name, "true or false", |it| {
            if let Plain::Truth(truth) = it {
                Some(*truth)
            } else {
                None
            }
        })
    }

    pub(super) fn number(
        &self,
        name: &str,
        range: RangeInclusive<f64>,
    ) -> Result<Option<f64>, Diagnostic> {
        let wanted = format!("a number from {} to {}", range.start(), range.end());
        self.setting(name, &wanted, |it| {
            if let Plain::Number(number) = it {
                range.contains(number).then_some(*number)
            } else {
                None
            }
        })
    }

    fn setting<T>(
        &self,
        name: &str,
        wanted: &str,
        read: impl Fn(&Plain) -> Option<T>,
    ) -> Result<Option<T>, Diagnostic> {
        let found = self.settings.iter().find(|it| same_text(&it.0, name));
        let wrong = |it| {
            self.error(
                format!("{name} cannot be {}", acta::Value::from(it).literal()),
                format!("give it {wanted}"),
            )
        };
        found
            .map(|(_, value)| read(value).ok_or_else(|| wrong(value)))
            .transpose()
    }
}
