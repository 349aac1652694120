//! A little reverberation, without which made-up instruments sound thin.

use crate::wave::frames_in;

/// How long the room takes to fall silent.
const RINGING_SECONDS: f64 = 0.6;
/// The frames that each echo takes to come round, at the left and at the right. They are prime, so
/// that the echoes never line up.
const ECHO_FRAMES: [[usize; 3]; 2] = [[1_427, 1_867, 2_311], [1_559, 1_997, 2_179]];
const ECHO_LEVEL: f32 = 0.07;
/// The part of an echo that comes round again.
const FEEDBACK: f32 = 0.62;
/// Each echo is duller than the last. At 1 it would be as bright.
const BRIGHTNESS: f32 = 0.3;
/// Smaller numbers are dropped, because processors are very slow with the very smallest.
const NOTHING: f32 = 1e-12;

/// Adds the room's echoes, which make the sound longer.
pub(crate) fn reverberate(frames: &mut Vec<[f32; 2]>) {
    frames.resize(frames.len() + frames_in(RINGING_SECONDS), [0.0; 2]);
    for (channel, delays) in ECHO_FRAMES.into_iter().enumerate() {
        let dry: Vec<f32> = frames.iter().map(|frame| frame[channel]).collect();
        for delay in delays {
            let mut on_the_way = vec![0.0; delay];
            let mut echo = 0.0_f32;
            for (out, dry) in frames.chunks_mut(delay).zip(dry.chunks(delay)) {
                for ((frame, sample), waiting) in out.iter_mut().zip(dry).zip(&mut on_the_way) {
                    echo += BRIGHTNESS * (*waiting - echo);
                    if echo.abs() < NOTHING {
                        echo = 0.0;
                    }
                    *waiting = sample + FEEDBACK * echo;
                    frame[channel] += ECHO_LEVEL * echo;
                }
            }
        }
    }
}
