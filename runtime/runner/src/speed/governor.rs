//! Draws and tracks more coarsely when frames come late, and more finely again when there is time.

use std::time::Duration;

use crate::clock::STEP;

/// Looks at each second of play, and moves up or down the [`LEVELS`].
pub struct Governor {
    level: usize,
    /// False if there is no window. Then only the network can be made lighter.
    draws: bool,
    second: Second,
    /// How many seconds in a row the machine has fallen behind.
    strained: u32,
    /// How many seconds in a row it has had time to spare.
    easy: u32,
    /// How many easy seconds earn a step up. It doubles with each step up that does not last.
    patience: u32,
    has_stepped_up: bool,
    /// How many pictures a second were late in full detail, if only that led away from it.
    late_pictures_at_top: Option<u32>,
    /// How many pictures a second are late whatever their detail, as on a television that shows
    /// only 24. A second with about that many is no sign of strain.
    display_pace: Option<u32>,
}

/// What is given up at one level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Level {
    /// The share of the picture's width that is drawn.
    pub detail: f32,
    /// The tracker uses its lighter network.
    pub lite: bool,
}

#[derive(Default)]
struct Second {
    age: Duration,
    frames: u32,
    late: u32,
    /// Frames that would be late, or nearly, at the next level up.
    tight: u32,
    late_pictures: u32,
}

const LEVELS: [Level; 4] = [
    Level {
        detail: 1.0,
        lite: false,
    },
    Level {
        detail: 0.7,
        lite: false,
    },
    Level {
        detail: 0.5,
        lite: false,
    },
    Level {
        detail: 0.5,
        lite: true,
    },
];
/// A second is bad if more than one frame in this many is late or dropped, or more pictures than
/// this are.
const TOLERATED: u32 = 10;
/// The first of the levels that draw the least.
const LEAST_DRAWING: usize = 2;
/// Two counts of a second's pictures that differ by no more than this show the same pace.
const SAME_PACE: u32 = 2;
const STRAINED_SECONDS: u32 = 2;
const FIRST_PATIENCE: u32 = 20;

impl Governor {
    pub fn new(draws: bool) -> Self {
        let second = Second::default();
        Self {
            level: 0,
            draws,
            second,
            strained: 0,
            easy: 0,
            patience: FIRST_PATIENCE,
            has_stepped_up: false,
            late_pictures_at_top: None,
            display_pace: None,
        }
    }

    pub fn level(&self) -> Level {
        let level = LEVELS[self.level];
        Level {
            detail: if self.draws { level.detail } else { 1.0 },
            ..level
        }
    }

    /// Takes in a frame that was judged `latency` after it reached this program, and how many were
    /// dropped before it for lack of time.
    pub fn frame(&mut self, latency: Duration, dropped: u32) {
        self.second.frames += 1 + dropped;
        self.second.late += u32::from(latency > STEP) + dropped;
        self.second.tight += u32::from(latency > STEP / 2) + dropped;
    }

