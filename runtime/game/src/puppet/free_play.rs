//! What a simulated child does when they move as they please.

use std::time::Duration;

use body::{Posture, Routine, Side, Stance};

use super::{Puppet, Temper};
use crate::game::{Choices, PlayerView};

/// The child's latest whim.
#[derive(Clone, Debug, Default)]
pub(super) struct FreePlay {
    /// The name of a posture or movement, and how they do it. `None` is a rest.
    doing: Option<(String, Routine)>,
    time_left: Duration,
}

/// A whim lasts between these many seconds.
const SHORTEST_S: f64 = 2.5;
const LONGEST_S: f64 = 5.5;
/// One whim in this many is a rest.
const RESTS_EVERY: usize = 5;

impl Puppet {
    /// Takes up something else once the last whim is over, or has been asked for.
    pub(super) fn choose_free_play(&mut self, dt: Duration, view: PlayerView) {
        if !self.plays_freely(view) {
            self.free_play = FreePlay::default();
            return;
        }
        let library = &view.package().library;
        let asked = asked_for(view);
        let is_a_copy = |posture: &Posture| asked.iter().any(|it| is_like(it, posture));
        let FreePlay { doing, time_left } = &mut self.free_play;
        *time_left = time_left.saturating_sub(dt);
        let current = doing.as_ref().and_then(|(name, _)| library.posture(name));
        if !time_left.is_zero() && !current.is_some_and(is_a_copy) {
            return;
        }
        let may_do = |posture: &&Posture| {
            let is_confusable = asked.iter().any(|it| it.is_confused_with(posture));
            !is_a_copy(posture) && !is_confusable
        };
        let mut suited: Vec<&Posture> = library.postures().collect();
        suited.retain(|posture| !posture.by_name_only && view.profile().suits(posture));
        self.chance.shuffle(&mut suited);
        let side = Side::BOTH[self.chance.below(2)];
        let rests = self.chance.below(RESTS_EVERY) == 0 && doing.is_some();
        let next = suited.into_iter().find(may_do).filter(|_| !rests);
        *doing = next.map(|posture| (posture.name.clone(), posture.routine(&self.build, side)));
        let seconds = SHORTEST_S + (LONGEST_S - SHORTEST_S) * self.chance.fraction();
        *time_left = Duration::from_secs_f64(seconds);
    }

    /// What the child feels like doing. `None` if they have something else to attend to.
    pub(super) fn free_wish(&self, view: PlayerView, choices: &Choices) -> Option<Routine> {
        if !self.plays_freely(view) || (self.has_question && choices.suggested.is_none()) {
            return None;
        }
        let doing = self.free_play.doing.as_ref();
        Some(doing.map_or(Routine::holding(Stance::rest()), |(_, routine)| *routine))
    }

    /// One child always moves as they please. Most others do when they can paint, or Max copies
    /// them, and nothing is asked.
    pub(super) fn plays_freely(&self, view: PlayerView) -> bool {
        let playfield = view.playfield();
        let is_invited = playfield.max_mirrors || playfield.paint.has_brushes();
        match self.temper {
            Temper::Mover => view.session_time_s().is_some(),
            Temper::Still | Temper::Silent | Temper::Visitors => false,
            _ => is_invited && asked_for(view).is_empty() && view.waiting_for().is_none(),
        }
    }
}

/// The postures and movements that the child is being asked for.
fn asked_for(view: PlayerView<'_>) -> Vec<&Posture> {
    let Some((ask, _)) = view.asking() else {
        return Vec::new();
    };
    let names = ask.steps().iter().chain([&ask.posture]).map(String::as_str);
    let library = &view.package().library;
    let names = names.chain(view.max_is_doing());
    names.filter_map(|name| library.posture(name)).collect()
}

/// Whether either posture is the other, or takes it in.
fn is_like(one: &Posture, other: &Posture) -> bool {
    one.name == other.name
        || one.includes.contains(&other.name)
        || other.includes.contains(&one.name)
}
