//! How well the machine kept up with its latest sessions, and nothing else about them.

use super::{Depth, Entry, LOG, LogLine, Quality, SESSIONS, Speed};
use crate::DataFolder;
use crate::files::open;
use crate::lines::lines;

/// One session's figures. There is no text in them, so they can tell nobody who played.
#[derive(Clone, Debug)]
pub struct SessionSpeed {
    /// The frames came from a camera, and not from a recording or a simulated child.
    pub had_camera: bool,
    pub speed: Speed,
    /// The governor's last level, if it ever left its best.
    pub quality: Option<Quality>,
}

impl DataFolder {
    /// The figures of those of the last `count` sessions that were timed, the newest first.
    pub fn latest_speeds(&self, count: usize) -> Vec<SessionSpeed> {
        let ids = self.session_ids().unwrap_or_default();
        let latest = ids.iter().rev().take(count);
        latest.filter_map(|id| self.speed_of(id)).collect()
    }

    fn speed_of(&self, id: &str) -> Option<SessionSpeed> {
        let log = open(&self.join(SESSIONS).join(id).join(LOG), u64::MAX).ok()?;
        let mut had_camera = false;
        let mut quality = None;
        for line in lines(log) {
            let Ok(line) = LogLine::parse(&line.ok()?.text, Depth::Talk) else {
                continue;
            };
            match line.entry {
                Entry::Session(header) => {
                    had_camera = header.source.split(':').next() == Some("camera");
                }
                Entry::Governor(level) => quality = Some(level),
                Entry::End { speed, .. } => {
                    return Some(SessionSpeed {
                        had_camera,
                        speed: speed?,
                        quality,
                    });
                }
                _ => {}
            }
        }
        None
    }
}
