//! Random histories on two kiosks that restore each other's backups, under clocks that jump about.
//!
//! The model is a set of facts that only grows. A backup holds its kiosk's facts, and a restore
//! adds them to another's. What a kiosk shows must follow from its facts alone, so the order in
//! which it learned them cannot matter.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde_json::Value;

use crate::dice::Dice;
use crate::support::{Room, json_lines};

/// Children are known by their names, which no two share. Their IDs clash all the time.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fact {
    Added { child: String },
    Played { child: String, session: String },
    Goal { child: String, goal: String },
    Corrected { session: String, why: String },
    Withdrew { child: String },
    ErasedChild { child: String },
    ErasedSession { session: String },
}

/// What is known of each child, by name.
type View = BTreeMap<String, Record>;

#[derive(Debug, Default, PartialEq)]
struct Record {
    goals: BTreeSet<String>,
    has_withdrawn: bool,
    /// The reason of each correction, by session.
    sessions: BTreeMap<String, BTreeSet<String>>,
}

const IDS: [&str; 3] = ["c1", "c2", "c3"];
const GAME: &str =
    r#"State "A" { when (Time == 1) { BeginTrial("a"); EndTrial("matched"); EndSession(); } }"#;

/// What a kiosk that knows `facts` must show.
fn expected(facts: &BTreeSet<Fact>) -> View {
    let mut view = View::new();
    // The set gives facts in the order of their kinds, so a child comes before their sessions, and
    // erasures last.
    for fact in facts.iter().cloned() {
        match fact {
            Fact::Added { child } => _ = view.insert(child, Record::default()),
            Fact::Played { child, session } => {
                _ = view
                    .get_mut(&child)
                    .unwrap()
                    .sessions
                    .insert(session, [].into())
            }
            Fact::Goal { child, goal } => _ = view.get_mut(&child).unwrap().goals.insert(goal),
            Fact::Corrected { session, why } => {
                view.values_mut()
                    .find_map(|record| record.sessions.get_mut(&session))
                    .unwrap()
                    .insert(why);
            }
            Fact::Withdrew { child } => view.get_mut(&child).unwrap().has_withdrawn = true,
            Fact::ErasedChild { child } => _ = view.remove(&child),
            Fact::ErasedSession { session } => view
                .values_mut()
                .for_each(|record| _ = record.sessions.remove(&session)),
        }
    }
    view
}

struct Machine {
    room: Room,
    facts: BTreeSet<Fact>,
    /// How far its clock is out.
    days: i32,
    /// The ID that each child has here, by name.
    ids: BTreeMap<String, String>,
}

struct Backup {
    path: PathBuf,
    facts: BTreeSet<Fact>,
}

impl Machine {
    fn new() -> Self {
        let room = Room::new();
        room.write("one.acta", GAME);
        Self {
            room,
            facts: BTreeSet::new(),
            days: 0,
            ids: BTreeMap::new(),
        }
    }

    #[track_caller]
    fn does(&self, line: &str) -> String {
        self.room
            .run_at(self.days, &line.split(' ').collect::<Vec<_>>())
            .ok()
    }

    fn back_up(&self, name: &str) -> Backup {
        self.does(&format!("backup --out {name}.zip"));
        Backup {
            path: self.room.path(format!("{name}.zip")),
            facts: self.facts.clone(),
        }
    }

    fn restore(&mut self, backup: &Backup) {
        self.does(&format!("restore {}", backup.path.display()));
        self.facts.extend(backup.facts.iter().cloned());
    }

    /// Reads everything back through the commands, and holds it to the facts.
    fn check(&mut self, story: &[String]) {
        let mut view = View::new();
        let mut sessions = self.room.listed("");
        self.ids.clear();
        for id in self.room.does("child list --all").lines() {
            let child = self.room.child(id);
            let name = text(&child["profile"]["name"]);
            let own = sessions.extract_if(.., |session| session["child"] == id);
            let record = Record {
                goals: child["goals"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|goal| text(&goal["name"]))
                    .collect(),
                has_withdrawn: child["consents"]
                    .as_array()
                    .unwrap()
                    .last()
                    .is_some_and(|it| it["given"] == false),
                sessions: own
                    .map(|it| (text(&it["session"]), self.reasons(&text(&it["session"]))))
                    .collect(),
            };
            assert!(
                view.insert(name.clone(), record).is_none(),
                "{name} has become two children: {story:#?}"
            );
            self.ids.insert(name, id.to_owned());
        }
        assert!(
            sessions.is_empty(),
            "these belong to nobody: {sessions:?}, after {story:#?}"
        );
        assert_eq!(view, expected(&self.facts), "{story:#?}");
        let files = self.room.contents("data");
        for fact in &self.facts {
            if let Fact::ErasedChild { child } = fact {
                assert!(
                    files.iter().all(|(_, text)| !text.contains(child)),
                    "{child} is left: {story:#?}"
                );
            }
        }
    }

