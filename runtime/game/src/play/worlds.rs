//! Runs a world during play: the vocabulary's words for it, the child's choices in it, and its
//! events.

use std::time::Duration;

use acta::Value;
use glam::Vec2;
use world::{Definition, Problem, Report};

use super::player::ONLY;
use super::running_world::{RunningWorld, target_name, thing_named};
use super::{Host, Play};
use crate::Package;
use crate::output::{Chime, Cue, HintLevel};
use crate::scene::{Bubble, Target, WorldScene};
use crate::vocabulary::{CHOSEN, Name};

impl Play {
    /// The bubbles where they are on the screen.
    pub fn placed_bubbles(&self) -> Vec<Bubble> {
        let mut bubbles = self.stage.bubbles.scene();
        for bubble in &mut bubbles {
            bubble.suggested = self.glows(self.place(), &bubble.word);
        }
        match &self.activity.world {
            Some(running) => running.place(bubbles),
            None => bubbles,
        }
    }

    /// All that the hand cursor could choose: a world's things, then the bubbles.
    pub fn targets(&self, package: &Package) -> Vec<Target> {
        let Some((running, definition)) = self.activity.world.as_ref().zip(package.world.as_ref())
        else {
            return Vec::new();
        };
        let bubbles = self.placed_bubbles();
        let mut targets = running.things(&bubbles, definition);
        targets.extend(bubbles.iter().map(Target::from));
        targets
    }

    pub fn world_scene(&self, bubbles: &[Bubble], package: &Package) -> Option<WorldScene> {
        let (running, definition) = self.activity.world.as_ref().zip(package.world.as_ref())?;
        let mut things = running.things(bubbles, definition);
        for thing in &mut things {
            thing.suggested = self.glows(ONLY, &thing.name);
        }
        Some(running.world_scene(things, bubbles, self.group.profile.calm, definition))
    }

    /// The name of the word or target that the script has suggested.
    pub fn suggested(&self) -> Option<String> {
        match &self.stage.props.suggestion {
            Value::Number(id) => Some(target_name(*id as u32)),
            other => other.as_text().map(String::from),
        }
    }

    /// Moves the hand cursor on, and gives what it has chosen.
    pub fn point(
        &mut self,
        dt: Duration,
        reaches: Option<[Vec2; 2]>,
        targets: &[Target],
    ) -> Option<String> {
        let suggested = self.suggested();
        let pointer = &mut self.activity.world.as_mut()?.pointer;
        pointer.advance(
            dt,
            reaches,
            &self.group.profile,
            targets,
            suggested.as_deref(),
        )
    }

    /// Ticks the world while the child is there to see it, and gives the script's one event of this
    /// step.
    pub fn advance_world(
        &mut self,
        dt: Duration,
        chosen: Option<&str>,
        package: &Package,
    ) -> Result<Option<Value>, Problem> {
        let Some((running, definition)) = self.activity.world.as_mut().zip(package.world.as_ref())
        else {
            return Ok(None);
        };
        let mut accepted = None;
        if let Some(thing) = chosen.and_then(thing_named)
            && running.choose(thing, definition)
        {
            accepted = Some(thing);
        }
        if self.players[ONLY].is_in_play() || self.players[ONLY].percept.person.is_none() {
            let has_answers = self
                .stage
                .bubbles
                .scene()
                .iter()
                .any(|bubble| !bubble.is_stop());
            running.advance(dt, has_answers, definition)?;
        }
        // The child's choice comes first, then the task's events, and then the world's own.
        let report = if let Some(thing) = accepted {
            self.lifecycle.journal.cue(Cue::Chime(Chime::Select));
            Some(Report {
                event: CHOSEN.into(),
                value: f64::from(thing).into(),
            })
        } else {
            running
                .events
                .pop_front()
                .or_else(|| running.world.take_report())
        };
        let Some(Report { event, value }) = report else {
            return Ok(None);
        };
        running.value = value;
        Ok(Some(event))
    }

