//! How each instrument sounds. None has a harsh onset, since some children cannot bear one.

use std::f64::consts::{PI, TAU};

use libm::{exp, exp2, pow, sin};

use crate::instrument::Instrument;
use crate::wave::{DECAYS_UNTIL_SILENT, Wave};

/// A partial's frequency as a multiple of the note's, its level, and its decay time as a part of
/// the note's.
type Partial = (f64, f64, f64);

const MARIMBA: &[Partial] = &[(1.0, 1.0, 1.0), (4.0, 0.2, 0.22), (9.9, 0.03, 0.07)];
const BELL: &[Partial] = &[
    (1.0, 1.0, 1.0),
    (2.0, 0.28, 0.6),
    (3.01, 0.08, 0.35),
    (4.2, 0.06, 0.16),
];
const PLUCK: &[Partial] = &[
    (1.0, 0.8, 1.0),
    (2.0, 0.45, 0.62),
    (3.0, 0.25, 0.42),
    (4.0, 0.1, 0.3),
    (6.0, 0.05, 0.16),
    (7.0, 0.03, 0.12),
];
/// The second partial is another string of the same note, a little out of tune.
const PIANO: &[Partial] = &[
    (1.0, 0.6, 1.0),
    (1.0015, 0.35, 0.5),
    (2.001, 0.42, 0.6),
    (3.004, 0.17, 0.42),
    (4.01, 0.09, 0.3),
    (5.02, 0.04, 0.2),
];
const BLOCK: &[Partial] = &[(1.0, 1.0, 1.0), (2.7, 0.25, 0.4)];
const SINE: &[f64] = &[1.0];
const WHISTLE: &[f64] = &[1.0, 0.08];
/// The semitones above its note that a sparkle runs through.
const SPARKLE_STEPS: [f64; 8] = [0.0, 7.0, 4.0, 12.0, 9.0, 16.0, 12.0, 19.0];
const STRIKE_SECONDS: f64 = 0.004;
const LAST_FADE_SECONDS: f64 = 0.03;

/// One note, by its MIDI number. A note that rings may last longer than `seconds`.
pub(crate) fn play(instrument: Instrument, pitch: u8, seconds: f64) -> Wave {
    let hertz = 440.0 * exp2((f64::from(pitch) - 69.0) / 12.0);
    // Low notes ring longer than high ones.
    let ringing = pow(523.0 / hertz, 0.4).min(1.5);
    match instrument {
        Instrument::Marimba => struck(MARIMBA, hertz, 0.2 * ringing),
        Instrument::Bell => struck(BELL, hertz, 0.42 * ringing),
        Instrument::Pluck => struck(PLUCK, hertz, 0.22 * ringing),
        Instrument::Block => struck(BLOCK, hertz, 0.028),
        Instrument::Piano => piano(hertz, seconds, 0.7 * ringing),
        Instrument::Flute => blown(&[1.0, 0.22, 0.08, 0.02], hertz, seconds, 0.045),
        Instrument::Horn => blown(&[1.0, 0.55, 0.3, 0.14, 0.06], hertz, seconds, 0.035),
        Instrument::Pad => pad(hertz, seconds),
        Instrument::Bass => bass(hertz, seconds),
        Instrument::Kick => skin(hertz, 1.4, 0.075),
        Instrument::Drum => skin(hertz, 0.25, 0.1),
        Instrument::Snare => snare(hertz),
        Instrument::Clap => clap(hertz),
        Instrument::Shaker => shaker(hertz),
        Instrument::Pop => pop(hertz),
        Instrument::Boing => boing(hertz, seconds),
        Instrument::Sparkle => sparkle(hertz, seconds),
        Instrument::Chirp => chirp(hertz, seconds),
        Instrument::Splash => splash(hertz, seconds),
        Instrument::Whoosh => whoosh(hertz, seconds),
        Instrument::Rise => slide(hertz, seconds, 1.0),
        Instrument::Fall => slide(hertz, seconds, -1.0),
    }
}

