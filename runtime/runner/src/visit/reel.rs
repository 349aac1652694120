//! Reads the frames of a reward's film, through ffmpeg.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::Receiver;

use crate::clock::Pace;

/// A film that is being played. Its ffmpeg is ended when it is dropped.
pub(super) struct Reel {
    ffmpeg: Child,
    frames: Receiver<Arc<[u8]>>,
    /// How many frames have been taken.
    taken: u32,
}

pub(super) const FRAMES_A_SECOND: u32 = 24;
/// The formats that ffmpeg may read. Playlists are left out, because one could name any other file.
const FORMATS: &str = "wav,w64,aiff,caf,mp3,aac,amr,flac,ogg,asf,mov,matroska,avi,mpegts,mpeg,flv";
const FRAMES_AHEAD: usize = 12;

/// An ffmpeg that reads `file`, and needs only the arguments for its output. No name that a user
/// chose reaches it.
pub(super) fn ffmpeg_reading(file: File) -> Command {
    let mut command = Command::new("ffmpeg");
    command
        .args(["-nostdin", "-loglevel", "fatal"])
        .args(["-protocol_whitelist", "file", "-format_whitelist", FORMATS])
        .args(["-i", "file:/dev/stdin"])
        .process_group(0)
        .stdin(file)
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    command
}

impl Reel {
    pub fn start(file: File) -> io::Result<Self> {
        let mut ffmpeg = ffmpeg_reading(file)
            .args(["-map", "0:V:0", "-r", &FRAMES_A_SECOND.to_string()])
            .args(["-q:v", "3", "-f", "mpjpeg", "pipe:1"])
            .spawn()?;
        let output = ffmpeg.stdout.take();
        let (sender, frames) = crossbeam_channel::bounded(FRAMES_AHEAD);
        let reel = Self {
            ffmpeg,
            frames,
            taken: 0,
        };
        let mut output = BufReader::new(output.ok_or(io::ErrorKind::BrokenPipe)?);
        let work = move || {
            while let Some(frame) = read_frame(&mut output)
                && sender.send(frame).is_ok()
            {}
        };
        std::thread::Builder::new()
            .name("reel".into())
            .spawn(work)?;
        Ok(reel)
    }

    /// The frame to show `at_s` into the film, as a JPEG file, if it is a new one. Only on the
    /// simulated clock does this wait for it.
    pub fn frame(&mut self, at_s: f64, pace: Pace) -> Option<Arc<[u8]>> {
        let patience = match pace {
            Pace::Real => Duration::ZERO,
            Pace::Simulated => Duration::from_secs(10),
        };
        let mut latest = None;
        while f64::from(self.taken) <= at_s * f64::from(FRAMES_A_SECOND) {
            match self.frames.recv_timeout(patience) {
                Ok(frame) => latest = Some(frame),
                Err(_) => break,
            }
            self.taken += 1;
        }
        latest
    }
}

impl Drop for Reel {
    fn drop(&mut self) {
        self.ffmpeg.kill().ok();
        self.ffmpeg.wait().ok();
    }
}

/// Each frame comes after some lines of text, one of which gives its length, and an empty line.
fn read_frame(output: &mut impl BufRead) -> Option<Arc<[u8]>> {
    let mut lines = (&mut *output).lines().map_while(Result::ok);
    let length = lines.find_map(|line| line.strip_prefix("Content-length: ")?.parse().ok())?;
    lines.find(String::is_empty)?;
    let mut frame = vec![0; length];
    output.read_exact(&mut frame).ok()?;
    Some(frame.into())
}
