//! The child process that decodes a video.

use std::{
    fs,
    io::{self, BufRead, BufReader, Read},
    os::unix::process::CommandExt,
    process::{Child, ChildStderr, ChildStdout, Command, Stdio},
    thread::{self, JoinHandle},
};

use super::matroska::{Fault, Frames};
use crate::{FileFault, Frame};

/// A running ffmpeg, which is ended and reaped when dropped.
#[derive(Debug)]
pub struct Ffmpeg {
    child: Child,
    frames: Frames<BufReader<ChildStdout>>,
    fault: Option<Fault>,
    complaints: Option<JoinHandle<Vec<String>>>,
}

/// Enough for 8K video.
const MAX_MEGAPIXELS: u64 = 36;
/// Only kinds of file that hold their own pictures: a playlist could name any other file.
const CONTAINERS: &str = "mov,matroska,avi,mpegts,mpeg,mpegvideo,flv,ogg,asf,gif,h264,hevc,m4v,ivf,nut,mxf,dv,\
                          yuv4mpegpipe,wav,mp3,flac,aac,aiff";
/// ffmpeg has turned the picture upright by then; this makes its pixels square.
const SQUARE_PIXELS: &str = "scale=w='clip(round(iw*sar),1,32768)':h=ih,setsar=1";
/// The option that keeps every frame at its own time, and what it was called before ffmpeg 5.1.
const TIMING_OPTIONS: [&str; 2] = ["-fps_mode", "-vsync"];
const KEPT_COMPLAINTS: usize = 16;

impl Ffmpeg {
    /// Starts to decode `file` from its beginning, and reads the first frame.
    pub fn start(file: &fs::File) -> Result<(Self, Frame), FileFault> {
        Self::start_program("ffmpeg", file)
    }

    /// The next frame, or `None` when there are no more.
    pub fn frame(&mut self) -> Option<Frame> {
        self.frames.read().unwrap_or_else(|fault| {
            self.fault = Some(fault);
            None
        })
    }

    /// Waits for the end, and gives whatever went wrong on the way.
    pub fn finish(mut self) -> Vec<String> {
        if self.fault.is_some() {
            self.child.kill().ok();
        }
        let status = self.child.wait();
        let mut complaints = self
            .complaints
            .take()
            .and_then(|thread| thread.join().ok())
            .unwrap_or_default();
        complaints.extend(self.fault.as_ref().map(Fault::to_string));
        complaints.extend(
            status
                .ok()
                .filter(|status| !status.success())
                .map(|status| format!("ffmpeg {status}")),
        );
        complaints
    }

    fn start_program(program: &str, file: &fs::File) -> Result<(Self, Frame), FileFault> {
        let mut complaints = Vec::new();
        for timing in TIMING_OPTIONS {
            let input = file.try_clone().map_err(FileFault::Unreadable)?;
            let mut ffmpeg = Self::spawn(program, timing, input).map_err(FileFault::NoFfmpeg)?;
            if let Some(first) = ffmpeg.frame() {
                return Ok((ffmpeg, first));
            }
            complaints = ffmpeg.finish();
            if !complaints
                .iter()
                .any(|line| line.starts_with("Unrecognized option"))
            {
                break;
            }
        }
        Err(diagnose(complaints))
    }

