//! Runs the voice on a thread, and caches the lines that it makes.

use std::sync::{Arc, Mutex};

use crossbeam_channel::{Receiver, Sender, bounded, select_biased, unbounded};

use crate::cache::Cache;
use crate::mixer::Ticket;
use crate::notices::Notices;
use crate::{Error, Utterance, Voice, lock};

/// The voice's thread. It makes the lines that are wanted now, and between them the lines that will
/// be wanted later.
pub(super) struct Narrator {
    wanted: Sender<(String, Ticket)>,
    ahead: Sender<Vec<String>>,
    made: Made,
}

type Made = Arc<Mutex<Cache<String, Vec<Arc<Utterance>>>>>;

/// The cache holds about six minutes of speech.
const CACHE_BYTES: usize = 64 << 20;
/// The most lists of lines that may wait to be made in advance. The lines of any further list are
/// made when they are said.
const MOST_LISTS: usize = 64;
/// The voice runs at a lower priority than tracking. Tracking leaves most of the processor's time
/// free, even on one core.
const NICENESS: i32 = 17;

impl Narrator {
    pub fn start(store: nets::Store, language: String, notices: &Notices) -> Self {
        let (wanted, wanted_now) = unbounded();
        let (ahead, lists) = bounded(MOST_LISTS);
        let made = Arc::new(Mutex::new(Cache::new(CACHE_BYTES)));
        let mut worker = Worker {
            voice: None,
            wanted: wanted_now,
            made: made.clone(),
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
            made,
        }
    }

    pub fn prepare(&self, texts: Vec<String>) {
        // Preparing only saves time, so a list that does not fit in the queue is dropped.
        let _ = self.ahead.try_send(texts);
    }

    pub fn say(&self, text: &str, ticket: Ticket) {
        // The cache is checked here as well as on the voice's thread, so that a cached line does
        // not wait for whatever the thread is working on.
        if !replay(&self.made, text, &ticket) {
            // If the thread is gone the sender is dropped, which ends the line.
            let _ = self.wanted.send((text.to_owned(), ticket));
        }
    }
}

/// Sends the line from the cache. Returns false if it is not there.
fn replay(made: &Made, text: &str, ticket: &Ticket) -> bool {
    let Some(stretches) = lock(made).get(text) else {
        return false;
    };
    for stretch in stretches {
        ticket.send(stretch);
    }
    true
}

struct Worker {
    voice: Option<Voice>,
    wanted: Receiver<(String, Ticket)>,
    made: Made,
    notices: Notices,
}

impl Worker {
    fn run(&self, lists: &Receiver<Vec<String>>) {
        loop {
            select_biased! {
                recv(self.wanted) -> line => match line {
                    Ok((text, ticket)) => self.say(&text, &ticket),
                    Err(_) => return,
                },
                recv(lists) -> list => self.prepare(&list.unwrap_or_default()),
            }
        }
    }

    fn say(&self, text: &str, ticket: &Ticket) {
        if !ticket.is_wanted() || replay(&self.made, text, ticket) {
            return;
        }
        let spoken = self.make(text, |stretch| ticket.send(stretch));
        // A line that the voice cannot say, such as one in another script, still needs time for its
        // caption.
        if spoken == 0 {
            ticket.send(Arc::new(Utterance::mimed(text)));
        }
    }

    fn prepare(&self, texts: &[String]) {
        let mut bytes = 0;
        for text in texts {
            // Going on would push out the first lines, which are likely to be said first.
            if !self.give_way() || bytes > CACHE_BYTES * 3 / 4 {
                return;
            }
            if lock(&self.made).get(text.as_str()).is_none() {
                bytes += self.make(text, |_| self.give_way());
            }
        }
    }

    /// Says every line that is wanted now. Returns false once the speaker is gone.
    fn give_way(&self) -> bool {
        loop {
            match self.wanted.try_recv() {
                Ok((text, ticket)) => self.say(&text, &ticket),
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
        let mut stretches = Vec::new();
        let mut bytes = 0;
        for stretch in voice.stream(text) {
            let stretch = match stretch {
                Ok(stretch) => Arc::new(stretch),
                Err(error) => {
                    self.report(&error);
                    return bytes;
                }
            };
            bytes += size_of_val(&*stretch.samples) + size_of_val(&*stretch.lips);
            stretches.push(stretch.clone());
            if !go_on(stretch) {
                return bytes;
            }
        }
        if bytes > 0 {
            lock(&self.made).insert(text.to_owned(), stretches, bytes + text.len());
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
