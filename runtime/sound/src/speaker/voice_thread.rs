//! Runs the voice on a thread, and caches the lines that it makes.

use std::sync::{Arc, Mutex};

use crossbeam_channel::{Receiver, Sender, bounded, select_biased, unbounded};

use crate::cache::Cache;
use crate::mixer::LineSender;
use crate::notices::Notices;
use crate::{Error, Utterance, Voice, lock};

/// The voice's thread. It makes the lines that are wanted now, and between them the lines that will
/// be wanted later.
pub(super) struct VoiceThread {
    wanted: Sender<(String, LineSender)>,
    ahead: Sender<Vec<String>>,
    cache: LineCache,
}

type LineCache = Arc<Mutex<Cache<String, Vec<Arc<Utterance>>>>>;

/// The cache holds about six minutes of speech.
const CACHE_BYTES: usize = 64 << 20;
/// The most lists of lines that may wait to be made in advance. The lines of any further list are
/// made when they are said.
const MOST_LISTS: usize = 64;
/// The voice runs at a lower priority than tracking. Tracking leaves most of the processor's time
/// free, even on one core.
const NICENESS: i32 = 17;

impl VoiceThread {
    pub fn start(store: nets::Store, language: String, notices: &Notices) -> Self {
        let (wanted, wanted_now) = unbounded();
        let (ahead, lists) = bounded(MOST_LISTS);
        let cache = Arc::new(Mutex::new(Cache::new(CACHE_BYTES)));
        let mut worker = Worker {
            voice: None,
            wanted: wanted_now,
            cache: cache.clone(),
            notices: notices.clone(),
        };
        crate::spawn("sound-voice", notices, move || {
            // Only on Linux does this apply to the calling thread alone. The voice works without
            // it, so a failure is ignored.
            if cfg!(target_os = "linux") {
                let _ = rustix::process::nice(NICENESS);
            }
            match Voice::load(&store).and_then(|voice| voice.speaking(&language)) {
                Ok(voice) => worker.voice = Some(voice),
                Err(error) => worker.report(&error),
            }
            worker.run(&lists);
        });
        Self {
            wanted,
            ahead,
            cache,
        }
    }

    pub fn prepare(&self, texts: Vec<String>) {
        // Preparing only saves time, so a list that does not fit in the queue is dropped.
        let _ = self.ahead.try_send(texts);
    }

    pub fn say(&self, text: &str, line_sender: LineSender) {
        // The cache is checked here as well as on the voice's thread, so that a cached line does
        // not wait for whatever the thread is working on.
        if !send_cached(&self.cache, text, &line_sender) {
            // If the thread is gone the sender is dropped, which ends the line.
            let _ = self.wanted.send((text.to_owned(), line_sender));
        }
    }
}

/// Sends the line from the cache. Returns false if it is not there.
fn send_cached(cache: &LineCache, text: &str, line_sender: &LineSender) -> bool {
    let Some(chunks) = lock(cache).get(text) else {
        return false;
    };
    for chunk in chunks {
        line_sender.send(chunk);
    }
    true
}

struct Worker {
    voice: Option<Voice>,
    wanted: Receiver<(String, LineSender)>,
    cache: LineCache,
    notices: Notices,
}

impl Worker {
    fn run(&self, lists: &Receiver<Vec<String>>) {
        loop {
            select_biased! {
                recv(self.wanted) -> line => match line {
                    Ok((text, line_sender)) => self.say(&text, &line_sender),
                    Err(_) => return,
                },
                recv(lists) -> list => self.prepare(&list.unwrap_or_default()),
            }
        }
    }

    fn say(&self, text: &str, line_sender: &LineSender) {
        if !line_sender.is_wanted() || send_cached(&self.cache, text, line_sender) {
            return;
        }
        let spoken = self.make(text, |chunk| line_sender.send(chunk));
        // A line that the voice cannot say, such as one in another script, still needs time for its
        // caption.
        if spoken == 0 {
            line_sender.send(Arc::new(Utterance::mimed(text)));
        }
    }

    fn prepare(&self, texts: &[String]) {
        let mut bytes = 0;
        for text in texts {
            // Going on would push out the first lines, which are likely to be said first.
            if !self.say_wanted_lines() || bytes > CACHE_BYTES * 3 / 4 {
                return;
            }
            if lock(&self.cache).get(text.as_str()).is_none() {
                bytes += self.make(text, |_| self.say_wanted_lines());
            }
        }
    }

    /// Says every line that is wanted now. Returns false once the speaker is gone.
    fn say_wanted_lines(&self) -> bool {
        loop {
            match self.wanted.try_recv() {
                Ok((text, line_sender)) => self.say(&text, &line_sender),
                Err(error) => return error.is_empty(),
            }
        }
    }

    /// Makes a line, and passes each chunk to `go_on` until that returns false. The line is cached
    /// if it was finished. Returns the number of bytes made.
    fn make(&self, text: &str, mut go_on: impl FnMut(Arc<Utterance>) -> bool) -> usize {
        let Some(voice) = &self.voice else {
            return 0;
        };
        let mut chunks = Vec::new();
        let mut bytes = 0;
        for chunk in voice.stream(text) {
            let chunk = match chunk {
                Ok(chunk) => Arc::new(chunk),
                Err(error) => {
                    self.report(&error);
                    return bytes;
                }
            };
            bytes += size_of_val(&*chunk.samples) + size_of_val(&*chunk.lips);
            chunks.push(chunk.clone());
            if !go_on(chunk) {
                return bytes;
            }
        }
        if bytes > 0 {
            lock(&self.cache).insert(text.to_owned(), chunks, bytes + text.len());
        }
        bytes
    }

    fn report(&self, error: &Error) {
        let topic = if matches!(error, Error::Espeak(_)) {
            "espeak-ng"
        } else {
            "voice"
        };
        self.notices.post_once(
            topic,
            format!("Max cannot speak, so play goes on with captions: {error}"),
        );
    }
}
