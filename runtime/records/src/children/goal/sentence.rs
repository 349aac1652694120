//! A goal as one plain sentence, in the wall's language.

use body::Side;
use measures::Direction;

use super::{Bend, Goal, Help, Measure};
use crate::translation::{decimal, posture, row, tr};
use crate::{calendar, tr_format};

impl Goal {
    /// As in "Stands on the left leg for 5 s, with no more than a spoken prompt, on three separate
    /// days, by 1 June 2031."
    pub fn sentence(&self) -> String {
        let mut what = self.skill();
        if let Some(game) = self.game.as_deref().map(quoted) {
            what = tr_format!("{what} in {game}", what, game);
        }
        let mut parts = vec![what];
        if let Some(degrees) = self.most_lean {
            let degrees = decimal(degrees);
            parts.push(tr_format!("leaning no more than {degrees}°", degrees));
        }
        parts.push(self.most_help());
        parts.push(self.how_often());
        if let Some(by) = self.by {
            parts.push(tr_format!(
                "by {day} {month} {year}",
                day = by.day(),
                month = calendar::month(by.month()),
                year = by.year()
            ));
        }
        parts.join(", ") + "."
    }

    /// What the child is to do, as in "Stands on the left leg for 5 s".
    pub fn skill(&self) -> String {
        let value = self.measure.format(self.target());
        let arm = self.either(tr("left arm"), tr("right arm"));
        match self.measure {
            Measure::Success if self.game.is_some() && self.named_postures().is_none() => {
                tr_format!("Succeeds {value} of the time", value)
            }
            Measure::Success => match self.named_postures() {
                Some(postures) => {
                    tr_format!("Copies {postures} {value} of the time", postures, value)
                }
                None => tr_format!("Copies Max's postures {value} of the time", value),
            },
            Measure::Hold => self.hold(value),
            Measure::Repetitions => match self.named_postures() {
                Some(postures) => {
                    tr_format!("Does {value} of {postures} in one try", value, postures)
                }
                None => tr_format!("Does {value} of a movement in one try", value),
            },
            Measure::Reach(direction) => {
                let way = way(direction);
                tr_format!("Reaches {value} {way} with the {arm}", value, way, arm)
            }
            Measure::Range(Bend::Shoulder) => tr_format!("Lifts the {arm} to {value}", arm, value),
            Measure::Range(bend) => {
                let joint = match bend {
                    Bend::Knee => self.either(tr("the left knee"), tr("the right knee")),
                    _ => self.either(tr("the left elbow"), tr("the right elbow")),
                };
                tr_format!("Bends {joint} to {value}", joint, value)
            }
            Measure::ArmUse => {
                tr_format!(
                    "Uses the {arm} for {value} of the time that the arms are in use",
                    value,
                    arm
                )
            }
            Measure::Steps => tr_format!("Does {value} of a task's steps", value),
            Measure::Sequence => tr_format!("Remembers {value} of a sequence in order", value),
            Measure::Following => tr_format!("Follows along with Max at {value} likeness", value),
        }
    }

    fn hold(&self, value: String) -> String {
        let leg = self.either(tr("left leg"), tr("right leg"));
        let postures = self.named_postures();
        let postures = postures.as_deref().unwrap_or(tr("a stance"));
        match self.side {
            None if self.postures == ["one-leg"] => {
                tr_format!("Stands on one leg for {value}", value)
            }
            None => tr_format!("Holds {postures} for {value}", postures, value),
            Some(_) if self.postures == ["one-leg"] => {
                tr_format!("Stands on the {leg} for {value}", leg, value)
            }
            Some(_) if self.is_on_one_leg() => {
                tr_format!(
                    "Holds {postures} for {value}, standing on the {leg}",
                    postures,
                    value,
                    leg
                )
            }
            Some(_) => {
                let side = self.either(tr("on the left side"), tr("on the right side"));
                tr_format!("Holds {postures} {side} for {value}", postures, side, value)
            }
        }
    }

    /// The postures or the kind of posture that the goal is narrowed to, if it is.
    fn named_postures(&self) -> Option<String> {
        let names: Vec<String> = self
            .postures
            .iter()
            .map(|name| quoted(posture(name)))
            .collect();
        if let Some(names) = names
            .into_iter()
            .reduce(|one, other| tr_format!("{one} or {other}", one, other))
        {
            return Some(names);
        }
        let kind = self.kind.as_deref()?;
        let kind = row(kind).unwrap_or(kind).replace('-', " ");
        Some(tr_format!("postures of the kind “{kind}”", kind))
    }

    fn most_help(&self) -> String {
        match self.help {
            Help::None if self.measure.is_of_the_body() => tr("without an adult's help").into(),
            Help::None => tr("with no help").into(),
            Help::Adult => tr("with an adult's help if need be").into(),
            help => tr_format!("with no more than {help}", help = help.label()),
        }
    }

    fn how_often(&self) -> String {
        let number = match self.sessions {
            1 => return tr("on one day").into(),
            2 => tr("two").into(),
            3 => tr("three").into(),
            4 => tr("four").into(),
            5 => tr("five").into(),
            more => more.to_string(),
        };
        if self.on_any_days {
            tr_format!("on {number} separate days", number)
        } else {
            tr_format!("on {number} days of play in a row", number)
        }
    }

    /// The words for the goal's side.
    fn either(&self, left: &'static str, right: &'static str) -> &'static str {
        if self.side == Some(Side::Right) {
            right
        } else {
            left
        }
    }
}

/// A posture's or a game's name, as words in quotation marks.
fn quoted(name: &str) -> String {
    tr_format!("“{name}”", name = name.replace('-', " "))
}

fn way(direction: Direction) -> &'static str {
    match direction {
        Direction::Up => tr("upward"),
        Direction::UpOut => tr("up and out"),
        Direction::Out => tr("out to the side"),
        Direction::Across => tr("across the body"),
        Direction::Forward => tr("straight ahead"),
    }
}
