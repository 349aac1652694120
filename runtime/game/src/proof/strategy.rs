//! What each simulated child sets out to do. When that is over, they do nothing more.

use std::collections::BTreeSet;

use body::Limb;

use crate::play::running_world::thing_named;
use crate::vocabulary::Name;
use crate::{Action, Game, Instruction, Profile, Temper, Whereabouts};
use world::Chance;

#[derive(Clone, Debug)]
pub(super) enum Strategy {
    /// Play a whole session in one temper.
    Play(Temper),
    /// Do something at random every few seconds.
    Odd(Chance),
    /// Do one thing again and again, for so many seconds or until the state changes.
    Try(Instruction, u32),
    /// Spend so many seconds somewhere else.
    Stray(Whereabouts, u32),
    Leave,
    Nothing,
}

/// The number of steps in a second.
pub(super) const SECOND: u32 = 10;
const ODD_CHILDREN: u64 = 20;
/// A try is repeated after this many steps, which leaves time to let go of a posture.
const AGAIN_AFTER: u32 = 5 * SECOND;
/// A child who is being counted goes faster.
const COUNT_AGAIN_AFTER: u32 = 2 * SECOND;
const KEYS: [Action; 3] = [Action::Skip, Action::Repeat, Action::Right];
const PLACES: [Whereabouts; 4] = [
    Whereabouts::Away,
    Whereabouts::TooFar,
    Whereabouts::TooClose,
    Whereabouts::HalfHidden,
];

/// The children who play from the start: a description of each, their profile and their strategy.
pub(super) fn children() -> impl Iterator<Item = (&'static str, Profile, Strategy)> {
    let guest = Profile::default;
    let plain = [
        ("gets everything right", guest(), Temper::Able),
        ("needs help", guest(), Temper::NeedsHelp),
        ("never copies", guest(), Temper::Still),
        ("wanders off", guest(), Temper::Wanders),
        ("never answers", guest(), Temper::Silent),
        ("plays seated", seated(), Temper::Able),
        ("has one arm and may not jump", limited(), Temper::Able),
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

pub(super) fn seated() -> Profile {
    Profile {
        seated: true,
        ..Profile::default()
    }
}

/// A child who has one arm and may not jump.
pub(super) fn limited() -> Profile {
    Profile {
        leave_out: vec![Limb::LeftArm],
        forbid: vec!["jump".into()],
        ..Profile::default()
    }
}

/// Everything that is worth trying from here.
pub(super) fn probes(game: &Game) -> Vec<Strategy> {
    let mut probes = vec![Strategy::Nothing, Strategy::Leave];
    for instruction in noticeable_instructions(game) {
        let seconds = if matches!(instruction, Instruction::Do(_)) {
            60
        } else {
            16
        };
        probes.push(Strategy::Try(instruction, seconds));
    }
    probes.extend([
        Strategy::Stray(Whereabouts::Away, 6),
        Strategy::Stray(Whereabouts::TooFar, 30),
        Strategy::Stray(Whereabouts::TooClose, 3),
        Strategy::Stray(Whereabouts::HalfHidden, 20),
    ]);
    probes
}

/// The instructions whose effect the script could notice now.
pub(super) fn noticeable_instructions(game: &Game) -> Vec<Instruction> {
    let package = game.package();
    let mut instructions = Vec::new();
    for word in game.listening_for() {
        instructions.push(Instruction::Say(word.into()));
    }

    let choices = game.choices();
    let is_other_thing =
        |name: &String| Some(name) != choices.suggested.as_ref() && thing_named(name).is_some();
    let names = choices.targets.into_iter().map(|target| target.name);
    instructions.extend(
        names
            .filter(is_other_thing)
            .take(2)
            .map(Instruction::Choose),
    );

    instructions.extend(game.awaited_keys().into_iter().map(Instruction::Press));
    if package.uses(Name::PressedButton) || package.uses(Name::ReleasedButton) {
        instructions.push(Instruction::Press("Q".into()));
    }
    if package.uses(Name::ChildVocalised) || package.uses(Name::VoiceLoudness) {
        instructions.extend([20, 100].map(Instruction::Vocalise));
    }
    instructions.extend(noticeable_postures(game).into_iter().map(Instruction::Do));
    if game.has_open_trial() {
        instructions.extend(KEYS.map(Instruction::Therapist));
        instructions.push(Instruction::Copy);
    }
    instructions
}

/// The postures that the script might be watching for, and "flap" to stand for any motion.
fn noticeable_postures(game: &Game) -> BTreeSet<String> {
    let package = game.package();
    let watching_words = [
        Name::IsDoing,
        Name::Repetitions,
        Name::AnimationRecognized,
        Name::Motion,
        Name::IsStill,
        Name::SecondsHeld,
        Name::StepsInOrder,
    ];
    if !watching_words.into_iter().any(|name| package.uses(name)) {
        return BTreeSet::new();
    }
    let texts = package
        .script
        .texts()
        .into_iter()
        .chain([game.current_pose(), "flap"]);
    let postures = texts.filter_map(|text| package.library.posture(text));
    postures.map(|posture| posture.name.clone()).collect()
}

impl Strategy {
    /// What to do `age` steps into the strategy, or `None` once it is over. `has_entered_state`
    /// says whether the script has entered a state since the strategy began.
    pub fn instructions(
        &mut self,
        age: u32,
        has_entered_state: bool,
        game: &Game,
    ) -> Option<Vec<Instruction>> {
        let at_first = |instruction| {
            if age == 0 {
                vec![instruction]
            } else {
                Vec::new()
            }
        };
        match self {
            Strategy::Play(temper) if age < 15 * 60 * SECOND => {
                Some(at_first(Instruction::Behave(*temper)))
            }
            Strategy::Odd(chance) if age < 2 * 60 * SECOND => {
                let is_due = chance.below(4 * SECOND as usize) == 0;
                if is_due {
                    Some(vec![random_instruction(chance, game)])
                } else {
                    Some(at_first(Instruction::Behave(Temper::Able)))
                }
            }
            Strategy::Try(instruction, seconds)
                if age < *seconds * SECOND && !has_entered_state =>
            {
                let again_after = match instruction {
                    Instruction::Do(name) if is_a_counted_hold(name, game) => COUNT_AGAIN_AFTER,
                    _ => AGAIN_AFTER,
                };
                if age.is_multiple_of(again_after) {
                    Some(vec![instruction.clone()])
                } else {
                    Some(Vec::new())
                }
            }
            Strategy::Stray(place, seconds) if age < *seconds * SECOND => {
                Some(at_first(Instruction::Go(*place)))
            }
            _ => None,
        }
    }
}

fn is_a_counted_hold(name: &str, game: &Game) -> bool {
    let posture = game.package().library.posture(name);
    game.view_from(0).is_counting(name) && posture.is_some_and(|posture| !posture.is_movement())
}

fn random_instruction(chance: &mut Chance, game: &Game) -> Instruction {
    // A child who says "stop" at once would reach nothing, so that word is left out.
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
