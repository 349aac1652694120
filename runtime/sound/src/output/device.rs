//! Plays the mix on a real sound device, through cpal.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use audio::{DeviceKind, Selection, Throttle, describe_error, silence_alsa};
use cpal::traits::{DeviceTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig};

use super::SharedMix;
use super::supervisor::Device;
use crate::SAMPLE_RATE;

/// The loudspeaker that this setting means.
pub(super) struct NamedDevice(pub String);

pub(super) struct Stream {
    _playing: cpal::Stream,
    fault: Arc<OnceLock<String>>,
}

/// A buffer lasts 21 ms. That is short enough for the lips to keep up, and long enough for a busy
/// machine to fill the next.
const BUFFER_FRAMES: u32 = 1024;

impl Device for NamedDevice {
    type Stream = (Selection, Stream);

    fn open(&mut self, shared_mix: SharedMix) -> Result<Self::Stream, String> {
        Selection::open(DeviceKind::Speaker, &self.0, |device| {
            start(device, &shared_mix)
        })
        .map_err(|error| describe_error(&error))
    }

    fn fault((_, stream): &Self::Stream) -> Option<String> {
        stream.fault.get().cloned()
    }

    fn is_still_best((selection, _): &mut Self::Stream) -> bool {
        selection.check()
    }
}

fn start(device: &cpal::Device, shared_mix: &SharedMix) -> Result<Stream, cpal::Error> {
    let offered = device.default_output_config()?;
    let ours = StreamConfig {
        channels: 2,
        sample_rate: SAMPLE_RATE,
        buffer_size: BufferSize::Fixed(BUFFER_FRAMES),
    };
    let open = |config| match offered.sample_format() {
        SampleFormat::F32 => play::<f32>(device, config, shared_mix.clone()),
        SampleFormat::I32 => play::<i32>(device, config, shared_mix.clone()),
        SampleFormat::I24 => play::<cpal::I24>(device, config, shared_mix.clone()),
        _ => play::<i16>(device, config, shared_mix.clone()),
    };
    open(ours).or_else(|_| open(offered.config()))
}

fn play<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    shared_mix: SharedMix,
) -> Result<Stream, cpal::Error> {
    let StreamConfig {
        channels,
        sample_rate,
        ..
    } = config;
    let mut mix = Vec::new();
    let mut throttle = Throttle::default();
    let mut last_call = None::<Instant>;
    let fill = move |out: &mut [T], _: &cpal::OutputCallbackInfo| {
        let now = Instant::now();
        let elapsed = match last_call {
            Some(last) => now - last,
            None => {
                // This is the first call on cpal's thread, and ALSA is silenced one thread at a
                // time.
                silence_alsa();
                Duration::ZERO
            }
        };
        last_call = Some(now);
        mix.resize(out.len(), 0.0);
        shared_mix.pull(&mut mix, channels, sample_rate);
        for (out, &sample) in out.iter_mut().zip(&mix) {
            *out = T::from_sample(sample);
        }
        let length = Duration::from_secs((out.len() / usize::from(channels)) as u64) / sample_rate;
        std::thread::sleep(throttle.delay(elapsed, length));
    };
    let fault = Arc::new(OnceLock::new());
    let report = {
        let fault = fault.clone();
        move |error: cpal::Error| {
            silence_alsa();
            let is_harmless = matches!(
                error.kind(),
                ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied
            );
            if !is_harmless {
                fault.get_or_init(|| describe_error(&error));
                // cpal tries again at once, and would spin until the supervisor closes the stream.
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
