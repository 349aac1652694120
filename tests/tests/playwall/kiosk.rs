//! The kiosk, used as a therapist would.

mod clickers;
mod goals;
mod groups;
mod guide;
mod health;
mod languages;
mod limits;
mod meddling;
mod menu;
mod phrases;
mod programmes;
mod random_use;
mod recovery;
mod scores;
mod settings;
mod visit_menu;
mod voices;
mod write_up;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Write};
use std::process::{ChildStdin, Command, Stdio};

use serde_json::Value;

use crate::support::{Ends, Room};
use crate::waiting::{Lines, output_of};

const PIN: &str = "2468";
const PASSWORD: &str = "four unrelated words";

/// Logs one trial, and then waits to be stopped.
const OPEN_ENDED: &str = r#"State "Wait" { when (ChildPresent) { StartSession(); NextState = "Play"; } }
    State "Play" { BeginTrial("one"); EndTrial("matched"); Note("name", ChildName); }"#;

struct Kiosk {
    process: Ends,
    keyboard: ChildStdin,
    /// With one, keys are pressed in the real window.
    display: Option<String>,
    screens: Lines,
    diagnostics: Lines,
    screen: Value,
}

impl Kiosk {
    fn start(room: &Room, more: &str) -> Self {
        Self::spawn(Self::command(room, &format!("--headless {more}")), None)
    }

    fn command(room: &Room, more: &str) -> Command {
        std::fs::create_dir_all(room.path("sticks")).unwrap();
        let mut command = room.command(&["kiosk", "--console", "--sticks", "sticks"]);
        command
            .args(more.split_whitespace())
            .env_remove("RUNTIME_DIRECTORY");
        command
    }

    fn spawn(mut command: Command, display: Option<String>) -> Self {
        command.envs(display.iter().map(|name| ("DISPLAY", name)));
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let screens = Lines::of(child.stdout.take().unwrap());
        let diagnostics = Lines::of(child.stderr.take().unwrap());
        Self {
            keyboard: child.stdin.take().unwrap(),
            process: Ends(child),
            display,
            screens,
            diagnostics,
            screen: Value::Null,
        }
    }

    fn xdotool(&self, args: &[&str]) -> bool {
        let mut command = Command::new("xdotool");
        self.display.as_ref().is_some_and(|display| {
            output_of(command.args(args).env("DISPLAY", display))
                .status
                .success()
        })
    }

