//! Random keys, bubbles and changes of profile: nothing that the playing child's profile forbids is
//! ever shown.
//!
//! The test keeps its own account of whose limits hold, and holds each session to that, whatever
//! its log says the profile was. The kiosk plays on a simulated clock, so whole sessions pass
//! between two of the test's moves.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use game::{Package, Profile};
use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use super::{Kiosk, starting_with};
use crate::dice::Dice;
use crate::support::Room;
use crate::waiting::wait_until;

const CHILDREN: [&str; 2] = ["Alex", "Robin"];
const GAMES: [&str; 5] = [
    "own",
    "mimesis",
    "animal-moves",
    "max-says",
    "washing-hands",
];
const POSTURES: [&str; 6] = ["jump", "squat", "bow", "clap", "arms-up", "one-leg"];
/// The parts of a goal that are each one choice.
const GOAL_PARTS: [&str; 8] = [
    "What is measured",
    "About",
    "Side",
    "Target",
    "Game",
    "Most help",
    "Days to master it",
    "Baseline",
];
/// The digits and letters choose bubbles.
const KEYS: [&str; 9] = ["F6", "F7", "F8", "F9", "Y", "N", "1", "2", "3"];
/// Its session never ends by itself, so a change of limits has to end it.
const ENDLESS: &str = r#"var n = 0;
    State "Wait" { when (ChildPresent) { StartSession(); NextState = "Ask"; } }
    State "Ask" {
        n += 1;
        if (n == 1) { DemonstrateStaticPose("one-leg"); }
        else if (n == 2) { DemonstrateAnimatedPose("jump"); }
        else if (n == 3) { DemonstrateStaticPose("bow"); }
        else { DemonstrateStaticPose("squat"); n = 0; }
        when (Time == WaitTime) { EndTrial(); }
        when (Time >= 1 && TrialOutcome != null) { NextState = "Ask"; }
    }"#;

/// One of the test's moves, and the limits that hold after it.
struct Move {
    what: String,
    began: Timestamp,
    ended: Timestamp,
    limits: Profile,
}

struct Visit {
    kiosk: Kiosk,
    room: Room,
    dice: Dice,
    profiles: BTreeMap<&'static str, Profile>,
    /// The simulated child never leaves, so the last choice holds even when their sessions are a
    /// guest's.
    chosen: Option<&'static str>,
    moves: Vec<Move>,
}

impl Visit {
    fn begin(seed: u64) -> Self {
        let room = Room::new();
        for name in CHILDREN {
            room.does(&format!("child add {name} --name {name}"));
        }
        starting_with(&room, ENDLESS);
        let mut kiosk = Kiosk::start(&room, "--source puppet:able --fast");
        kiosk.first_menu().choose("Play", "play");
        let start = Timestamp::UNIX_EPOCH;
        let first = Move {
            what: "start".into(),
            began: start,
            ended: start,
            limits: Profile::default(),
        };
        let profiles = CHILDREN.map(|name| (name, Profile::default())).into();
        Self {
            kiosk,
            room,
            dice: Dice::new(seed),
            profiles,
            chosen: None,
            moves: vec![first],
        }
    }

    fn limits(&self) -> Profile {
        self.chosen
            .map(|name| self.profiles[name].clone())
            .unwrap_or_default()
    }

    fn make_a_move(&mut self) {
        let began = Timestamp::now();
        let before = self.limits();
        let what = match self.dice.below(12) {
            0..=1 => self.press_keys(),
            2 => self.stop_session(),
            3..=4 => self.choose_child(),
            5 => self.choose_game(),
            6 => self.seat_by_menu(),
            7 => self.change_while_paused(),
            8 => self.set_goal(),
            9 => self.review(),
            _ => self.change_by_command(),
        };
        let limits = self.limits();
        let has_changed = limits != before;
        self.moves.push(Move {
            what,
            began,
            ended: Timestamp::now(),
            limits,
        });
        if has_changed {
            self.await_a_new_session(began);
        }
    }

    fn press_keys(&mut self) -> String {
        let keys: Vec<_> = (0..4).filter_map(|_| self.dice.pick(&KEYS)).collect();
        self.kiosk.press(&keys.join(" "));
        keys.join(" ")
    }

