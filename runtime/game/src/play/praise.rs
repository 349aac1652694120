//! How much is made of a success.

use std::ops::Range;

use super::Play;
use crate::output::{Chime, Cue};
use crate::scene::Mood;
use crate::{Package, Praise, Prompting};

/// The first words in a language's list of praise are its plainest. Where praise is graded, this
/// many are kept for prompted successes.
const PLAIN_WORDS: usize = 2;

impl Play {
    /// Carries out `Celebrate`.
    pub(super) fn celebrate(&mut self) {
        let profile = &self.player().profile;
        let has_fanfare = !profile.calm && !self.earns_less();
        match profile.praise {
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
        if self.player().profile.praise != Praise::None {
            self.cue(Cue::Chime(Chime::Match));
        }
    }

    /// Draws a word of praise other than the last one. It is empty for a child who is not to be
    /// praised.
    pub(super) fn word_of_praise<'a>(&mut self, package: &'a Package) -> &'a str {
        if self.player().profile.praise == Praise::None {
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
        if !self.grades_praise() || count <= PLAIN_WORDS {
            0..count
        } else if self.earns_less() {
            0..PLAIN_WORDS
        } else {
            PLAIN_WORDS..count
        }
    }

    fn earns_less(&self) -> bool {
        self.grades_praise() && self.player().trials.last_match_was_prompted
    }

    /// The paper praises every success alike.
    fn grades_praise(&self) -> bool {
        let profile = &self.player().profile;
        profile.praise != Praise::Usual || profile.prompting != Prompting::LeastToMost
    }
}
