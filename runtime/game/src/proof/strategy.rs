//! What each simulated child sets out to do. When that is over, they do nothing more.

use std::collections::BTreeSet;

use body::Limb;

use crate::play::running_world::thing_named;
use crate::vocabulary::Name;
use crate::{Action, Game, Instruction, Profile, Temper, Whereabouts};
use world::Chance;

#[derive(Clone, Debug)]
pub(super) enum Strategy {
    /// A whole session, in one temper.
    Play(Temper),
    /// Something by chance every few seconds.
    Odd(Chance),
    /// One thing, again and again for so many seconds, or until the state changes.
    Try(Instruction, u32),
    /// So many seconds somewhere else.
    Stray(Whereabouts, u32),
    Leave,
    Nothing,
}

pub(super) const SECOND: u32 = 10;
const ODD_CHILDREN: u64 = 20;
/// It leaves time to let go of a posture.
const AGAIN_AFTER: u32 = 5 * SECOND;
const KEYS: [Action; 3] = [Action::Skip, Action::Repeat, Action::Right];
const PLACES: [Whereabouts; 4] = [
    Whereabouts::Away,
    Whereabouts::TooFar,
    Whereabouts::TooClose,
    Whereabouts::HalfHidden,
];

/// Those who play from the start: what each is like, their profile and their plan.
pub(super) fn children() -> impl Iterator<Item = (&'static str, Profile, Strategy)> {
    let guest = Profile::default;
    let limited = Profile {
        leave_out: vec![Limb::LeftArm],
        forbid: vec!["jump".into()],
        ..guest()
    };
    let plain = [
        ("gets everything right", guest(), Temper::Able),
        ("needs help", guest(), Temper::NeedsHelp),
        ("never copies", guest(), Temper::Still),
        ("wanders off", guest(), Temper::Wanders),
        ("never answers", guest(), Temper::Silent),
        (
            "plays seated",
            Profile {
                seated: true,
                ..guest()
            },
            Temper::Able,
        ),
        ("has one arm and may not jump", limited, Temper::Able),
        (
            "starts at try 3",
            Profile {
                name: Some("Robin".into()),
                start_level: 3,
                ..guest()
            },
            Temper::Still,
        ),
    ];
    let odd = (0..ODD_CHILDREN)
        .map(move |seed| ("does odd things", guest(), Strategy::Odd(Chance::new(seed))));
    plain
        .into_iter()
        .map(|(who, profile, temper)| (who, profile, Strategy::Play(temper)))
        .chain(odd)
}

/// Everything that is worth trying from here.
pub(super) fn probes(game: &Game) -> Vec<Strategy> {
    let places = [
        (Whereabouts::Away, 6),
        (Whereabouts::TooFar, 30),
        (Whereabouts::TooClose, 3),
        (Whereabouts::HalfHidden, 20),
    ];
    let strays = places.map(|(place, seconds)| Strategy::Stray(place, seconds));
    let tries = noticeable_instructions(game)
        .into_iter()
        .map(|instruction| match instruction {
            Instruction::Do(_) => Strategy::Try(instruction, 60),
            _ => Strategy::Try(instruction, 16),
        });
    [Strategy::Nothing, Strategy::Leave]
        .into_iter()
        .chain(tries)
        .chain(strays)
        .collect()
}

/// What the script could notice now.
fn noticeable_instructions(game: &Game) -> Vec<Instruction> {
    let package = game.package();
    let watches = [
        Name::IsDoing,
        Name::Repetitions,
        Name::AnimationRecognized,
        Name::Motion,
        Name::IsStill,
    ];
    let mut postures = BTreeSet::new();
    if watches.into_iter().any(|name| package.uses(name)) {
        let named = package
            .script
            .texts()
            .into_iter()
            .chain([game.current_pose(), "flap"]);
        postures.extend(named.filter_map(|text| Some(package.library.posture(text)?.name.clone())));
    }
    let any_key = package.uses(Name::PressedButton) || package.uses(Name::ReleasedButton);
    let keys = game
        .awaited_keys()
        .into_iter()
        .chain(any_key.then(|| "Q".into()));
    let in_trial = KEYS
        .map(Instruction::Therapist)
        .into_iter()
        .chain([Instruction::Copy])
        .filter(|_| game.has_open_trial());
    let words = game
        .listening_for()
        .into_iter()
        .map(|word| Instruction::Say(word.into()));
    let choices = game.choices();
    let others = choices
        .targets
        .into_iter()
        .map(|it| it.name)
        .filter(|name| Some(name) != choices.suggested.as_ref());
    let things = others
        .filter(|name| thing_named(name).is_some())
        .take(2)
        .map(Instruction::Choose);
    words
        .chain(things)
        .chain(keys.map(Instruction::Press))
        .chain(postures.into_iter().map(Instruction::Do))
        .chain(in_trial)
        .collect()
}

impl Strategy {
    /// What to do `age` steps into it, or `None` once it is over. `has_moved`: a state has been entered since it began.
    pub fn instructions(
        &mut self,
        age: u32,
        has_moved: bool,
        game: &Game,
    ) -> Option<Vec<Instruction>> {
        let at_first = |instruction: Instruction| Vec::from_iter((age == 0).then_some(instruction));
        match self {
            Strategy::Play(temper) => {
                (age < 15 * 60 * SECOND).then(|| at_first(Instruction::Behave(*temper)))
            }
            Strategy::Odd(chance) if age < 2 * 60 * SECOND => {
                let is_due = chance.below(4 * SECOND as usize) == 0;
                Some(if is_due {
                    vec![random_instruction(chance, game)]
                } else {
                    at_first(Instruction::Behave(Temper::Able))
                })
            }
            Strategy::Try(instruction, seconds) if age < *seconds * SECOND && !has_moved => Some(
                Vec::from_iter(age.is_multiple_of(AGAIN_AFTER).then(|| instruction.clone())),
            ),
            Strategy::Stray(place, seconds) => {
                (age < *seconds * SECOND).then(|| at_first(Instruction::Go(*place)))
            }
            _ => None,
        }
    }
}

fn random_instruction(chance: &mut Chance, game: &Game) -> Instruction {
    // One who stops at once would get nowhere.
    let mut instructions = noticeable_instructions(game);
    instructions.retain(|instruction| !matches!(instruction, Instruction::Say(word) if game.package().words.is_stop(word)));
    match chance.below(8) {
        0 => Instruction::Go(PLACES[chance.below(PLACES.len())]),
        1 | 2 => Instruction::Go(Whereabouts::InPlace),
        3 => Instruction::Behave([Temper::Able, Temper::NeedsHelp, Temper::Still][chance.below(3)]),
        _ if instructions.is_empty() => Instruction::Copy,
        _ => instructions.swap_remove(chance.below(instructions.len())),
    }
}
