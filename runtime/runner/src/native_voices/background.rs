//! Runs `playwall prepare` as a child process while nobody is playing, so that the slow voices take
//! neither time nor memory from play.

use std::ffi::OsString;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{ChildStdin, Command, Stdio};
use std::time::Duration;

use nets::{Model, Store};
use records::DataFolder;

/// Starts and ends that process.
pub struct BackgroundMaker {
    arguments: Vec<OsString>,
    /// The time until the process is next started, if the wall stays idle.
    wait: Duration,
    /// The process ends when this closes, so it also ends if Playwall is killed.
    input: Option<ChildStdin>,
}

/// Loading the voice takes seconds, which a short pause would waste.
const FIRST_WAIT: Duration = Duration::from_secs(5);
/// A wall that stays idle looks this often for new children, games and translations.
const WAIT_BETWEEN: Duration = Duration::from_secs(30 * 60);
const LOWEST_PRIORITY: i32 = 19;

impl BackgroundMaker {
    /// `None` if no language has its own voice on this machine.
    pub fn new(data: &DataFolder, store: &Store) -> Option<Self> {
        let has_a_voice = Model::VOICES
            .iter()
            .any(|(language, _)| store.has_voice(language));
        has_a_voice.then(|| Self {
            arguments: vec![
                "prepare".into(),
                "--background".into(),
                with_path("--data=", &data.join("")),
                with_path("--models=", store.dir()),
            ],
            wait: FIRST_WAIT,
            input: None,
        })
    }

    /// Moves on by `dt`. It never waits for the process.
    pub fn advance(&mut self, dt: Duration, is_idle: bool) {
        if !is_idle {
            self.input = None;
            self.wait = FIRST_WAIT;
            return;
        }
        self.wait = self.wait.saturating_sub(dt);
        if self.wait.is_zero() {
            self.wait = WAIT_BETWEEN;
            self.input = None;
            match self.start() {
                Ok(input) => self.input = input,
                Err(cause) => {
                    log::warn!("Max's lines cannot be made ahead ({cause}); start Playwall again")
                }
            }
        }
    }

    fn start(&self) -> io::Result<Option<ChildStdin>> {
        let mut process = Command::new(std::env::current_exe()?)
            .args(&self.arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            // Outside the terminal's group, Ctrl+C does not end it as if it had failed.
            .process_group(0)
            .spawn()?;
        let input = process.stdin.take();
        std::thread::Builder::new()
            .name("line-maker".into())
            .spawn(move || {
                if let Ok(output) = process.wait_with_output()
                    && !output.status.success()
                {
                    let said = String::from_utf8_lossy(&output.stderr);
                    let cause = said
                        .lines()
                        .last()
                        .map_or(output.status.to_string(), String::from);
                    log::warn!("some of Max's lines could not be made: {cause}");
                }
            })?;
        Ok(input)
    }
}

fn with_path(flag: &str, path: &Path) -> OsString {
    let mut argument = OsString::from(flag);
    argument.push(path);
    argument
}

/// The process's own side. It gives way to all other work, and ends at once when its standard input
/// closes. The line that it was making goes on waiting.
pub fn become_background() -> io::Result<()> {
    std::thread::Builder::new().name("input".into()).spawn(|| {
        io::copy(&mut io::stdin(), &mut io::sink()).ok();
        std::process::exit(0);
    })?;
    // This applies to the calling thread alone, so the other one still answers promptly.
    rustix::process::nice(LOWEST_PRIORITY)?;
    Ok(())
}
