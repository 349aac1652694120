use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig};

use super::Feed;
use super::keeper::Device;
use crate::{Port, SAMPLE_RATE};

/// The output with this ID, through cpal.
pub(super) struct NamedDevice(pub String);

pub(super) struct Stream {
    _playing: cpal::Stream,
    fault: Arc<OnceLock<String>>,
}

/// 21 ms: the lips keep up, and a busy machine has time to fill the next buffer.
const BUFFER_FRAMES: u32 = 1024;

impl Device for NamedDevice {
    type Stream = Stream;

    fn open(&mut self, feed: Feed) -> Result<Stream, String> {
        let device = Port::Speaker
            .find(&self.0)
            .ok_or("no sound device was found")?;
        let offered = device
            .default_output_config()
            .map_err(|error| describe(&error))?;
        let ours = StreamConfig {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            buffer_size: BufferSize::Fixed(BUFFER_FRAMES),
        };
        let open = |config| match offered.sample_format() {
            SampleFormat::F32 => play::<f32>(&device, config, feed.clone()),
            SampleFormat::I32 => play::<i32>(&device, config, feed.clone()),
            SampleFormat::I24 => play::<cpal::I24>(&device, config, feed.clone()),
            _ => play::<i16>(&device, config, feed.clone()),
        };
        open(ours)
            .or_else(|_| open(offered.config()))
            .map_err(|error| describe(&error))
    }

    fn fault(stream: &Stream) -> Option<String> {
        stream.fault.get().cloned()
    }
}

fn play<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    feed: Feed,
) -> Result<Stream, cpal::Error> {
    let StreamConfig {
        channels,
        sample_rate,
        ..
    } = config;
    let (mut mix, mut pace, mut last_call) = (Vec::new(), Pace::default(), None);
    let fill = move |out: &mut [T], _: &cpal::OutputCallbackInfo| {
        let now = Instant::now();
        let elapsed = last_call
            .replace(now)
            .map(|last| now - last)
            .unwrap_or_else(|| {
                silence_alsa();
                Duration::ZERO
            });
        mix.resize(out.len(), 0.0);
        feed.pull(&mut mix, channels, sample_rate);
        out.iter_mut()
            .zip(&mix)
            .for_each(|(out, &sample)| *out = T::from_sample(sample));
        let length = Duration::from_secs((out.len() / usize::from(channels)) as u64) / sample_rate;
        std::thread::sleep(pace.delay(elapsed, length));
    };
    let fault = Arc::new(OnceLock::new());
    let report = {
        let fault = fault.clone();
        move |error: cpal::Error| {
            silence_alsa();
            if !matches!(
                error.kind(),
                ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied
            ) {
                fault.get_or_init(|| describe(&error));
                // cpal tries again at once, and would spin until the keeper closes the stream.
                std::thread::sleep(Duration::from_millis(20));
            }
        }
    };
    let stream = device.build_output_stream(config, fill, report, None)?;
    stream.play()?;
    Ok(Stream {
        _playing: stream,
        fault,
    })
}

pub(crate) fn describe(error: &cpal::Error) -> String {
    match error.kind() {
        ErrorKind::DeviceNotAvailable => "no sound device was found".to_owned(),
        ErrorKind::DeviceBusy => crate::DEVICE_BUSY.to_owned(),
        ErrorKind::PermissionDenied => "this user is not in the `audio` group".to_owned(),
        _ => error.to_string(),
    }
}

/// ALSA prints several lines for each failed attempt. This sends the calling thread's into a fresh buffer.
pub fn silence_alsa() {
    #[cfg(target_os = "linux")]
    let _unread = alsa::Output::local_error_handler();
}

/// Holds back a device that takes or gives samples as fast as they come, as ALSA's `null` does. Left alone, it
/// would spin a core and end every line at once.
#[derive(Default)]
pub struct Pace {
    lead: Duration,
}

/// How far a device may be ahead of the clock, which is room to fill its buffers.
const MOST_LEAD: Duration = Duration::from_millis(250);
/// No real device's crystal is this much faster than the computer's, so none is ever held back for long.
const FASTEST: f64 = 1.005;

impl Pace {
    /// How long to wait after giving `length` of sound, `elapsed` after the last time.
    pub fn delay(&mut self, elapsed: Duration, length: Duration) -> Duration {
        let delay = self.lead.saturating_sub(elapsed.mul_f64(FASTEST));
        self.lead = delay + length;
        delay.saturating_sub(MOST_LEAD)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUFFER: Duration = Duration::from_millis(20);

    #[test]
    fn a_device_without_a_clock_is_held_to_real_time() {
        let (mut pace, mut delay, mut total) = (Pace::default(), Duration::ZERO, Duration::ZERO);
        for _ in 0..3000 {
            delay = pace.delay(delay, BUFFER);
            total += delay;
        }
        assert!((59.0..60.0).contains(&total.as_secs_f64()), "{total:?}");
    }

    #[test]
    fn a_real_device_that_runs_a_little_fast_is_never_held() {
        let mut pace = Pace::default();
        assert!((0..1_000_000).all(|_| pace.delay(BUFFER.mul_f64(0.999), BUFFER).is_zero()));
    }
}
