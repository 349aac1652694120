//! A clinic's records.

mod amending;
mod caseload;
mod child_report;
mod cross_check;
mod damage;
mod evidence;
mod exports;
mod families;
mod figures;
pub mod formats;
mod groups;
mod histories;
pub mod later_judge;
mod names;
pub mod page;
mod privacy;
mod replay;
mod reports;
mod restoring;
mod roster;
pub mod scoring;
pub mod survival;
mod writers;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use jiff::civil::Date;
use serde_json::{Value, json};

use crate::support::{Ran, Room, json_lines};
use crate::waiting::output_of;

/// Text that must stay text wherever it goes.
const AWKWARD: &str = "=1+1 <b>O'Neil</b> \\ \"; DROP TABLE trials; --";

const PASSWORD: &str = "four-plain-words";

impl Room {
    /// A room with one child: c07, Zoë Martin.
    pub fn with_zoe() -> Self {
        let room = Self::new();
        room.run(&["child", "add", "c07", "--name", "Zoë Martin"])
            .ok();
        room
    }

    /// Runs a command line whose words have no spaces in them.
    #[track_caller]
    pub fn does(&self, line: &str) -> String {
        self.run(&line.split(' ').collect::<Vec<_>>()).ok()
    }

    /// Plays a session, and gives its ID.
    pub fn session(&self, game_and_more: &str) -> String {
        let log = self.does(&format!("play {game_and_more} --headless --fast"));
        log.trim().rsplit('/').nth(1).unwrap().into()
    }

    /// An able simulated child plays Mimesis as `child`.
    pub fn plays_as(&self, child: &str) -> String {
        self.session(&format!("mimesis --source puppet:able --child {child}"))
    }

    /// Runs a command while the machine's clock is `days` ahead, or behind if that is negative.
    pub fn run_at(&self, days: i32, args: &[&str]) -> Ran {
        self.run_with_clock(&format!("{days:+}d"), args)
    }

    /// Like [`Room::does`], on the morning of `day`.
    #[track_caller]
    pub fn does_on(&self, day: Date, line: &str) -> String {
        let args: Vec<&str> = line.split_whitespace().collect();
        self.run_with_clock(&format!("@{day} 10:00:00"), &args).ok()
    }

    /// `clock` is as `faketime -f` takes it.
    fn run_with_clock(&self, clock: &str, args: &[&str]) -> Ran {
        let playwall = self.command(args);
        let mut command = Command::new("faketime");
        command
            .args(["-f", clock])
            .arg(playwall.get_program())
            .args(playwall.get_args());
        command
            .current_dir(self.path(""))
            .env("FAKETIME_DONT_FAKE_MONOTONIC", "1");
        command.env("PLAYWALL_PASSWORD", PASSWORD);
        output_of(&mut command).into()
    }

    /// Makes a backup called `name`, and gives its path.
    pub fn back_up(&self, name: &str) -> PathBuf {
        self.run_at(0, &["backup", "--out", name]).ok();
        self.path(name)
    }

    pub fn restore(&self, backup: &Path) -> Ran {
        self.run_at(0, &["restore", backup.to_str().unwrap()])
    }

    /// What `child show` says.
    pub fn child(&self, id: &str) -> Value {
        self.json(&["child", "show", id])
    }

    pub fn listed(&self, filter: &str) -> Vec<Value> {
        json_lines(&self.does(format!("sessions --json {filter}").trim()))
    }

    pub fn ids(&self, filter: &str) -> Vec<String> {
        self.listed(filter)
            .iter()
            .map(|session| session["session"].as_str().unwrap().into())
            .collect()
    }

    pub fn text(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn log_of(&self, id: &str) -> String {
        self.text(format!("data/sessions/{id}/log.jsonl"))
    }

    fn change_log(&self, id: &str, change: impl Fn(String) -> String) {
        self.write(
            &format!("data/sessions/{id}/log.jsonl"),
            change(self.log_of(id)),
        );
    }

    /// Takes the first brace out of a line of a file. Lines count from 1, and `None` is the last.
    /// Gives its number.
    fn damage(&self, name: &str, line: Option<usize>) -> usize {
        let mut lines: Vec<String> = self
            .text(name)
            .lines()
            .map(|line| format!("{line}\n"))
            .collect();
        let number = line.unwrap_or(lines.len());
        lines[number - 1] = lines[number - 1].replacen('{', "", 1);
        self.write(name, lines.concat());
        number
    }

    /// Stores a real child's session on `day`, with a first try for each letter: matched, x for
    /// missed, unscorable, or matched after a limb glowed.
    pub fn stored(&self, child: &str, day: &str, tries: &str) -> String {
        let id = format!("{}-100000-{child}", day.replace('-', ""));
        let first = json!({"t": 0, "event": "session", "format": 1, "start": format!("{day}T10:00:00+01:00"),
            "game": "mimesis", "game_hash": "1", "child": child, "source": "camera", "profile": {"wait_s": 10}});
        let trials = tries.chars().zip(1..).map(|(letter, number)| {
            let outcome = match letter { 'x' => "missed", 'u' => "unscorable", _ => "matched" };
            json!({"t": number * 10, "event": "trial", "posture": format!("p{number}"), "level": 1, "outcome": outcome,
                "kinds": if number == 1 { vec!["balance"] } else { vec![] },
                "hinted": letter == 'g', "response_s": (outcome == "matched").then_some(number)})
        });
        let lines = [first]
            .into_iter()
            .chain(trials)
            .chain([json!({"t": 120, "event": "end", "reason": "finished"})]);
        self.write(
            &format!("data/sessions/{id}/log.jsonl"),
            lines.map(|line| format!("{line}\n")).collect::<String>(),
        );
        id
    }

    /// The text of every file under `folder`, with recordings unpacked.
    pub fn contents(&self, folder: &str) -> Vec<(PathBuf, String)> {
        let read = |path: PathBuf| {
            let bytes = match path.extension().is_some_and(|ending| ending == "gz") {
                true => Command::new("zcat").arg(&path).output().unwrap().stdout,
                false => fs::read(&path).unwrap(),
            };
            (
                path.strip_prefix(self.path(folder)).unwrap().into(),
                String::from_utf8_lossy(&bytes).into(),
            )
        };
        tree(&self.path(folder))
            .into_iter()
            .filter(|path| path.is_file() && !path.ends_with("reserve"))
            .map(read)
            .collect()
    }
}

fn tree(folder: &Path) -> Vec<PathBuf> {
    let mut inside: Vec<_> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .collect();
    inside.sort();
    [folder.to_owned()]
        .into_iter()
        .chain(inside.iter().flat_map(|path| tree(path)))
        .collect()
}

fn trial_lines(log: &str) -> Vec<Value> {
    let lines = log
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok());
    lines.filter(|line| line["event"] == "trial").collect()
}
