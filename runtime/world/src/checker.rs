//! Checks a world's files, and turns them into a [`Definition`].
//!
//! This file reads the sources, runs the passes and collects the problems. Each submodule is one
//! pass.

mod behaviour;
mod families;
mod ground;
mod looks;
mod things;
mod vocabulary;

use std::collections::BTreeMap;

use acta::{Compiled, Diagnostic, MAX_DIAGNOSTICS, Span, Vocabulary};

use crate::definition::{Code, Definition, Problem, Source, picture_name};
use crate::file::{FORMAT, File};
use crate::task;

struct Checker<'a> {
    sources: &'a [Source],
    /// The definition as far as it has been built.
    world: Definition,
    vocabulary: Vocabulary,
    /// The index of the file that is being checked, in which new problems are placed.
    file: usize,
    problems: Vec<Problem>,
}

impl Definition {
    /// Checks some files as one world, and reports all of its problems. A task's file must come
    /// after the world's files. `pictures` has the paths of the game's pictures.
    pub fn check(sources: &[Source], pictures: &[&str]) -> (Option<Self>, Vec<Problem>) {
        let task_file = sources
            .iter()
            .take_while(|source| !task::is_task_file(&source.path))
            .count();
        let (world, mut problems) = check_world_files(&sources[..task_file]);
        let Some(mut world) = world else {
            return (None, problems);
        };
        world.pictures = paths_by_name(pictures);
        let Some(source) = sources.get(task_file) else {
            return (Some(world), problems);
        };
        match task::check(&source.text, &mut world) {
            Ok(task) => {
                let warning = task::warn_of_undoing(&task, &world);
                problems.extend(warning.map(|diagnostic| Problem {
                    file: task_file,
                    diagnostic,
                }));
                world.task = Some(task.into());
            }
            Err(diagnostic) => {
                problems.push(Problem {
                    file: task_file,
                    diagnostic,
                });
                return (None, problems);
            }
        }
        if sources.len() > task_file + 1 {
            let diagnostic = Diagnostic::error(
                Span::default(),
                "a game has one task",
                "move this one to a game of its own",
            );
            problems.push(Problem {
                file: task_file + 1,
                diagnostic,
            });
            return (None, problems);
        }
        (Some(world), problems)
    }
}

/// Names each picture after its file, without the folder and the ending. The first of a name wins.
fn paths_by_name(paths: &[&str]) -> BTreeMap<String, String> {
    let mut by_name = BTreeMap::new();
    for &path in paths {
        let file = path.rsplit('/').next().unwrap_or(path);
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        by_name
            .entry(picture_name(stem))
            .or_insert_with(|| path.to_owned());
    }
    by_name
}

fn check_world_files(sources: &[Source]) -> (Option<Definition>, Vec<Problem>) {
    let mut checker = Checker {
        sources,
        world: Definition::default(),
        vocabulary: Vocabulary::default(),
        file: 0,
        problems: Vec::new(),
    };
    let files: Vec<File> = (0..sources.len())
        .filter_map(|index| checker.read(index))
        .collect();
    let passes = [
        Checker::check_families,
        Checker::check_things,
        Checker::build_vocabulary,
        Checker::check_behaviour,
        Checker::check_looks,
        Checker::check_ground,
    ];
    // Each pass builds on those before it, so none runs after an error.
    for pass in passes {
        if !checker.has_errors() {
            pass(&mut checker, &files);
        }
    }
    checker
        .problems
        .dedup_by(|a, b| a.diagnostic == b.diagnostic);
    if checker.has_errors() {
        return (None, checker.problems);
    }
    (Some(checker.world), checker.problems)
}

