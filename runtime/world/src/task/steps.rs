//! Checking a task's blocks.

use acta::{Diagnostic, fold, same_text};

use super::text::{COMMENT, Node};
use super::{Block, Choice, Scene, Selector, Step};
use crate::Definition;

const MOST_STEPS: usize = 100;
const WORDS: [&str; 5] = ["Do", "Copy", "InOrder", "AnyOrder", "Panel"];
const OF_EVERY_STEP: [&str; 8] = [
    "Name",
    "Say",
    "Praise",
    "Points",
    "InitialTime",
    "MaxTime",
    "Automatic",
    "NeededBy",
];
const OF_ACTIONS: [&str; 4] = ["Using", "By", "Permanent", "Force"];

struct Builder<'a> {
    scene: &'a Scene,
    world: &'a Definition,
    steps: Vec<Step>,
    lines: Vec<&'a Node>,
    /// Each named block's steps.
    names: Vec<(String, Vec<usize>)>,
}

/// What a block takes from those round it.
#[derive(Clone, Default)]
struct Around {
    panel: Option<usize>,
    say: Option<String>,
}

/// The lines outside any block are in order.
pub(super) fn check(
    lines: &[&Node],
    scene: &Scene,
    world: &Definition,
) -> Result<(Vec<Step>, Block), Diagnostic> {
    let mut builder = Builder {
        scene,
        world,
        steps: Vec::new(),
        lines: Vec::new(),
        names: Vec::new(),
    };
    let blocks = lines
        .iter()
        .map(|line| builder.block(line, Around::default()))
        .collect::<Result<_, _>>()?;
    (0..builder.steps.len()).try_for_each(|step| builder.link(step))?;
    Ok((builder.steps, Block::InOrder(blocks)))
}

impl<'a> Builder<'a> {
    fn block(&mut self, line: &'a Node, mut around: Around) -> Result<Block, Diagnostic> {
        around.say = line.text("Say")?.or(around.say);
        let block = match WORDS.into_iter().find(|it| line.is(it)) {
            Some("Do" | "Copy") => self.step(line, around)?,
            Some("InOrder") => {
                line.has_shape(0, true, &["Name", "Say"], "InOrder { … }")?;
                Block::InOrder(self.inside(line, &around)?)
            }
            Some("AnyOrder") => {
                line.has_shape(
                    0,
                    true,
                    &["Name", "Say", "Need"],
                    "AnyOrder with: Need = 2 { … }",
                )?;
                let blocks = self.inside(line, &around)?;
                let need = line
                    .number("Need", 1.0..=f64::from(u16::MAX))?
                    .map_or(blocks.len(), |it| it.ceil() as usize);
                if need > blocks.len() {
                    return Err(line.error(
                        format!(
                            "this needs {need} of its blocks, and has only {}",
                            blocks.len()
                        ),
                        "lower Need, or add blocks",
                    ));
                }
                Block::AnyOrder(need, blocks)
            }
            Some(_) => {
                line.has_shape(1, true, &["Name", "Say"], "Panel \"keypad\" { … }")?;
                let (name, panels) = (
                    &line.texts[0],
                    self.scene
                        .objects
                        .iter()
                        .filter(|it| it.is_panel)
                        .map(|it| &*it.name),
                );
                let panel = self
                    .scene
                    .named(name)
                    .filter(|&it| self.scene.objects[it].is_panel);
                around.panel = Some(panel.ok_or_else(|| {
                    line.unknown(
                        format!("the scene has no panel called \"{name}\""),
                        name,
                        panels,
                    )
                })?);
                Block::InOrder(self.inside(line, &around)?)
            }
            None => {
                return Err(line.unknown(
                    format!("there is no block called {}", line.word),
                    &line.word,
                    WORDS.into_iter(),
                ));
            }
        };
        if let Some(name) = line.text("Name")? {
            if self.names.iter().any(|it| same_text(&it.0, &name)) {
                return Err(line.error(format!("two blocks are called \"{name}\""), "rename one"));
            }
            self.names.push((name, block.steps()));
        }
        Ok(block)
    }

