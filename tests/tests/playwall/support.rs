use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use crate::waiting::{PATIENCE, output_of, signal};

/// An empty folder to run Playwall in, with no display and no sound device.
pub struct Room {
    folder: TempDir,
    last_seed: AtomicU32,
}

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub struct Log(pub Vec<Value>);

/// A process that ends with the test.
pub struct Ends(pub Child);

impl Drop for Ends {
    fn drop(&mut self) {
        // Asked politely, a server takes its socket away with it.
        if matches!(self.0.try_wait(), Ok(None)) {
            signal(self.0.id(), "TERM");
        }
        let deadline = Instant::now() + PATIENCE;
        while matches!(self.0.try_wait(), Ok(None)) && Instant::now() < deadline {
            std::thread::park_timeout(Duration::from_millis(5));
        }
        let has_ended = matches!(self.0.try_wait(), Ok(Some(_)));
        self.0.kill().ok();
        assert!(
            has_ended || std::thread::panicking(),
            "a process did not end when it was asked to"
        );
    }
}

pub fn binary() -> PathBuf {
    let binary = std::env::current_exe()
        .unwrap()
        .ancestors()
        .nth(2)
        .unwrap()
        .join("playwall");
    assert!(binary.exists(), "build the binary first; `make test` does");
    binary
}

/// A script that asks once for `posture`.
pub fn asking_for(posture: &str) -> String {
    format!(
        r#"State "Wait" {{ when (ChildPresent) {{ StartSession(); NextState = "Ask"; }} }}
           State "Ask" {{
               DemonstrateStaticPose("{posture}");
               when (Time == WaitTime) {{ EndTrial(); }}
               when (TrialOutcome != null) {{ EndSession(); }}
           }}"#
    )
}

impl Room {
    pub fn new() -> Self {
        let room = Self {
            folder: TempDir::new().unwrap(),
            last_seed: AtomicU32::new(0),
        };
        room.write("no-sound.conf", "");
        room
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Copies a built-in game's files into a folder.
    pub fn copy_game(&self, name: &str, folder: &str) {
        let game = game::content::game(name).unwrap();
        self.write(&format!("{folder}/game.acta"), &game.script);
        for (path, bytes) in game.all() {
            self.write(&format!("{folder}/{path}"), bytes);
        }
    }

    /// Installs a game that a test only needs to have. `import` would first spend seconds on its proof.
    pub fn install(&self, name: &str, script: &str) {
        let game = game::GameFiles::new(name, "game.acta", script.as_bytes());
        let data = records::DataFolder::new(self.path("data"));
        data.install(&game).unwrap();
    }

    /// Changes the first `from` in a file.
    pub fn edit(&self, name: &str, from: &str, to: &str) {
        let text = fs::read_to_string(self.path(name)).unwrap();
        assert!(text.contains(from), "{name} lacks {from}");
        self.write(name, text.replacen(from, to, 1));
    }

    /// The one line of JSON that a command prints.
    pub fn json(&self, args: &[&str]) -> Value {
        serde_json::from_str(&self.run(args).ok()).unwrap()
    }

    /// Sessions and plans differ from one another, and are the same in every run of the tests.
    pub fn command(&self, args: &[impl AsRef<OsStr>]) -> Command {
        let mut command = Command::new(binary());
        command
            .current_dir(self.folder.path())
            .args(["--data", "data"])
            .args(args);
        let takes_seed = args.first().is_some_and(|it| {
            ["play", "plan", "kiosk"]
                .iter()
                .any(|name| it.as_ref() == *name)
        });
        if takes_seed && args.iter().all(|it| it.as_ref() != "--seed") {
            command.args([
                "--seed",
                &(self.last_seed.fetch_add(1, Ordering::Relaxed) + 1).to_string(),
            ]);
        }
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command.env("ALSA_CONFIG_PATH", self.path("no-sound.conf"));
        command
    }

    pub fn run(&self, args: &[impl AsRef<OsStr>]) -> Ran {
        output_of(&mut self.command(args)).into()
    }

    /// Plays on the simulated clock, and reads the log.
    pub fn play(&self, game: &str, source: &str, more: &[&str]) -> Log {
        self.log(
            &self
                .run(
                    &[
                        &["play", game, "--source", source, "--headless", "--fast"],
                        more,
                    ]
                    .concat(),
                )
                .ok(),
        )
    }

    /// The log whose path `play` printed.
    pub fn log(&self, printed: &str) -> Log {
        Log(json_lines(
            &fs::read_to_string(self.path(printed.trim())).unwrap(),
        ))
    }

    /// The text of every log so far.
    pub fn logs(&self) -> impl Iterator<Item = String> {
        let sessions = fs::read_dir(self.path("data/sessions"))
            .into_iter()
            .flatten()
            .flatten();
        sessions.filter_map(|session| fs::read_to_string(session.path().join("log.jsonl")).ok())
    }

    /// Runs one of the scripts that drive a browser here, and gives what it printed.
    pub fn browse(&self, script: &str, args: &[&str]) -> String {
        let browser = std::env::var("PLAYWALL_BROWSER");
        self.browse_in(browser.as_deref().unwrap_or("chromium"), script, args)
    }

    pub fn browse_in(&self, browser: &str, script: &str, args: &[&str]) -> String {
        let mut python = Command::new(
            binary()
                .ancestors()
                .nth(2)
                .unwrap()
                .join("browser/bin/python"),
        );
        python
            .arg(
                Path::new(env!("CARGO_MANIFEST_DIR"))
                    .join("browser")
                    .join(script),
            )
            .args(args)
            .env("PLAYWALL_BROWSER", browser);
        Ran::from(output_of(python.current_dir(self.folder.path()))).ok()
    }

    /// Runs ffmpeg or ffprobe here, and gives what it printed.
    pub fn tool(&self, line: &str) -> Vec<u8> {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        let done = output_of(
            command
                .args(["-v", "error"])
                .args(words)
                .current_dir(self.folder.path()),
        );
        assert!(
            done.status.success(),
            "{}",
            String::from_utf8_lossy(&done.stderr)
        );
        done.stdout
    }
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code().unwrap_or(-1),
            out: text(&output.stdout),
            err: text(&output.stderr),
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, 0, "{}", self.err);
        self.out
    }

    /// The input was at fault, and exactly one error says all of these.
    #[track_caller]
    pub fn refuses(&self, words: &[&str]) {
        assert_eq!(self.code, 1, "{}", self.err);
        assert_eq!(
            self.err
                .lines()
                .filter(|line| line.starts_with("error"))
                .count(),
            1,
            "{}",
            self.err
        );
        for word in words {
            assert!(self.err.contains(word), "{word:?} is not in: {}", self.err);
        }
    }
}

impl Log {
    pub fn all(&self, event: &str) -> Vec<&Value> {
        self.0
            .iter()
            .filter(|line| line["event"] == event)
            .collect()
    }

    /// Each trial as "matched 1".
    pub fn trials(&self) -> Vec<String> {
        let brief =
            |trial: &&Value| format!("{} {}", trial["outcome"].as_str().unwrap(), trial["level"]);
        self.all("trial").iter().map(brief).collect()
    }

    pub fn said(&self) -> Vec<&str> {
        self.all("said")
            .iter()
            .map(|line| line["text"].as_str().unwrap())
            .collect()
    }

    pub fn reason(&self) -> &str {
        self.0.last().unwrap()["reason"]
            .as_str()
            .expect("the last line is the end")
    }
}
