//! Turns keys, clicks and hands into the script's events.

use std::time::Duration;

use acta::Value;
use body::Joint;
use glam::Vec2;
use perception::Hands;
use world::Problem;

use super::Play;
use super::lane::Lane;
use crate::output::{Chime, Cue, Event, Means};
use crate::scene::{Bubble, Group, Icon, Target};
use crate::vocabulary::Name;
use crate::{Input, PICTURE_ENDINGS, Package};

impl Play {
    /// Takes in this step's inputs, and moves the world and the plan on. Returns the script's
    /// events, each with the place of its word in the vocabulary.
    pub fn take_inputs(
        &mut self,
        dt: Duration,
        inputs: &[Input],
        package: &Package,
    ) -> Result<Vec<(usize, Value)>, Problem> {
        let mut events = Vec::new();
        self.advance_playfield(dt, &mut events, package);
        self.follow_waiting(dt, &mut events);
        let targets = self.targets(package);
        let by_hand = self.follow_hands(dt, &targets);
        let by_hand = self.group.course.choose(by_hand);
        let chooser = by_hand.as_ref().map(|(_, place)| *place);
        let mut choice = by_hand.map(|(name, _)| (name, Means::Hand));
        let mut any_key_pressed = false;
        for input in inputs {
            match input {
                Input::Pressed(key) => {
                    if let Some(name) = self.press(key, &targets, package) {
                        choice = Some((name, Means::Key));
                    }
                    any_key_pressed = true;
                    events.push((Name::PressedButton as usize, key.as_str().into()));
                }
                Input::Released(key) => {
                    events.push((Name::ReleasedButton as usize, key.as_str().into()))
                }
                Input::Clicked(name) => {
                    let name = self.answer_spoken_as(name, package).unwrap_or(name);
                    if self.stage.bubbles.offers(name)
                        || targets.iter().any(|target| target.name == name)
                    {
                        choice = Some((name.to_owned(), Means::Pointer))
                    }
                }
                Input::Heard(spoken) | Input::HeardOverMax(spoken)
                    if self.word_for_a_break(package) == Some(spoken.as_str())
                        && self.answer_spoken_as(spoken, package).is_none() =>
                {
                    self.log(Event::Heard {
                        text: spoken.clone(),
                        by: Means::Voice,
                    });
                    self.take_a_break();
                }
                Input::Heard(spoken) => {
                    if let Some(word) = self.answer_spoken_as(spoken, package) {
                        choice = Some((word.to_owned(), Means::Voice))
                    }
                }
                Input::HeardOverMax(spoken) => {
                    if let Some(word) = self.answer_spoken_as(spoken, package) {
                        choice = Some((word.to_owned(), Means::Voice));
                        self.stage.max.cut_speech_short(&mut self.lifecycle.journal);
                    }
                }
                // The microphone cannot tell whose voice it was.
                &Input::Vocalised(percent) => {
                    for player in &mut self.players {
                        player.vocalising.hear(percent);
                    }
                }
                Input::Therapist(_) | Input::TherapistFor(..) => {}
                Input::Finished(id) => self.stage.max.speech.finish(*id),
            }
        }
        let mut answer = None;
        let mut thing = None;
        match choice {
            Some((word, means)) if self.stage.bubbles.offers(&word) => answer = Some((word, means)),
            Some((name, _)) => thing = Some(name),
            None => {}
        }
        if let Some(event) = self.advance_world(dt, thing.as_deref(), package)? {
            events.push((Name::WorldEvent as usize, event));
        }
        if let Some(state) = self.follow_plan(dt, package) {
            events.push((Name::PlannedState as usize, state));
        }
        if answer.is_some() {
            if let Some(running_task) = self.running_task() {
                running_task.supervisor.count_bubble_choice();
            }
            self.lifecycle.journal.cue(Cue::Chime(Chime::Select));
        }
        if self.waits_for_again() {
            if any_key_pressed || answer.is_some() {
                self.invite_anew();
            }
        } else if let Some((text, by)) = answer {
            let heard = Event::Heard {
                text: package.spoken_word(&text).into(),
                by,
            };
            match chooser.filter(|_| by == Means::Hand) {
                Some(place) => self.with_player(place, |play| play.log_own(heard)),
                None => self.log_own(heard),
            }
            self.note_whether_declined(&text, package);
            let is_stop = package.script_words.is_stop(&text);
            if is_stop && self.offers_break() {
                self.take_a_break();
            } else if is_stop && self.stage.offers_own_stop {
                self.end_with_farewell("stopped", package);
            }
            events.push((Name::SpeechRecognized as usize, text.as_str().into()));
        }
        Ok(events)
    }

    /// Puts up a bubble for each word that the script is waiting for, and for "stop" in any case.
    pub fn offer(&mut self, mut words: Vec<String>, package: &Package) {
        if self.waits_for_again() {
            words = vec![package.script_words.again.clone()];
        } else if self.lifecycle.journal.is_open() && !self.lifecycle.journal.is_active() {
            words.clear();
        }
        self.stage.offers_own_stop = self.lifecycle.journal.is_active()
            && !words.iter().any(|word| package.script_words.is_stop(word));
        if self.stage.offers_own_stop {
            words.push(package.script_words.stop.clone());
        }
        // Outside a session there is nothing to stop.
        words.retain(|word| {
            !word.trim().is_empty()
                && (self.lifecycle.journal.is_open() || !package.script_words.is_stop(word))
        });
        words.sort_by_key(|word| package.script_words.is_stop(word));
        let is_in_world = self.activity.world.is_some();
        let icon = |word: &str| icon_for(word, package, is_in_world);
        let any_is_new = self.stage.bubbles.offer(
            &words,
            &self.group.profile,
            None,
            &package.script_words,
            icon,
        );
        if any_is_new && !self.group.profile.calm {
            self.lifecycle.journal.cue(Cue::Chime(Chime::Appear));
        }
        if self.is_group() {
            self.offer_to_each(&words, package);
        }
    }

