//! Turns keys, clicks and hands into the script's events.

use std::time::Duration;

use acta::Value;
use world::Problem;

use super::Play;
use crate::output::{Chime, Cue, Event, Means};
use crate::scene::Icon;
use crate::vocabulary::Name;
use crate::{Input, PICTURE_ENDINGS, Package};

impl Play {
    /// The events of this step, each with its word's place in the vocabulary.
    pub fn take_inputs(
        &mut self,
        dt: Duration,
        inputs: &[Input],
        package: &Package,
    ) -> Result<Vec<(usize, Value)>, Problem> {
        let mut events = Vec::new();
        // A hand that is doing what Max asked is not pointing at anything.
        let posing = self.trials.latest().is_some_and(|trial| {
            trial.outcome.is_none() && self.watch.get(&trial.ask.posture).is_doing()
        });
        let figure = (self.presence.is_here() && !posing).then(|| self.mirror.figure());
        let targets = self.targets(package);
        let touched = self
            .bubbles
            .advance(dt, figure.as_ref().filter(|_| self.outing.is_none()));
        let mut answer = self
            .point(dt, figure.as_ref(), &targets)
            .or(touched)
            .map(|word| (word, Means::Hand));
        let mut again = false;
        for input in inputs {
            match input {
                Input::Pressed(key) => {
                    let chosen = match &mut self.outing {
                        Some(running) if key.chars().count() > 1 => {
                            running.pointer.press(key, &targets)
                        }
                        _ => self.bubbles.press(key, &package.words),
                    };
                    answer = chosen.map(|word| (word, Means::Key)).or(answer);
                    again = true;
                    events.push((Name::PressedButton as usize, key.as_str().into()));
                }
                Input::Released(key) => {
                    events.push((Name::ReleasedButton as usize, key.as_str().into()))
                }
                Input::Clicked(word)
                    if self.bubbles.offers(word) || targets.iter().any(|it| it.name == *word) =>
                {
                    answer = Some((word.clone(), Means::Pointer))
                }
                Input::Heard(word) if self.bubbles.offers(word) => {
                    answer = Some((word.clone(), Means::Voice))
                }
                Input::Clicked(_) | Input::Heard(_) | Input::Therapist(_) => {}
                Input::Finished(id) => self.max.speech.finish(*id),
            }
        }
        let thing = answer
            .take_if(|(name, _)| !self.bubbles.offers(name))
            .map(|it| it.0);
        events.extend(
            self.advance_world(dt, thing.as_deref(), package)?
                .map(|it| (Name::WorldEvent as usize, it)),
        );
        events.extend(
            self.follow_plan(dt, package)
                .map(|it| (Name::PlannedState as usize, it)),
        );
        if answer.is_some() {
            self.outing
                .iter_mut()
                .flat_map(|it| &mut it.lesson)
                .for_each(|it| it.supervisor.note_widget());
            self.journal.cue(Cue::Chime(Chime::Select));
        }
        if self.waits_for_again() {
            self.dismissed = !again && answer.is_none();
        } else if let Some((text, by)) = answer {
            self.journal.log(Event::Heard {
                text: text.clone(),
                by,
            });
            if self.offers_own_stop && package.words.is_stop(&text) {
                self.end_with_farewell("stopped", package);
            }
            events.push((Name::SpeechRecognized as usize, text.as_str().into()));
        }
        Ok(events)
    }

    /// Puts up a bubble for each word that the script is waiting for, and for "stop" in any case.
    pub fn offer(&mut self, mut words: Vec<String>, package: &Package) {
        if self.waits_for_again() {
            words = vec![package.words.again.clone()];
        } else if self.journal.is_open() && !self.journal.is_active() {
            words.clear();
        }
        self.offers_own_stop =
            self.journal.is_active() && !words.iter().any(|word| package.words.is_stop(word));
        words.extend(self.offers_own_stop.then(|| package.words.stop.clone()));
        // Outside a session there is nothing to stop.
        words.retain(|word| {
            !word.trim().is_empty() && (self.journal.is_open() || !package.words.is_stop(word))
        });
        words.sort_by_key(|word| package.words.is_stop(word));
        let icon = |word: &str| {
            let own = package
                .files
                .find(word, &PICTURE_ENDINGS)
                .map(|(path, _)| Icon::Picture(path.to_owned()));
            let dots = || {
                word.trim()
                    .parse()
                    .ok()
                    .filter(|&count| count <= 10)
                    .map(Icon::Dots)
            };
            let has_toy = self.outing.is_some()
                && package
                    .world
                    .as_ref()
                    .is_some_and(|world| world.has_look(word));
            own.or(has_toy.then_some(Icon::Toy))
                .or_else(|| package.words.icons.get(&acta::fold(word)).cloned())
                .or_else(dots)
                .unwrap_or(Icon::Letter)
        };
        if self
            .bubbles
            .offer(&words, (&self.profile, &package.words), icon)
            && !self.profile.calm
        {
            self.journal.cue(Cue::Chime(Chime::Appear));
        }
    }

    fn waits_for_again(&self) -> bool {
        self.dismissed && !self.journal.is_open()
    }
}