    /// `keys` have the names that X gives them.
    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.split_whitespace() {
            let names = [
                ("Return", "ENTER"),
                ("Down", "ARROWDOWN"),
                ("Next", "PAGEDOWN"),
                ("Prior", "PAGEUP"),
                ("period", "."),
            ];
            if !self.xdotool(&["key", key]) {
                writeln!(
                    self.keyboard,
                    "{}",
                    names.iter().find(|it| it.0 == key).map_or(key, |it| it.1)
                )
                .unwrap();
            }
        }
        self
    }

    fn types(&mut self, text: &str) -> &mut Self {
        if !self.xdotool(&["type", text]) {
            writeln!(self.keyboard, "type {text}").unwrap();
        }
        self.press("Return")
    }

    /// Waits for the next screen that `is_it`. False if the kiosk ends first.
    #[track_caller]
    fn comes(&mut self, what: &str, is_it: impl Fn(&Value) -> bool) -> bool {
        let what = format!("{what} after {}", self.screen);
        let (_, has_come) = self.screens.up_to(&what, |line| {
            self.screen = serde_json::from_str(line).unwrap();
            is_it(&self.screen)
        });
        has_come
    }

    #[track_caller]
    fn until(&mut self, what: &str, is_it: impl Fn(&Value) -> bool) -> &mut Self {
        assert!(
            self.comes(what, is_it),
            "{what} never came after {}: {:?}",
            self.screen,
            self.diagnostics.so_far()
        );
        self
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        self.until(text, |screen| {
            screen.to_string().contains(text) && screen["rows"][0].is_array()
        })
    }

    #[track_caller]
    fn plays(&mut self) -> &mut Self {
        self.until("play", Value::is_null)
    }

    /// Chooses the row that begins with `label`, and waits for a screen with `then` on it.
    #[track_caller]
    fn choose(&mut self, label: &str, then: &str) -> &mut Self {
        let rows = self.screen["rows"].as_array().unwrap();
        let at = rows.iter().position(|row| row[0] == label);
        let at = at.or_else(|| {
            rows.iter()
                .position(|row| row[0].as_str().unwrap().starts_with(label))
        });
        let at = at.unwrap_or_else(|| panic!("no {label} in {}", self.screen));
        let moves =
            (at + rows.len() - self.screen["selected"].as_u64().unwrap() as usize) % rows.len();
        if moves > 0 {
            self.press(&"Down ".repeat(moves))
                .until(label, |screen| screen["selected"] == at);
        }
        if then == "play" {
            self.press("Return").plays()
        } else {
            self.press("Return").sees(then)
        }
    }

    /// Chooses the row that begins with `label`, and waits for the screen with this `title`.
    #[track_caller]
    fn opens(&mut self, label: &str, title: &str) -> &mut Self {
        self.choose(label, &format!("\"title\":\"{title}\""))
    }

    #[track_caller]
    fn back(&mut self, to: &str) -> &mut Self {
        self.choose("Back", to)
    }

    /// Chooses the PIN, and gives the recovery code.
    fn first_unlock(&mut self) -> String {
        self.sees("Choose a PIN")
            .types(PIN)
            .types(PIN)
            .sees("Recovery code");
        let code = self.screen["lines"][0]
            .as_str()
            .unwrap()
            .rsplit(' ')
            .next()
            .unwrap()
            .to_owned();
        self.press("Return");
        code
    }

    fn first_menu(&mut self) -> &mut Self {
        self.press("F1").first_unlock();
        self.sees("Who is playing")
    }

    fn menu(&mut self) -> &mut Self {
        self.press("F1")
            .sees("\"PIN\"")
            .types(PIN)
            .sees("Who is playing")
    }

    /// From the menu's first screen, chooses who is playing and for how long, and goes back to
    /// play.
    #[track_caller]
    fn lets_play(&mut self, child: &str, span: &str) -> &mut Self {
        self.choose("Who is playing", "Guest")
            .choose(child, "For how long")
            .choose(span, "Children and goals");
        self.choose("Play", "play")
    }

    /// Waits for a line of diagnostics, and gives those up to it.
    #[track_caller]
    fn says(&mut self, text: &str) -> String {
        self.diagnostics.expect(text)
    }

    fn shows(&self, text: &str) -> bool {
        self.screen.to_string().contains(text)
    }
}

/// Puts a stick in all at once, as mounting does.
fn plug(room: &Room, name: &str, files: &[(&str, &str)]) {
    std::fs::create_dir_all(room.path("unplugged")).unwrap();
    for (file, text) in files.iter() {
        room.write(&format!("unplugged/{file}"), text);
    }
    std::fs::rename(room.path("unplugged"), room.path("sticks").join(name)).unwrap();
}

/// The files of the zip of this `kind` that the menu has written on the stick called "a".
fn unzipped(room: &Room, kind: &str) -> BTreeMap<String, String> {
    let name = format!("playwall-{kind}-");
    let mut entries = std::fs::read_dir(room.path("sticks/a")).unwrap().flatten();
    let entry = entries.find(|it| it.file_name().to_string_lossy().starts_with(&name));
    let mut zip = zip::ZipArchive::new(File::open(entry.unwrap().path()).unwrap()).unwrap();
    let mut files = BTreeMap::new();
    for index in 0..zip.len() {
        let mut file = zip.by_index_decrypt(index, PASSWORD.as_bytes()).unwrap();
        assert!(file.encrypted());
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).unwrap();
        files.insert(
            file.name().unwrap().into(),
            String::from_utf8_lossy(&bytes).into(),
        );
    }
    files
}

/// Installs `script` as the game that the kiosk starts with.
fn starting_with(room: &Room, script: &str) {
    room.install("own", script);
    room.write("data/wall.json", r#"{"format": 1, "game": "own"}"#);
}

/// The usual PIN opens the menu, whose first page and whose settings show these texts.
pub fn assert_opens_with(room: &Room, first: &[&str], settings: &[&str]) {
    let mut kiosk = Kiosk::start(room, "");
    kiosk.menu();
    assert!(
        first.iter().all(|text| kiosk.shows(text)),
        "{}",
        kiosk.screen
    );
    kiosk.choose("Sound and camera", "Volume");
    assert!(
        settings.iter().all(|text| kiosk.shows(text)),
        "{}",
        kiosk.screen
    );
}