    /// Moves time on, in which some pictures were drawn late. Gives the new level, if it has
    /// changed.
    pub fn advance(&mut self, dt: Duration, late_pictures: u32) -> Option<Level> {
        self.second.age += dt;
        self.second.late_pictures += late_pictures;
        if self.second.age < Duration::from_secs(1) {
            return None;
        }
        let Second {
            frames,
            late,
            tight,
            mut late_pictures,
            ..
        } = std::mem::take(&mut self.second);
        let has_pace =
            |pace: Option<u32>| pace.is_some_and(|pace| pace.abs_diff(late_pictures) <= SAME_PACE);
        let tracks_late = late * TOLERATED > frames;
        if tracks_late {
            self.late_pictures_at_top = None;
        }
        if self.level == LEAST_DRAWING && has_pace(self.late_pictures_at_top) {
            // A quarter of the pixels take just as long, so the display is what holds them up.
            self.display_pace = self.late_pictures_at_top.take();
            return Some(self.go_to(0));
        }
        if has_pace(self.display_pace) {
            late_pictures = 0;
        }
        // A lighter network does nothing for a slow graphics card.
        let draws_late = late_pictures > TOLERATED && self.level < LEAST_DRAWING;
        let is_bad = tracks_late || draws_late;
        let is_easy = frames > 0 && tight * TOLERATED <= frames && late_pictures == 0;
        self.strained = if is_bad { self.strained + 1 } else { 0 };
        self.easy = if is_easy { self.easy + 1 } else { 0 };
        let stride = if self.draws { 1 } else { LEVELS.len() - 1 };
        if self.strained >= STRAINED_SECONDS && self.level + 1 < LEVELS.len() {
            if self.level == 0 && !tracks_late {
                self.late_pictures_at_top = Some(late_pictures);
            }
            if self.has_stepped_up {
                self.patience = self.patience.saturating_mul(2);
            }
            self.has_stepped_up = false;
            Some(self.go_to(self.level + stride))
        } else if self.easy >= self.patience && self.level > 0 {
            self.has_stepped_up = true;
            Some(self.go_to(self.level - stride))
        } else {
            None
        }
    }

    fn go_to(&mut self, level: usize) -> Level {
        self.level = level;
        self.strained = 0;
        self.easy = 0;
        self.level()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The second and the level of each change.
    fn run(
        governor: &mut Governor,
        seconds: u32,
        latency_ms: impl Fn(Level) -> u64,
        late_pictures_a_second: impl Fn(Level) -> u32,
    ) -> Vec<(u32, usize)> {
        let change = |frame: u32| {
            let late_pictures = u32::from(frame % 30 < late_pictures_a_second(governor.level()));
            governor.frame(Duration::from_millis(latency_ms(governor.level())), 0);
            governor
                .advance(STEP, late_pictures)
                .map(|_| (frame / 30 + 1, governor.level))
        };
        (0..seconds * 30).filter_map(change).collect()
    }

    #[test]
    fn drawing_gives_way_first_then_the_network_and_both_come_back() {
        let mut governor = Governor::new(true);
        assert_eq!(
            run(&mut governor, 1, |_| 80, |_| 0),
            [],
            "one bad second is a hiccup"
        );
        assert_eq!(run(&mut governor, 30, |_| 10, |_| 0), []);
        assert_eq!(
            run(&mut governor, 30, |_| 50, |_| 0),
            [(2, 1), (4, 2), (6, 3)]
        );
        assert_eq!(
            run(&mut governor, 60, |_| 25, |_| 0),
            [],
            "just keeping up is no reason to do more"
        );
        assert_eq!(
            run(&mut governor, 70, |_| 10, |_| 0),
            [(20, 2), (40, 1), (60, 0)]
        );
    }

    #[test]
    fn a_step_up_that_fails_is_tried_ever_more_rarely() {
        let changes = run(
            &mut Governor::new(false),
            200,
            |level| if level.lite { 15 } else { 40 },
            |_| 0,
        );
        assert_eq!(
            changes,
            [
                (2, 3),
                (22, 0),
                (24, 3),
                (64, 0),
                (66, 3),
                (146, 0),
                (148, 3)
            ]
        );
    }

    #[test]
    fn slow_drawing_alone_never_costs_the_full_network() {
        let slow_card = |level: Level| if level.detail > 0.5 { 12 } else { 20 };
        assert_eq!(
            run(&mut Governor::new(true), 60, |_| 10, slow_card),
            [(2, 1), (4, 2)]
        );
    }

    #[test]
    fn system_a_display_that_is_slow_at_any_detail_gets_full_detail_back_and_keeps_it() {
        let mut governor = Governor::new(true);
        assert_eq!(
            run(&mut governor, 300, |_| 10, |_| 24),
            [(2, 1), (4, 2), (5, 0)]
        );
        let slow_card = |level: Level| if level.detail > 0.7 { 12 } else { 24 };
        assert_eq!(
            run(&mut governor, 10, |_| 10, slow_card),
            [(2, 1)],
            "drawing that is slower than the display still gives way"
        );
    }
}
