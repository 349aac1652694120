//! From files to a definition: reading them, finding where things were written, and placing things.

use acta::{Compiled, Diagnostic, MAX_DIAGNOSTICS, Span, Vocabulary, fold};

use super::{Code, Definition, Placement, Problem, Source, looks, placed};
use crate::MAX_THINGS;
use crate::file::{FORMAT, File};

pub(super) struct Checker<'a> {
    sources: &'a [Source],
    pub world: Definition,
    pub vocabulary: Vocabulary,
    /// The file whose part is being checked.
    pub file: usize,
    pub problems: Vec<Problem>,
}

/// Each side of the ground, in metres.
const SIDES_M: std::ops::RangeInclusive<f32> = 1.0..=200.0;

pub(super) fn check(sources: &[Source]) -> (Option<Definition>, Vec<Problem>) {
    let (world, vocabulary, file, problems) = Default::default();
    let mut checker = Checker {
        sources,
        world,
        vocabulary,
        file,
        problems,
    };
    let files: Vec<File> = (0..sources.len())
        .filter_map(|at| checker.read(at))
        .collect();
    let passes = [
        Checker::families,
        Checker::things,
        Checker::name_words,
        Checker::behaviour,
        Checker::looks,
        Checker::ground,
    ];
    // Each pass builds on those before it.
    for pass in passes {
        if !checker.has_errors() {
            pass(&mut checker, &files);
        }
    }
    checker
        .problems
        .dedup_by(|a, b| a.diagnostic == b.diagnostic);
    (
        (!checker.has_errors()).then_some(checker.world),
        checker.problems,
    )
}

