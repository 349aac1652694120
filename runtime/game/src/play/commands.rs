//! Carries out the vocabulary's commands.

use std::time::Duration;

use acta::Value;
use body::{Allowance, Posture, Side};

use super::performer::Act;
use super::player::FIRST;
use super::playlist::Playlist;
use super::props::Tune;
use super::questions::posture;
use super::{Ask, Form, Host, Play};
use crate::output::{Cue, Event, Shown};
use crate::scene::Trail;
use crate::vocabulary::{HINTS, MOODS, Name, OUTCOMES, choose, explain};
use crate::{PICTURE_ENDINGS, SOUND_ENDINGS, content};

const LONGEST_TRAIL: f64 = 1000.0;

impl<'a> Host<'a> {
    pub(super) fn run_command(&mut self, name: Name, args: &[Value]) -> Result<(), String> {
        let first = args.first().unwrap_or(&Value::Null);
        let text = trimmed_text(first);
        let plain = text.as_deref().unwrap_or("");
        let number = |at: usize| args.get(at).and_then(Value::as_number).unwrap_or(0.0);
        let play = &mut *self.play;
        match name {
            Name::StartSession => play.start_session(),
            Name::EndSession => {
                let reason = text.as_deref().unwrap_or("finished");
                if play.would_go_on(reason) {
                    play.end_round();
                } else {
                    play.end_session(reason);
                }
            }
            Name::Note => {
                let value = args.get(1).unwrap_or(&Value::Null).into();
                play.log(Event::Note {
                    label: plain.to_owned(),
                    value,
                });
            }
            Name::MaxSays | Name::SpeakAsync => {
                play.stage.max.check_queue_length()?;
                let praise = &self.package.script_words.praise;
                let is_praise = praise.iter().any(|word| word == plain);
                let line = text.and_then(|text| play.spoken_line(&text, self.package));
                play.lifecycle.rounds.lines.note(line.as_deref(), is_praise);
                match line {
                    Some(text) if name == Name::MaxSays => play.stage.max.enqueue(Act::Say(text)),
                    Some(text) => _ = play.stage.max.speech.add(text),
                    None => {}
                }
            }
            Name::StopSpeaking => play.stage.max.stop(&mut play.lifecycle.journal),
            Name::MaxFeels => {
                play.stage.max.avatar.mood = choose("mood", plain, &MOODS).map_err(explain)?
            }
            Name::MaxDoes => self.show_freely(first)?,
            Name::MaxFreezes => play.stage.max.avatar.freeze(),
            Name::MaxRests => {
                play.stage.max.avatar.come_to_rest();
                play.stage.props.playfield.max_mirrors = false;
                play.stage.props.playfield.shape_is_asked = false;
            }
            Name::Celebrate => play.celebrate(),
            Name::PlaySound => {
                if let Some(path) = self.file(plain, &SOUND_ENDINGS) {
                    self.play.cue(Cue::Sound(path));
                }
            }
            Name::PlayMusic => {
                let path = self.file(plain, &SOUND_ENDINGS);
                self.play.stage.props.music = Some(Tune(path.clone()));
                self.play.cue(Cue::Music(path));
            }
            Name::StopMusic => {
                play.stage.props.music = None;
                play.cue(Cue::StopMusic);
            }
            Name::ShowPicture => self.play.stage.props.picture = self.file(plain, &PICTURE_ENDINGS),
            Name::ShowSign => self.play.stage.props.sign = self.file(plain, &PICTURE_ENDINGS),
            Name::ShowTrail => {
                let [done, total] = [0, 1].map(|at| number(at).clamp(0.0, LONGEST_TRAIL) as usize);
                play.stage.props.trail = if total > 0 {
                    Some(Trail {
                        done: done.min(total),
                        total,
                    })
                } else {
                    None
                };
            }
            Name::FillRing => {
                let seconds = number(0);
                let per_second = if seconds > 0.0 {
                    seconds.max(0.1).recip() as f32
                } else {
                    0.0
                };
                play.stage.props.ring = Some((0.0, per_second));
            }
            Name::UseLanguage if acta::fold(plain) != self.package.script_words.language => {
                return Err("write the language's code itself here, in quotation marks".into());
            }
            Name::UseLanguage => {}
            // The spellings are read from the script before play, so that lines can be made ahead.
            Name::Pronounce => {
                let spelling = args.get(1).and_then(trimmed_text).unwrap_or_default();
                if self.package.script_pronunciations().spelling_of(plain) != Some(&spelling) {
                    let remedy = "write the word and its spelling themselves here, in quotation \
                                  marks, and give each word only one spelling";
                    return Err(remedy.into());
                }
            }
            // A visit goes straight on to its next activity.
            Name::ShowPhotos if play.is_timed() => {}
            Name::ShowPhotos => {
                play.stage.max.check_queue_length()?;
                play.stage.max.enqueue(Act::Album {
                    pages: play.stage.album.len(),
                    age: Duration::ZERO,
                });
            }
            Name::ShufflePoses | Name::UsePoses => {
                self.make_list(args, name == Name::ShufflePoses)?
            }
            Name::NextPose => {
                play.move_on();
                play.activity.playlist.advance();
            }
            Name::RestartPoses => {
                play.move_on();
                play.activity.playlist.restart();
            }
            Name::AskFor => self.demonstrate(first, Shown::None, Form::Once)?,
            Name::DemonstrateStaticPose => self.demonstrate(first, Shown::Static, Form::Once)?,
            Name::DemonstrateAnimatedPose => {
                self.demonstrate(first, Shown::Animated, Form::Once)?
            }
            Name::DemonstrateHold
            | Name::DemonstrateSequence
            | Name::AskForSequence
            | Name::FollowMax
            | Name::FollowSpeed => self.run_long_trial_command(name, args)?,
            Name::ShowHints => {
                play.stage.hints = choose("kind of hint", plain, &HINTS).map_err(explain)?
            }
            Name::BeginTrial => {
                play.stage.props.ring = None;
                let counts_tries = self.package.uses(Name::TryNumber);
                play.players[FIRST].trials.open_question(
                    plain,
                    args.get(1),
                    counts_tries,
                    &mut play.lifecycle.journal,
                );
                play.keep_promise();
            }
            Name::EndTrial => {
                let outcome = match text {
                    Some(text) => Some(choose("outcome", &text, &OUTCOMES).map_err(explain)?),
                    None => None,
                };
                if let Some(trial) = play.players[FIRST].trials.open_mut() {
                    trial.is_approximate = number(1) == 1.0;
                }
                play.close_trial(outcome);
            }
            Name::StartWorld
            | Name::StopWorld
            | Name::Suggest
            | Name::ShowToy
            | Name::ShowThing
            | Name::Tell
            | Name::Choose => self.run_world_command(name, args)?,
            Name::StartTask | Name::SetHelp | Name::SetWait => {
                self.run_task_command(name, first)?
            }
            Name::StartPlan => self.start_plan()?,
            _ => {
                if self.run_playfield_command(name, args)?.is_none() {
                    self.answer(name, args)?;
                }
            }
        }
        Ok(())
    }