    fn inside(&mut self, line: &'a Node, around: &Around) -> Result<Vec<Block>, Diagnostic> {
        let lines = line.inside.iter().flatten().filter(|it| it.word != COMMENT);
        let blocks: Vec<_> = lines
            .map(|it| self.block(it, around.clone()))
            .collect::<Result<_, _>>()?;
        if blocks.is_empty() {
            Err(line.error("this block is empty", "put steps in it, or take it out"))
        } else {
            Ok(blocks)
        }
    }

    fn step(&mut self, line: &'a Node, Around { panel, say }: Around) -> Result<Block, Diagnostic> {
        if self.steps.len() >= MOST_STEPS {
            return Err(line.error(
                format!("a task has at most {MOST_STEPS} steps"),
                "make two tasks of it",
            ));
        }
        let mut step = Step {
            place: line.place,
            panel,
            say,
            ..Step::default()
        };
        if line.is("Copy") {
            line.has_shape(1, false, &OF_EVERY_STEP, "Copy \"clap\";")?;
            (step.name, step.posture) = (fold(&line.texts[0]), Some(fold(&line.texts[0])));
        } else {
            line.has_shape(
                2,
                false,
                &[&OF_EVERY_STEP[..], &OF_ACTIONS].concat(),
                "Do \"open\" \"fridge\";",
            )?;
            self.choose_moves(&mut step, line)?;
        }
        step.is_by_max = match line.text("By")?.map(|it| fold(&it)).as_deref() {
            None | Some("child") => false,
            Some("max") => true,
            Some(other) => {
                return Err(line.error(
                    format!("a step cannot be by \"{other}\""),
                    "write \"child\" or \"Max\"",
                ));
            }
        };
        (step.name, step.praise) = (
            line.text("Name")?.unwrap_or(step.name),
            line.text("Praise")?,
        );
        step.points = line
            .number("Points", 0.0..=1000.0)?
            .unwrap_or(if step.is_by_max { 0.0 } else { 10.0 });
        step.initial_s = line.number("InitialTime", 0.0..=120.0)?.unwrap_or(0.0) as f32;
        step.most_s = line
            .number("MaxTime", f64::from(step.initial_s) + 1.0..=240.0)?
            .map(|it| it as f32);
        step.is_automatic = line.truth("Automatic")?.unwrap_or(true);
        (step.is_permanent, step.is_forced) = (
            line.truth("Permanent")? == Some(true),
            line.truth("Force")? == Some(true),
        );
        self.steps.push(step);
        self.lines.push(line);
        Ok(Block::Step(self.steps.len() - 1))
    }

    fn choose_moves(&self, step: &mut Step, line: &Node) -> Result<(), Diagnostic> {
        let (verb, target, tool) = (
            fold(&line.texts[0]),
            line.texts[1].trim(),
            line.text("Using")?,
        );
        step.name = tool.as_ref().map_or(format!("{verb} {target}"), |tool| {
            format!("{verb} {target} ({tool})")
        });
        step.target = self.selector(target, line, &mut step.waits_for)?;
        step.tool = tool
            .as_ref()
            .map(|it| self.selector(it, line, &mut step.waits_for))
            .transpose()?;
        let moves = &self.scene.moves;
        let on_target =
            (0..moves.len()).filter(|&it| step.target.fits(moves[it].target, &|_| None));
        let with_verb: Vec<usize> = on_target
            .clone()
            .filter(|&it| moves[it].verb == verb)
            .collect();
        let has_tool = |it: &usize| {
            step.tool
                .as_ref()
                .is_none_or(|wanted| moves[*it].tool.is_some_and(|it| wanted.fits(it, &|_| None)))
        };
        step.moves = with_verb.iter().copied().filter(has_tool).collect();
        if with_verb.is_empty() {
            let families =
                (0..self.scene.objects.len()).filter(|&it| step.target.fits(it, &|_| None));
            let mut actions =
                families.flat_map(|it| &self.world.families[self.scene.objects[it].family].actions);
            return Err(match actions.find(|it| same_text(&it.verb, &verb)) {
                Some(action) => {
                    let others = action
                        .needs
                        .keys()
                        .filter_map(|it| Some(it.split_once('.')?.0))
                        .filter(|it| !["with", "inside"].contains(it));
                    let needed: Vec<_> = action
                        .with
                        .iter()
                        .chain(&action.inside)
                        .map(|it| &**it)
                        .chain(others)
                        .collect();
                    line.error(
                        format!("\"{verb}\" needs an object that is not in the scene"),
                        format!("add it there. It needs: {}", needed.join(", ")),
                    )
                }
                None => line.unknown(
                    format!("one cannot \"{verb}\" the {target}"),
                    &verb,
                    on_target.map(|it| &*moves[it].verb),
                ),
            });
        } else if step.moves.is_empty() {
            let (tool, tools) = (
                tool.unwrap_or_default(),
                with_verb
                    .iter()
                    .filter_map(|&it| Some(&*self.scene.objects[moves[it].tool?].name)),
            );
            return Err(line.unknown(
                format!("one cannot \"{verb}\" the {target} using the {tool}"),
                &tool,
                tools,
            ));
        }
        Ok(())
    }

