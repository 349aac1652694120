//! Every wait in these tests has a deadline, and says what never came.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, ExitStatus, Output, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

/// Only a test that has failed waits this long for one thing to happen.
pub const PATIENCE: Duration = Duration::from_secs(120);
/// The same for a whole command, which may play for hours on a simulated clock.
pub const LONGEST_COMMAND: Duration = Duration::from_secs(15 * 60);
/// Between two looks at something that gives no signal of its own.
const BETWEEN_LOOKS: Duration = Duration::from_millis(10);

/// The lines that a process prints, as they come.
pub struct Lines(Receiver<String>);

/// Looks again and again until `is_so`.
#[track_caller]
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !is_so() {
        assert!(
            Instant::now() < deadline,
            "waited {PATIENCE:?} in vain until {what}"
        );
        std::thread::park_timeout(BETWEEN_LOOKS);
    }
}

#[track_caller]
pub fn wait_for_exit(process: &mut Child) -> ExitStatus {
    wait_until("the process has ended", || {
        process.try_wait().unwrap().is_some()
    });
    process.wait().unwrap()
}

/// Runs `command` to its end.
#[track_caller]
pub fn output_of(command: &mut Command) -> Output {
    command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let process = command
        .spawn()
        .unwrap_or_else(|cause| panic!("cannot start {command:?} ({cause}); run `make test`"));
    finish(process, &format!("{command:?}"))
}

/// Waits for the end of `process`, and gives what it printed.
#[track_caller]
pub fn finish(process: Child, name: &str) -> Output {
    let id = process.id();
    let (sender, receiver) = channel();
    std::thread::spawn(move || sender.send(process.wait_with_output()));
    let Ok(output) = receiver.recv_timeout(LONGEST_COMMAND) else {
        signal(id, "KILL");
        panic!("{name} did not end within {LONGEST_COMMAND:?}");
    };
    output.unwrap()
}

pub fn signal(process: u32, name: &str) {
    Command::new("sh")
        .args(["-c", "kill -$0 $1", name, &process.to_string()])
        .status()
        .ok();
}

impl Lines {
    pub fn of(pipe: impl Read + Send + 'static) -> Self {
        let (sender, receiver) = channel();
        std::thread::spawn(move || {
            for line in BufReader::new(pipe).lines().map_while(Result::ok) {
                sender.send(line).ok();
            }
        });
        Self(receiver)
    }

    /// The lines that have come and have not been taken.
    pub fn so_far(&self) -> Vec<String> {
        self.0.try_iter().collect()
    }

    /// The lines up to the first that `is_it`, and whether that came before the process closed its
    /// pipe.
    #[track_caller]
    pub fn up_to(&self, what: &str, mut is_it: impl FnMut(&str) -> bool) -> (Vec<String>, bool) {
        let deadline = Instant::now() + PATIENCE;
        let mut lines = Vec::new();
        loop {
            // A process that prints without end must not put the deadline off.
            let left = deadline.checked_duration_since(Instant::now());
            match left.map_or(Err(RecvTimeoutError::Timeout), |left| {
                self.0.recv_timeout(left)
            }) {
                Ok(line) => lines.push(line),
                Err(RecvTimeoutError::Disconnected) => return (lines, false),
                Err(RecvTimeoutError::Timeout) => {
                    panic!(
                        "waited {PATIENCE:?} in vain for {what}, after: {:?}",
                        &lines[lines.len().saturating_sub(5)..]
                    )
                }
            }
            if is_it(&lines[lines.len() - 1]) {
                return (lines, true);
            }
        }
    }

    /// The next line, or `None` once there will be no more.
    #[track_caller]
    pub fn next(&self) -> Option<String> {
        self.up_to("another line", |_| true).0.pop()
    }

    /// Waits for a line with `text` in it, and gives the lines up to that one.
    #[track_caller]
    pub fn expect(&self, text: &str) -> String {
        let (lines, has_come) = self.up_to(text, |line| line.contains(text));
        assert!(
            has_come,
            "the process ended without saying {text}: {lines:?}"
        );
        lines.join("\n")
    }
}
