//! The kiosk's recent faults, kept from one start to the next for whoever helps from afar.
//!
//! A fault is a place in the program, the [fixed words](fixed_text) of its message, and some times.
//! Nothing that the program has read can get into one, so the list says nothing about any child.

mod fixed_text;

use std::fmt::Display;
use std::io::Write;
use std::panic::{self, Location, PanicHookInfo};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use crossbeam_channel::{Sender, bounded};
use jiff::Timestamp;
use records::DataFolder;
use serde::{Deserialize, Serialize};

pub use self::fixed_text::{GAP, fixed_text};

/// Something that went wrong, once or many times.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub severity: Severity,
    /// A file of Playwall's source and a line in it, as in `runtime/kiosk/src/menu.rs:177`.
    pub place: String,
    pub text: String,
    /// The version of Playwall that it happened in.
    pub version: String,
    pub count: u32,
    pub first: Timestamp,
    pub last: Timestamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Warning,
    Error,
    Crash,
}

/// What is stored.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct FaultList {
    /// While the kiosk runs, the ID of the machine's boot.
    running_in: Option<String>,
    /// The newest first.
    faults: Vec<Fault>,
}

/// The list of a kiosk that is running.
struct FaultLog {
    path: PathBuf,
    list: Mutex<FaultList>,
    /// The list as it was last stored. The lock is held while the file is written.
    stored: Mutex<FaultList>,
    wake_writer: Sender<()>,
}

static LOG: OnceLock<FaultLog> = OnceLock::new();

/// A name with a dot in front is left out of backups, and these faults are this machine's alone.
const FILE: &str = ".faults.json";
const FORMAT: u32 = 1;
const MOST_KEPT: usize = 60;
/// A new fault is stored at once. The counts of those that repeat are stored this often.
const STORING_INTERVAL: Duration = Duration::from_secs(300);

/// From here on, faults are kept in `data`. A kiosk that never reached [`finish`] is the first.
pub fn start(data: &DataFolder) {
    let mut list = FaultList::load(data);
    let boot = boot_id();
    let unfinished_boot = list.running_in.replace(boot.clone());
    let (wake_writer, woken) = bounded(1);
    let log = LOG.get_or_init(|| FaultLog {
        path: data.join(FILE),
        list: Mutex::new(list),
        stored: Mutex::default(),
        wake_writer,
    });
    match unfinished_boot {
        Some(earlier) if earlier == boot => note(
            Severity::Crash,
            "Playwall had not ended properly when it started again: it crashed, hung or was killed",
        ),
        Some(_) => note(
            Severity::Warning,
            "the machine had not been shut down properly: its power was cut, or it froze",
        ),
        None => {}
    }
    data.make("").ok();
    log.store();

    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        usual_hook(panic);
        log.note_panic(panic);
    }));
    // The disk may be slow, and the thread that warns may be the game's.
    let write = move || {
        loop {
            woken.recv_timeout(STORING_INTERVAL).ok();
            log.store();
        }
    };
    let writer = std::thread::Builder::new().name("faults".into());
    if let Err(cause) = writer.spawn(write) {
        log::warn!("faults will be stored only when Playwall ends ({cause})");
    }
}

/// Notes that the program is ending by itself.
pub fn finish() {
    if let Some(log) = LOG.get() {
        lock(&log.list).running_in = None;
        log.store();
    }
}

/// The faults of the kiosk that uses `data`, the newest first.
pub fn recent(data: &DataFolder) -> Vec<Fault> {
    match LOG.get() {
        Some(log) => lock(&log.list).faults.clone(),
        None => FaultList::load(data).faults,
    }
}

/// Notes a fault at the caller's place.
#[track_caller]
pub(crate) fn note(severity: Severity, text: &'static str) {
    let caller = Location::caller();
    note_at(severity, caller.file(), caller.line(), text);
}

/// Notes a fault at a `line` of a `file` of the program's source. It does nothing before [`start`].
pub(crate) fn note_at(severity: Severity, file: &str, line: u32, message: impl Display) {
    if let Some(log) = LOG.get()
        && log.add(Fault::new(severity, file, line, message))
    {
        log.wake_writer.try_send(()).ok();
    }
}

