//! Has Max show a posture or a movement, and chooses the side that he leads with.

use acta::Value;
use body::{Posture, Side};

use super::performer::Act;
use super::questions::posture;
use super::{Ask, Form, Host, Play, Trial};
use crate::content;
use crate::output::{HintLevel, Shown};

impl<'a> Host<'a> {
    /// The posture that a command names. A script that counts on its whole list runs past the end
    /// of a list that the profile has shortened, and so names nothing. It then gets a posture that
    /// was ruled out, whose trial is skipped.
    pub(super) fn named(&self, name: &Value) -> Result<&'a Posture, String> {
        let library = &self.package.library;
        match self.play.activity.playlist.ruled_out.as_deref() {
            Some(ruled_out) if !name.is_true() => posture(library, &Value::from(ruled_out)),
            _ => posture(library, name),
        }
    }

    /// Carries out `MaxDoes`.
    pub(super) fn show_freely(&mut self, name: &Value) -> Result<(), String> {
        let posture = self.named(name)?;
        let play = &mut *self.play;
        play.stage.max.check_queue_length()?;
        if play.audience().suits(posture) {
            let routine = posture.routine(&content::max_build(), play.side_to_show(posture));
            play.stage
                .max
                .enqueue(Act::Do(posture.name.clone(), routine));
        }
        Ok(())
    }

    /// Opens a trial at the posture called `name` for each player who is addressed.
    pub(super) fn demonstrate(
        &mut self,
        name: &Value,
        shown: Shown,
        form: Form,
    ) -> Result<(), String> {
        let posture = self.named(name)?;
        let play = &mut *self.play;
        play.stage.max.check_queue_length()?;
        let mut ask = Ask {
            posture: posture.name.clone(),
            kinds: posture.kinds(),
            shown,
            side: None,
            hints: play.stage.hints,
            form,
        };
        let audience = play.audience();
        if !audience.suits(posture) || !audience.can_lead_with(posture, ask.own_side()) {
            play.skip_for_profile(ask, &[posture]);
            return Ok(());
        }
        if posture.has_a_side() && shown != Shown::None {
            let profile = &play.player().profile;
            let asked_side = ask.own_side().map(|own| profile.corresponding_side(own));
            let last_side = play
                .side_of_last_try(|last| last.posture == posture.name)
                .filter(|side| audience.sides(posture).contains(side));
            ask.side = asked_side
                .or(last_side)
                .or_else(|| Some(play.side_to_show(posture)));
        }
        let mut side = ask.side;
        let trial = play.open_trial(ask);
        play.give_own_hints();
        let shown = play.prompt_posture(trial, shown, self.package);
        if play.join_demonstration() {
            play.prompt_in_words(self.package);
            return Ok(());
        }
        // Prompting may show what the script only asked for.
        if posture.has_a_side() && shown != Shown::None && side.is_none() {
            side = Some(play.side_to_show(posture));
            play.change_trials(trial, |trial| trial.ask.side = side);
        }
        let routine = posture.routine(&content::max_build(), side.unwrap_or(Side::Left));
        play.stage.max.enqueue(match shown {
            Shown::None => Act::Ask { trial },
            _ => Act::Demonstrate {
                trial,
                routine,
                animated: shown == Shown::Animated,
            },
        });
        play.for_each_addressed(|play| play.prompt_in_words(self.package));
        Ok(())
    }
}

impl Play {
    /// Draws one of Max's sides that can be answered. `posture` must suit the audience.
    pub(super) fn side_to_show(&mut self, posture: &Posture) -> Side {
        let answerable = self.audience().sides(posture);
        let place = self.place_to_choose_side_for();
        let player = &mut self.players[place];
        let mut usable = Side::BOTH.to_vec();
        usable.retain(|&own| answerable.contains(&player.profile.corresponding_side(own)));
        let childs_side = match player.next_arm_for(posture) {
            Some(arm) if usable.contains(&arm) => arm,
            _ => usable[self.activity.chance.below(usable.len())],
        };
        player.profile.corresponding_side(childs_side)
    }

    /// Max's side in the last try, if that asked for the same. Each try at one thing is shown on
    /// the same side, or more help would be a new puzzle.
    pub(super) fn side_of_last_try(&self, is_same: impl Fn(&Ask) -> bool) -> Option<Side> {
        let mut side = None;
        for player in self.addressed_players() {
            if let Some(last) = player.trials.latest().filter(|last| is_same(&last.ask)) {
                if player.changes_arms_after(last) {
                    return None;
                }
                side = side.or(last.ask.side);
            }
        }
        side
    }

    /// Max has only one side to show, so the players who have an arm to work take turns at it.
    fn place_to_choose_side_for(&self) -> usize {
        let mut places = self.addressed();
        places.retain(|&place| self.players[place].profile.work_arm.is_some());
        let in_turn = (self.trials_opened() as usize).checked_rem(places.len());
        in_turn.map_or(self.place(), |at| places[at])
    }

    /// Gives each trial that has just been opened its player's hints. Those that a script sets for
    /// a whole group suit the highest level in it, and are not for a player on a first try.
    fn give_own_hints(&mut self) {
        let is_anyone_helped = self.addressed_players().any(|it| it.trials.level() > 1);
        for place in self.addressed() {
            let player = &mut self.players[place];
            let Some(trial) = player.trials.open_mut() else {
                continue;
            };
            if let Some(own) = player.hints {
                trial.ask.hints = own;
            } else if is_anyone_helped && trial.level == 1 {
                trial.ask.hints = HintLevel::None;
            }
        }
    }

    /// If Max is just about to show another player what has been asked of the one who is meant,
    /// makes that one demonstration serve both. Says whether it has.
    fn join_demonstration(&mut self) -> bool {
        let Some(own) = self.meant().and(self.player().trials.latest()) else {
            return false;
        };
        let is_twin = |other: &&Trial| {
            let is_unseen = other.outcome.is_none() && other.age.unwrap_or_default().is_zero();
            let is_same = other.ask.repeats(&own.ask) && other.ask.shown == own.ask.shown;
            other.serial != own.serial && is_unseen && is_same
        };
        let mut latest = self.players.iter().filter_map(|it| it.trials.latest());
        let Some(twin) = latest.find(is_twin).cloned() else {
            return false;
        };
        if let Some(own) = self.player_mut().trials.open_mut() {
            own.serial = twin.serial;
            own.ask.side = twin.ask.side;
            own.age = twin.age;
            own.shown_at = twin.shown_at;
            own.spoken = twin.spoken;
        }
        true
    }
}