fn partials(partials: &[Partial], hertz: f64, decay: f64, seconds: f64) -> Wave {
    let mut wave = Wave::silence(seconds);
    for (multiple, level, part) in partials {
        wave.ring(0.0, hertz * multiple, *level, decay * part);
    }
    wave
}

fn struck(kind: &[Partial], hertz: f64, decay: f64) -> Wave {
    partials(kind, hertz, decay, DECAYS_UNTIL_SILENT * decay)
        .faded(STRIKE_SECONDS, LAST_FADE_SECONDS)
}

fn piano(hertz: f64, seconds: f64, decay: f64) -> Wave {
    const DAMPER_SECONDS: f64 = 0.2;
    let held = seconds.min(DECAYS_UNTIL_SILENT * decay);
    partials(PIANO, hertz, decay, held + DAMPER_SECONDS).faded(STRIKE_SECONDS, DAMPER_SECONDS)
}

/// A long note gains a slight vibrato. The note fades before the next, so that two of the same
/// pitch are heard as two.
fn blown(harmonics: &[f64], hertz: f64, seconds: f64, attack: f64) -> Wave {
    let mut wave = Wave::silence(seconds + 0.03);
    wave.tone(harmonics, &|at| {
        let vibrato = 0.004 * (at / 0.5).min(1.0) * sin(TAU * 5.0 * at);
        (hertz * (1.0 + vibrato), 0.8 + 0.2 * exp(-at / 0.3))
    });
    wave.faded(attack, 0.1)
}

fn pad(hertz: f64, seconds: f64) -> Wave {
    const RELEASE_SECONDS: f64 = 0.35;
    let mut wave = Wave::silence(seconds + RELEASE_SECONDS);
    for (tuning, level) in [(0.999, 0.75), (1.003, 0.3)] {
        wave.tone(&[1.0, 0.3, 0.12], &|_| (hertz * tuning, level));
    }
    wave.faded((seconds / 2.0).min(0.25), RELEASE_SECONDS)
}

/// The harmonics carry the note on a television, whose loudspeakers cannot play the lowest.
fn bass(hertz: f64, seconds: f64) -> Wave {
    let mut wave = Wave::silence(seconds + 0.02);
    wave.tone(&[0.9, 0.55, 0.25, 0.1], &|at| {
        (hertz, 0.4 + 0.6 * exp(-at / 0.3))
    });
    wave.faded(0.01, 0.08)
}

/// A drum's skin, whose pitch starts higher by the part `bend`, and settles.
fn skin(hertz: f64, bend: f64, decay: f64) -> Wave {
    let mut wave = Wave::silence(DECAYS_UNTIL_SILENT * decay);
    wave.tone(&[1.0, 0.2], &|at| {
        (hertz * (1.0 + bend * exp(-at / 0.02)), exp(-at / decay))
    });
    wave.ring(0.0, hertz * 2.3, 0.2, decay / 4.0);
    wave.faded(STRIKE_SECONDS, LAST_FADE_SECONDS)
}

fn snare(hertz: f64) -> Wave {
    let mut wave = Wave::silence(0.3);
    wave.ring(0.0, hertz, 0.5, 0.035);
    wave.noise(&|at| (hertz * 13.0, exp(-at / 0.045)));
    wave.faded(STRIKE_SECONDS, LAST_FADE_SECONDS)
}

/// Several hands, which do not quite meet together.
fn clap(hertz: f64) -> Wave {
    const APART_SECONDS: f64 = 0.011;
    let mut wave = Wave::silence(0.25);
    wave.noise(&|at| {
        let since_last = at - 2.0 * APART_SECONDS;
        if since_last < 0.0 {
            (hertz, 0.8 * exp(-(at % APART_SECONDS) / 0.005))
        } else {
            (hertz, 1.2 * exp(-since_last / 0.035))
        }
    });
    wave.faded(0.002, LAST_FADE_SECONDS)
}

fn shaker(hertz: f64) -> Wave {
    let mut wave = Wave::silence(0.18);
    wave.noise(&|at| (hertz * 5.0, 1.5 * exp(-at / 0.03)));
    wave.faded(0.015, LAST_FADE_SECONDS)
}

