//! Checks a task's steps, and the blocks that they are arranged in.

use acta::{Diagnostic, fold, same_text};

use super::line::settings_of;
use super::text::{COMMENT, Node};
use super::wording::list;
use crate::Definition;
use crate::definition::task::{Block, Scene, Selector, SelectorItem, Step};

const MAX_STEPS: usize = 100;
/// The words with which a step or a block can begin.
const WORDS: [&str; 5] = ["Do", "Copy", "InOrder", "AnyOrder", "Panel"];

struct Builder<'a> {
    scene: &'a Scene,
    world: &'a Definition,
    steps: Vec<Step>,
    /// The line on which each step is written.
    lines: Vec<&'a Node>,
    /// Each named block's steps.
    names: Vec<(String, Vec<usize>)>,
}

/// What a block inherits from the blocks round it.
#[derive(Clone, Default)]
struct Inherited {
    panel: Option<usize>,
    say: Option<String>,
}

/// Returns the steps and the root block, in which the lines outside any block are in order.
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
        .map(|line| builder.block(line, Inherited::default()))
        .collect::<Result<_, _>>()?;
    for step in 0..builder.steps.len() {
        builder.link(step)?;
    }
    Ok((builder.steps, Block::InOrder(blocks)))
}

impl<'a> Builder<'a> {
    fn block(&mut self, line: &'a Node, mut inherited: Inherited) -> Result<Block, Diagnostic> {
        if let Some(say) = line.text("Say")? {
            inherited.say = Some(say);
        }
        let block = match WORDS.into_iter().find(|word| line.is(word)) {
            Some("Do" | "Copy") => self.step(line, inherited)?,
            Some("InOrder") => {
                line.check_shape(0, true, settings_of("InOrder"), "InOrder { … }")?;
                Block::InOrder(self.inner_blocks(line, &inherited)?)
            }
            Some("AnyOrder") => self.any_order(line, &inherited)?,
            Some("Panel") => {
                line.check_shape(1, true, settings_of("Panel"), "Panel \"keypad\" { … }")?;
                inherited.panel = Some(self.find_panel(line)?);
                Block::InOrder(self.inner_blocks(line, &inherited)?)
            }
            _ if line.is("Object") => {
                return Err(line.error("this object is among the steps", "move it into `Scene`"));
            }
            _ => {
                return Err(line.unknown_name(
                    format!("there is no block called {}", line.word),
                    &line.word,
                    WORDS.into_iter(),
                ));
            }
        };
        if let Some(name) = line.text("Name")? {
            if self.names.iter().any(|(other, _)| same_text(other, &name)) {
                return Err(line.error(format!("two blocks are called \"{name}\""), "rename one"));
            }
            self.names.push((name, block.steps()));
        }
        Ok(block)
    }

    fn any_order(&mut self, line: &'a Node, inherited: &Inherited) -> Result<Block, Diagnostic> {
        line.check_shape(
            0,
            true,
            settings_of("AnyOrder"),
            "AnyOrder with: Need = 2 { … }",
        )?;
        let blocks = self.inner_blocks(line, inherited)?;
        let need = line
            .number("Need", 1.0..=f64::from(u16::MAX))?
            .map_or(blocks.len(), |need| need.ceil() as usize);
        if need > blocks.len() {
            return Err(line.error(
                format!(
                    "this needs {need} of its blocks, and has only {}",
                    blocks.len()
                ),
                "lower `Need`, or add blocks",
            ));
        }
        Ok(Block::AnyOrder(need, blocks))
    }

    fn find_panel(&self, line: &Node) -> Result<usize, Diagnostic> {
        let name = &line.texts[0];
        if let Some(object) = self.scene.named(name)
            && self.scene.objects[object].is_panel
        {
            return Ok(object);
        }
        let panels = self.scene.objects.iter().filter(|object| object.is_panel);
        Err(line.unknown_name(
            format!("the scene has no panel called \"{name}\""),
            name,
            panels.map(|panel| &*panel.name),
        ))
    }

    fn inner_blocks(
        &mut self,
        line: &'a Node,
        inherited: &Inherited,
    ) -> Result<Vec<Block>, Diagnostic> {
        let mut blocks = Vec::new();
        for inner in line.inside.iter().flatten() {
            if inner.word != COMMENT {
                blocks.push(self.block(inner, inherited.clone())?);
            }
        }
        if blocks.is_empty() {
            return Err(line.error("this block is empty", "put steps in it, or take it out"));
        }
        Ok(blocks)
    }