    fn stop_session(&mut self) -> String {
        let now = Timestamp::now();
        self.kiosk.press("F10");
        self.await_a_new_session(now);
        "F10".into()
    }

    fn choose_child(&mut self) -> String {
        let child = self.dice.pick(&CHILDREN);
        let is_guest = self.dice.one_in(5);
        self.chosen = if is_guest { None } else { child };
        let span = self.dice.pick(&["For one session", "Until"]).unwrap();
        let kiosk = self.kiosk.menu();
        match self.chosen {
            Some(name) => kiosk.lets_play(name, span),
            None => kiosk
                .choose("Who is playing", "Alex")
                .choose("Guest", "Children and goals")
                .choose("Play", "play"),
        };
        format!("choose {:?}: {span}", self.chosen)
    }

    fn choose_game(&mut self) -> String {
        let game = self.dice.pick(&GAMES).unwrap();
        self.kiosk
            .menu()
            .choose("Game", "from a stick")
            .choose(game, "Who is playing")
            .choose("Play", "play");
        format!("choose {game}")
    }

    fn seat_by_menu(&mut self) -> String {
        let name = self.dice.pick(&CHILDREN).unwrap();
        let profile = self.profiles.get_mut(name).unwrap();
        profile.seated = !profile.seated;
        let is_seated = profile.seated;
        let kiosk = self.kiosk.menu();
        kiosk
            .choose("Children", "Add a child")
            .choose(name, "Consent")
            .choose("How they play", "Plays seated");
        kiosk
            .choose("Plays seated", "\"now\"")
            .choose(if is_seated { "yes" } else { "no" }, "Never show");
        self.leave_menu(3);
        format!("the menu seats {name}: {is_seated}")
    }

    /// Any row of the screen but its last, which goes back.
    fn any_row(&mut self) -> String {
        let labels = self.kiosk.labels();
        self.dice.pick(&labels[..labels.len() - 1]).unwrap().into()
    }

    /// Gives a child any template, and changes some of its parts. Goals steer the games, so they
    /// must not steer them past the child's limits.
    fn set_goal(&mut self) -> String {
        let name = self.dice.pick(&CHILDREN).unwrap();
        self.kiosk
            .menu()
            .opens_child(name)
            .opens("Goals", "Goals")
            .opens("New goal", "Which goal?");
        let template = self.any_row();
        self.kiosk.opens(&template, "A goal");
        for part in GOAL_PARTS {
            if self.kiosk.labels().contains(&part) && self.dice.one_in(3) {
                self.kiosk.opens(part, part);
                let choice = self.any_row();
                self.kiosk.opens(&choice, "A goal");
            }
        }
        let sentence = self.kiosk.screen["lines"][0].to_string();
        assert!(self.kiosk.shows("Games that work on it"), "{sentence}");
        self.leave_menu(4);
        format!("{name} has the goal {sentence}")
    }

    /// Looks at the caseload, and at the note and the scoring of the latest session.
    fn review(&mut self) -> String {
        self.await_a_new_session(Timestamp::UNIX_EPOCH);
        let kiosk = self.kiosk.menu();
        kiosk
            .choose("Caseload", "Export this list")
            .back("Who is playing")
            .opens("Sessions", "Sessions")
            .press("Return")
            .sees("Trials and scores");
        for row in ["Range and reach", "Blind scoring"] {
            if kiosk.labels().contains(&row) {
                kiosk.opens(row, row).back("Trials and scores");
            }
        }
        kiosk
            .opens("Write up", "Write up a visit")
            .opens("Read the progress note", "Progress note");
        self.leave_menu(4);
        "review".into()
    }

    fn leave_menu(&mut self, depth: usize) {
        self.kiosk
            .press(&"Escape ".repeat(depth))
            .sees("Who is playing")
            .choose("Play", "play");
    }

    fn change_while_paused(&mut self) -> String {
        self.kiosk.press("F5").sees("Paused");
        let what = self.change_by_command();
        self.kiosk.choose("Carry on", "play");
        format!("paused: {what}")
    }

