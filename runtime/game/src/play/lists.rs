//! Makes the list of postures, and fits it to the players: their limits, their arm to work, what
//! they have mastered, their goals, and what they have already played in this session.

use acta::Value;
use body::Posture;

use super::player::Player;
use super::playlist::Playlist;
use super::questions::posture;
use super::{Host, Play};
use crate::content::Library;
use crate::profile::uses_an_arm;

/// A posture of the child's goals comes at most this often in one list.
const MOST_FOR_A_GOAL: usize = 3;

impl Host<'_> {
    /// Carries out `UsePoses`, or `ShufflePoses`.
    pub(super) fn make_list(&mut self, named: &[Value], shuffled: bool) -> Result<(), String> {
        let play = &mut *self.play;
        let library = &*self.package.library;
        if named.is_empty()
            && let Some(planned) = play.planned_postures(self.package)
        {
            return self.make_list(&planned, false);
        }
        let chosen = play.chosen_postures(library);
        let is_usual = named.is_empty() && chosen.is_empty();
        let wanted = match named {
            [] if is_usual => library
                .postures()
                .filter(|posture| !posture.is_movement() && !posture.by_name_only)
                .collect(),
            [] => chosen,
            _ => named
                .iter()
                .map(|name| posture(library, name))
                .collect::<Result<_, _>>()?,
        };
        let (suited, unsuited): (Vec<_>, Vec<_>) = wanted
            .into_iter()
            .partition(|posture| play.audience().suits(posture));
        let mut names: Vec<String> = suited
            .into_iter()
            .map(|posture| posture.name.clone())
            .collect();
        // With nothing in view, unscorable trials tell a therapist more than an empty session
        // would.
        if named.is_empty() && names.iter().any(|name| play.is_in_view(name)) {
            names.retain(|name| play.is_in_view(name));
        }
        if shuffled {
            play.activity.chance.shuffle(&mut names);
            let mut for_goals = Vec::new();
            if named.is_empty() {
                for_goals = play.postures_of_goals(library);
                play.activity.chance.shuffle(&mut for_goals);
            }
            names = play.fitted_list(names, &for_goals, is_usual, library);
        } else if is_usual {
            names.truncate(Playlist::USUAL_LENGTH);
        }
        play.move_on();
        let ruled_out = if named.is_empty() {
            None
        } else {
            unsuited.first().map(|posture| posture.name.clone())
        };
        play.activity.playlist = Playlist::new(names, ruled_out);
        Ok(())
    }
}

impl Play {
    /// Whether the camera sees enough of all who are addressed to judge the posture of this `name`.
    pub(super) fn is_in_view(&self, name: &str) -> bool {
        self.addressed_players()
            .all(|player| !player.percept.posture(name).is_hidden)
    }

    /// The postures that the profiles say to practise. Where several players have such a list, they
    /// are those on every list, or failing that those on any.
    fn chosen_postures<'a>(&self, library: &'a Library) -> Vec<&'a Posture> {
        let lists = self.addressed_players().map(|it| &it.profile.postures);
        let lists: Vec<&Vec<String>> = lists.filter(|list| !list.is_empty()).collect();
        let mut names = lists.first().map_or(Vec::new(), |it| Vec::from_iter(*it));
        names.retain(|name| lists.iter().all(|list| list.contains(name)));
        if names.is_empty() {
            names = lists.into_iter().flatten().collect();
            names.sort();
            names.dedup();
        }
        let postures = names.into_iter().filter_map(|name| library.posture(name));
        postures.collect()
    }

    /// The list to play, from `names` in random order. It `is_usual` if nobody has named its
    /// postures, and is then shortened.
    fn fitted_list(
        &self,
        mut names: Vec<String>,
        for_goals: &[String],
        is_usual: bool,
        library: &Library,
    ) -> Vec<String> {
        let players: Vec<&Player> = self.addressed_players().collect();
        let works_an_arm = players.iter().any(|it| it.profile.work_arm.is_some());
        let is_for_arms = |name: &String| library.posture(name).is_some_and(uses_an_arm);
        if is_usual && works_an_arm && names.iter().any(is_for_arms) {
            names.retain(is_for_arms);
        }
        let mut length = names.len();
        if is_usual {
            length = length.min(Playlist::USUAL_LENGTH);
        }
        if self.lifecycle.rounds.is_past_first() {
            names.sort_by_key(|name| players.iter().map(|it| it.trials.times_asked(name)).max());
        }
        names.retain(|name| !for_goals.contains(name));
        // One list can have only one mix, so it is that of the first player who has one.
        let with_mix = players.iter().find(|it| it.profile.mix.is_some());
        let player = with_mix.copied().unwrap_or(self.player());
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
