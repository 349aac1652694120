//! Finds what is wrong with a goal.

use game::content::{self, Library};

use super::{Goal, Measure, Scale};

impl Goal {
    /// Names the first part that is out of its range, or that does not go with the measure.
    pub fn check(&self) -> Result<(), String> {
        if !(1..=80).contains(&self.name.trim().chars().count()) {
            return Err("a goal needs a name of up to 80 letters".into());
        }
        if !(1..=100).contains(&self.percent) {
            return Err(format!(
                "the goal's percentage is {}; give a number from 1 to 100",
                self.percent
            ));
        }
        if !(1..=20).contains(&self.sessions) {
            return Err(format!(
                "the goal's sessions are {}; give a number from 1 to 20",
                self.sessions
            ));
        }
        let kinds = body::Posture::KINDS;
        if let Some(kind) = self.kind.as_deref()
            && !kinds.contains(&kind)
        {
            return Err(format!(
                "there is no kind called \"{kind}\"; choose from {}",
                kinds.join(", ")
            ));
        }
        if self.probe_weeks > 52 {
            return Err("a probe comes within 52 weeks of mastery; give fewer weeks".into());
        }
        if self.from.zip(self.by).is_some_and(|(from, by)| by <= from) {
            return Err("the goal's date must come after its first day; give a later date".into());
        }
        self.check_parts()?;
        self.check_values()
    }

    fn check_parts(&self) -> Result<(), String> {
        let measure = self.measure;
        let aims_lower = self
            .baseline
            .zip(self.target)
            .is_some_and(|(baseline, target)| target < baseline);
        let problem = if matches!(measure, Measure::Range(_)) && aims_lower {
            "is about bending or lifting further, and straightening is not measured; give a target above the baseline"
        } else if measure == Measure::Hold && self.names_a_movement() {
            "needs a posture, since a movement cannot be held; name a posture, or measure repetitions"
        } else if measure.is_of_the_body() && self.side.is_none() {
            "needs a side; give left or right"
        } else if !measure.has_a_side() && self.side.is_some() {
            "has no side; leave the side out, and give the child an arm to work"
        } else if !measure.has_postures() && (self.kind.is_some() || !self.postures.is_empty()) {
            "is not about postures; leave the postures and the kind out"
        } else if !measure.helps().contains(&self.help) {
            "counts whatever the child does without an adult; leave the most help out"
        } else if !matches!(measure, Measure::Reach(_)) && self.most_lean.is_some() {
            "cannot limit the trunk's lean; leave the lean out"
        } else if measure != Measure::Success && self.target.is_none() {
            "needs a target; give one"
        } else {
            return Ok(());
        };
        Err(format!("a goal about {} {problem}", measure.name()))
    }

    /// A clinic's own game may mean something else by a built-in name.
    fn names_a_movement(&self) -> bool {
        let is_built_in = |game: &str| content::game_names().any(|name| name == game);
        let is_a_movement = |name: &String| {
            Library::builtin()
                .posture(name)
                .is_some_and(|it| it.is_movement())
        };
        self.game.as_deref().is_none_or(is_built_in)
            && (self.kind.as_deref() == Some("movement") || self.postures.iter().any(is_a_movement))
    }

    fn check_values(&self) -> Result<(), String> {
        let target = self.target();
        let most = self.measure.most();
        if !(1.0..=most).contains(&target) {
            return Err(format!(
                "the goal's target is {target}; give a number from 1 to {most}"
            ));
        }
        if self.measure != Measure::Hold && target.fract() != 0.0 {
            return Err(format!(
                "the goal's target is {target}; give a whole number"
            ));
        }
        if self.baseline.is_some_and(|it| !(0.0..target).contains(&it)) {
            return Err(
                "the baseline must be below the target, and 0 or more; change one of them".into(),
            );
        }
        if self.most_lean.is_some_and(|it| !(5.0..=60.0).contains(&it)) {
            return Err("the trunk's lean can be limited to between 5 and 60 degrees".into());
        }
        if let Scale::Levels(levels) = self.scale {
            let rises = levels.is_sorted_by(|lower, higher| lower < higher);
            let is_in_range = levels.iter().all(|level| (0.0..=most).contains(level));
            if !rises || !is_in_range || levels[2] != target {
                return Err(format!(
                    "the scale's five levels must rise, from 0 to {most} at most, and the middle one must be the target of {target}"
                ));
            }
        }
        Ok(())
    }
}
