//! What has happened in play, in words, and what there is to hear.

use std::time::Duration;

use acta::{Span, assist::Offsets};
use game::{Cue, Deed, Event, Game, Move, Output, Package, SOUND_ENDINGS};
use serde_json::{Value, json};

use crate::editor::range;

pub struct Transcript {
    pub clock: Duration,
    pub is_over: bool,
    /// These two are since the page last took them.
    pub happenings: Vec<Value>,
    pub sounds: Vec<Value>,
    offsets: Offsets,
}

impl Transcript {
    pub fn new(source: &str) -> Self {
        let (clock, is_over, happenings, sounds) = Default::default();
        Self {
            clock,
            is_over,
            happenings,
            sounds,
            offsets: Offsets::new(source),
        }
    }

    pub fn deed(&mut self, deed: &Deed) {
        self.note("child", deed.describe(), None, None);
    }

    /// Takes in a step. True if a rule fired in it.
    pub fn step(&mut self, dt: Duration, output: Output, game: &mut Game) -> bool {
        self.clock += dt;
        let (moves, source) = (game.take_moves(), game.package().source());
        for it in &moves {
            match it {
                Move::Entered(state) => {
                    self.note("state", format!("State \"{state}\""), None, None)
                }
                Move::Fired { place, reasons } => {
                    let mut why: Vec<String> = Vec::new();
                    for (span, value) in reasons {
                        let value = value
                            .as_number()
                            .map_or(value.clone(), |it| ((it * 100.0).round() / 100.0).into());
                        let reason = format!("{} is {}", span.of(source), value.literal());
                        why.extend((!why.contains(&reason)).then_some(reason));
                    }
                    let why = (!why.is_empty()).then(|| format!("because {}", why.join(", and ")));
                    self.note("rule", place.of(source).into(), why, Some(*place));
                }
            }
        }
        if let Some(mistake) = output.mistake {
            self.note(
                "error",
                mistake.message,
                Some(mistake.remedy),
                Some(mistake.span),
            );
        }
        output
            .events
            .into_iter()
            .for_each(|line| self.event(line.event));
        for cue in &output.cues {
            if let Cue::Say { text, .. } = cue {
                self.note("max", format!("Max: {text}"), None, None);
            }
            self.sounds.extend(sound(cue, game.package()));
        }
        moves.iter().any(|it| matches!(it, Move::Fired { .. }))
    }

    fn event(&mut self, event: Event) {
        let word = |choice: Value| choice.as_str().unwrap_or_default().replace('-', " ");
        let (kind, text) = match event {
            Event::Heard { text, by } => (
                "child",
                format!("\"{text}\" is heard, by {}", word(json!(by))),
            ),
            Event::Trial(it) => {
                let reason = it
                    .reason
                    .map(|reason| format!(" ({})", word(json!(reason))))
                    .unwrap_or_default();
                (
                    "log",
                    format!(
                        "Trial: {}, try {}, {}{reason}",
                        it.posture,
                        it.level,
                        word(json!(it.outcome))
                    ),
                )
            }
            Event::TaskStart(it) => (
                "log",
                format!("The task begins, help: {}", word(json!(it.help))),
            ),
            Event::Step(it) => (
                "log",
                format!("Step: {}, help: {}", it.name, word(json!(it.prompt))),
            ),
            Event::Task(it) => (
                "log",
                format!(
                    "Task: {}, score {}",
                    word(json!(it.ending)),
                    json!(it.score)
                ),
            ),
            Event::Plan(it) => ("log", format!("A plan of {} beats begins", it.beats.len())),
            Event::Note { label, value } => ("log", format!("Note: {label} {}", json!(value))),
            Event::Therapist { action, .. } => {
                ("log", format!("Therapist: {}", word(json!(action))))
            }
            Event::End { reason } => {
                self.is_over = true;
                ("log", format!("The session is over: {reason}"))
            }
            Event::Session | Event::State { .. } | Event::Said { .. } | Event::Error { .. } => {
                return;
            }
        };
        self.note(kind, text, None, None);
    }

    fn note(&mut self, kind: &str, text: String, why: Option<String>, place: Option<Span>) {
        let (at, range) = (
            self.clock.as_secs_f64(),
            place.map(|place| range(place, &self.offsets)),
        );
        self.happenings
            .push(json!({ "at": at, "kind": kind, "text": text, "why": why, "range": range }));
    }
}

/// A cue with its file found.
fn sound(cue: &Cue, Package { files, .. }: &Package) -> Option<Value> {
    let file = |name: &str| files.find(name, &SOUND_ENDINGS).map(|(path, _)| path);
    Some(match cue {
        Cue::Say { text, .. } => {
            json!({ "kind": "say", "text": text, "file": files.recording_path(text) })
        }
        Cue::StopSpeaking => json!({ "kind": "hush" }),
        Cue::Chime(game::Chime::Match | game::Chime::Celebrate(_)) => json!({ "kind": "chime" }),
        Cue::Sound(name) => json!({ "kind": "sound", "file": file(name) }),
        Cue::Music(name) => json!({ "kind": "music", "file": name.as_deref().and_then(file) }),
        Cue::StopMusic => json!({ "kind": "quiet" }),
        Cue::Chime(_) | Cue::Photo(_) | Cue::DropPhotos => return None,
    })
}