    /// Names, families and references, with commas between them, and perhaps "except" and some more.
    fn selector(
        &self,
        text: &str,
        line: &Node,
        waits_for: &mut Vec<usize>,
    ) -> Result<Selector, Diagnostic> {
        let text = fold(text);
        let (any, except) = text.split_once(" except ").unwrap_or((&text, ""));
        let mut choice = |name: &str| {
            let reference = [
                ("target of ", Choice::TargetOf as fn(usize) -> Choice),
                ("tool of ", Choice::ToolOf),
            ];
            if let Some((name, of)) = reference
                .into_iter()
                .find_map(|(words, of)| Some((name.strip_prefix(words)?, of)))
            {
                let earlier = self.steps.iter().map(|it| &*it.name);
                let step = earlier.clone().position(|it| same_text(it, name));
                let step = step.ok_or_else(|| {
                    line.unknown(
                        format!("no earlier step is called \"{name}\""),
                        name,
                        earlier,
                    )
                })?;
                waits_for.push(step);
                return Ok(of(step));
            }
            let objects = self
                .scene
                .named(name)
                .map_or_else(|| self.scene.of_family(name, self.world), |it| vec![it]);
            if objects.is_empty() && self.world.family(name).is_ok() {
                return Err(line.error(
                    format!("the scene has no \"{name}\""),
                    format!("add it there: Object \"{name}\";"),
                ));
            } else if objects.is_empty() {
                return Err(line.unknown(
                    format!("the scene has no \"{name}\""),
                    name,
                    self.scene.objects.iter().map(|it| &*it.name),
                ));
            }
            Ok(Choice::Objects(objects))
        };
        let mut list = |text: &str| {
            text.split(',')
                .map(str::trim)
                .filter(|it| !it.is_empty())
                .map(&mut choice)
                .collect::<Result<Vec<_>, _>>()
        };
        Ok(Selector(list(any)?, list(except)?))
    }

    /// Makes the blocks that a step is needed by wait for it.
    fn link(&mut self, step: usize) -> Result<(), Diagnostic> {
        let line = self.lines[step];
        for name in line
            .text("NeededBy")?
            .iter()
            .flat_map(|it| it.split(','))
            .map(str::trim)
        {
            let found = self.names.iter().find(|it| same_text(&it.0, name));
            let known = self.names.iter().map(|it| &*it.0);
            let (_, dependents) = found.ok_or_else(|| {
                line.unknown(format!("no block has the Name \"{name}\""), name, known)
            })?;
            self.steps[step].needed_by.extend(dependents);
            dependents
                .iter()
                .for_each(|&it| self.steps[it].waits_for.push(step));
        }
        Ok(())
    }
}

impl Selector {
    /// `resolve` gives the object that a reference stands for; while it has none, any object may be meant.
    pub(super) fn fits(
        &self,
        object: usize,
        resolve: &impl Fn(&Choice) -> Option<Option<usize>>,
    ) -> bool {
        let is = |choice: &Choice, if_unknown| match choice {
            Choice::Objects(objects) => objects.contains(&object),
            reference => resolve(reference).map_or(if_unknown, |it| it == Some(object)),
        };
        self.0.iter().any(|it| is(it, true)) && !self.1.iter().any(|it| is(it, false))
    }
}
