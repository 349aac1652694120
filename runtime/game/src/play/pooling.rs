//! Answers a question about one child when it is asked of a whole group.
//!
//! A word that is not here is not about one child, or has an answer of its own for a group.

use acta::Value;

use super::Host;
use crate::vocabulary::Name;

/// Whose answer stands for the group's.
enum Pooling {
    /// That of the player for whom this word is least. False is less than true.
    Least(Name),
    Greatest(Name),
    /// The one that they all give, or else null.
    Same,
}

fn pooling_of(name: Name) -> Option<Pooling> {
    Some(match name {
        Name::IsDoing
        | Name::IsStill
        | Name::CanSeePose
        | Name::UserTooFar
        | Name::Repetitions
        | Name::PoseQuality
        | Name::SecondsHeld
        | Name::StepsInOrder
        | Name::ShapeFit => Pooling::Least(name),
        Name::NextInSequence => Pooling::Least(Name::StepsInOrder),
        Name::UserTooClose
        | Name::Distance
        | Name::Motion
        | Name::BodySpeed
        | Name::ChildVocalised
        | Name::VoiceLoudness
        | Name::SequenceLength
        | Name::FollowScore
        | Name::FollowScoreNow => Pooling::Greatest(name),
        Name::FollowLag | Name::FollowLimb => Pooling::Greatest(Name::FollowScore),
        Name::AnimationRecognized | Name::Recall => Pooling::Same,
        _ => return None,
    })
}

impl Host<'_> {
    /// The value of a word for whoever is meant: one player, or those of a group who are here.
    pub(super) fn answer_for_meant(&mut self, name: Name, args: &[Value]) -> Result<Value, String> {
        if self.play.meant().is_some() {
            return self.answer(name, args);
        }
        let (by, sign) = match pooling_of(name) {
            Some(Pooling::Least(by)) => (by, 1.0),
            Some(Pooling::Greatest(by)) => (by, -1.0),
            Some(Pooling::Same) => return self.common_answer(name, args),
            None => return self.answer(name, args),
        };
        let mut ranks = Vec::new();
        for place in self.play.addressed() {
            let amount = amount_of(&self.answer_for(place, by, args)?);
            ranks.extend(amount.map(|amount| (sign * amount, place)));
        }
        let first = ranks.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
        let place = first.map_or(self.play.place(), |(_, place)| place);
        self.answer_for(place, name, args)
    }

    fn common_answer(&mut self, name: Name, args: &[Value]) -> Result<Value, String> {
        let common = self.answer(name, args)?;
        for place in self.play.addressed() {
            if !self.answer_for(place, name, args)?.equals(&common) {
                return Ok(Value::Null);
            }
        }
        Ok(common)
    }

    fn answer_for(&mut self, place: usize, name: Name, args: &[Value]) -> Result<Value, String> {
        let before = self.play.group.singled_out.replace(place);
        let answer = self.answer(name, args);
        self.play.group.singled_out = before;
        answer
    }
}

/// A number, or a truth as 0 or 1. Null has no amount, so it never stands for the group.
fn amount_of(value: &Value) -> Option<f64> {
    match value {
        Value::Truth(truth) => Some(f64::from(u8::from(*truth))),
        other => other.as_number(),
    }
}
