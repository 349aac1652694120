//! The child process that turns a sound file of any kind into plain samples.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdout, Command, Stdio};

use rustix::fs::{MemfdFlags, memfd_create};

use crate::Error;

/// A running ffmpeg, which is ended and reaped when dropped.
pub(super) struct Ffmpeg {
    child: Child,
    output: ChildStdout,
    pub rate: u32,
    pub channels: usize,
}

/// The formats that ffmpeg may read. Playlists are left out, because one could name any other file.
const FORMATS: &str = "wav,w64,aiff,caf,mp3,aac,amr,flac,ogg,asf,mov,matroska,avi,mpegts,mpeg,flv";
/// Six minutes of sound take a few seconds of a processor's time. A file that takes this many has
/// sent its decoder round in circles.
const MOST_PROCESSOR_SECONDS: &str = "60";
/// The system gives this status to a program that lacks one of its libraries.
const CANNOT_LOAD: i32 = 127;

impl Ffmpeg {
    /// Starts to decode the first sound track in `bytes`.
    pub fn start(bytes: &[u8]) -> Result<Self, Error> {
        let mut ffmpeg = Self::spawn(bytes).map_err(did_not_run)?;
        if ffmpeg.read_header().is_err() {
            ffmpeg.finish()?;
            return Err(ffmpeg.complaint());
        }
        Ok(ffmpeg)
    }

    /// Up to `frames` more frames, interleaved. There are none at the end of the sound.
    pub fn read(&mut self, frames: usize) -> Result<Vec<f32>, Error> {
        let frame_bytes = self.channels * size_of::<f32>();
        let mut bytes = Vec::new();
        let mut wanted = (&mut self.output).take((frames * frame_bytes) as u64);
        wanted.read_to_end(&mut bytes).map_err(did_not_run)?;
        bytes.truncate(bytes.len() / frame_bytes * frame_bytes);
        let (samples, _) = bytes.as_chunks();
        Ok(samples.iter().copied().map(f32::from_be_bytes).collect())
    }

    /// Waits for ffmpeg to end. Damage in the file is no error here, since the part before it plays.
    pub fn finish(&mut self) -> Result<(), Error> {
        let status = self.child.wait().map_err(did_not_run)?;
        match status.code() {
            None | Some(CANNOT_LOAD) => Err(Error::Ffmpeg(status.to_string())),
            Some(_) => Ok(()),
        }
    }

    fn spawn(bytes: &[u8]) -> io::Result<Self> {
        // An M4A file may have its index at the end, so ffmpeg needs a file and not a pipe.
        let mut input = File::from(memfd_create("sound", MemfdFlags::CLOEXEC)?);
        input.write_all(bytes)?;
        let mut child = Command::new("ffmpeg")
            // Only its last words are asked for, so they cannot fill their pipe.
            .args(["-nostdin", "-loglevel", "fatal"])
            .args(["-timelimit", MOST_PROCESSOR_SECONDS])
            .args(["-threads", "1", "-filter_threads", "1"])
            // This keeps it from decoding a film's frames or a song's cover.
            .args(["-max_pixels", "1"])
            .args(["-protocol_whitelist", "file", "-format_whitelist", FORMATS])
            .args(["-i", "file:/dev/stdin"])
            .args(["-map", "0:a:0", "-map_metadata", "-1"])
            .args(["-c:a", "pcm_f32be", "-f", "au", "pipe:1"])
            // A process group of its own keeps Ctrl-C from ffmpeg. Otherwise the sound would seem
            // cut short.
            .process_group(0)
            .stdin(input)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        Ok(Self {
            output: child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?,
            child,
            rate: 0,
            channels: 0,
        })
    }

    /// The output is in Sun's AU format, because that has the simplest header: six numbers, and
    /// then a comment.
    fn read_header(&mut self) -> io::Result<()> {
        let mut fields = [[0; 4]; 6];
        self.output.read_exact(fields.as_flattened_mut())?;
        let [_magic, start, _length, _encoding, rate, channels] = fields.map(u32::from_be_bytes);
        let comment_bytes = u64::from(start).saturating_sub(size_of_val(&fields) as u64);
        io::copy(&mut (&mut self.output).take(comment_bytes), &mut io::sink())?;
        self.rate = rate;
        self.channels = channels as usize;
        Ok(())
    }

    /// Why ffmpeg ended without giving any sound.
    fn complaint(&mut self) -> Error {
        let said = self.child.stderr.take().map(io::read_to_string);
        let cause = match said {
            Some(Ok(said)) if said.contains("matches no streams") => "it has no sound track",
            _ => "it is damaged, or not in a known format",
        };
        Error::Unreadable(cause.into())
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn did_not_run(cause: io::Error) -> Error {
    Error::Ffmpeg(cause.to_string())
}
