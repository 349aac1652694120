//! What each simulated child sets out to do. When that is over, they do nothing more.

use std::collections::BTreeSet;

use body::Limb;

use crate::play::outing::thing_named;
use crate::vocabulary::Name;
use crate::{Action, Deed, Game, Profile, Temper, Whereabouts};
use world::Chance;

#[derive(Clone, Debug)]
pub(super) enum Plan {
    /// A whole session, in one temper.
    Play(Temper),
    /// Something by chance every few seconds.
    Odd(Chance),
    /// One thing, again and again for so many seconds, or until the state changes.
    Try(Deed, u32),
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
pub(super) fn cast() -> impl Iterator<Item = (&'static str, Profile, Plan)> {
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
        .map(move |seed| ("does odd things", guest(), Plan::Odd(Chance::new(seed))));
    plain
        .into_iter()
        .map(|(who, profile, temper)| (who, profile, Plan::Play(temper)))
        .chain(odd)
}

/// Everything that is worth trying from here.
pub(super) fn probes(game: &Game) -> Vec<Plan> {
    let places = [
        (Whereabouts::Away, 6),
        (Whereabouts::TooFar, 30),
        (Whereabouts::TooClose, 3),
        (Whereabouts::HalfHidden, 20),
    ];
    let strays = places.map(|(place, seconds)| Plan::Stray(place, seconds));
    let tries = deeds(game).into_iter().map(|deed| match deed {
        Deed::Do(_) => Plan::Try(deed, 60),
        _ => Plan::Try(deed, 16),
    });
    [Plan::Nothing, Plan::Leave]
        .into_iter()
        .chain(tries)
        .chain(strays)
        .collect()
}

/// What the script could notice now.
fn deeds(game: &Game) -> Vec<Deed> {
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
        .map(Deed::Therapist)
        .into_iter()
        .chain([Deed::Copy])
        .filter(|_| game.has_open_trial());
    let words = game
        .listening_for()
        .into_iter()
        .map(|word| Deed::Say(word.into()));
    let choices = game.choices();
    let others = choices
        .targets
        .into_iter()
        .map(|it| it.name)
        .filter(|name| Some(name) != choices.suggested.as_ref());
    let things = others
        .filter(|name| thing_named(name).is_some())
        .take(2)
        .map(Deed::Choose);
    words
        .chain(things)
        .chain(keys.map(Deed::Press))
        .chain(postures.into_iter().map(Deed::Do))
        .chain(in_trial)
        .collect()
}

impl Plan {
    /// What to do `age` steps into it, or `None` once it is over. `has_moved`: a state has been entered since it began.
    pub fn deeds(&mut self, age: u32, has_moved: bool, game: &Game) -> Option<Vec<Deed>> {
        let at_first = |deed: Deed| Vec::from_iter((age == 0).then_some(deed));
        match self {
            Plan::Play(temper) => (age < 15 * 60 * SECOND).then(|| at_first(Deed::Behave(*temper))),
            Plan::Odd(chance) if age < 2 * 60 * SECOND => {
                let is_due = chance.below(4 * SECOND as usize) == 0;
                Some(if is_due {
                    vec![whim(chance, game)]
                } else {
                    at_first(Deed::Behave(Temper::Able))
                })
            }
            Plan::Try(deed, seconds) if age < *seconds * SECOND && !has_moved => Some(
                Vec::from_iter(age.is_multiple_of(AGAIN_AFTER).then(|| deed.clone())),
            ),
            Plan::Stray(place, seconds) => {
                (age < *seconds * SECOND).then(|| at_first(Deed::Go(*place)))
            }
            _ => None,
        }
    }
}

fn whim(chance: &mut Chance, game: &Game) -> Deed {
    // One who stops at once would get nowhere.
    let mut deeds = deeds(game);
    deeds.retain(|deed| !matches!(deed, Deed::Say(word) if game.package().words.is_stop(word)));
    match chance.below(8) {
        0 => Deed::Go(PLACES[chance.below(PLACES.len())]),
        1 | 2 => Deed::Go(Whereabouts::InPlace),
        3 => Deed::Behave([Temper::Able, Temper::NeedsHelp, Temper::Still][chance.below(3)]),
        _ if deeds.is_empty() => Deed::Copy,
        _ => deeds.swap_remove(chance.below(deeds.len())),
    }
}
