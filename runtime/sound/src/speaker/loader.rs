//! Decodes sound files on a thread, so that the game never waits for one.

use std::sync::{Arc, Weak};

use crossbeam_channel::{Receiver, Sender, TryRecvError, bounded, unbounded};
use kira::sound::static_sound::StaticSoundData;
use tune::Playing;

use super::sound_files::{Decoded, SoundFiles};
use crate::Utterance;
use crate::mixer::LineSender;
use crate::notices::Notices;

/// A thread that decodes files, and caches the latest.
pub(super) struct Loader {
    jobs: Sender<Job>,
    files: Arc<SoundFiles>,
}

/// A sound that is being decoded. Dropping this cancels the decoding, if that has not begun.
pub(super) struct Loading {
    result: Receiver<StaticSoundData>,
    /// A recorded sound may have words in it. A tune has none.
    pub is_tune: bool,
    _wanted: Arc<()>,
}

enum Job {
    Load {
        name: String,
        bytes: Option<Arc<[u8]>>,
        result: Sender<StaticSoundData>,
        wanted: Weak<()>,
    },
    Recording {
        bytes: Arc<[u8]>,
        line_sender: LineSender,
        if_unreadable: Box<dyn FnOnce(LineSender) + Send>,
    },
}

/// Decoding ahead has a lower priority than tracking and hearing.
const AHEAD_NICENESS: i32 = 17;

impl Loader {
    /// `playing` is what the loader makes of a tune.
    pub fn start(thread: &str, playing: Playing, notices: &Notices) -> Self {
        let (sender, jobs) = unbounded();
        let files = Arc::new(SoundFiles::new());
        let mut worker = Worker {
            files: files.clone(),
            playing,
            tune: None,
            notices: notices.clone(),
        };
        crate::spawn(thread, notices, move || {
            for job in jobs {
                worker.run(job);
            }
        });
        Self {
            jobs: sender,
            files,
        }
    }

    /// Decodes short files ahead. That has its own thread, so a sound that is wanted now never
    /// waits for it.
    pub fn prepare(&self, wanted: Vec<Arc<[u8]>>, notices: &Notices) {
        let files = self.files.clone();
        crate::spawn("sound-ahead", notices, move || {
            // The decoder inherits this priority. It works without it, so a failure is ignored.
            let _ = rustix::process::nice(AHEAD_NICENESS);
            files.decode_ahead(wanted);
        });
    }

    /// The same for tunes, which are so quick to make that they need not give way.
    pub fn prepare_tunes(&self, wanted: Vec<Arc<[u8]>>, notices: &Notices) {
        let files = self.files.clone();
        crate::spawn("sound-tunes", notices, move || {
            files.make_tunes_ahead(wanted);
        });
    }

    /// The file's sound, if it has been decoded already.
    pub fn ready(&self, bytes: &Arc<[u8]>) -> Option<StaticSoundData> {
        self.files.ready(bytes)?.ok()
    }

    /// Decodes a file, or with `None` makes our own tune. The ending of `name` tells a tune from
    /// other files.
    pub fn load(&self, name: &str, bytes: Option<Arc<[u8]>>) -> Loading {
        let (sender, result) = bounded(1);
        let wanted = Arc::new(());
        self.send(Job::Load {
            name: name.to_owned(),
            bytes,
            result: sender,
            wanted: Arc::downgrade(&wanted),
        });
        Loading {
            result,
            is_tune: tune::is_tune(name),
            _wanted: wanted,
        }
    }

    /// Decodes a recorded line and sends it to `line_sender`, or else hands that to `if_unreadable`.
    pub fn recording(
        &self,
        bytes: Arc<[u8]>,
        line_sender: LineSender,
        if_unreadable: impl FnOnce(LineSender) + Send + 'static,
    ) {
        self.send(Job::Recording {
            bytes,
            line_sender,
            if_unreadable: Box::new(if_unreadable),
        });
    }

    fn send(&self, job: Job) {
        // If the thread is gone the job is dropped, which ends any wait for its result.
        let _ = self.jobs.send(job);
    }
}

impl Loading {
    pub fn try_take(&self) -> Result<StaticSoundData, TryRecvError> {
        self.result.try_recv()
    }

    pub fn wait(&self) -> Result<StaticSoundData, TryRecvError> {
        Ok(self.result.recv()?)
    }
}

struct Worker {
    files: Arc<SoundFiles>,
    playing: Playing,
    /// Our own tune, once it has been made.
    tune: Option<StaticSoundData>,
    notices: Notices,
}

impl Worker {
    fn run(&mut self, job: Job) {
        match job {
            Job::Load {
                name,
                bytes,
                result,
                wanted,
            } if wanted.strong_count() > 0 => {
                let sound = match bytes {
                    Some(bytes) => self.sound(&name, &bytes),
                    None => Some(self.tune.get_or_insert_with(crate::synth::tune).clone()),
                };
                if let Some(sound) = sound {
                    // This fails if the sound was cancelled while it was being decoded.
                    let _ = result.send(sound);
                }
            }
            Job::Recording {
                bytes,
                line_sender,
                if_unreadable,
            } if line_sender.is_wanted() => {
                match self.or_notice("the recording of a line", self.files.get(&bytes)) {
                    Some(sound) => _ = line_sender.send(Arc::new(Utterance::recorded(&sound))),
                    None => if_unreadable(line_sender),
                }
            }
            _ => {}
        }
    }

    fn sound(&self, name: &str, bytes: &Arc<[u8]>) -> Option<StaticSoundData> {
        let decoded = if tune::is_tune(name) {
            self.files.get_tune(bytes, self.playing)
        } else {
            self.files.get(bytes)
        };
        self.or_notice(&format!("{name:?}"), decoded)
    }

    /// The decoded file, or `None` after a notice that calls it `what`.
    fn or_notice(&self, what: &str, decoded: Decoded) -> Option<StaticSoundData> {
        if let Err(error) = &decoded {
            self.notices
                .post_once(what, format!("{what} was skipped: {error}"));
        }
        decoded.ok()
    }
}