impl Checker<'_> {
    fn read(&mut self, index: usize) -> Option<File> {
        self.file = index;
        let text = &self.sources[index].text;
        let file = match body::parse_ron::<File>(text) {
            Ok(file) => file,
            Err((line, column, problem)) => {
                let start = byte_offset(text, line, column);
                self.add(Diagnostic::error(
                    Span::new(start, start),
                    problem,
                    "compare it with the example in docs/worlds.md",
                ));
                return None;
            }
        };
        if file.format > Some(FORMAT) {
            self.error("format", "this is for a newer Playwall", "update this one");
            return None;
        }
        for doubt in &file.doubts {
            self.warn(
                "doubts",
                doubt.clone(),
                "this is about the game's ontologies",
            );
        }
        Some(file)
    }

    /// Finds a family by its name, and reports an error if there is none.
    fn find_family(&mut self, name: &str) -> Option<usize> {
        let found = self.world.family(name).ok();
        if found.is_none() {
            let known = self.world.family_names().map(String::from).collect();
            self.report_unknown("family", name, known);
        }
        found
    }

    /// Reports a name that is not among the `known`, and suggests the nearest one that is.
    fn report_unknown(&mut self, what: &str, name: &str, known: Vec<String>) {
        // The search is slow, so it is skipped once the list of problems is full.
        let nearest = if self.problems.len() < MAX_DIAGNOSTICS {
            acta::nearest(name, known.iter().map(String::as_str))
        } else {
            None
        };
        let remedy = match nearest {
            Some(nearest) => format!("did you mean \"{nearest}\"?"),
            None => format!("add that {what}, or name one that exists"),
        };
        self.error(
            name,
            format!("there is no {what} called \"{name}\""),
            remedy,
        );
    }

    /// Reports, at the text `near`, that a family has no such attribute.
    fn report_missing_attribute(&mut self, family: usize, attribute: &str, near: &str) {
        let message = format!(
            "the family \"{}\" has no attribute `{attribute}`",
            self.world.families[family].name
        );
        self.error(
            near,
            message,
            "add it to the family's `has`, or to that of one of its parents",
        );
    }

    /// Compiles a piece of ACTA, in which text may stand between single quotes.
    fn compile<T>(
        &mut self,
        text: &str,
        compile: fn(&str, &Vocabulary) -> Compiled<T>,
    ) -> Option<Code<T>> {
        let file = self.file;
        let offset = self.find(text).start;
        let Compiled {
            script,
            diagnostics,
        } = compile(&text.replace('\'', "\""), &self.vocabulary);
        for diagnostic in diagnostics {
            self.add(Problem::in_code(diagnostic, file, offset).diagnostic);
        }
        script.map(|compiled| Code {
            compiled,
            file,
            offset,
        })
    }

    /// Reports an error at the first place where the text `near` is written.
    fn error(&mut self, near: &str, message: impl Into<String>, remedy: impl Into<String>) {
        if self.problems.len() <= MAX_DIAGNOSTICS || !self.has_errors() {
            self.add(Diagnostic::error(self.find(near), message, remedy));
        }
    }

    fn warn(&mut self, near: &str, message: String, remedy: &str) {
        self.add(Diagnostic::warning(self.find(near), message, remedy));
    }

    fn has_errors(&self) -> bool {
        self.problems
            .iter()
            .any(|problem| problem.diagnostic.is_error())
    }

    /// Adds a problem if there is room for it. The first error is always added, so that a world
    /// with many warnings cannot pass by mistake.
    fn add(&mut self, diagnostic: Diagnostic) {
        if self.problems.len() < MAX_DIAGNOSTICS || (diagnostic.is_error() && !self.has_errors()) {
            self.problems.push(Problem {
                file: self.file,
                diagnostic,
            });
        }
    }

    /// Finds where `text` is written in the current file. The parser keeps no positions, so this is
    /// a search, which prefers a place where the text is a whole quoted string.
    fn find(&self, text: &str) -> Span {
        let source = &self.sources[self.file].text;
        let start = match source.find(&format!("\"{text}\"")) {
            Some(quote) => Some(quote + 1),
            None => source.find(text),
        };
        start
            .map(|start| Span::new(start, start + text.len()))
            .unwrap_or_default()
    }
}

/// The byte at which a line and column of `text` begin. Both count from 1.
fn byte_offset(text: &str, line: usize, column: usize) -> usize {
    let earlier_lines = text.split_inclusive('\n').take(line.saturating_sub(1));
    let line_start: usize = earlier_lines.map(str::len).sum();
    let earlier_chars = text[line_start..].chars().take(column.saturating_sub(1));
    line_start + earlier_chars.map(char::len_utf8).sum::<usize>()
}

/// Whether a name can stand on either side of the dot in `thing.attribute`.
fn is_one_word(name: &str) -> bool {
    name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}
