//! A posture or a movement while it is being drawn, and the file that it comes to.

use body::draft::{self, Options, Pace, ToAndFro, fields};
use body::{Build, Limb, Posture, Side, Stance};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A posture or a movement that is being drawn. Browsers have stored sketches with these fields, so
/// their names must not change.
#[derive(Serialize, Deserialize, TS)]
pub struct Sketch {
    pub name: String,
    /// The posture, or the far end of the movement.
    pub stance: Stance,
    #[serde(flatten)]
    pub wishes: Options,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub movement: Option<SketchedMovement>,
    /// The text of the file that the sketch started from. It may say more than a sketch can.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub file: Option<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize, TS)]
pub struct SketchedMovement {
    /// The near end.
    pub from: Stance,
    pub pace: Pace,
}

/// The file for a sketch.
pub struct Written {
    pub text: String,
    /// What is lost of the file that the sketch started from, as a sentence.
    pub loss: Option<String>,
}

/// The fields that follow from the figure. Any other field of a file outlasts a change of pose.
const DRAWN_FIELDS: [&str; 6] = [
    "tags",
    "both_sides",
    "pose",
    "matters",
    "checks",
    "movement",
];
/// The fields of a pose and of a movement that a draft gives whenever they are needed.
const DRAWN_PARTS: [&str; 14] = [
    "arm",
    "other_arm",
    "leg",
    "other_leg",
    "trunk",
    "from",
    "from_checks",
    "swings",
    "steady",
    "throughout",
    "strokes",
    "slowest_s",
    "beat_s",
    "pause_s",
];
/// Stances that differ by less than this have not been dragged, in degrees.
const UNMOVED_DEG: f32 = 0.1;

impl Sketch {
    /// Standing at ease.
    pub fn blank(name: &str) -> Self {
        Self {
            name: name.into(),
            stance: Stance::rest(),
            wishes: Options {
                description: String::new(),
                command: String::new(),
                matters: None,
                room: 1.0,
            },
            movement: None,
            file: None,
        }
    }

    /// Starts from `posture`, whose file has the text `file`.
    pub fn of(posture: &Posture, file: Option<String>) -> Self {
        let movement = ToAndFro::of(posture).map(|movement| SketchedMovement {
            from: movement.near,
            pace: movement.pace,
        });
        Self {
            name: posture.name.clone(),
            stance: posture.stance(&Build::standard(), Side::Left),
            wishes: Options {
                description: posture.description.clone(),
                command: posture.command.clone(),
                matters: Some(posture.limbs()),
                room: draft::room(posture),
            },
            movement,
            file,
        }
    }

    pub fn to_and_fro(&self) -> Option<ToAndFro> {
        let SketchedMovement { from, pace } = self.movement?;
        Some(ToAndFro::new(from, self.stance, pace))
    }

    /// The limbs that the author ticked, or else those that have been moved.
    pub fn matters(&self) -> Vec<Limb> {
        match (&self.wishes.matters, self.to_and_fro()) {
            (Some(limbs), _) => limbs.clone(),
            (None, Some(movement)) => movement.moved_limbs(),
            (None, None) => draft::moved_limbs(&draft::body_in(&self.stance)),
        }
    }

    /// What to do about a sketch that has nothing to judge.
    pub fn what_to_drag(&self) -> &'static str {
        match self.movement {
            Some(_) => "drag a limb that matters, so that the two ends differ",
            None => "drag an arm, a leg or the head, or tick what matters",
        }
    }

    /// The sketch's file. While only the sentences or the pace have changed, that is the file it
    /// started from with those changes. `None` if there is nothing to judge.
    pub fn write(&self) -> Option<Written> {
        let Some(file) = &self.file else {
            let text = self.draft()?;
            return Some(Written { text, loss: None });
        };
        if let Ok(original) = Posture::from_ron(&self.name, file)
            && let original = Self::of(&original, None)
            && self.is_judged_like(&original)
        {
            let text = self.amended(file, &original);
            return Some(Written { text, loss: None });
        }
        let mut text = self.draft()?;
        for name in fields::names(file) {
            if !DRAWN_FIELDS.contains(&name) && fields::get(&text, name).is_none() {
                text = fields::set(&text, name, fields::get(file, name)?);
            }
        }
        let loss = Some(loss(file, &text));
        Some(Written { text, loss })
    }