impl Checker<'_> {
    fn read(&mut self, at: usize) -> Option<File> {
        self.file = at;
        let text = &self.sources[at].text;
        match body::parse_ron::<File>(text) {
            Ok(file) if file.format > Some(FORMAT) => {
                self.error("format", "this is for a newer Playwall", "update this one")
            }
            Ok(file) => {
                file.doubts.iter().for_each(|doubt| {
                    self.warn(
                        "doubts",
                        doubt.clone(),
                        "this is about the game's ontologies",
                    )
                });
                return Some(file);
            }
            Err((line, column, problem)) => {
                let start: usize = text
                    .split_inclusive('\n')
                    .take(line.saturating_sub(1))
                    .map(str::len)
                    .sum();
                let start = start
                    + text[start..]
                        .chars()
                        .take(column.saturating_sub(1))
                        .map(char::len_utf8)
                        .sum::<usize>();
                self.add(Diagnostic::error(
                    Span::new(start, start),
                    problem,
                    "compare it with the example in docs/worlds.md",
                ));
            }
        }
        None
    }

    fn ground(&mut self, files: &[File]) {
        let mut grounds = files
            .iter()
            .enumerate()
            .filter_map(|(at, file)| Some((at, file.ground.as_ref()?)));
        let (Some((file, ground)), None) = (grounds.next(), grounds.next()) else {
            let remedy = "give one of its files, and only one, a `ground: (size: (10, 6), sky: (\"#bfe6ff\", \"#ffffff\"))`";
            return self.error("ground", "a world has one ground", remedy);
        };
        self.file = file;
        if !ground
            .size
            .to_array()
            .iter()
            .all(|side| SIDES_M.contains(side))
        {
            self.error(
                "size",
                "the ground cannot be this size",
                "give each side from 1 to 200 metres",
            );
        }
        (self.world.size, self.world.is_upright) = (ground.size, ground.upright);
        self.world.sky = [&ground.sky.0, &ground.sky.1].map(|text| {
            looks::colour(text).unwrap_or_else(|| {
                self.error(
                    text,
                    format!("\"{text}\" is not a colour"),
                    "write one such as \"#bfe6ff\"",
                );
                [0; 3]
            })
        });
        self.world.ground = self.parts(&ground.look);
        for (at, thing) in files
            .iter()
            .enumerate()
            .flat_map(|(at, it)| it.things.iter().map(move |it| (at, it)))
        {
            if thing
                .at
                .is_some_and(|at| at.clamp(glam::Vec2::ZERO, ground.size.abs()) != at)
            {
                self.file = at;
                self.error(
                    &thing.is,
                    format!("a \"{}\" is placed off the ground", thing.is),
                    "keep `at` within the ground's size",
                );
            }
        }
    }

    fn things(&mut self, files: &[File]) {
        let mut total = 0usize;
        for (at, file) in files.iter().enumerate() {
            self.file = at;
            for thing in &file.things {
                let Some(family) = self.family(&thing.is) else {
                    continue;
                };
                let (count, name) = (thing.count.unwrap_or(1), thing.name.as_deref().map(fold));
                total = total.saturating_add(count);
                if total > MAX_THINGS {
                    return self.error(
                        "count",
                        format!("a world has at most {MAX_THINGS} things"),
                        "make it smaller",
                    );
                }
                if let Some(name) = &name {
                    let is_taken = ["me", "it"].contains(&&**name)
                        || self
                            .world
                            .placements
                            .iter()
                            .any(|it| it.name.as_ref() == Some(name));
                    if is_taken || count != 1 || !is_one_word(name) {
                        self.error(
                            name,
                            format!("\"{name}\" cannot name this"),
                            "give one thing one word that no other has",
                        );
                    }
                }
                let mut values = self.world.families[family].values.clone();
                for (attribute, value) in &thing.has {
                    let slots = &self.world.families[family].slots;
                    match self
                        .world
                        .attribute(attribute)
                        .ok()
                        .and_then(|id| slots[id])
                    {
                        Some(slot) => values[slot] = value.into(),
                        None => self.lacks(family, attribute, attribute),
                    }
                }
                self.world.placements.push(Placement {
                    family,
                    name,
                    at: thing.at,
                    count,
                    values,
                });
            }
        }
        for (at, name) in files
            .iter()
            .enumerate()
            .filter_map(|(at, file)| Some((at, file.player.as_ref()?)))
        {
            self.file = at;
            self.world.player = self
                .world
                .placements
                .iter()
                .position(|it| it.name == Some(fold(name)));
            if self.world.player.is_none() {
                self.unknown(
                    "thing",
                    name,
                    self.world
                        .placements
                        .iter()
                        .filter_map(|it| it.name.clone())
                        .collect(),
                );
            }
        }
    }

    pub fn family(&mut self, name: &str) -> Option<usize> {
        let found = self.world.family(name).ok();
        if found.is_none() {
            self.unknown(
                "family",
                name,
                self.world.family_names().map(String::from).collect(),
            );
        }
        found
    }

    pub fn unknown(&mut self, what: &str, name: &str, known: Vec<String>) {
        let nearest = acta::nearest(
            name,
            known
                .iter()
                .map(String::as_str)
                .filter(|_| self.problems.len() < MAX_DIAGNOSTICS),
        );
        let remedy = nearest.map_or(format!("add that {what}, or name one that exists"), |it| {
            format!("did you mean \"{it}\"?")
        });
        self.error(
            name,
            format!("there is no {what} called \"{name}\""),
            remedy,
        );
    }

    /// Reports, at the text `near`, that a family has no such attribute.
    pub fn lacks(&mut self, family: usize, attribute: &str, near: &str) {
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
    pub fn code<T>(
        &mut self,
        text: &str,
        compile: fn(&str, &Vocabulary) -> Compiled<T>,
    ) -> Option<Code<T>> {
        let place = (self.file, self.find(text).start);
        let Compiled {
            script,
            diagnostics,
        } = compile(&text.replace('\'', "\""), &self.vocabulary);
        diagnostics
            .into_iter()
            .for_each(|it| self.add(placed(it, place).diagnostic));
        script.map(|compiled| Code { compiled, place })
    }

    /// Reports a problem at the first place where the text `near` is written.
    pub fn error(&mut self, near: &str, message: impl Into<String>, remedy: impl Into<String>) {
        if self.problems.len() <= MAX_DIAGNOSTICS || !self.has_errors() {
            self.add(Diagnostic::error(self.find(near), message, remedy));
        }
    }

    pub fn warn(&mut self, near: &str, message: String, remedy: &str) {
        self.add(Diagnostic::warning(self.find(near), message, remedy));
    }

    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(|it| it.diagnostic.is_error())
    }

    fn add(&mut self, diagnostic: Diagnostic) {
        if self.problems.len() < MAX_DIAGNOSTICS || (diagnostic.is_error() && !self.has_errors()) {
            self.problems.push(Problem {
                file: self.file,
                diagnostic,
            });
        }
    }

    fn find(&self, text: &str) -> Span {
        let source = &self.sources[self.file].text;
        let start = source
            .find(&format!("\"{text}\""))
            .map(|at| at + 1)
            .or_else(|| source.find(text));
        start
            .map(|start| Span::new(start, start + text.len()))
            .unwrap_or_default()
    }
}

/// It can stand on either side of the dot in `thing.attribute`.
pub(super) fn is_one_word(name: &str) -> bool {
    name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}