    fn reasons(&self, session: &str) -> BTreeSet<String> {
        let corrections = json_lines(&self.room.log_of(session))
            .into_iter()
            .filter(|it| it["event"] == "correction");
        corrections
            .map(|correction| text(&correction["why"]))
            .collect()
    }

    /// Does one thing that a therapist might, if it can be done. `tag` is a word that has not been
    /// used before.
    fn act(&mut self, dice: &mut Dice, tag: &str) -> Option<Fact> {
        let view = expected(&self.facts);
        let act = dice.below(14);
        if act < 2 || view.is_empty() {
            let id = dice
                .pick(&IDS)
                .filter(|id| self.ids.values().all(|taken| taken != id))?;
            let child = format!("Child{tag}");
            self.does(&format!("child add {id} --name {child}"));
            self.ids.insert(child.clone(), id.into());
            return Some(Fact::Added { child });
        }
        let child = dice.pick(&Vec::from_iter(view.keys().cloned()))?;
        let id = self.ids[&child].clone();
        let session = dice.pick(&Vec::from_iter(view[&child].sessions.keys().cloned()));
        match act {
            2..=5 if !view[&child].has_withdrawn => {
                let log = self.does(&format!(
                    "play one.acta --child {id} --source puppet:able --headless --fast"
                ));
                Some(Fact::Played {
                    child,
                    session: log.trim().rsplit('/').nth(1)?.into(),
                })
            }
            2..=7 => {
                self.does(&format!("child goal {id} {tag}"));
                Some(Fact::Goal {
                    child,
                    goal: tag.into(),
                })
            }
            8..=10 => {
                let session = session?;
                self.does(&format!(
                    "correct {session} 1 --score {} --why {tag}",
                    dice.below(3)
                ));
                Some(Fact::Corrected {
                    session,
                    why: tag.into(),
                })
            }
            11 => {
                self.does(&format!(
                    "child consent {id} records --by Parent --withdraw"
                ));
                Some(Fact::Withdrew { child })
            }
            12 => {
                self.does(&format!("erase {id} --yes"));
                self.ids.remove(&child);
                Some(Fact::ErasedChild { child })
            }
            _ => {
                let session = session?;
                self.does(&format!("erase --session {session} --yes"));
                Some(Fact::ErasedSession { session })
            }
        }
    }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().into()
}

fn live_a_history(seed: u64) {
    let mut dice = Dice::new(seed);
    let mut machines = [Machine::new(), Machine::new()];
    let mut backups: Vec<Backup> = Vec::new();
    let mut story = vec![format!("seed {seed}")];
    for step in 0..60 {
        let place = dice.below(2);
        let machine = &mut machines[place];
        let tag = format!("n{step}x");
        match dice.below(10) {
            0 => {
                machine.days = -(dice.below(4) as i32);
                story.push(format!("{place}: the clock is {} days out", machine.days));
            }
            1 => {
                story.push(format!("{place}: backup {}", backups.len()));
                backups.push(machine.back_up(&tag));
            }
            2 | 3 if !backups.is_empty() => {
                let number = dice.below(backups.len());
                story.push(format!("{place}: restore {number}"));
                machine.restore(&backups[number]);
                machine.check(&story);
            }
            _ => {
                let Some(fact) = machine.act(&mut dice, &tag) else {
                    continue;
                };
                story.push(format!("{place}: {fact:?}, with {:?}", machine.ids));
                machine.facts.insert(fact);
            }
        }
    }
    for machine in &mut machines {
        machine.check(&story);
        backups.push(machine.back_up("last"));
    }
    for _ in 0..2 {
        let mut replacement = Machine::new();
        let mut left: Vec<usize> = (0..backups.len()).collect();
        while !left.is_empty() {
            let number = left.remove(dice.below(left.len()));
            story.push(format!("a replacement: restore {number}"));
            replacement.restore(&backups[number]);
        }
        replacement.check(&story);
    }
}

#[test]
fn nothing_is_lost_nothing_erased_returns_and_no_two_children_merge_in_any_order() {
    let count = std::env::var("PLAYWALL_HISTORIES").map_or(6, |count| count.parse().unwrap());
    (1..=count).for_each(live_a_history);
}
