//! Fits a shuffled list of postures to the child: their arm to work, what they have mastered, their
//! goals, and what they have already played in this session.

use super::Play;
use super::playlist::Playlist;
use crate::content::Library;
use crate::profile::uses_an_arm;

/// A posture of the child's goals comes at most this often in one list.
const MOST_FOR_A_GOAL: usize = 3;

impl Play {
    /// The list to play, from `names` in random order. It `is_usual` if nobody has named its
    /// postures, and is then shortened.
    pub(super) fn fitted_list(
        &self,
        mut names: Vec<String>,
        for_goals: &[String],
        is_usual: bool,
        library: &Library,
    ) -> Vec<String> {
        let player = self.player();
        let is_for_arms = |name: &String| library.posture(name).is_some_and(uses_an_arm);
        if is_usual && player.profile.work_arm.is_some() && names.iter().any(is_for_arms) {
            names.retain(is_for_arms);
        }
        let mut length = names.len();
        if is_usual {
            length = length.min(Playlist::USUAL_LENGTH);
        }
        if self.lifecycle.rounds.is_past_first() {
            names.sort_by_key(|name| player.trials.times_asked(name));
        }
        names.retain(|name| !for_goals.contains(name));
        let learning = &player.trials.learning;
        let all = for_goals.iter().chain(&names);
        let (known, new): (Vec<_>, Vec<_>) = all.partition(|name| learning.has_mastered(name));
        match player.profile.mix {
            Some(share) if !known.is_empty() && !new.is_empty() => {
                mixed(&known, &new, share, length)
            }
            _ => in_turn(&names, for_goals, length),
        }
    }
}

/// A list of `length` in which `others` and the postures `for_goals` take turns, while both last.
fn in_turn(others: &[String], for_goals: &[String], length: usize) -> Vec<String> {
    let mut others = others.iter();
    let mut for_goals = std::iter::repeat_n(for_goals, MOST_FOR_A_GOAL).flatten();
    let name_at = |place: usize| {
        if place.is_multiple_of(2) {
            others.next().or_else(|| for_goals.next())
        } else {
            for_goals.next().or_else(|| others.next())
        }
    };
    (0..length).map_while(name_at).cloned().collect()
}

/// A list of `length` in which `share` are `known`, evenly spread. Where there are too few of one
/// kind, they come round again.
fn mixed(known: &[&String], new: &[&String], share: f64, length: usize) -> Vec<String> {
    let known_in_all = (share * length as f64).round() as usize;
    // Rounding up begins the list with a success.
    let known_before = |place: usize| (place * known_in_all).div_ceil(length);
    let name_at = |place: usize| {
        let so_far = known_before(place);
        if known_before(place + 1) > so_far {
            known[so_far % known.len()].clone()
        } else {
            new[(place - so_far) % new.len()].clone()
        }
    };
    (0..length).map(name_at).collect()
}
