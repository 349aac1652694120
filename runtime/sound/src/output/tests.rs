//! Tests the supervisor and the fallback clock with a stand-in device, stepped by hand.

use std::cell::Cell;
use std::rc::Rc;

use super::supervisor::Device;
use super::*;
use crate::mixer::Mixer;
use crate::{Mouth, Utterance};

#[derive(Clone, Copy, PartialEq)]
enum Health {
    Working,
    Absent,
    /// Opens and reports nothing, but takes no samples.
    Frozen,
}
use Health::*;

struct StandIn {
    health: Cell<Health>,
    attempts: Cell<u32>,
    /// Whether a better device has appeared since the last opening.
    is_outdone: Cell<bool>,
}

impl Device for Rc<StandIn> {
    type Stream = Self;

    fn open(&mut self, _: SharedMix) -> Result<Self, String> {
        self.attempts.set(self.attempts.get() + 1);
        self.is_outdone.set(false);
        match Self::fault(self) {
            Some(fault) => Err(fault),
            None => Ok(self.clone()),
        }
    }

    fn fault(stream: &Self) -> Option<String> {
        (stream.health.get() == Absent).then(|| "unplugged".to_owned())
    }

    fn is_still_best(stream: &mut Self) -> bool {
        !stream.is_outdone.get()
    }
}

struct Rig {
    device: Rc<StandIn>,
    mixer: Mixer,
    supervisor: DeviceSupervisor<Rc<StandIn>>,
    clock: FallbackClock,
    notices: Notices,
    now: Duration,
    rate: u32,
    /// When each line ended, in seconds.
    ends: Vec<f32>,
}

impl Rig {
    fn new() -> Self {
        let device = Rc::new(StandIn {
            health: Cell::new(Absent),
            attempts: Cell::new(0),
            is_outdone: Cell::new(false),
        });
        let mixer = Mixer::new(false);
        let notices = Notices::default();
        Self {
            supervisor: DeviceSupervisor::new(
                device.clone(),
                mixer.shared_mix.clone(),
                notices.clone(),
            ),
            clock: FallbackClock::new(mixer.shared_mix.clone()),
            device,
            mixer,
            notices,
            now: Duration::ZERO,
            rate: SAMPLE_RATE,
            ends: Vec::new(),
        }
    }

    fn say(&mut self, seconds: usize) {
        let lips = vec![
            Mouth {
                open: 1.0,
                ..Mouth::default()
            };
            seconds * 100
        ];
        let line = Utterance {
            samples: vec![0.5; seconds * SAMPLE_RATE as usize],
            lips,
            rate: SAMPLE_RATE,
        };
        self.mixer.lines.enqueue(0).send(Arc::new(line));
    }

    /// Returns how many of those seconds the device played speech for.
    fn run(&mut self, health: Health, seconds: u32) -> f32 {
        self.device.health.set(health);
        let mut heard = 0;
        for _ in 0..seconds * 50 {
            self.now += Duration::from_millis(20);
            self.supervisor.step(self.now);
            // The rig and the supervisor hold one reference each, and an open stream a third.
            if health == Working && Rc::strong_count(&self.device) == 3 {
                let mut out = vec![0.0; self.rate as usize / 50];
                self.mixer.shared_mix.pull(&mut out, 1, self.rate);
                heard += out.iter().filter(|x| **x > 0.4).count();
            }
            self.clock.step(self.now);
            for _ in self.mixer.lines.take_finished() {
                self.ends.push(self.now.as_secs_f32());
            }
        }
        heard as f32 / self.rate as f32
    }

    fn assert_one_line_ended_at(&self, seconds: f32) {
        assert!(
            matches!(self.ends[..], [end] if (end - seconds).abs() < 0.05),
            "{:?}",
            self.ends
        );
    }
}

#[test]
fn with_no_device_a_line_takes_its_time_and_one_notice_is_given() {
    let mut rig = Rig::new();
    rig.say(2);
    rig.run(Absent, 1);
    assert_eq!(rig.mixer.lines.mouth().unwrap().open, 1.0);
    rig.run(Absent, 59);
    rig.assert_one_line_ended_at(2.0);
    assert!(
        matches!(&rig.notices.take()[..], [only] if only.contains("unplugged") && only.contains("HDMI"))
    );
    assert!(
        (10..25).contains(&rig.device.attempts.get()),
        "it keeps trying, but backs off"
    );
}

#[test]
fn sound_that_vanishes_mid_sentence_returns_and_the_sentence_ends_on_time() {
    for failure in [Absent, Frozen] {
        let mut rig = Rig::new();
        rig.say(12);
        assert!(rig.run(Working, 1) > 0.95);
        assert_eq!(rig.notices.take(), [""; 0]);
        rig.run(failure, 4);
        assert!(rig.run(Working, 10) > 3.0);
        rig.assert_one_line_ended_at(12.0);
        let notices = rig.notices.take();
        assert!(
            matches!(&notices[..], [lost, back] if lost.contains("no sound") && back == "sound is back")
        );
    }
}

#[test]
fn a_better_device_takes_over_mid_sentence_without_a_notice() {
    let mut rig = Rig::new();
    rig.say(12);
    rig.run(Working, 5);
    assert_eq!(rig.device.attempts.get(), 1);
    rig.device.is_outdone.set(true);
    assert!(rig.run(Working, 3) > 2.9);
    assert_eq!(rig.device.attempts.get(), 2);
    rig.run(Working, 5);
    rig.assert_one_line_ended_at(12.0);
    assert_eq!(rig.notices.take(), [""; 0]);
}

#[test]
fn a_device_that_opens_but_never_plays_is_not_announced_as_back() {
    let mut rig = Rig::new();
    rig.say(1);
    rig.run(Frozen, 30);
    rig.assert_one_line_ended_at(1.0);
    assert_eq!(rig.notices.take().len(), 1);
}

#[test]
fn a_loose_cable_does_not_fill_the_log() {
    let mut rig = Rig::new();
    for _ in 0..20 {
        rig.run(Absent, 1);
        rig.run(Working, 6);
    }
    assert!(rig.notices.take().len() <= 5);
}

#[test]
fn a_device_at_another_rate_plays_a_line_at_its_true_length() {
    let mut rig = Rig {
        rate: 44_100,
        ..Rig::new()
    };
    rig.say(2);
    assert!((rig.run(Working, 3) - 2.0).abs() < 0.01);
}
