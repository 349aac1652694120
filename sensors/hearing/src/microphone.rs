//! A microphone, opened again whenever it fails or a better one is plugged in.

use std::time::{Duration, Instant};

use audio::{DeviceKind, Downmix, Selection, Throttle, silence_alsa};
use cpal::traits::{DeviceTrait, StreamTrait};
use cpal::{BufferSize, FromSample, SampleFormat, SizedSample, StreamConfig};
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};

/// Captures samples until it is dropped.
pub struct Microphone {
    chunks: Receiver<Chunk>,
    /// Dropping this sender ends the thread.
    _keep_going: Sender<()>,
}

/// One channel of samples, and their rate.
type Chunk = (Vec<f32>, u32);

/// The most chunks that may wait to be read, which is several seconds. Anything older is too late
/// to be an answer.
const BACKLOG: usize = 256;
/// A device that gives nothing for this long has gone. An absent or a better one is looked for this
/// often.
const CHECK_INTERVAL: Duration = Duration::from_secs(3);
const BUFFERS_A_SECOND: u32 = 50;

impl Microphone {
    /// Starts capturing on a thread, and returns at once. A missing microphone is reported once,
    /// and used as soon as it is plugged in.
    pub fn start(id: &str) -> std::io::Result<Self> {
        let (out, chunks) = bounded(BACKLOG);
        let (keep_going, wanted) = bounded(0);
        let id = id.to_owned();
        std::thread::Builder::new()
            .name("microphone".into())
            .spawn(move || keep_open(&id, &out, &wanted))?;
        Ok(Self {
            chunks,
            _keep_going: keep_going,
        })
    }

    /// What has been captured since the last call, and its rate.
    pub fn take(&self) -> Option<Chunk> {
        let (mut samples, mut rate) = self.chunks.try_recv().ok()?;
        for (more, newer_rate) in self.chunks.try_iter() {
            samples.extend(more);
            rate = newer_rate;
        }
        Some((samples, rate))
    }
}

/// Opens the microphone, and opens it again whenever it stops giving samples or `id` comes to mean
/// another, until the sender of `wanted` is dropped.
fn keep_open(id: &str, out: &Sender<Chunk>, wanted: &Receiver<()>) {
    let mut has_warned = false;
    // Each call waits for `CHECK_INTERVAL`, unless the `Microphone` is dropped meanwhile.
    let is_wanted = || wanted.recv_timeout(CHECK_INTERVAL) == Err(RecvTimeoutError::Timeout);
    'opening: loop {
        let (heartbeat, heartbeats) = bounded(1);
        let start = |device: &cpal::Device| start(device, out, &heartbeat);
        if let Ok((mut selection, _stream)) = Selection::open(DeviceKind::Microphone, id, start) {
            loop {
                if !is_wanted() {
                    return;
                }
                if !selection.check() {
                    continue 'opening;
                }
                if heartbeats.try_recv().is_err() {
                    break;
                }
            }
        }
        if !has_warned {
            has_warned = true;
            log::warn!(
                "no microphone is working; plug one in. Until then, hands, keys and switches answer"
            );
        }
        if !is_wanted() {
            return;
        }
    }
}

fn start(
    device: &cpal::Device,
    out: &Sender<Chunk>,
    heartbeat: &Sender<()>,
) -> Result<cpal::Stream, cpal::Error> {
    let offered = device.default_input_config()?;
    let short_buffers = StreamConfig {
        buffer_size: BufferSize::Fixed(offered.sample_rate() / BUFFERS_A_SECOND),
        ..offered.config()
    };
    let open = |config| match offered.sample_format() {
        SampleFormat::F32 => capture::<f32>(device, config, out.clone(), heartbeat.clone()),
        SampleFormat::I32 => capture::<i32>(device, config, out.clone(), heartbeat.clone()),
        SampleFormat::I24 => capture::<cpal::I24>(device, config, out.clone(), heartbeat.clone()),
        _ => capture::<i16>(device, config, out.clone(), heartbeat.clone()),
    };
    open(short_buffers).or_else(|_| open(offered.config()))
}

fn capture<T: SizedSample>(
    device: &cpal::Device,
    config: StreamConfig,
    out: Sender<Chunk>,
    heartbeat: Sender<()>,
) -> Result<cpal::Stream, cpal::Error>
where
    f32: FromSample<T>,
{
    let StreamConfig {
        channels,
        sample_rate,
        ..
    } = config;
    let mut throttle = Throttle::default();
    let mut downmix = Downmix::new(channels.into(), sample_rate);
    let mut last_call = Instant::now();
    let take = move |samples: &[T], _: &cpal::InputCallbackInfo| {
        let values: Vec<f32> = samples.iter().map(|sample| sample.to_sample()).collect();
        let mono = downmix.mix(&values);
        let length = Duration::from_secs(mono.len() as u64) / sample_rate;
        out.try_send((mono, sample_rate)).ok();
        heartbeat.try_send(()).ok();
        let now = Instant::now();
        let elapsed = last_call.elapsed();
        last_call = now;
        std::thread::sleep(throttle.delay(elapsed, length));
    };
    // cpal tries again at once after a fault, and would spin until the stream is closed.
    let on_error = |_| {
        silence_alsa();
        std::thread::sleep(Duration::from_millis(20));
    };
    let stream = device.build_input_stream(config, take, on_error, None)?;
    stream.play()?;
    Ok(stream)
}
