//! How much is made of a success.

use std::ops::Range;
use std::time::Duration;

use super::Play;
use super::player::Player;
use crate::output::{Chime, Cue};
use crate::scene::Mood;
use crate::{Package, Praise, Prompting};

/// The first words in a language's list of praise are its plainest. Where praise is graded, this
/// many are kept for prompted successes.
const PLAIN_WORDS: usize = 2;
/// A cheer is not started again so soon, or a script could make it flash.
const CHEER_GAP: Duration = Duration::from_secs(1);

impl Play {
    /// Carries out `Celebrate`. For a player who is singled out, the rest of the stage stays as it is.
    pub(super) fn celebrate(&mut self) {
        if self.is_group() && self.group.singled_out.is_some() {
            self.cheer();
            return;
        }
        let has_fanfare = !self.group.profile.calm && !self.earns_less();
        match self.praise() {
            Praise::None => {}
            Praise::Quiet => self.stage.max.avatar.mood = Mood::Happy,
            Praise::Usual | Praise::Full => {
                let started = self.stage.max.avatar.celebrate();
                if let Some(variation) = started.filter(|_| has_fanfare) {
                    self.cue(Cue::Chime(Chime::Celebrate(variation)));
                }
            }
        }
    }

    /// Sounds the chime for a match, unless the child is not to be praised.
    pub(super) fn chime_for_match(&mut self) {
        let chime = Cue::Chime(Chime::Match);
        // Players who match at the same moment share one chime.
        let has_sounded = self.is_group() && self.lifecycle.journal.output.cues.contains(&chime);
        if self.praise() != Praise::None && !has_sounded {
            self.cue(chime);
        }
    }

    /// In a group, celebrates round the one player who is meant, if their praise goes so far.
    pub(super) fn cheer(&mut self) {
        let now = self.lifecycle.clock;
        let has_just_been = self
            .player()
            .cheered_at
            .is_some_and(|at| now - at < CHEER_GAP);
        let is_wanted = self.is_group() && matches!(self.praise(), Praise::Usual | Praise::Full);
        if is_wanted && !has_just_been {
            self.player_mut().cheered_at = Some(now);
        }
    }

    /// Draws a word of praise other than the last one. It is empty for a child who is not to be
    /// praised.
    pub(super) fn word_of_praise<'a>(&mut self, package: &'a Package) -> &'a str {
        if self.praise() == Praise::None {
            return "";
        }
        let words = &package.script_words.praise;
        let earned = self.words_earned(words.len());
        let chance = &mut self.activity.chance;
        let pick = match self.stage.last_praise {
            Some(last) if earned.len() > 1 && earned.contains(&last) => {
                let pick = earned.start + chance.below(earned.len() - 1);
                if pick >= last { pick + 1 } else { pick }
            }
            _ => earned.start + chance.below(earned.len()),
        };
        self.stage.last_praise = Some(pick);
        words.get(pick).map_or("", String::as_str)
    }

    /// Which of `count` words of praise the latest success has earned.
    fn words_earned(&self, count: usize) -> Range<usize> {
        if !self.addressed_players().any(is_graded) || count <= PLAIN_WORDS {
            0..count
        } else if self.earns_less() {
            0..PLAIN_WORDS
        } else {
            PLAIN_WORDS..count
        }
    }

    /// The least praise that any of those who are addressed is to have.
    fn praise(&self) -> Praise {
        let is_anyones = |praise: &Praise| {
            self.addressed_players()
                .any(|it| it.profile.praise == *praise)
        };
        let least_first = [Praise::None, Praise::Quiet, Praise::Full];
        least_first.into_iter().find(is_anyones).unwrap_or_default()
    }

    fn earns_less(&self) -> bool {
        self.addressed_players()
            .any(|player| is_graded(player) && player.trials.last_match_was_prompted)
    }
}

/// Whether this player's praise depends on the help that they had. The paper praises every success
/// alike.
fn is_graded(player: &Player) -> bool {
    let profile = &player.profile;
    profile.praise != Praise::Usual || profile.prompting != Prompting::LeastToMost
}
