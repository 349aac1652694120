//! The queue of spoken lines. They play one after another, and each can start while the rest of it
//! is still being made.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use crossbeam_channel::{Receiver, Sender, TryRecvError, unbounded};
use kira::Frame;
use kira::info::Info;
use kira::sound::{Sound, SoundData};

use crate::lips::LIP_STEP;
use crate::{Mouth, SAMPLE_RATE, Utterance, lock};

/// The game's end of the queue.
pub(crate) struct LineQueue {
    to_player: Sender<ChunkReceiver>,
    progress: Arc<Progress>,
    /// The ids of the last lines to be queued, which are yet to be reported.
    unreported: VecDeque<u64>,
}

/// Receives a line chunk by chunk. The line ends when its sender is dropped, so it cannot stay open
/// if the thread that makes it fails.
pub(crate) type ChunkReceiver = Receiver<Arc<Utterance>>;

/// Sends the chunks of one line, from the thread that makes them.
pub(crate) struct LineSender {
    sender: Sender<Arc<Utterance>>,
    /// The line's number and the queue's progress, if the line is queued to be played.
    place: Option<(u64, Arc<Progress>)>,
}

/// How far the queue has got. Lines are numbered from 0 in the order in which they were queued.
#[derive(Default)]
pub(super) struct Progress {
    queued: AtomicU64,
    /// Lines below this number have been played or stopped.
    ended: AtomicU64,
    mouth: Mutex<Mouth>,
}

impl Progress {
    pub fn is_busy(&self) -> bool {
        self.ended.load(SeqCst) < self.queued.load(SeqCst)
    }
}

impl LineSender {
    /// A line that is wanted for its samples, and is not played.
    pub fn unqueued() -> (Self, ChunkReceiver) {
        let (sender, chunks) = unbounded();
        (
            Self {
                sender,
                place: None,
            },
            chunks,
        )
    }

    /// Whether the line is still worth making, which it is not once it has been stopped.
    pub fn is_wanted(&self) -> bool {
        match &self.place {
            Some((number, progress)) => *number >= progress.ended.load(SeqCst),
            None => true,
        }
    }

    /// Sends the next chunk. Returns false once nobody is listening.
    pub fn send(&self, chunk: Arc<Utterance>) -> bool {
        self.sender.send(chunk).is_ok() && self.is_wanted()
    }
}

impl LineQueue {
    pub(super) fn new(waits_for_speech: bool) -> (Self, LinePlayer) {
        let (to_player, queue) = unbounded();
        let progress = Arc::<Progress>::default();
        let player = LinePlayer {
            queue,
            progress: progress.clone(),
            waits_for_speech,
            number: 0,
            line: None,
        };
        (
            Self {
                to_player,
                progress,
                unreported: VecDeque::new(),
            },
            player,
        )
    }

    pub(super) fn progress(&self) -> Arc<Progress> {
        self.progress.clone()
    }

    pub fn enqueue(&mut self, id: u64) -> LineSender {
        let (sender, chunks) = unbounded();
        let number = self.progress.queued.fetch_add(1, SeqCst);
        self.unreported.push_back(id);
        // This cannot fail, because the player lives as long as the queue.
        let _ = self.to_player.send(chunks);
        LineSender {
            sender,
            place: Some((number, self.progress())),
        }
    }

    pub fn stop(&mut self) {
        let queued = self.progress.queued.load(SeqCst);
        self.progress.ended.fetch_max(queued, SeqCst);
    }

    /// The ids of the lines that have ended since the last call.
    pub fn take_finished(&mut self) -> Vec<u64> {
        let open = self.progress.queued.load(SeqCst) - self.progress.ended.load(SeqCst);
        let finished = self.unreported.len() - open as usize;
        self.unreported.drain(..finished).collect()
    }

    /// The shape of the mouth, or `None` once every line has been reported as finished.
    pub fn mouth(&self) -> Option<Mouth> {
        if self.unreported.is_empty() {
            return None;
        }
        Some(*lock(&self.progress.mouth))
    }
}

/// The mix's end of the queue: one kira sound that never finishes.
pub(super) struct LinePlayer {
    queue: Receiver<ChunkReceiver>,
    progress: Arc<Progress>,
    waits_for_speech: bool,
    /// The number of `line`, or of the next line when there is none.
    number: u64,
    line: Option<Line>,
}

struct Line {
    chunks: ChunkReceiver,
    chunk: Option<Arc<Utterance>>,
    /// How far into `chunk` the line has played, in samples.
    position: f64,
    gain: f32,
}

/// A stopped line fades over this long, so that it does not click.
const STOP_SECONDS: f32 = 0.015;

enum Next {
    Sample(f32, Mouth),
    NotYet,
    End,
}

impl Line {
    fn next(&mut self, dt: f64, stopped: bool, waits_for_speech: bool) -> Next {
        if stopped {
            self.gain -= dt as f32 / STOP_SECONDS;
        }
        while self.gain > 0.0 {
            if let Some(chunk) = &self.chunk {
                let index = self.position as usize;
                if let Some(&sample) = chunk.samples.get(index) {
                    // Only a device that refuses 48 kHz ever falls between two samples.
                    let following = chunk.samples.get(index + 1).copied().unwrap_or(sample);
                    let sample = sample + (following - sample) * self.position.fract() as f32;
                    self.position += f64::from((dt * f64::from(SAMPLE_RATE)) as f32);
                    let mouth = chunk
                        .lips
                        .get(index / LIP_STEP)
                        .copied()
                        .unwrap_or_default();
                    return Next::Sample(sample * self.gain, mouth);
                }
                self.position -= chunk.samples.len() as f64;
                self.chunk = None;
            }
            if stopped {
                break;
            }
            let received = if waits_for_speech {
                self.chunks.recv().map_err(TryRecvError::from)
            } else {
                self.chunks.try_recv()
            };
            match received {
                Ok(chunk) => self.chunk = Some(chunk),
                Err(TryRecvError::Empty) => return Next::NotYet,
                Err(TryRecvError::Disconnected) => break,
            }
        }
        Next::End
    }
}

impl LinePlayer {
    fn next(&mut self, dt: f64) -> Option<(f32, Mouth)> {
        loop {
            if self.line.is_none() {
                let chunks = self.queue.try_recv().ok()?;
                self.line = Some(Line {
                    chunks,
                    chunk: None,
                    position: 0.0,
                    gain: 1.0,
                });
            }
            let stopped = self.number < self.progress.ended.load(SeqCst);
            match self.line.as_mut()?.next(dt, stopped, self.waits_for_speech) {
                Next::Sample(sample, mouth) => return Some((sample, mouth)),
                Next::NotYet => return None,
                Next::End => {
                    self.line = None;
                    self.number += 1;
                    self.progress.ended.fetch_max(self.number, SeqCst);
                }
            }
        }
    }
}

impl Sound for LinePlayer {
    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        out.fill(Frame::ZERO);
        let mut mouth = Mouth::default();
        for frame in out {
            let Some((sample, shape)) = self.next(dt) else {
                mouth = Mouth::default();
                break;
            };
            *frame = Frame::from_mono(sample);
            mouth = shape;
        }
        // This step of no length notices a line that has just played its last sample. The line
        // would otherwise end only in the next block.
        self.next(0.0);
        if let Ok(mut shown) = self.progress.mouth.try_lock() {
            *shown = mouth;
        }
    }

    fn finished(&self) -> bool {
        false
    }
}

impl SoundData for LinePlayer {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