    fn draft(&self) -> Option<String> {
        match self.to_and_fro() {
            Some(movement) => movement.draft(&self.wishes),
            None => draft::draft_drawn(&self.stance, &self.wishes),
        }
    }

    /// Whether the stances, the limbs that matter and the strictness are the same as `other`'s.
    fn is_judged_like(&self, other: &Self) -> bool {
        let is_unmoved = |a: &Stance, b: &Stance| draft::difference_deg(a, b) < UNMOVED_DEG;
        let is_near_end_alike = match (&self.movement, &other.movement) {
            (Some(own), Some(other)) => is_unmoved(&own.from, &other.from),
            (own, other) => own.is_none() && other.is_none(),
        };
        let sorted = |mut limbs: Vec<Limb>| {
            limbs.sort();
            limbs.dedup();
            limbs
        };
        is_near_end_alike
            && is_unmoved(&self.stance, &other.stance)
            && sorted(self.matters()) == sorted(other.matters())
            && (self.wishes.room - other.wishes.room).abs() < 0.01
    }

    /// The `file` of `original`, with this sketch's sentences and pace.
    fn amended(&self, file: &str, original: &Self) -> String {
        let mut text = file.to_owned();
        if self.wishes.description != original.wishes.description {
            text = fields::set(
                &text,
                "description",
                &fields::quoted(&self.wishes.description),
            );
        }
        if self.wishes.command != original.wishes.command {
            text = fields::set(&text, "command", &fields::quoted(&self.wishes.command));
        }
        if let (Some(own), Some(original)) = (self.movement, original.movement)
            && let Some(movement) = fields::get(&text, "movement")
        {
            text = fields::set(&text, "movement", &paced(movement, original.pace, own.pace));
        }
        text
    }
}

/// The text of a `movement` whose pace was `old`, at the pace `new`.
fn paced(movement: &str, old: Pace, new: Pace) -> String {
    if new == old {
        return movement.to_owned();
    }
    // The child's time grows and shrinks with Max's, but always covers his stroke and his rest.
    let old_slowest_s = fields::get(movement, "slowest_s").and_then(|it| it.parse::<f32>().ok());
    let scaled_s = old_slowest_s.unwrap_or(old.slowest_s()) * new.slowest_s() / old.slowest_s();
    let slowest_s = scaled_s.max(new.beat_s + new.pause_s + 0.2).min(30.0);
    let changes = [
        ("strokes", 2.0 * new.times as f32, new.times != old.times),
        ("slowest_s", (slowest_s * 10.0).round() / 10.0, true),
        ("beat_s", new.beat_s, new.beat_s != old.beat_s),
        ("pause_s", new.pause_s, new.pause_s != old.pause_s),
    ];
    let mut text = movement.to_owned();
    for (name, value, has_changed) in changes {
        if has_changed {
            text = fields::set(&text, name, &value.to_string());
        }
    }
    text
}

/// Says what the file `old` had that the draft `new` does not.
fn loss(old: &str, new: &str) -> String {
    let mut lost = Vec::new();
    for path in [&["pose"][..], &["movement"], &["movement", "from"]] {
        let [old, new] = [old, new].map(|text| {
            let part = path
                .iter()
                .try_fold(text, |text, name| fields::get(text, name));
            fields::names(part.unwrap_or_default())
        });
        for name in old {
            if !new.contains(&name) && !DRAWN_PARTS.contains(&name) && !lost.contains(&name) {
                lost.push(name);
            }
        }
    }
    let sentence = "its poses, tags and checks will be worked out anew from the figure, in place of \
                    those that it started with";
    if lost.is_empty() {
        sentence.into()
    } else {
        format!("{sentence}. These will be left out: {}", lost.join(", "))
    }
}
