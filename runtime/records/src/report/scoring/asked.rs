//! What a try asked of the child, in words and as Max does it.

use std::time::Duration;

use body::{Build, Choreography, Figure, Limb, NormalisedBody, Posture, Routine, Side, Stance};
use game::content::{Library, max_build};
use game::{Ask, Form, Profile, SideRule};
use glam::Affine3A;
use serde::Serialize;

use super::film::{Film, ages};
use crate::report::words::{capital, list, spaced};
use crate::word;

/// Max keeps each posture of a sequence for this long.
const STEP: Duration = Duration::from_millis(1500);

/// What a trial asked, with the postures that it names, and the profile of the child who was asked.
pub struct Exercise<'a> {
    pub ask: &'a Ask,
    pub profile: &'a Profile,
    /// One posture, or else the steps in order. It is never empty.
    postures: Vec<&'a Posture>,
}

/// What the page shows of an exercise. It is the same at every level of help.
#[derive(PartialEq, Serialize)]
pub struct Asked {
    name: String,
    description: String,
    /// What counts, a sentence each.
    rules: Vec<String>,
    max: Film,
    /// Max's film runs in step with the child's, and does not go round on its own.
    is_in_step: bool,
}

impl<'a> Exercise<'a> {
    /// `None` if `ask` names anything that is not a posture or a movement.
    pub fn new(ask: &'a Ask, library: &'a Library, profile: &'a Profile) -> Option<Self> {
        let names = match &ask.form {
            Form::Sequence { steps } | Form::Following { steps, .. } => steps.as_slice(),
            Form::Once | Form::Hold { .. } => std::slice::from_ref(&ask.posture),
        };
        let postures = names.iter().map(|name| library.posture(name));
        let postures = postures.collect::<Option<Vec<_>>>()?;
        (!postures.is_empty()).then_some(Self {
            ask,
            profile,
            postures,
        })
    }

    /// The posture, or the first step.
    pub fn first(&self) -> &'a Posture {
        self.postures[0]
    }

    /// The child's own sides on which `posture` counted.
    pub fn sides(&self, posture: &Posture) -> Vec<Side> {
        let mut allowance = self.profile.allowance(self.ask.side);
        let is_one_armed = posture.has_a_side() && posture.limbs().contains(&Limb::LeftArm);
        if let Form::Sequence { .. } = self.ask.form {
            allowance.side = None;
        }
        if let Some(work_arm) = self.profile.work_arm.filter(|_| is_one_armed) {
            allowance.side = work_arm.side().or(self.answering_side());
        }
        if let Form::Hold { side, .. } = self.ask.form {
            allowance.side = side.or(allowance.side);
        }
        posture.sides(&allowance).collect()
    }

    /// The standard child in the posture, or in each frame of the movement, leading with `side`.
    pub fn targets(&self, side: Side) -> Vec<NormalisedBody> {
        let build = Build::standard();
        let stances = self.one_round(self.first().routine(&build, side));
        let figures = stances.map(|stance| Figure::new(&build, &stance));
        figures.map(|it| NormalisedBody::of_figure(&it)).collect()
    }

    /// How Max does `posture` on the page. He takes a side that counts, so that he and a child who
    /// is right look alike.
    pub fn routine(&self, posture: &Posture) -> Routine {
        let sides = self.sides(posture);
        let answering = self.answering_side().filter(|side| sides.contains(side));
        let side = answering.or(sides.first().copied()).unwrap_or(Side::Left);
        posture.routine(&max_build(), side)
    }

    /// `retell` takes names out of the texts, which a clinic may have written.
    pub fn for_page(&self, retell: impl Fn(&str) -> String) -> Asked {
        let name_of = |posture: &&Posture| spaced(&retell(&posture.name));
        let mut names: Vec<_> = self.postures.iter().map(name_of).collect();
        let (name, description) = match self.ask.form {
            Form::Sequence { .. } => (spaced(&self.ask.posture), names.join(", then ") + "."),
            Form::Following { .. } => {
                names.sort();
                names.dedup();
                (spaced(&self.ask.posture), list(&names) + ".")
            }
            _ => (names.concat(), retell(&self.first().command)),
        };
        Asked {
            name: capital(&name),
            description: capital(&description),
            rules: self.rules(),
            max: self.max(),
            is_in_step: matches!(self.ask.form, Form::Following { .. }),
        }
    }

    /// The child's side that goes with the one that Max led with.
    fn answering_side(&self) -> Option<Side> {
        Some(self.profile.corresponding_side(self.ask.side?))
    }

    /// The stance in each frame of one round of `routine`.
    fn one_round(&self, routine: Routine) -> impl Iterator<Item = Stance> {
        let ages = ages(Duration::from_secs_f32(routine.period_s()));
        ages.map(move |age| self.fitted(routine.at(age)))
    }

    fn fitted(&self, stance: Stance) -> Stance {
        if self.profile.seated {
            stance.seated()
        } else {
            stance
        }
    }

    fn rules(&self) -> Vec<String> {
        let hold_s = self.profile.hold_s;
        let mut rules = vec![match &self.ask.form {
            Form::Once if self.first().is_movement() => "A small or slow movement is a 1.".into(),
            Form::Once => format!("It must be held for {hold_s} s."),
            Form::Hold { length, .. } => format!(
                "It must be kept up for {} s. Stopping sooner is a 1.",
                (length.as_secs_f64() * 10.0).round() / 10.0
            ),
            Form::Sequence { .. } => {
                "Every step must be done, in order. A slip that is put right is a 1.".into()
            }
            Form::Following { .. } => {
                "Score the whole stretch. Being a little late is fine.".into()
            }
        }];
        if matches!(self.ask.form, Form::Once | Form::Hold { .. }) && self.first().has_a_side() {
            rules.push(match self.sides(self.first())[..] {
                [side] => format!("Only the child's {} side counts.", word(side)),
                _ => "Either side counts.".into(),
            });
        }
        rules
    }

    fn max(&self) -> Film {
        let build = max_build();
        let skeleton = |stance: Stance| Figure::new(&build, &stance).skeleton(Affine3A::IDENTITY);
        match &self.ask.form {
            Form::Once | Form::Hold { .. } => {
                Film::new(self.one_round(self.routine(self.first())).map(skeleton))
            }
            Form::Sequence { .. } => {
                let steps = self.steps_in_turn();
                Film::new(ages(steps.length()).map(|age| skeleton(self.fitted(steps.at(age)))))
            }
            Form::Following { choreography, .. } => {
                let shown = ages(choreography.length()).map(|age| skeleton(choreography.at(age)));
                if self.profile.side == SideRule::Anatomical {
                    Film::new(shown)
                } else {
                    Film::new(shown.map(|skeleton| skeleton.mirrored()))
                }
            }
        }
    }

    fn steps_in_turn(&self) -> Choreography {
        let mut steps = Choreography::new(Stance::rest());
        for posture in &self.postures {
            let routine = self.routine(posture);
            let length = Choreography::CHANGE + routine.length().max(STEP);
            steps.add(&posture.name, routine, length);
        }
        steps.add_pause(STEP);
        steps
    }
}
