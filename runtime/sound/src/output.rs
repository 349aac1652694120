//! Sends the mix to a device, which may come and go, or to a caller that renders it by hand.

mod clock;
mod device;
mod played;
mod supervisor;

use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crossbeam_channel::{RecvTimeoutError, Sender, bounded};
use kira::backend::{Backend, Renderer};

use self::clock::FallbackClock;
use self::device::NamedDevice;
use self::played::Played;
use self::supervisor::DeviceSupervisor;
use crate::notices::Notices;
use crate::{SAMPLE_RATE, lock};

/// The mix, shared by the threads that may advance it.
#[derive(Clone, Default)]
pub(crate) struct SharedMix {
    /// The renderer and the rate that it is set to.
    renderer: Arc<Mutex<Option<(Renderer, u32)>>>,
    /// How many times a device has taken samples.
    pulls: Arc<AtomicU64>,
    played: Arc<Mutex<Played>>,
}

impl SharedMix {
    /// Advances the mix by the length of `out`, whose channels are interleaved.
    pub fn render(&self, out: &mut [f32], channels: u16, rate: u32) {
        if let Some((renderer, current_rate)) = &mut *lock(&self.renderer) {
            if *current_rate != rate {
                *current_rate = rate;
                renderer.on_change_sample_rate(rate);
            }
            renderer.on_start_processing();
            renderer.process(out, channels);
        }
    }

    /// As [`SharedMix::render`], but for a device. The call is counted, to show that the device is
    /// alive.
    fn pull(&self, out: &mut [f32], channels: u16, rate: u32) {
        self.pulls.fetch_add(1, Ordering::Relaxed);
        self.render(out, channels, rate);
        lock(&self.played).add(out, channels, rate);
    }

    /// What a device has been given since the last call, as one channel, and its rate.
    pub fn take_played(&self) -> Option<(Vec<f32>, u32)> {
        lock(&self.played).take()
    }

    fn pulls(&self) -> u64 {
        self.pulls.load(Ordering::Relaxed)
    }
}

/// A kira backend that only hands over the renderer. kira's own backend would tie the mix to one
/// device for good.
pub(crate) struct SharedMixBackend(SharedMix);

impl SharedMixBackend {
    pub fn shared_mix(&self) -> SharedMix {
        self.0.clone()
    }
}

impl Backend for SharedMixBackend {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(SharedMix::default()), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        *lock(&self.0.renderer) = Some((renderer, SAMPLE_RATE));
        Ok(())
    }
}

/// Plays the mix on a device until this is dropped.
pub(crate) struct Playback {
    _threads: [Sender<()>; 2],
}

impl Playback {
    /// Starts the device's supervisor and the fallback clock. Each has its own thread, because
    /// opening or closing a faulty device can block for a long time.
    pub fn start(shared_mix: &SharedMix, device: &str, notices: &Notices) -> Self {
        let mut clock = FallbackClock::new(shared_mix.clone());
        let mut supervisor = DeviceSupervisor::new(
            NamedDevice(device.into()),
            shared_mix.clone(),
            notices.clone(),
        );
        Self {
            _threads: [
                spawn_periodic(
                    Duration::from_millis(20),
                    "sound-clock",
                    notices,
                    move |now| clock.step(now),
                ),
                spawn_periodic(
                    Duration::from_millis(100),
                    "sound-device",
                    notices,
                    move |now| supervisor.step(now),
                ),
            ],
        }
    }
}

/// Starts a thread that calls `step` once a `period` with the time since the start, until the
/// returned sender is dropped.
fn spawn_periodic(
    period: Duration,
    name: &str,
    notices: &Notices,
    mut step: impl FnMut(Duration) + Send + 'static,
) -> Sender<()> {
    let (running, stop) = bounded(0);
    crate::spawn(name, notices, move || {
        let start = Instant::now();
        loop {
            step(start.elapsed());
            if stop.recv_timeout(period) == Err(RecvTimeoutError::Disconnected) {
                return;
            }
        }
    });
    running
}

#[cfg(test)]
mod tests;
