//! Carries out the vocabulary's commands.

use std::time::Duration;

use acta::Value;

use super::performer::Act;
use super::props::Tune;
use super::{Form, Host};
use crate::output::{Cue, Event, Shown};
use crate::scene::Trail;
use crate::vocabulary::{HINTS, MOODS, Name, OUTCOMES, choose, explain};
use crate::{PICTURE_ENDINGS, SOUND_ENDINGS};

const LONGEST_TRAIL: f64 = 1000.0;

impl Host<'_> {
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
                play.log_own(Event::Note {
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
            Name::HideTrail => play.stage.props.trail = Some(Trail { done: 0, total: 0 }),
            Name::FillRing => {
                let seconds = number(0);
                let per_second = if seconds > 0.0 {
                    seconds.max(0.1).recip() as f32
                } else {
                    0.0
                };
                play.fill_rings(per_second);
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
                play.show_hints(choose("kind of hint", plain, &HINTS).map_err(explain)?)
            }
            Name::BeginTrial => {
                play.begin_question(plain, args.get(1), self.package.uses(Name::TryNumber));
            }
            Name::EndTrial => {
                let outcome = match text {
                    Some(text) => Some(choose("outcome", &text, &OUTCOMES).map_err(explain)?),
                    None => None,
                };
                play.end_question(outcome, number(1) == 1.0);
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
            Name::ForPlayers
            | Name::GiveTurn
            | Name::NextTurn
            | Name::EveryonesTurn
            | Name::Remember => self.run_group_command(name, args)?,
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
}

/// A script's value as text, without spaces at its ends. `None` if it is null or blank.
fn trimmed_text(value: &Value) -> Option<String> {
    if *value == Value::Null {
        return None;
    }
    let text = value.to_string().trim().to_owned();
    if text.is_empty() { None } else { Some(text) }
}
