//! A game being played in the page: live, from a proof's story, or from a clinic's recording.

mod account;

use std::sync::Arc;
use std::time::Duration;

use game::{Deed, Game, Output, Package, Profile, Proof, Rehearsal, Story, Temper};
use pack::Playback;
use serde::Deserialize;
use serde_json::{Value, json};

use self::account::Account;

/// Who plays.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Beginning {
    Child {
        temper: Temper,
        seated: bool,
        seed: u64,
    },
    Story(Story),
    /// An able child, with this plan.
    Planned(game::plan::Plan),
}

pub struct Stage {
    player: Player,
    account: Account,
    /// How far play has been asked to go. It goes in whole steps.
    due: Duration,
}

enum Player {
    Live(Rehearsal),
    /// With the number of steps so far.
    Story(Rehearsal, Story, u32),
    Session(Playback),
}

const STEP: Duration = Duration::from_nanos(1_000_000_000 / 30);

impl Stage {
    pub fn new(how: Beginning, package: Arc<Package>) -> Self {
        Self::of(match how {
            Beginning::Story(story) => Player::Story(story.begin(package), story, 0),
            Beginning::Planned(plan) => {
                let mut rehearsal =
                    Rehearsal::new(package, Profile::default(), Temper::Able, plan.seed);
                rehearsal.game.brief(game::Brief {
                    plan: Some(plan),
                    ..Default::default()
                });
                Player::Live(rehearsal)
            }
            Beginning::Child {
                temper,
                seated,
                seed,
            } => Player::Live(Rehearsal::new(
                package,
                Profile {
                    seated,
                    ..Profile::default()
                },
                temper,
                seed,
            )),
        })
    }

    pub fn watching(mut playback: Playback) -> Self {
        playback.game.note_moves();
        Self::of(Player::Session(playback))
    }

    fn of(mut player: Player) -> Self {
        Self {
            account: Account::new(player.game().package().source()),
            player,
            due: Duration::ZERO,
        }
    }

    pub fn act(&mut self, deed: &Deed) {
        if let Player::Live(rehearsal) = &mut self.player {
            rehearsal.act(deed);
            self.account.deed(deed);
        }
    }

    /// Plays for `ms`, or with `until_rule`, for no longer than it takes a rule to fire.
    pub fn advance(&mut self, ms: u64, is_still_speaking: bool, until_rule: bool) -> Value {
        self.due += Duration::from_millis(ms);
        while self.account.clock < self.due && !self.account.is_over {
            let Some((dt, output)) = self.step(is_still_speaking) else {
                self.account.is_over = true;
                break;
            };
            if self.account.step(dt, output, self.player.game()) && until_rule {
                self.due = self.account.clock;
            }
        }
        self.frame()
    }

    /// How things stand, and what has happened since the last frame.
    pub fn frame(&mut self) -> Value {
        let game = self.player.game();
        let (time, count) = game.time_and_count();
        json!({
            "scene": game.scene(),
            "clock": self.account.clock.as_secs_f64(),
            "state": game.state_name(),
            "time": time.as_secs_f64(),
            "count": count,
            "variables": game.variables().map(|(name, value)| json!([name, value.literal()])).collect::<Value>(),
            "asking": game.asking().map(|(ask, level)| json!([ask.posture, level])),
            "keys": game.awaited_keys(),
            "language": game.package().words.language,
            "isOver": self.account.is_over,
            "happenings": std::mem::take(&mut self.account.happenings),
            "sounds": std::mem::take(&mut self.account.sounds),
        })
    }

    fn step(&mut self, is_still_speaking: bool) -> Option<(Duration, Output)> {
        match &mut self.player {
            Player::Live(rehearsal) => {
                rehearsal.is_still_speaking = is_still_speaking;
                Some((STEP, rehearsal.step(STEP)))
            }
            Player::Story(rehearsal, story, steps) => {
                for deed in story.deeds_at(*steps) {
                    rehearsal.act(deed);
                    self.account.deed(deed);
                }
                *steps += 1;
                Some((Proof::STEP, rehearsal.step(Proof::STEP)))
            }
            Player::Session(playback) => playback.step(),
        }
    }
}

impl Player {
    fn game(&mut self) -> &mut Game {
        match self {
            Self::Live(rehearsal) | Self::Story(rehearsal, ..) => &mut rehearsal.game,
            Self::Session(playback) => &mut playback.game,
        }
    }
}
