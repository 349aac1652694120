//! Who plays in each of the proof's groups, and what they do.

use std::sync::Arc;

use crate::proof::Story;
use crate::proof::run::{Run, all_alike};
use crate::proof::strategy;
use crate::{Game, Instruction, Package, Profile, Team, Temper, Whereabouts};

/// What a group is told as a run begins, and what that may do to the game.
pub struct Plan {
    pub instructions: Vec<Instruction>,
    pub trouble: Trouble,
    pub extent: Extent,
}

/// How far a run is played, unless something goes wrong.
#[derive(Clone, Copy)]
pub enum Extent {
    ToTheEnd,
    /// Through the session's first minute or so, and then to the end of a trial.
    Opening,
    /// Until the game has plainly got over the trouble.
    UntilPlayGoesOn,
}

/// How a group differs from one in which everybody gets everything right. A number is a place.
#[derive(Clone, Copy, PartialEq)]
pub enum Trouble {
    None,
    OneLeaves(usize),
    OneStops(usize),
    /// The words follow "one child".
    OneDiffers(usize, &'static str),
    AllStruggle,
    AllLeave,
}

impl Plan {
    fn new(instructions: Vec<Instruction>, trouble: Trouble, extent: Extent) -> Self {
        Self {
            instructions,
            trouble,
            extent,
        }
    }
}

impl Trouble {
    /// The place of the one child who is unlike the others.
    pub fn place(self) -> Option<usize> {
        match self {
            Self::OneLeaves(place) | Self::OneStops(place) | Self::OneDiffers(place, _) => {
                Some(place)
            }
            Self::None | Self::AllStruggle | Self::AllLeave => None,
        }
    }
}

/// The groups who play from the start. Those with no trouble come first, one of each size. Most of
/// the rest are as small as a group can be, since that is quickest.
pub fn sessions(package: &Arc<Package>) -> Vec<(Run, Plan)> {
    let (fewest, most) = package.players().into_inner();
    let fewest = fewest.max(2);
    if most < fewest {
        return Vec::new();
    }
    let last = fewest - 1;
    let guests = |players| vec![Profile::default(); players];
    let alike = |players, what, temper, trouble, extent| {
        let run = new_run(all_alike(players, what), guests(players), package);
        let instructions = vec![Instruction::Behave(temper)];
        (run, Plan::new(instructions, trouble, extent))
    };
    let mut sessions = Vec::new();
    for players in fewest..=most {
        let what = "gets everything right";
        sessions.push(alike(
            players,
            what,
            Temper::Able,
            Trouble::None,
            Extent::ToTheEnd,
        ));
    }

    let mut profiles = guests(fewest);
    profiles[0] = strategy::seated();
    profiles[last] = strategy::limited();
    let who = format!(
        "{}, and {} has one arm and may not jump",
        of_whom(fewest, 0, "plays seated"),
        Team::of(last).word()
    );
    let instructions = vec![Instruction::Behave(Temper::Able)];
    let trouble = Trouble::OneDiffers(0, "plays seated");
    let plan = Plan::new(instructions, trouble, Extent::ToTheEnd);
    sessions.push((new_run(who, profiles, package), plan));

    let impatient = "goes out of turn";
    let resting = "goes away for half a minute";
    for (players, what, temper, trouble) in [
        (fewest, "leaves", Temper::Leaves, Trouble::OneLeaves(last)),
        (most, "leaves", Temper::Leaves, Trouble::OneLeaves(0)),
        (
            fewest,
            "never answers",
            Temper::Silent,
            Trouble::OneStops(last),
        ),
        (
            fewest,
            impatient,
            Temper::OutOfTurn,
            Trouble::OneDiffers(last, impatient),
        ),
        (
            fewest,
            resting,
            Temper::TakesABreak,
            Trouble::OneDiffers(0, resting),
        ),
    ] {
        let place = trouble.place().unwrap_or_default();
        let run = new_run(of_whom(players, place, what), guests(players), package);
        let instructions = vec![
            Instruction::Behave(Temper::Able),
            for_one(place, Instruction::Behave(temper)),
        ];
        sessions.push((run, Plan::new(instructions, trouble, Extent::Opening)));
    }

    for (what, temper, extent) in [
        ("needs help", Temper::NeedsHelp, Extent::Opening),
        ("never copies", Temper::Still, Extent::ToTheEnd),
    ] {
        sessions.push(alike(fewest, what, temper, Trouble::AllStruggle, extent));
    }
    sessions
}

/// The child whose turn it is, or else the first, leaves or does nothing more. Or the next leaves.
pub fn probes_of_one(game: &Game) -> Vec<Plan> {
    let first = game.turn().unwrap_or(0);
    let next = (first + 1) % game.player_count();
    let leave = Instruction::Go(Whereabouts::Away);
    let stop = Instruction::Behave(Temper::Silent);
    let probe =
        |(instruction, trouble)| Plan::new(vec![instruction], trouble, Extent::UntilPlayGoesOn);
    let probes = [
        (for_one(first, leave.clone()), Trouble::OneLeaves(first)),
        (for_one(first, stop), Trouble::OneStops(first)),
        (for_one(next, leave), Trouble::OneLeaves(next)),
    ];
    probes.map(probe).into()
}

/// All of them leave, do nothing more, or do just one thing that the script could notice.
pub fn probes_of_all(game: &Game) -> Vec<Plan> {
    let leave = Instruction::Go(Whereabouts::Away);
    let stop_after = |instruction: Option<Instruction>| {
        let mut instructions = vec![Instruction::Behave(Temper::Silent)];
        instructions.extend(instruction);
        Plan::new(instructions, Trouble::AllStruggle, Extent::UntilPlayGoesOn)
    };
    let mut probes = vec![
        Plan::new(vec![leave], Trouble::AllLeave, Extent::ToTheEnd),
        stop_after(None),
    ];
    let noticeable = strategy::noticeable_instructions(game);
    probes.extend(noticeable.into_iter().map(Some).map(stop_after));
    probes
}

/// Describes a group in which the child at `place` does `what`.
fn of_whom(players: usize, place: usize, what: &str) -> String {
    let colour = Team::of(place).word();
    format!("{players} simulated children, of whom {colour} {what}")
}

fn for_one(place: usize, instruction: Instruction) -> Instruction {
    Instruction::For(place, Box::new(instruction))
}

fn new_run(who: String, profiles: Vec<Profile>, package: &Arc<Package>) -> Run {
    let story = Story {
        seed: 1,
        profiles,
        deeds: Vec::new(),
    };
    Run::new(who, story, package)
}
