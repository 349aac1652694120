//! Collects messages about sound from every thread, until the game asks for them.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use crate::lock;

/// Messages for the person who runs the machine, gathered from every thread.
#[derive(Clone, Default)]
pub(crate) struct Notices(Arc<Mutex<Posted>>);

#[derive(Default)]
struct Posted {
    unread: Vec<String>,
    /// The topics on which [`Notices::post_once`] has already posted.
    topics: BTreeSet<String>,
}

impl Notices {
    pub fn post(&self, message: String) {
        lock(&self.0).unread.push(message);
    }

    /// Posts only the first message on each topic, so that a fault that recurs does not fill the
    /// log.
    pub fn post_once(&self, topic: &str, message: String) {
        let mut posted = lock(&self.0);
        if posted.topics.insert(topic.to_owned()) {
            posted.unread.push(message);
        }
    }

    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.0).unread)
    }
}