    /// The game's file of that name. `check` has warned of one that is missing, and play goes on
    /// without it.
    pub(super) fn file(&mut self, name: &str, endings: &[&str]) -> Option<String> {
        let found = self
            .package
            .files
            .find(name, endings)
            .map(|(path, _)| path.to_owned());
        if found.is_none() && !name.is_empty() {
            self.play.log(Event::Error {
                message: format!("the game has no file called \"{name}\""),
            });
        }
        found
    }

    fn make_list(&mut self, named: &[Value], shuffled: bool) -> Result<(), String> {
        let play = &mut *self.play;
        let library = &*self.package.library;
        if named.is_empty()
            && let Some(planned) = play.planned_postures(self.package)
        {
            return self.make_list(&planned, false);
        }
        let chosen: Vec<_> = play
            .player()
            .profile
            .postures
            .iter()
            .filter_map(|name| library.posture(name))
            .collect();
        let is_usual = named.is_empty() && chosen.is_empty();
        let wanted = match named {
            [] if is_usual => library
                .postures()
                .filter(|posture| !posture.is_movement() && !posture.by_name_only)
                .collect(),
            [] => chosen,
            _ => named
                .iter()
                .map(|name| posture(library, name))
                .collect::<Result<_, _>>()?,
        };
        let (suited, unsuited): (Vec<_>, Vec<_>) = wanted
            .into_iter()
            .partition(|posture| play.player().profile.suits(posture));
        let mut names: Vec<String> = suited
            .into_iter()
            .map(|posture| posture.name.clone())
            .collect();
        // With nothing in view, unscorable trials tell a therapist more than an empty session
        // would.
        let is_in_view = |name: &String| !play.player().percept.posture(name).is_hidden;
        if named.is_empty() && names.iter().any(is_in_view) {
            names.retain(is_in_view);
        }
        if shuffled {
            play.activity.chance.shuffle(&mut names);
            let mut for_goals = Vec::new();
            if named.is_empty() {
                for_goals = play.postures_of_goals(library);
                play.activity.chance.shuffle(&mut for_goals);
            }
            names = play.fitted_list(names, &for_goals, is_usual, library);
        } else if is_usual {
            names.truncate(Playlist::USUAL_LENGTH);
        }
        play.move_on();
        let ruled_out = if named.is_empty() {
            None
        } else {
            unsuited.first().map(|posture| posture.name.clone())
        };
        play.activity.playlist = Playlist::new(names, ruled_out);
        Ok(())
    }

