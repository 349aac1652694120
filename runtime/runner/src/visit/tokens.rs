//! Works out when the child has earned a token.

use game::{Outcome, TrialRecord};

/// The child's progress toward their next token. Taking part earns one slowly, so that every child
/// fills the board, and each success brings it nearer.
pub(super) struct Earnings {
    /// The share of the next token that has been earned.
    earned: f64,
    /// The seconds of play since the last token.
    since_token_s: f64,
}

/// Taking part for this long earns a token, with no success at all.
const TAKING_PART_S: f64 = 75.0;
/// The share of a token that a success earns.
const UNPROMPTED: f64 = 0.3;
const PROMPTED: f64 = 0.15;
/// Tokens come no faster than this, or a quick game would fill the board at once.
const SHORTEST_GAP_S: f64 = 30.0;
/// A token is best given with a success, so one that is due waits for this much more to be earned.
const WAIT_FOR_SUCCESS: f64 = 0.1;

impl Default for Earnings {
    /// The first token comes soon, to show what the board is for.
    fn default() -> Self {
        Self {
            earned: 0.5,
            since_token_s: SHORTEST_GAP_S,
        }
    }
}

impl Earnings {
    /// Takes in `dt_s` of taking part, in which these `trials` closed. True if that earns a token.
    pub fn take_in<'a>(
        &mut self,
        dt_s: f64,
        trials: impl Iterator<Item = &'a TrialRecord>,
    ) -> bool {
        let for_success: f64 = trials.map(worth).sum();
        self.since_token_s += dt_s;
        self.earned += for_success + dt_s / TAKING_PART_S;
        if self.since_token_s < SHORTEST_GAP_S {
            self.earned = self.earned.min(1.0);
            return false;
        }
        let needed = if for_success > 0.0 {
            1.0
        } else {
            1.0 + WAIT_FOR_SUCCESS
        };
        if self.earned < needed {
            return false;
        }
        self.earned = 0.0;
        self.since_token_s = 0.0;
        true
    }
}

fn worth(trial: &TrialRecord) -> f64 {
    if trial.outcome != Outcome::Matched {
        return 0.0;
    }
    if trial.was_prompted() || trial.helped {
        PROMPTED
    } else {
        UNPROMPTED
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// The tokens of ten minutes, in which a trial closes every `every_s`.
    fn tokens(outcome: &str, level: u32, every_s: u32) -> usize {
        let trial = json!({"posture": "wave", "level": level, "outcome": outcome});
        let trial: TrialRecord = serde_json::from_value(trial).unwrap();
        let mut earnings = Earnings::default();
        let earns = |second: &u32| {
            let closed = second.is_multiple_of(every_s).then_some(&trial);
            earnings.take_in(1.0, closed.into_iter())
        };
        (1..=600).filter(earns).count()
    }

    #[test]
    fn success_earns_more_than_taking_part_and_most_if_it_is_unprompted() {
        let missed = tokens("missed", 1, 15);
        let prompted = tokens("matched", 3, 15);
        let unprompted = tokens("matched", 1, 15);
        assert!(missed >= 7 && missed < prompted && prompted < unprompted);
    }

    #[test]
    fn a_quick_game_earns_two_tokens_a_minute() {
        assert_eq!(tokens("matched", 1, 1), 20);
    }
}
