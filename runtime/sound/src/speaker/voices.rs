//! Chooses between a stored line in the language's own voice, and the quick voice.

use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender, unbounded};

use super::voice_thread::VoiceThread;
use crate::StoredLines;
use crate::mixer::LineSender;
use crate::notices::Notices;

/// Says each line from the stored lines if it is there, and otherwise with the quick voice.
#[derive(Clone)]
pub(super) enum Voices {
    Quick(Arc<VoiceThread>),
    /// The stored lines have a thread of their own, so that they never wait for the quick voice.
    Stored(Sender<Task>),
}

pub(super) enum Task {
    Say(String, LineSender),
    Prepare(Vec<String>),
}

impl Voices {
    pub fn start(
        store: nets::Store,
        language: &str,
        stored: Option<StoredLines>,
        notices: &Notices,
    ) -> Self {
        let quick = VoiceThread::start(store, language.into(), notices);
        let Some(stored) = stored else {
            return Self::Quick(Arc::new(quick));
        };
        let (tasks, queue) = unbounded();
        let (missing, lists) = unbounded::<Vec<String>>();
        // Writing can wait on a busy disk, so a third thread asks for the lines that are missing.
        let asked = stored.clone();
        let troubles = notices.clone();
        crate::spawn("sound-missing", notices, move || {
            for texts in lists {
                if let Err(error) = asked.ask_for(&texts) {
                    troubles.post_once(
                        "stored lines",
                        format!("some lines will keep their English accent: {error}"),
                    );
                }
            }
        });
        crate::spawn("sound-stored", notices, move || {
            serve(&queue, &stored, &quick, &missing)
        });
        Self::Stored(tasks)
    }

    pub fn say(&self, text: &str, line_sender: LineSender) {
        match self {
            Self::Quick(quick) => quick.say(text, line_sender),
            // If the thread is gone the sender is dropped, which ends the line.
            Self::Stored(tasks) => _ = tasks.send(Task::Say(text.into(), line_sender)),
        }
    }

    pub fn prepare(&self, texts: Vec<String>) {
        match self {
            Self::Quick(quick) => quick.prepare(texts),
            Self::Stored(tasks) => _ = tasks.send(Task::Prepare(texts)),
        }
    }
}

fn serve(
    queue: &Receiver<Task>,
    stored: &StoredLines,
    quick: &VoiceThread,
    missing: &Sender<Vec<String>>,
) {
    for task in queue {
        match task {
            Task::Say(text, line_sender) => match stored.read(&text) {
                Some(line) if !line.samples.is_empty() => _ = line_sender.send(Arc::new(line)),
                // The quick voice also mimes a line that has no sound.
                _ => {
                    quick.say(&text, line_sender);
                    let _ = missing.send(vec![text]);
                }
            },
            Task::Prepare(mut texts) => {
                texts.retain(|text| !stored.has(text));
                quick.prepare(texts.clone());
                let _ = missing.send(texts);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lips::LIP_STEP;
    use crate::stored_lines::tests::{folders_in, store};

    #[test]
    fn a_missing_line_is_said_quickly_and_asked_for_and_gives_way_once_it_is_stored() {
        let root = tempfile::tempdir().unwrap();
        let stored = StoredLines::new(&folders_in(root.path()), "es", false);
        let models = nets::Store::new(nets::Store::default_dir());
        let quick = VoiceThread::start(models, "es".into(), &Notices::default());
        let say = || {
            let (tasks, queue) = unbounded();
            let (missing, lists) = unbounded();
            let (line_sender, chunks) = LineSender::unqueued();
            assert!(tasks.send(Task::Say("¡Salta!".into(), line_sender)).is_ok());
            drop(tasks);
            serve(&queue, &stored, &quick, &missing);
            let samples: Vec<f32> = chunks
                .iter()
                .flat_map(|chunk| chunk.samples.clone())
                .collect();
            (samples, lists.try_iter().flatten().collect::<Vec<String>>())
        };

        let (samples, asked) = say();
        assert!(samples.len() > 20 * LIP_STEP && samples.iter().any(|&sample| sample > 0.1));
        assert_eq!(asked, ["¡Salta!"]);

        store(&stored, "¡Salta!", 3);
        let (samples, asked) = say();
        assert_eq!((samples.len(), asked.len()), (3 * LIP_STEP, 0));
    }
}