/// A bubble's pitch leaps up as it bursts.
fn pop(hertz: f64) -> Wave {
    let mut wave = Wave::silence(0.18);
    wave.tone(WHISTLE, &|at| {
        (hertz * (1.5 - exp(-at / 0.018)), exp(-at / 0.028))
    });
    wave.faded(0.003, LAST_FADE_SECONDS)
}

fn boing(hertz: f64, seconds: f64) -> Wave {
    let seconds = seconds.max(0.15);
    let mut wave = Wave::silence(seconds);
    wave.tone(&[1.0, 0.4, 0.15], &|at| {
        let left = exp(-2.5 * at / seconds);
        let wobble = 0.22 * left * sin(TAU * 13.0 * at);
        (hertz * exp2(0.8 * (1.0 - left) + wobble), left)
    });
    wave.faded(0.006, seconds / 3.0)
}

fn sparkle(hertz: f64, seconds: f64) -> Wave {
    const APART_SECONDS: f64 = 0.06;
    const DECAY_SECONDS: f64 = 0.09;
    let mut wave = Wave::silence(seconds + DECAYS_UNTIL_SILENT * DECAY_SECONDS);
    let count = (seconds / APART_SECONDS).ceil() as usize;
    for (index, step) in SPARKLE_STEPS.iter().cycle().take(count).enumerate() {
        let start = index as f64 * APART_SECONDS;
        let level = 1.0 - 0.7 * start / seconds;
        let glint = hertz * exp2(step / 12.0);
        // Taking away a much shorter ringing softens the start of the longer one.
        wave.ring(start, glint, level, DECAY_SECONDS);
        wave.ring(start, glint, -level, 0.002);
    }
    wave.faded(STRIKE_SECONDS, LAST_FADE_SECONDS)
}

fn chirp(hertz: f64, seconds: f64) -> Wave {
    const CALL_SECONDS: f64 = 0.13;
    let calls = (seconds / CALL_SECONDS).round().max(1.0);
    let mut wave = Wave::silence(calls * CALL_SECONDS);
    wave.tone(SINE, &|at| {
        let part = (1.4 * (at / CALL_SECONDS).fract()).min(1.0);
        let swell = sin(PI * part);
        (hertz * exp2(0.6 * part - 0.3), swell * swell)
    });
    wave.faded(STRIKE_SECONDS, STRIKE_SECONDS)
}

/// A wash of spray, with drops falling back into the water.
fn splash(hertz: f64, seconds: f64) -> Wave {
    let seconds = seconds.max(0.2);
    let mut wave = Wave::silence(seconds);
    wave.noise(&|at| {
        let left = exp(-3.5 * at / seconds);
        (hertz * (1.5 + 3.5 * left), left)
    });
    for (part, multiple) in [(0.05, 0.7), (0.3, 1.5), (0.48, 1.1), (0.66, 1.9)] {
        wave.tone(SINE, &|at| {
            let age = (at - part * seconds).clamp(0.0, 0.3);
            let level = 0.5 * (1.0 - part) * (exp(-age / 0.025) - exp(-age / 0.004));
            (hertz * multiple * (1.0 + 9.0 * age), level)
        });
    }
    wave.faded(0.015, seconds / 4.0)
}

fn whoosh(hertz: f64, seconds: f64) -> Wave {
    let seconds = seconds.max(0.1);
    let mut wave = Wave::silence(seconds);
    wave.noise(&|at| {
        let swell = sin(PI * at / seconds);
        (hertz * exp2(2.0 * swell - 0.7), swell * swell)
    });
    wave.faded(STRIKE_SECONDS, STRIKE_SECONDS)
}

fn slide(hertz: f64, seconds: f64, octaves: f64) -> Wave {
    let seconds = seconds.max(0.08);
    let mut wave = Wave::silence(seconds);
    wave.tone(WHISTLE, &|at| {
        let vibrato = 0.012 * sin(TAU * 7.0 * at);
        (hertz * exp2(octaves * at / seconds + vibrato), 1.0)
    });
    wave.faded(0.025, seconds / 3.0)
}
