//! Puts what happens in play into words for the page, and collects the sounds to play.

use std::time::Duration;

use acta::{Span, assist::Offsets};
use game::{Cue, Event, Game, Instruction, Logged, Move, Output, Package, SOUND_ENDINGS, Team};
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;

use crate::editor::Range;

pub struct Transcript {
    pub clock: Duration,
    pub is_over: bool,
    /// What has happened since the page last took this list.
    pub happenings: Vec<Happening>,
    /// The sounds that have been cued since the page last took this list.
    pub sounds: Vec<Sound>,
    offsets: Offsets,
}

/// One line of the page's account of play.
#[derive(Serialize, TS)]
pub struct Happening {
    /// The seconds since play began.
    at: f64,
    kind: HappeningKind,
    text: String,
    why: Option<String>,
    /// The part of the script that it comes from.
    range: Option<Range>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "kebab-case")]
enum HappeningKind {
    Child,
    Max,
    State,
    Rule,
    Error,
    Log,
}

/// Something for the page to play or to stop. A `file` is a path in the game.
#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Sound {
    Say { text: String, file: Option<String> },
    StopSpeaking,
    Chime,
    Note { pitch: u8, instrument: String },
    Effect { file: Option<String> },
    Music { file: Option<String> },
    StopMusic,
}

impl Transcript {
    pub fn new(source: &str) -> Self {
        Self {
            clock: Duration::ZERO,
            is_over: false,
            happenings: Vec::new(),
            sounds: Vec::new(),
            offsets: Offsets::new(source),
        }
    }

    pub fn instruction(&mut self, instruction: &Instruction, game: &Game) {
        let text = instruction.describe_among(game.player_count());
        self.note(HappeningKind::Child, text, None, None);
    }

    /// Adds what happened in one step, and returns whether a rule fired in it.
    pub fn step(&mut self, dt: Duration, output: Output, game: &mut Game) -> bool {
        self.clock += dt;
        let moves = game.take_moves();
        let source = game.package().source();
        for each in &moves {
            match each {
                Move::Entered(state) => self.note(
                    HappeningKind::State,
                    format!("State \"{state}\""),
                    None,
                    None,
                ),
                Move::Fired { place, reasons } => {
                    let why = explain(reasons, source);
                    self.note(
                        HappeningKind::Rule,
                        place.of(source).into(),
                        why,
                        Some(*place),
                    );
                }
            }
        }
        if let Some(mistake) = output.mistake {
            self.note(
                HappeningKind::Error,
                mistake.message,
                Some(mistake.remedy),
                Some(mistake.span),
            );
        }
        for line in output.events {
            self.line(line, game);
        }
        for cue in &output.cues {
            if let Cue::Say { text, .. } = cue {
                self.note(HappeningKind::Max, format!("Max: {text}"), None, None);
            }
            if let Some(sound) = sound(cue, game.package()) {
                self.sounds.push(sound);
            }
        }
        moves.iter().any(|each| matches!(each, Move::Fired { .. }))
    }

