//! Decodes sound files on a thread, so that the game never waits for one.

use std::sync::{Arc, Weak};

use crossbeam_channel::{Receiver, Sender, TryRecvError, bounded, unbounded};
use kira::sound::static_sound::StaticSoundData;

use crate::Utterance;
use crate::cache::Cache;
use crate::decode::decode;
use crate::mixer::LineSender;
use crate::notices::Notices;

/// A thread that decodes files, and caches the latest.
pub(super) struct Loader(Sender<Job>);

/// A sound that is being decoded. Dropping this cancels the decoding, if that has not begun.
pub(super) struct Loading {
    result: Receiver<StaticSoundData>,
    _wanted: Arc<()>,
}

enum Job {
    Load {
        name: String,
        bytes: Option<Arc<[u8]>>,
        result: Sender<StaticSoundData>,
        wanted: Weak<()>,
    },
    Recording(Arc<[u8]>, LineSender),
}

/// The cache has room for the longest file, so that music which stops and starts is decoded once.
const CACHE_BYTES: usize = 160 << 20;

impl Loader {
    pub fn start(thread: &str, notices: &Notices) -> Self {
        let (sender, jobs) = unbounded();
        let mut worker = Worker {
            cache: Cache::new(CACHE_BYTES),
            notices: notices.clone(),
        };
        crate::spawn(thread, notices, move || {
            for job in jobs {
                worker.run(job);
            }
        });
        Self(sender)
    }

    /// Decodes a file, or with `None` makes our own tune.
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
            _wanted: wanted,
        }
    }

    /// Decodes a recorded line, and sends it to `line_sender`.
    pub fn recording(&self, bytes: Arc<[u8]>, line_sender: LineSender) {
        self.send(Job::Recording(bytes, line_sender));
    }

    fn send(&self, job: Job) {
        // If the thread is gone the job is dropped, which ends any wait for its result.
        let _ = self.0.send(job);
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
    cache: Cache<Option<Arc<[u8]>>, StaticSoundData>,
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
                if let Some(sound) = self.sound(&format!("{name:?}"), bytes) {
                    // This fails if the sound was cancelled while it was being decoded.
                    let _ = result.send(sound);
                }
            }
            Job::Recording(bytes, line_sender) if line_sender.is_wanted() => {
                if let Some(sound) = self.sound("a recorded line", Some(bytes)) {
                    line_sender.send(Arc::new(Utterance::recorded(&sound)));
                }
            }
            _ => {}
        }
    }

    fn sound(&mut self, what: &str, bytes: Option<Arc<[u8]>>) -> Option<StaticSoundData> {
        if let Some(sound) = self.cache.get(&bytes) {
            return Some(sound);
        }
        let sound = match &bytes {
            None => crate::synth::tune(),
            Some(bytes) => match decode(bytes) {
                Ok(sound) => sound,
                Err(error) => {
                    self.notices
                        .post_once(what, format!("{what} was skipped: {error}"));
                    return None;
                }
            },
        };
        let size = size_of_val(&*sound.frames) + bytes.as_ref().map_or(0, |bytes| bytes.len());
        self.cache.insert(bytes, sound.clone(), size);
        Some(sound)
    }
}