    /// The thing that has the golden ring, if one has.
    pub(super) fn glowing_thing(&self) -> Value {
        match &self.stage.props.suggestion {
            thing @ Value::Number(_) if self.stage.hints != HintLevel::None => thing.clone(),
            _ => Value::Null,
        }
    }

    /// Whether the word or thing of this `name` glows for the player at `place`.
    pub(super) fn glows(&self, place: usize, name: &str) -> bool {
        self.hints_of(place) != HintLevel::None
            && self
                .suggested()
                .is_some_and(|suggested| acta::same_text(&suggested, name))
    }
}

impl<'a> Host<'a> {
    pub(super) fn run_world_command(&mut self, name: Name, args: &[Value]) -> Result<(), String> {
        let given = |at: usize| args.get(at).cloned().unwrap_or_default();
        match name {
            Name::StartWorld => {
                self.play.abandon_task();
                let seed = (self.play.activity.chance.fraction() * 1e9) as u64;
                let has_small_answers = self.play.stage.bubbles.are_small;
                let running = RunningWorld::new(self.definition()?, seed, has_small_answers);
                self.play.activity.world =
                    Some(running.map_err(|problem| self.package.summarise_problem(&problem))?);
            }
            Name::StopWorld => {
                self.play.abandon_task();
                self.play.activity.world = None;
            }
            Name::Suggest => {
                self.play.stage.props.suggestion = given(0);
                if given(0).is_true() {
                    self.play.prompt_choice(self.package);
                    self.play.note_hints();
                }
            }
            Name::ShowToy => self.running_world()?.toy = given(0).as_text().map(String::from),
            Name::ShowThing => {
                let thing = given(0).as_number();
                self.running_world()?.toy = thing.map(|id| target_name(id as u32));
            }
            Name::Tell => self
                .running_world()?
                .world
                .tell(&given(0), given(1), given(2))?,
            _ => {
                let thing = given(0).as_number().unwrap_or(0.0) as u32;
                self.running_world()?.world.choose(thing);
            }
        }
        Ok(())
    }

    /// With no world started, everything in it is null.
    pub(super) fn ask_world(&mut self, name: Name, args: &[Value]) -> Result<Value, String> {
        let Some((running, definition)) = self
            .play
            .activity
            .world
            .as_ref()
            .zip(self.package.world.as_ref())
        else {
            return Ok(Value::Null);
        };
        Ok(match name {
            Name::WorldValue => running.value.clone(),
            Name::ValueOf => running.world.value_of(
                definition,
                &args[0],
                args[1].as_text().unwrap_or_default(),
            )?,
            Name::CountThings => (running.world.matching(definition, args)?.len() as f64).into(),
            _ => {
                let found = running.world.matching(definition, args)?;
                let pick = self.play.activity.chance.below(found.len());
                found.get(pick).map(|&id| f64::from(id)).into()
            }
        })
    }

    /// The value of the world's `thing.attribute` with this index, or null with no world started.
    pub(super) fn named_attribute(&self, at: usize) -> Value {
        match (&self.play.activity.world, &self.package.world) {
            (Some(running), Some(definition)) => running.world.named(definition, at),
            _ => Value::Null,
        }
    }

    pub(super) fn set_named_attribute(&mut self, at: usize, value: Value) -> Result<(), String> {
        let definition = self.definition()?;
        self.running_world()?.world.set_named(definition, at, value);
        Ok(())
    }

    fn definition(&self) -> Result<&'a Definition, String> {
        self.package
            .world
            .as_ref()
            .ok_or("this game has no world; put a world.ron beside its script".into())
    }

    fn running_world(&mut self) -> Result<&mut RunningWorld, String> {
        self.play
            .activity
            .world
            .as_mut()
            .ok_or("the world has not been started; call StartWorld() first".into())
    }
}