    fn line(&mut self, line: Logged, game: &Game) {
        let Logged { event, player, .. } = line;
        // A replay has only one child's trials and waits, and its lines do not say whose they are.
        let is_one_childs = matches!(event, Event::Trial(_) | Event::Waited { .. });
        let player = player.or(game.replayed_place().filter(|_| is_one_childs));
        let kind = if matches!(event, Event::Heard { .. }) {
            HappeningKind::Child
        } else {
            HappeningKind::Log
        };
        let text = match event {
            Event::Heard { text, by } => format!("\"{text}\" is heard, by {}", in_words(by)),
            Event::Trial(trial) => {
                let outcome = in_words(trial.outcome);
                let mut text = format!("Trial: {}, try {}, {outcome}", trial.posture, trial.level);
                if let Some(reason) = trial.reason {
                    text += &format!(" ({})", in_words(reason));
                }
                text
            }
            Event::Waited {
                seconds,
                out_of_turn,
            } => {
                let how = if out_of_turn {
                    ", and went out of turn"
                } else {
                    ""
                };
                format!("Waited {seconds:.1} s{how}")
            }
            Event::TaskStart(start) => format!("The task begins, help: {}", in_words(start.help)),
            Event::Step(step) => format!("Step: {}, help: {}", step.name, in_words(step.prompt)),
            Event::Task(task) => {
                let ending = in_words(task.ending);
                format!("Task: {ending}, score {}", json!(task.score))
            }
            Event::Plan(plan) => format!("A plan of {} beats begins", plan.beats.len()),
            Event::Note { label, value } => format!("Note: {label} {}", json!(value)),
            Event::Therapist { action, .. } => format!("Therapist: {}", in_words(action)),
            Event::End { reason } => {
                self.is_over = true;
                format!("The session is over: {reason}")
            }
            Event::Session | Event::State { .. } | Event::Said { .. } | Event::Error { .. } => {
                return;
            }
        };
        let text = if game.player_count() > 1 {
            by_colour(text, player)
        } else {
            text
        };
        self.note(kind, text, None, None);
    }

    fn note(
        &mut self,
        kind: HappeningKind,
        text: String,
        why: Option<String>,
        place: Option<Span>,
    ) {
        let at = self.clock.as_secs_f64();
        let range = place.map(|place| Range::new(place, &self.offsets));
        self.happenings.push(Happening {
            at,
            kind,
            text,
            why,
            range,
        });
    }
}

/// A line of a group's, which begins with the colour of the `player` whose it is, if it is one's.
fn by_colour(mut text: String, player: Option<usize>) -> String {
    for team in Team::ALL {
        text = text.replace(team.placeholder(), team.word());
    }
    match player {
        Some(place) => format!("{} · {text}", Team::of(place).word()),
        None => text,
    }
}

/// Says why a rule fired, from the values that its condition read. Numbers are rounded to two
/// decimal places.
fn explain(reasons: &[(Span, acta::Value)], source: &str) -> Option<String> {
    let mut clauses: Vec<String> = Vec::new();
    for (span, value) in reasons {
        let value = match value.as_number() {
            Some(number) => acta::Value::Number((number * 100.0).round() / 100.0),
            None => value.clone(),
        };
        let clause = format!("{} is {}", span.of(source), value.literal());
        if !clauses.contains(&clause) {
            clauses.push(clause);
        }
    }
    if clauses.is_empty() {
        return None;
    }
    Some(format!("because {}", clauses.join(", and ")))
}

/// The name that the log gives to an enum's variant, with spaces in place of its hyphens.
fn in_words(variant: impl Serialize) -> String {
    let name = json!(variant);
    name.as_str().unwrap_or_default().replace('-', " ")
}

/// Tells the page what to play for a cue, and from which of the game's files.
fn sound(cue: &Cue, package: &Package) -> Option<Sound> {
    let files = &package.files;
    let file = |name: &str| {
        let (path, _) = files.find(name, &SOUND_ENDINGS)?;
        Some(path.to_owned())
    };
    Some(match cue {
        Cue::Say { text, .. } => Sound::Say {
            text: package.pronunciations().respell(text),
            file: files.recording_path(text).map(String::from),
        },
        Cue::StopSpeaking => Sound::StopSpeaking,
        Cue::Chime(game::Chime::Match | game::Chime::Celebrate(_)) => Sound::Chime,
        Cue::Sound(name) => Sound::Effect { file: file(name) },
        Cue::Music(name) => Sound::Music {
            file: name.as_deref().and_then(file),
        },
        Cue::StopMusic => Sound::StopMusic,
        Cue::Note { pitch, instrument } => Sound::Note {
            pitch: *pitch,
            instrument: instrument.name().into(),
        },
        Cue::Chime(_) | Cue::Photo(_) | Cue::DropPhotos => return None,
    })
}