    fn step(&mut self, line: &'a Node, inherited: Inherited) -> Result<Block, Diagnostic> {
        if self.steps.len() >= MAX_STEPS {
            return Err(line.error(
                format!("a task has at most {MAX_STEPS} steps"),
                "make two tasks of it",
            ));
        }
        let mut step = Step {
            place: line.place,
            panel: inherited.panel,
            say: inherited.say,
            ..Step::default()
        };
        if line.is("Copy") {
            line.check_shape(1, false, settings_of("Copy"), "Copy \"clap\";")?;
            step.name = fold(&line.texts[0]);
            step.label = format!("Copy Max: {}", step.name);
            step.posture = Some(step.name.clone());
        } else {
            line.check_shape(2, false, settings_of("Do"), "Do \"open\" \"fridge\";")?;
            self.choose_moves(&mut step, line)?;
        }
        step.is_by_max = match line.text("By")?.map(|who| fold(&who)).as_deref() {
            None | Some("child") => false,
            Some("max") => true,
            Some(other) => {
                return Err(line.error(
                    format!("a step cannot be by \"{other}\""),
                    "write \"child\" or \"Max\"",
                ));
            }
        };
        if let Some(name) = line.text("Name")? {
            step.label = name.clone();
            step.name = name;
        }
        step.praise = line.text("Praise")?;
        let usual_points = if step.is_by_max { 0.0 } else { 10.0 };
        step.points = line.number("Points", 0.0..=1000.0)?.unwrap_or(usual_points);
        step.initial_s = line.number("InitialTime", 0.0..=120.0)?.unwrap_or(0.0) as f32;
        step.allowed_s = line
            .number("MaxTime", f64::from(step.initial_s) + 1.0..=240.0)?
            .map(|seconds| seconds as f32);
        step.is_automatic = line.truth("Automatic")?.unwrap_or(true);
        step.is_permanent = line.truth("Permanent")?.unwrap_or(false);
        step.is_forced = line.truth("Force")?.unwrap_or(false);
        self.steps.push(step);
        self.lines.push(line);
        Ok(Block::Step(self.steps.len() - 1))
    }

    /// Reads a `Do` line's verb, target and tool, and finds the moves that could do the step.
    fn choose_moves(&self, step: &mut Step, line: &Node) -> Result<(), Diagnostic> {
        let verb = fold(&line.texts[0]);
        let target = line.texts[1].trim();
        let tool = line.text("Using")?;
        step.name = match &tool {
            Some(tool) => format!("{verb} {target} ({tool})"),
            None => format!("{verb} {target}"),
        };
        step.target = self.selector(target, line, &mut step.waits_for)?;
        if let Some(tool) = &tool {
            step.tool = Some(self.selector(tool, line, &mut step.waits_for)?);
        }

        let moves = &self.scene.moves;
        step.moves = (0..moves.len())
            .filter(|&id| moves[id].verb == verb && step.target.may_accept(moves[id].target))
            .collect();
        if step.moves.is_empty() {
            return Err(self.explain_missing_verb(line, &verb, target, &step.target));
        }

        let words = self.words_for(&step.moves, target, tool.as_deref());
        step.label = words.unwrap_or(&step.name).to_owned();

        let (Some(tool), Some(wanted)) = (&tool, &step.tool) else {
            return Ok(());
        };
        let possible_tools: Vec<usize> =
            step.moves.iter().filter_map(|&id| moves[id].tool).collect();
        step.moves.retain(|&id| {
            moves[id]
                .tool
                .is_some_and(|object| wanted.may_accept(object))
        });
        if step.moves.is_empty() {
            return Err(line.unknown_name(
                format!("one cannot \"{verb}\" the {target} using the {tool}"),
                tool,
                possible_tools
                    .iter()
                    .map(|&object| &*self.scene.objects[object].name),
            ));
        }
        Ok(())
    }

