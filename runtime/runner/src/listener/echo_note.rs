//! What play last found out about the loudspeaker's echo, kept for `doctor`.

use hearing::Echo;
use records::DataFolder;
use serde::{Deserialize, Serialize};

/// Stores each new finding.
pub struct EchoNote {
    data: DataFolder,
    stored: Echo,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    echo: Echo,
}

/// A name with a dot in front is left out of backups, and this finding is this machine's alone.
const FILE: &str = ".echo.json";
const FORMAT: u32 = 1;

/// The latest finding on this machine.
pub fn last_echo(data: &DataFolder) -> Echo {
    let read = records::read_json(&data.join(FILE), FORMAT, "Play finds it out afresh");
    let stored: Option<Stored> = read.ok().flatten();
    stored.map_or(Echo::Unknown, |stored| stored.echo)
}

impl EchoNote {
    pub fn new(data: DataFolder) -> Self {
        Self {
            stored: last_echo(&data),
            data,
        }
    }

    pub fn update(&mut self, echo: Echo) {
        if echo == Echo::Unknown || echo == self.stored {
            return;
        }
        self.stored = echo;
        // A full disk is reported by the log, which matters more.
        let path = self.data.join(FILE);
        self.data.store_json(&path, FORMAT, &Stored { echo }).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_finding_outlasts_a_start_that_finds_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let data = DataFolder::new(folder.path().into());
        assert_eq!(last_echo(&data), Echo::Unknown);
        let mut note = EchoNote::new(data.clone());
        note.update(Echo::Cancelled);
        note.update(Echo::Uncancelled);
        EchoNote::new(data.clone()).update(Echo::Unknown);
        assert_eq!(last_echo(&data), Echo::Uncancelled);
    }
}