    fn spawn(program: &str, timing: &str, input: fs::File) -> io::Result<Self> {
        let max_pixels = MAX_MEGAPIXELS * 1_000_000;
        let mut child = Command::new(program)
            .args([
                "-nostdin",
                "-loglevel",
                "error",
                "-max_pixels",
                &max_pixels.to_string(),
            ])
            .args([
                "-protocol_whitelist",
                "file",
                "-format_whitelist",
                CONTAINERS,
            ])
            // ffmpeg never sees the name, so it cannot take it for an option, an address or a kind of file.
            .args(["-i", "file:/dev/stdin"])
            .args([
                "-map",
                "0:V:0",
                "-map_metadata",
                "-1",
                "-map_chapters",
                "-1",
                "-vf",
                SQUARE_PIXELS,
            ])
            .args([timing, "passthrough", "-enc_time_base", "1:1000"])
            .args(["-pix_fmt", "rgb24", "-c:v", "rawvideo", "-threads", "1"])
            .args([
                "-f",
                "matroska",
                "-allow_raw_vfw",
                "1",
                "-write_crc32",
                "0",
                "pipe:1",
            ])
            .env("AV_LOG_FORCE_NOCOLOR", "1")
            // Ctrl-C is for us to handle; if it reached ffmpeg, the video would seem damaged.
            .process_group(0)
            .stdin(input)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let (stdout, stderr) = child
            .stdout
            .take()
            .zip(child.stderr.take())
            .ok_or(io::ErrorKind::BrokenPipe)?;
        let frames = Frames::new(BufReader::new(stdout), max_pixels);
        let mut ffmpeg = Self {
            child,
            frames,
            fault: None,
            complaints: None,
        };
        ffmpeg.complaints = Some(
            thread::Builder::new()
                .name("ffmpeg".into())
                .spawn(|| listen(stderr))?,
        );
        Ok(ffmpeg)
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Keeps the first few lines and drains the rest, since a full pipe would stop ffmpeg.
fn listen(stderr: ChildStderr) -> Vec<String> {
    let mut stderr = BufReader::new(stderr);
    let lines = stderr
        .by_ref()
        .split(b'\n')
        .map_while(Result::ok)
        .take(KEPT_COMPLAINTS);
    let complaints = lines.map(|line| plain(&String::from_utf8_lossy(&line)).to_owned());
    // The muxer's remarks on repeated frame times are about our pipe, not about the file.
    let complaints = complaints
        .filter(|line| !line.is_empty() && !line.contains("monoton"))
        .collect();
    io::copy(&mut stderr, &mut io::sink()).ok();
    complaints
}

/// A line without the `[h264 @ 0x…]` before it.
fn plain(mut line: &str) -> &str {
    while let Some((_, rest)) = line
        .strip_prefix('[')
        .and_then(|line| line.split_once("] "))
    {
        line = rest;
    }
    line.trim_start_matches("file:/dev/stdin: ")
        .trim()
        .trim_end_matches('.')
}

/// Why a file gave not even one frame.
fn diagnose(complaints: Vec<String>) -> FileFault {
    let says = |words: &str| complaints.iter().any(|line| line.contains(words));
    let opens_with = |words: &str| complaints.first().is_some_and(|line| line.contains(words));
    if says("max pixel count") || says(&Fault::TooLarge.to_string()) {
        FileFault::TooLarge {
            megapixels: MAX_MEGAPIXELS,
        }
    } else if opens_with("matches no streams") {
        FileFault::NoPictures
    } else if says("not on whitelist") || opens_with("Invalid data found") {
        FileFault::NotMedia
    } else {
        FileFault::Damaged(
            complaints
                .into_iter()
                .next()
                .unwrap_or_else(|| "it has no frames".into()),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_ffmpeg_is_named_with_the_way_to_install_it() {
        let folder = tempfile::tempdir().unwrap();
        let absent = folder.path().join("ffmpeg");
        let fault = Ffmpeg::start_program(absent.to_str().unwrap(), &tempfile::tempfile().unwrap())
            .unwrap_err();
        assert!(fault.to_string().contains("apt install ffmpeg"), "{fault}");
    }

    #[test]
    fn dropping_it_part_way_leaves_no_process_behind() {
        let video = tempfile::NamedTempFile::new().unwrap();
        let recipe = "-v error -y -f lavfi -i testsrc=d=10 -c:v mpeg4 -f avi".split(' ');
        assert!(
            Command::new("ffmpeg")
                .args(recipe)
                .arg(video.path())
                .status()
                .unwrap()
                .success()
        );
        let (ffmpeg, _) = Ffmpeg::start(video.as_file()).unwrap();
        let process = format!("/proc/{}", ffmpeg.child.id());
        assert!(fs::exists(&process).unwrap());
        drop(ffmpeg);
        assert!(!fs::exists(&process).unwrap());
    }
}