    fn change_by_command(&mut self) -> String {
        let name = self.dice.pick(&CHILDREN).unwrap();
        let forbid: Vec<_> = POSTURES
            .into_iter()
            .filter(|_| self.dice.one_in(2))
            .collect();
        let list = if forbid.is_empty() {
            "none".into()
        } else {
            forbid.join(",")
        };
        let seated = self.dice.one_in(2);
        let line = format!("child set {name} --forbid {list} --seated={seated}");
        self.room.does(&line);
        let profile = self.profiles.get_mut(name).unwrap();
        profile.forbid = forbid.into_iter().map(Into::into).collect();
        profile.seated = seated;
        line
    }

    /// Chooses "play again" until a session that began after `time` has a trial.
    fn await_a_new_session(&mut self, time: Timestamp) {
        let mut earlier = BTreeSet::new();
        let what = format!("a new session has a trial, after {:?}", self.story());
        wait_until(&what, || {
            self.kiosk.press("1");
            for folder in fs::read_dir(self.room.path("data/sessions"))
                .into_iter()
                .flatten()
                .flatten()
            {
                if earlier.contains(&folder.path()) {
                    continue;
                }
                let log = whole_lines(
                    &fs::read_to_string(folder.path().join("log.jsonl")).unwrap_or_default(),
                );
                if log
                    .first()
                    .is_some_and(|header| start_of(header) < time - ROUNDING)
                {
                    earlier.insert(folder.path());
                } else if log.iter().any(|line| line["event"] == "trial") {
                    return true;
                }
            }
            false
        });
    }

    fn story(&self) -> Vec<&str> {
        self.moves.iter().map(|it| it.what.as_str()).collect()
    }

    /// The limits that may have held at `time`. While a move is under way, there are two.
    fn limits_at(&self, time: Timestamp) -> Vec<&Profile> {
        let held = |place: &usize| {
            let is_over = self
                .moves
                .get(place + 1)
                .is_some_and(|next| next.ended + ROUNDING < time);
            self.moves[*place].began - ROUNDING <= time && !is_over
        };
        (0..self.moves.len())
            .filter(held)
            .map(|place| &self.moves[place].limits)
            .collect()
    }
}

/// A log gives its start to the millisecond.
const ROUNDING: SignedDuration = SignedDuration::from_millis(1);

fn start_of(header: &Value) -> Timestamp {
    header["start"].as_str().unwrap().parse().unwrap()
}

/// The last line may be only half written.
fn whole_lines(log: &str) -> Vec<Value> {
    log.lines()
        .map_while(|line| serde_json::from_str(line).ok())
        .collect()
}

#[test]
fn nothing_that_the_playing_childs_profile_forbids_is_ever_shown() {
    let package = |game: &str| {
        let files = game::content::game(if game == "own" { "mimesis" } else { game }).unwrap();
        Package::check(files).package.unwrap()
    };
    let packages: BTreeMap<_, _> = GAMES.map(|game| (game, package(game))).into();
    let mut shown_under_limits = 0;
    for seed in 1..=3 {
        let mut visit = Visit::begin(seed);
        for _ in 0..25 {
            visit.make_a_move();
        }
        visit.kiosk.press("F5").sees("Paused");
        for log in visit
            .room
            .logs()
            .map(|log| whole_lines(&log))
            .filter(|log| !log.is_empty())
        {
            let library = &packages[log[0]["game"].as_str().unwrap()].library;
            let trials = log
                .iter()
                .filter(|line| line["event"] == "trial" && line["reason"] != "profile");
            let shown: Vec<_> = trials
                .filter_map(|trial| library.posture(trial["posture"].as_str()?))
                .collect();
            let limits = visit.limits_at(start_of(&log[0]));
            let is_allowed = limits
                .iter()
                .any(|profile| shown.iter().all(|posture| profile.suits(posture)));
            assert!(
                is_allowed,
                "seed {seed}: {} under {limits:?}, in {:?}",
                log[0],
                visit.story()
            );
            if !limits.contains(&&Profile::default()) {
                shown_under_limits += shown.len();
            }
        }
    }
    assert!(shown_under_limits > 0);
}