    /// Max's words for the one of these moves whose objects have just these names. A block shows the
    /// same words.
    fn words_for(&self, moves: &[usize], target: &str, tool: Option<&str>) -> Option<&'a str> {
        let scene = self.scene;
        let target = scene.named(target)?;
        let tool = match tool {
            Some(tool) => Some(scene.named(tool)?),
            None => None,
        };
        let mut actions = moves.iter().map(|&id| &scene.moves[id]);
        let action = actions.find(|action| action.target == target && action.tool == tool)?;
        (!action.say.is_empty()).then_some(action.say.as_str())
    }

    /// The error for a verb that no move does to any of the `targets`, which are written as
    /// `target`.
    fn explain_missing_verb(
        &self,
        line: &Node,
        verb: &str,
        target: &str,
        targets: &Selector,
    ) -> Diagnostic {
        let objects = (0..self.scene.objects.len()).filter(|&object| targets.may_accept(object));
        // Each of the target's actions with this verb lacks some other object, or it would be a move.
        let mut lacks: Vec<String> = Vec::new();
        for object in objects {
            let family = &self.world.families[self.scene.objects[object].family];
            let actions = family.actions.iter();
            for action in actions.filter(|action| same_text(&action.verb, verb)) {
                let missing = list(self.scene.missing_for(family, action, self.world), "and");
                if !missing.is_empty() && !lacks.contains(&missing) {
                    lacks.push(missing);
                }
            }
        }
        if lacks.is_empty() {
            let moves = self.scene.moves.iter();
            let on_target = moves.filter(|other| targets.may_accept(other.target));
            return line.unknown_name(
                format!("one cannot \"{verb}\" the {target}"),
                verb,
                on_target.map(|other| &*other.verb),
            );
        }
        let missing = list(lacks, "or");
        line.error(
            format!("\"{verb} {target}\" needs {missing}"),
            format!("add {missing} to the scene"),
        )
    }

    /// Reads a list of names, families and references, which may be followed by "except" and
    /// another list. Each step that is referred to is added to `waits_for`.
    fn selector(
        &self,
        text: &str,
        line: &Node,
        waits_for: &mut Vec<usize>,
    ) -> Result<Selector, Diagnostic> {
        let text = fold(text);
        let (any_of, except) = text.split_once(" except ").unwrap_or((&text, ""));
        let mut read_list = |list: &str| {
            list.split(',')
                .map(str::trim)
                .filter(|item| !item.is_empty())
                .map(|item| self.selector_item(item, line, waits_for))
                .collect::<Result<Vec<_>, _>>()
        };
        Ok(Selector {
            any_of: read_list(any_of)?,
            except: read_list(except)?,
        })
    }

    fn selector_item(
        &self,
        name: &str,
        line: &Node,
        waits_for: &mut Vec<usize>,
    ) -> Result<SelectorItem, Diagnostic> {
        if let Some(step_name) = name.strip_prefix("target of ") {
            let step = self.find_earlier_step(step_name, line)?;
            waits_for.push(step);
            return Ok(SelectorItem::TargetOf(step));
        }
        if let Some(step_name) = name.strip_prefix("tool of ") {
            let step = self.find_earlier_step(step_name, line)?;
            waits_for.push(step);
            return Ok(SelectorItem::ToolOf(step));
        }
        let objects = match self.scene.named(name) {
            Some(object) => vec![object],
            None => self.scene.of_family(name, self.world),
        };
        if !objects.is_empty() {
            return Ok(SelectorItem::Objects(objects));
        }
        let message = format!("the scene has no \"{name}\"");
        if self.world.family(name).is_ok() {
            return Err(line.error(message, format!("add it there, as in: Object \"{name}\";")));
        }
        let known = self.scene.objects.iter().map(|object| &*object.name);
        Err(line.unknown_name(message, name, known))
    }

    fn find_earlier_step(&self, name: &str, line: &Node) -> Result<usize, Diagnostic> {
        let earlier = self.steps.iter().map(|step| &*step.name);
        match earlier.clone().position(|other| same_text(other, name)) {
            Some(step) => Ok(step),
            None => Err(line.unknown_name(
                format!("no earlier step is called \"{name}\""),
                name,
                earlier,
            )),
        }
    }

    /// Makes the blocks that a step's `NeededBy` names wait for that step.
    fn link(&mut self, step: usize) -> Result<(), Diagnostic> {
        let line = self.lines[step];
        let Some(needed_by) = line.text("NeededBy")? else {
            return Ok(());
        };
        for name in needed_by.split(',').map(str::trim) {
            let found = self.names.iter().find(|(other, _)| same_text(other, name));
            let Some((_, dependents)) = found else {
                let known = self.names.iter().map(|(other, _)| other.as_str());
                let remedy = match acta::nearest(name, known) {
                    Some(nearest) => format!("did you mean \"{nearest}\"?"),
                    None => "give that name to a later step, with `Name`".into(),
                };
                let message = format!("`NeededBy` names \"{name}\", and no step is called that");
                return Err(line.error(message, remedy));
            };
            self.steps[step].needed_by.extend(dependents);
            for &dependent in dependents {
                self.steps[dependent].waits_for.push(step);
            }
        }
        Ok(())
    }
}
