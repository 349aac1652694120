//! The postures that the page may show to one child's family, and Max's pictures of them.

use std::collections::BTreeMap;

use body::{Figure, Limb, Posture, Side, Stance};
use game::content::{Library, max_build};
use game::{Language, Profile, Shown};

use super::games::picture_address;
use super::home::Home;
use crate::translation::untranslated;
use crate::{DataFolder, Session, Trial};

pub struct Poses<'a> {
    pub profile: &'a Profile,
    language: &'a Language,
    /// The postures that came with the games that the child played, with their commands translated.
    own: BTreeMap<String, Posture>,
}

/// A posture that the child's limits allow, and the child's own side that leads in it.
#[derive(Clone, Copy)]
pub struct Pose<'a> {
    pub posture: &'a Posture,
    pub side: Side,
}

impl<'a> Poses<'a> {
    pub fn new(
        data: &DataFolder,
        history: &[&Session],
        profile: &'a Profile,
        language: &'a Language,
        retell: &dyn Fn(&str) -> String,
    ) -> Self {
        let is_own = |name: &str| Library::builtin().posture(name).is_none();
        let mut latest_of_game = BTreeMap::new();
        for session in history {
            if copies(session).any(|trial| is_own(&trial.logged.posture)) {
                latest_of_game.insert(&session.game, session);
            }
        }
        let mut own = BTreeMap::new();
        for session in latest_of_game.into_values() {
            let replay = data.replay(session).ok();
            let Some(game) = replay.and_then(|it| it.package().translated(language)) else {
                continue;
            };
            for posture in game.library.postures().filter(|it| is_own(&it.name)) {
                let mut posture = posture.clone();
                posture.command = retell(&game.remark(&posture.command));
                own.insert(posture.name.clone(), posture);
            }
        }
        Self {
            profile,
            language,
            own,
        }
    }

    /// The posture called `name`, if the child's limits allow it. It is led by `wanted` if it can
    /// be.
    ///
    /// This is stricter than the wall, where nobody is judged on a limb that is left out. At home,
    /// a picture of two arms would have a family ask for both.
    pub fn allowed(&self, name: &str, wanted: Option<Side>) -> Option<Pose<'_>> {
        let posture = Library::builtin().posture(name).or(self.own.get(name))?;
        let profile = self.profile;
        let has_forbidden_part = posture
            .includes
            .iter()
            .any(|it| profile.forbid.contains(it));
        if !profile.suits(posture) || has_forbidden_part {
            return None;
        }
        let sides = wanted.into_iter().chain([Side::Right, Side::Left]);
        let mut poses = sides.map(|side| Pose { posture, side });
        poses.find(|pose| self.can_do(pose))
    }

    /// What Max says to ask for the posture.
    pub fn command(&self, pose: &Pose) -> String {
        let command = &pose.posture.command;
        if self.own.contains_key(&pose.posture.name) {
            return command.clone();
        }
        let row = self.language.games.row(command);
        row.unwrap_or_else(|| untranslated(command)).into()
    }

    /// The address of a picture of Max in `pose`, or at rest.
    pub fn picture(&self, pose: Option<Pose>) -> String {
        self.draw(match pose {
            Some(pose) => pose.posture.stance(&max_build(), self.max_side(&pose)),
            None => Stance::rest(),
        })
    }

    /// The same, after a picture of where he starts if `pose` is a movement.
    pub fn pictures(&self, pose: Option<Pose>) -> Vec<String> {
        let Some(pose) = pose.filter(|pose| pose.posture.is_movement()) else {
            return vec![self.picture(pose)];
        };
        let routine = pose.posture.routine(&max_build(), self.max_side(&pose));
        routine
            .stances()
            .take(2)
            .map(|end| self.draw(end))
            .collect()
    }

    fn can_do(&self, pose: &Pose) -> bool {
        let work_arm = self.profile.work_arm.and_then(|arm| arm.side());
        let is_other_arm = pose.is_one_armed() && work_arm.is_some_and(|side| side != pose.side);
        let is_left_out = |limb: &Limb| self.profile.leave_out.contains(limb);
        !is_other_arm && !pose.limbs().iter().any(is_left_out)
    }

    fn max_side(&self, pose: &Pose) -> Side {
        self.profile.corresponding_side(pose.side)
    }

    fn draw(&self, stance: Stance) -> String {
        let seated = self.profile.seated;
        let stance = if seated { stance.seated() } else { stance };
        let drawing = compose::max_svg(&Figure::new(&max_build(), &stance), seated);
        picture_address("svg", drawing.as_bytes())
    }
}

impl Pose<'_> {
    pub fn is_one_armed(&self) -> bool {
        self.posture.has_a_side() && self.posture.limbs().contains(&Limb::LeftArm)
    }

    /// The child's limbs that move.
    fn limbs(&self) -> Vec<Limb> {
        let of_child = |limb| match limb {
            Limb::LeftArm => Limb::arm(self.side),
            Limb::RightArm => Limb::arm(self.side.other()),
            Limb::LeftLeg => Limb::leg(self.side),
            Limb::RightLeg => Limb::leg(self.side.other()),
            Limb::Trunk => Limb::Trunk,
        };
        let mut limbs: Vec<Limb> = self.posture.limbs().into_iter().map(of_child).collect();
        if let Some(idea) = Home::builtin().postures.get(&self.posture.name) {
            limbs.extend(&idea.also_uses);
        }
        limbs
    }
}

/// The tries at each posture that count, oldest first, each with its session. What was done in a
/// group is left out, since it was not done alone.
pub fn tries_by_posture<'a>(
    sessions: &[&'a Session],
) -> BTreeMap<&'a str, Vec<(&'a Session, &'a Trial)>> {
    let mut tries = BTreeMap::<&str, Vec<_>>::new();
    for &session in sessions.iter().filter(|it| !it.is_in_group()) {
        for trial in copies(session) {
            let posture = trial.logged.posture.as_str();
            tries.entry(posture).or_default().push((session, trial));
        }
    }
    tries
}

/// The session's tries at copying one posture, as far as they count.
fn copies(session: &Session) -> impl Iterator<Item = &Trial> {
    session.trials.iter().filter(|trial| {
        trial.counts() && trial.logged.shown != Shown::Script && trial.logged.steps.is_empty()
    })
}
