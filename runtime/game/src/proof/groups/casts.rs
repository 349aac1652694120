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

/// The groups who play whole sessions. Those with no trouble come first, one of each size. Most of
/// the rest are as small as a group can be, since that is quickest.
pub fn sessions(package: &Arc<Package>) -> Vec<(Run, Plan)> {
    let (fewest, most) = package.players().into_inner();
    let fewest = fewest.max(2);
    if most < fewest {
        return Vec::new();
    }
    let alike = |players, what, temper, trouble| {
        let run = new_run(
            all_alike(players, what),
            vec![Profile::default(); players],
            package,
        );
        let instructions = vec![Instruction::Behave(temper)];
        let plan = Plan {
            instructions,
            trouble,
        };
        (run, plan)
    };
    let mixed = |players, trouble: Trouble, temper, profile| {
        let place = trouble.place().unwrap_or_default();
        let what = match trouble {
            Trouble::OneDiffers(_, how) => how,
            Trouble::OneLeaves(_) => "leaves at their first try",
            _ => "never answers",
        };
        let colour = Team::of(place).word();
        let who = format!("{players} simulated children, of whom {colour} {what}");
        let mut profiles = vec![Profile::default(); players];
        profiles[place] = profile;
        let instructions = vec![
            Instruction::Behave(Temper::Able),
            for_one(place, Instruction::Behave(temper)),
        ];
        let plan = Plan {
            instructions,
            trouble,
        };
        (new_run(who, profiles, package), plan)
    };
    let guest = Profile::default;
    let last = fewest - 1;
    let plain = |players| {
        alike(
            players,
            "gets everything right",
            Temper::Able,
            Trouble::None,
        )
    };
    let out_of_turn = Trouble::OneDiffers(last, "goes out of turn");
    let on_a_break = Trouble::OneDiffers(0, "goes away for half a minute");
    let seated = Trouble::OneDiffers(0, "plays seated");
    let limited = Trouble::OneDiffers(last, "has one arm and may not jump");
    let troubled = [
        mixed(fewest, Trouble::OneLeaves(last), Temper::Leaves, guest()),
        mixed(most, Trouble::OneLeaves(0), Temper::Leaves, guest()),
        mixed(fewest, Trouble::OneStops(last), Temper::Silent, guest()),
        mixed(fewest, out_of_turn, Temper::OutOfTurn, guest()),
        mixed(fewest, on_a_break, Temper::TakesABreak, guest()),
        mixed(fewest, seated, Temper::Able, strategy::seated()),
        mixed(fewest, limited, Temper::Able, strategy::limited()),
        alike(
            fewest,
            "needs help",
            Temper::NeedsHelp,
            Trouble::AllStruggle,
        ),
        alike(fewest, "never copies", Temper::Still, Trouble::AllStruggle),
    ];
    (fewest..=most).map(plain).chain(troubled).collect()
}

/// One child leaves, or does nothing more: the one whose turn it is or else the first, and the next.
pub fn probes_of_one(game: &Game) -> Vec<Plan> {
    let first = game.turn().unwrap_or(0);
    let mut probes = Vec::new();
    for place in [first, (first + 1) % game.player_count()] {
        probes.push(Plan {
            instructions: vec![for_one(place, Instruction::Go(Whereabouts::Away))],
            trouble: Trouble::OneLeaves(place),
        });
        probes.push(Plan {
            instructions: vec![for_one(place, Instruction::Behave(Temper::Silent))],
            trouble: Trouble::OneStops(place),
        });
    }
    probes
}

/// All of them leave, do nothing more, or do just one thing that the script could notice.
pub fn probes_of_all(game: &Game) -> Vec<Plan> {
    let stop = Instruction::Behave(Temper::Silent);
    let mut probes = vec![
        Plan {
            instructions: vec![Instruction::Go(Whereabouts::Away)],
            trouble: Trouble::AllLeave,
        },
        Plan {
            instructions: vec![stop.clone()],
            trouble: Trouble::AllStruggle,
        },
    ];
    for instruction in strategy::noticeable_instructions(game) {
        probes.push(Plan {
            instructions: vec![stop.clone(), instruction],
            trouble: Trouble::AllStruggle,
        });
    }
    probes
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