impl Fault {
    fn new(severity: Severity, file: &str, line: u32, message: impl Display) -> Self {
        // A library's path begins with folders of the machine that built the program.
        let short_file = match file.rmatch_indices('/').nth(3) {
            Some((slash, _)) if file.starts_with('/') => &file[slash + 1..],
            _ => file,
        };
        let now = Timestamp::now();
        Self {
            severity,
            place: format!("{short_file}:{line}"),
            text: fixed_text(message),
            version: env!("CARGO_PKG_VERSION").into(),
            count: 1,
            first: now,
            last: now,
        }
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self.place == other.place && self.text == other.text && self.version == other.version
    }
}

impl FaultList {
    /// A damaged file is treated as a missing one.
    fn load(data: &DataFolder) -> Self {
        let read = records::read_json(&data.join(FILE), FORMAT, "The list starts afresh");
        read.ok().flatten().unwrap_or_default()
    }

    /// Puts `fault` first, or counts it there if it is known. True if it is new.
    fn add(&mut self, mut fault: Fault) -> bool {
        let known = self.faults.iter().position(|it| it.is_same_as(&fault));
        if let Some(place) = known {
            let earlier = self.faults.remove(place);
            fault.first = earlier.first;
            fault.count = earlier.count.saturating_add(1);
        }
        self.faults.insert(0, fault);
        self.faults.truncate(MOST_KEPT);
        known.is_none()
    }
}

impl FaultLog {
    fn add(&self, fault: Fault) -> bool {
        lock(&self.list).add(fault)
    }

    /// A panic may end the program, so it is stored before anything else happens.
    fn note_panic(&self, panic: &PanicHookInfo) {
        let Some(place) = panic.location() else {
            return;
        };
        let cause = panic.payload_as_str().unwrap_or(GAP);
        let message = format_args!("a mistake in Playwall stopped one of its threads: {cause}");
        self.add(Fault::new(
            Severity::Crash,
            place.file(),
            place.line(),
            message,
        ));
        // The writer holds the lock that storing needs.
        if std::thread::current().name() != Some("faults") {
            self.store();
        }
    }

    /// A failure is ignored, since it would be one more fault. `DataFolder::store` is not used,
    /// because on a full disk that gives up the room that is kept for children's logs.
    fn store(&self) {
        let mut stored = lock(&self.stored);
        let list = lock(&self.list).clone();
        if list == *stored {
            return;
        }
        let json = serde_json::json!({
            "format": FORMAT,
            "running_in": list.running_in,
            "faults": list.faults,
        });
        let text = format!("{json:#}\n");
        if records::replace(&self.path, |file| file.write_all(text.as_bytes())).is_ok() {
            *stored = list;
        }
    }
}

/// An ID that is new each time that the machine starts.
pub fn boot_id() -> String {
    let id = std::fs::read_to_string("/proc/sys/kernel/random/boot_id");
    id.unwrap_or_default().trim().into()
}

fn lock(list: &Mutex<FaultList>) -> MutexGuard<'_, FaultList> {
    list.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_that_repeats_is_counted_and_only_the_latest_are_kept() {
        let fault = |line| Fault::new(Severity::Warning, "a.rs", line, "it failed");
        let mut list = FaultList::default();
        assert_eq!(
            [1, 2, 1].map(|line| list.add(fault(line))),
            [true, true, false]
        );
        let counts: Vec<_> = list
            .faults
            .iter()
            .map(|it| (&*it.place, it.count))
            .collect();
        assert_eq!(counts, [("a.rs:1", 2), ("a.rs:2", 1)]);
        for line in 3..200 {
            list.add(fault(line));
        }
        assert_eq!(list.faults.len(), MOST_KEPT);
        assert_eq!(list.faults[0].place, "a.rs:199");
    }

    /// No other test of this crate may call `start`, which lasts as long as the process.
    #[test]
    fn a_panic_is_stored_with_its_place_and_without_its_values() {
        let folder = tempfile::tempdir().unwrap();
        let data = DataFolder::new(folder.path().into());
        start(&data);
        let name = String::from("Zebedee");
        let thread = std::thread::spawn(move || panic!("{name} has no arms"));
        assert!(thread.join().is_err());
        let stored = FaultList::load(&data).faults;
        let is_it = |it: &&Fault| it.place.contains("runner/src/faults.rs:");
        let crash = stored.iter().find(is_it).unwrap();
        assert_eq!(crash.severity, Severity::Crash);
        assert!(crash.text.ends_with("threads: …"), "{}", crash.text);
    }
}
