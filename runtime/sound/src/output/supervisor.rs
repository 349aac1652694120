//! Keeps a sound device open through faults and unplugging, and moves to a better one.

use std::time::Duration;

use super::SharedMix;
use crate::notices::Notices;

/// Something that plays the mix by pulling samples from it.
pub(super) trait Device {
    /// An open stream, which plays until it is dropped.
    type Stream;

    fn open(&mut self, shared_mix: SharedMix) -> Result<Self::Stream, String>;

    /// What broke the stream, if that is known. A stream that only stops pulling is noticed anyway.
    fn fault(stream: &Self::Stream) -> Option<String>;

    /// Whether opening again would lead to the same device as this stream's.
    fn is_still_best(stream: &mut Self::Stream) -> bool;
}

/// Notices when a device fails and opens it again, with back-off. It posts one notice when sound is
/// lost, and one when sound returns.
pub(super) struct DeviceSupervisor<D: Device> {
    device: D,
    shared_mix: SharedMix,
    notices: Notices,
    open: Option<OpenStream<D::Stream>>,
    next_try: Duration,
    back_off: Duration,
    /// Whether the last notice said that there is no sound.
    reported_lost: bool,
    /// How long sound must last before its return is announced.
    steady_before_notice: Duration,
}

struct OpenStream<S> {
    stream: S,
    /// When the stream began. This is set by the step after the opening, because the opening may
    /// itself have taken long.
    since: Option<Duration>,
    /// When the stream last took samples. This starts out equal to `since`.
    last_pull: Option<Duration>,
    pulls: u64,
    /// When to look for a better device.
    next_look: Duration,
}

const FIRST_BACK_OFF: Duration = Duration::from_millis(250);
const LONGEST_BACK_OFF: Duration = Duration::from_secs(4);
/// A stream that pulls nothing for this long is dead. A sleeping HDMI or Bluetooth output wakes
/// sooner.
const STALL: Duration = Duration::from_secs(3);
/// A stream that has played for this long works.
const STEADY: Duration = Duration::from_secs(2);
const BETWEEN_LOOKS: Duration = Duration::from_secs(2);
const LONGEST_STEADY_BEFORE_NOTICE: Duration = Duration::from_secs(600);

impl<D: Device> DeviceSupervisor<D> {
    pub fn new(device: D, shared_mix: SharedMix, notices: Notices) -> Self {
        Self {
            device,
            shared_mix,
            notices,
            open: None,
            next_try: Duration::ZERO,
            back_off: FIRST_BACK_OFF,
            reported_lost: false,
            steady_before_notice: STEADY,
        }
    }

    pub fn step(&mut self, now: Duration) {
        let pulls = self.shared_mix.pulls();
        let Some(open) = &mut self.open else {
            if now >= self.next_try {
                self.try_to_open(now, pulls);
            }
            return;
        };
        if open.pulls != pulls {
            open.pulls = pulls;
            open.last_pull = Some(now);
        }
        let since = *open.since.get_or_insert(now);
        let last_pull = *open.last_pull.get_or_insert(now);
        if let Some(cause) = D::fault(&open.stream) {
            self.close_after_failure(now, &cause);
            return;
        }
        if now - last_pull >= STALL {
            self.close_after_failure(now, "the device stopped playing");
            return;
        }
        if now >= open.next_look {
            open.next_look = now + BETWEEN_LOOKS;
            if !D::is_still_best(&mut open.stream) {
                // The next step opens the better device. Nothing has failed, so nothing is said.
                self.open = None;
                return;
            }
        }
        if last_pull - since >= STEADY {
            self.back_off = FIRST_BACK_OFF;
        }
        if self.reported_lost && last_pull - since >= self.steady_before_notice {
            self.reported_lost = false;
            // A loose cable must hold for longer each time, so that it cannot fill the log.
            self.steady_before_notice =
                (self.steady_before_notice * 2).min(LONGEST_STEADY_BEFORE_NOTICE);
            self.notices.post("sound is back".to_owned());
        }
    }

    fn try_to_open(&mut self, now: Duration, pulls: u64) {
        match self.device.open(self.shared_mix.clone()) {
            Ok(stream) => {
                self.open = Some(OpenStream {
                    stream,
                    since: None,
                    last_pull: None,
                    pulls,
                    next_look: now + BETWEEN_LOOKS,
                });
            }
            Err(cause) => self.close_after_failure(now, &cause),
        }
    }

    /// Closes the device, reports the loss unless that has been done, and schedules the next try.
    fn close_after_failure(&mut self, now: Duration, cause: &str) {
        if !self.reported_lost {
            self.reported_lost = true;
            self.notices.post(format!(
                "there is no sound ({}); play goes on with captions. Check the loudspeakers or the HDMI cable, \
                 and the loudspeaker chosen in the menu: sound returns by itself",
                cause.trim_end_matches('.')
            ));
        }
        self.open = None;
        self.next_try = now + self.back_off;
        self.back_off = (self.back_off * 2).min(LONGEST_BACK_OFF);
    }
}