    /// Lets those who have just finished play again.
    pub fn invite_anew(&mut self) {
        for player in &mut self.players {
            player.dismissed = false;
        }
    }

    /// The bubbles that the player at `place` can touch, round the origin of their own figure.
    pub fn bubbles_of(&self, place: usize) -> Vec<Bubble> {
        let on_offer = self.placed_bubbles();
        if !self.is_group() {
            return on_offer;
        }
        let mut own = self.players[place].bubbles.scene();
        for bubble in &mut own {
            let mut offered = on_offer.iter();
            bubble.focused = offered.any(|it| it.focused && it.word == bubble.word);
            bubble.suggested = self.glows(place, &bubble.word);
        }
        own
    }

    /// Gives every player "stop", and those who are addressed the answers among `words`.
    fn offer_to_each(&mut self, words: &[String], package: &Package) {
        let addressed = self.addressed();
        let count = self.players.len();
        let known = &package.script_words;
        for (place, player) in self.players.iter_mut().enumerate() {
            let lane = Lane::of(place, count);
            let mut own = words.to_vec();
            own.retain(|word| known.is_stop(word) || addressed.contains(&place));
            let icon = |word: &str| icon_for(word, package, false);
            player
                .bubbles
                .offer(&own, &player.profile, lane, known, icon);
        }
    }

    /// A script may end a session for any reason that it likes. So to know whether the child wanted
    /// that, Playwall remembers their last `answer`.
    fn note_whether_declined(&mut self, answer: &str, package: &Package) {
        let words = &package.script_words;
        let is_no = words.icon_of(answer) == Some(&Icon::No) && self.try_under_way().is_none();
        let has_declined = is_no || words.is_stop(answer);
        self.lifecycle.rounds.declined_after = has_declined.then_some(self.trials_opened());
    }

    /// The script's word for the answer on offer that the child knows as `spoken`.
    fn answer_spoken_as(&self, spoken: &str, package: &Package) -> Option<&str> {
        let mut offered = self.stage.bubbles.words();
        offered.find(|word| package.spoken_word(word) == spoken)
    }

    /// Follows every player's hands. Returns the name of a bubble or a thing that one of them has
    /// chosen, with their place.
    fn follow_hands(&mut self, dt: Duration, targets: &[Target]) -> Option<(String, usize)> {
        if self.is_group() {
            // The stage's own bubbles are not drawn, but a switch still steps through them.
            self.stage.bubbles.advance(dt, None);
        }
        let mut choice = None;
        for place in 0..self.players.len() {
            let chosen = self.follow_hands_of(place, dt, targets);
            choice = choice.or(chosen.map(|name| (name, place)));
        }
        choice
    }

    fn follow_hands_of(
        &mut self,
        place: usize,
        dt: Duration,
        targets: &[Target],
    ) -> Option<String> {
        // A hand that is doing what Max asked is not pointing at anything.
        let player = &self.players[place];
        let is_posing = player.trials.latest().is_some_and(|trial| {
            trial.outcome.is_none() && trial.is_being_answered(&player.percept)
        });
        let hands = if is_posing {
            Hands::default()
        } else {
            player.percept.hands
        };
        // In a world, the cursor chooses bubbles as well as things, and the figure touches nothing.
        let travelled = self.travelled(place);
        let places = hands.places.map(|both| both.map(|hand| hand + travelled));
        // Nor is a hand that is stretching for a target.
        let sprites = &self.stage.props.playfield.sprites;
        let spot = Group::spot(place, self.players.len());
        let is_stretching = |hand: &Vec2| sprites.has_target_near(spot + *hand);
        let places = places.filter(|both| !both.iter().any(is_stretching));
        if self.is_group() {
            let hips_x = player.figure().at(Joint::Pelvis).x + travelled.x;
            let bubbles = &mut self.players[place].bubbles;
            let places = places.filter(|both| !bubbles.has_idle_hand_in_stop(both, hips_x));
            return bubbles.advance(dt, places);
        }
        let touched = self.stage.bubbles.advance(dt, places);
        let pointed_at = self.point(dt, hands.reaches, targets);
        pointed_at.or(touched)
    }

    /// Takes a key, and returns the name of a bubble or a thing that it has chosen.
    fn press(&mut self, key: &str, targets: &[Target], package: &Package) -> Option<String> {
        // Letters and digits always go to the bubbles. In a world, named keys move its focus.
        let is_named_key = key.chars().count() > 1;
        match &mut self.activity.world {
            Some(running) if is_named_key => running.pointer.press(key, targets),
            _ => self.stage.bubbles.press(key, &package.script_words),
        }
    }

    /// Whether the last session's child is being offered another go.
    fn waits_for_again(&self) -> bool {
        self.players.iter().any(|player| player.dismissed) && !self.lifecycle.journal.is_open()
    }
}

/// The picture for the bubble of `word`. The game's own pictures come before Playwall's.
fn icon_for(word: &str, package: &Package, is_in_world: bool) -> Icon {
    if let Some((path, _)) = package.files.find(word, &PICTURE_ENDINGS) {
        return Icon::Picture(path.to_owned());
    }
    if is_in_world
        && let Some(world) = &package.world
        && world.has_look(word)
    {
        return Icon::Toy;
    }
    if let Some(icon) = package.script_words.icon_of(word) {
        return icon.clone();
    }
    match word.trim().parse() {
        Ok(count @ 0..=10) => Icon::Dots(count),
        _ => Icon::Letter,
    }
}