    /// The posture that a command names. A script that counts on its whole list runs past the end
    /// of a list that the profile has shortened, and so names nothing. It then gets a posture that
    /// was ruled out, whose trial is skipped.
    pub(super) fn named(&self, name: &Value) -> Result<&'a Posture, String> {
        let library = &self.package.library;
        match self.play.activity.playlist.ruled_out.as_deref() {
            Some(ruled_out) if !name.is_true() => posture(library, &Value::from(ruled_out)),
            _ => posture(library, name),
        }
    }

    fn show_freely(&mut self, name: &Value) -> Result<(), String> {
        let posture = self.named(name)?;
        let play = &mut *self.play;
        play.stage.max.check_queue_length()?;
        if play.player().profile.suits(posture) {
            let routine = posture.routine(&content::max_build(), play.side_to_show(posture));
            play.stage
                .max
                .enqueue(Act::Do(posture.name.clone(), routine));
        }
        Ok(())
    }

    pub(super) fn demonstrate(
        &mut self,
        name: &Value,
        shown: Shown,
        form: Form,
    ) -> Result<(), String> {
        let posture = self.named(name)?;
        let play = &mut *self.play;
        play.stage.max.check_queue_length()?;
        let mut ask = Ask {
            posture: posture.name.clone(),
            kinds: posture.kinds(),
            shown,
            side: None,
            hints: play.stage.hints,
            form,
        };
        let profile = &play.player().profile;
        let allowance = Allowance {
            side: ask.own_side(),
            ..profile.allowance(None)
        };
        let asked_side = ask.own_side().map(|own| profile.corresponding_side(own));
        if !profile.suits(posture) || posture.sides(&allowance).next().is_none() {
            play.skip_for_profile(ask);
            return Ok(());
        }
        // Each try at one posture is shown on the same side, or more help would be a new puzzle.
        let last_side = play
            .player()
            .trials
            .latest()
            .filter(|last| last.ask.posture == posture.name)
            .filter(|last| !play.player().changes_arms_after(last))
            .and_then(|last| last.ask.side);
        if posture.has_a_side() && shown != Shown::None {
            ask.side = asked_side
                .or(last_side)
                .or_else(|| Some(play.side_to_show(posture)));
        }
        let mut side = ask.side;
        let trial = play.open_trial(ask);
        let shown = play.prompt_posture(shown, self.package);
        // Prompting may show what the script only asked for.
        if posture.has_a_side() && shown != Shown::None && side.is_none() {
            side = Some(play.side_to_show(posture));
            if let Some(trial) = play.players[FIRST].trials.open_mut() {
                trial.ask.side = side;
            }
        }
        let routine = posture.routine(&content::max_build(), side.unwrap_or(Side::Left));
        play.stage.max.enqueue(match shown {
            Shown::None => Act::Ask { trial },
            _ => Act::Demonstrate {
                trial,
                routine,
                animated: shown == Shown::Animated,
            },
        });
        play.prompt_in_words(self.package);
        Ok(())
    }
}

impl Play {
    /// Draws one of Max's sides that the child can answer. `posture` must suit the child.
    pub(super) fn side_to_show(&mut self, posture: &Posture) -> Side {
        let player = &mut self.players[FIRST];
        let usable: Vec<Side> = posture.sides(&player.profile.allowance(None)).collect();
        let childs_side = match player.next_arm_for(posture) {
            Some(arm) if usable.contains(&arm) => arm,
            _ => usable[self.activity.chance.below(usable.len())],
        };
        player.profile.corresponding_side(childs_side)
    }
}

/// A script's value as text, without spaces at its ends. `None` if it is null or blank.
fn trimmed_text(value: &Value) -> Option<String> {
    if *value == Value::Null {
        return None;
    }
    let text = value.to_string().trim().to_owned();
    if text.is_empty() { None } else { Some(text) }
}
