//! The child process that decodes a video.

use std::{
    fs,
    io::{self, BufRead, BufReader, Read},
    os::unix::process::CommandExt,
    process::{Child, ChildStderr, ChildStdout, Command, Stdio},
    thread::{self, JoinHandle},
};

use tracking::Frame;

use super::matroska::{Fault, Frames};
use crate::FileFault;

/// A running ffmpeg, which is ended and reaped when dropped.
#[derive(Debug)]
pub struct Ffmpeg {
    child: Child,
    frames: Frames<BufReader<ChildStdout>>,
    fault: Option<Fault>,
    /// The thread that collects ffmpeg's error messages.
    errors: Option<JoinHandle<Vec<String>>>,
}

/// Enough for 8K video.
const MAX_MEGAPIXELS: u64 = 36;
/// The formats that ffmpeg may read. Playlists are left out, because one could name any other file.
const CONTAINERS: &str = "mov,matroska,avi,mpegts,mpeg,mpegvideo,flv,ogg,asf,gif,h264,hevc,m4v,ivf,nut,mxf,dv,\
                          yuv4mpegpipe,wav,mp3,flac,aac,aiff";
/// A filter that makes the pixels square. ffmpeg has turned the picture upright before it runs.
const SQUARE_PIXELS: &str = "scale=w='clip(round(iw*sar),1,32768)':h=ih,setsar=1";
/// The option that keeps every frame at its own time, and what it was called before ffmpeg 5.1.
const TIMING_OPTIONS: [&str; 2] = ["-fps_mode", "-vsync"];
const MAX_KEPT_ERRORS: usize = 16;

impl Ffmpeg {
    /// Starts to decode `file` from its beginning, and reads the first frame.
    pub fn start(file: &fs::File) -> Result<(Self, Frame), FileFault> {
        Self::start_program("ffmpeg", file)
    }

    /// The next frame, or `None` when there are no more.
    pub fn frame(&mut self) -> Option<Frame> {
        match self.frames.read() {
            Ok(frame) => frame,
            Err(fault) => {
                self.fault = Some(fault);
                None
            }
        }
    }

    /// Waits for ffmpeg to end, and returns a message for each thing that went wrong.
    pub fn finish(mut self) -> Vec<String> {
        if self.fault.is_some() {
            self.child.kill().ok();
        }
        let status = self.child.wait();
        let mut errors = match self.errors.take() {
            Some(thread) => thread.join().unwrap_or_default(),
            None => Vec::new(),
        };
        if let Some(fault) = &self.fault {
            errors.push(fault.to_string());
        }
        if let Ok(status) = status
            && !status.success()
        {
            errors.push(format!("ffmpeg {status}"));
        }
        errors
    }

    fn start_program(program: &str, file: &fs::File) -> Result<(Self, Frame), FileFault> {
        let mut errors = Vec::new();
        for timing in TIMING_OPTIONS {
            let input = file.try_clone().map_err(FileFault::Unreadable)?;
            let mut ffmpeg = Self::spawn(program, timing, input).map_err(FileFault::NoFfmpeg)?;
            if let Some(first) = ffmpeg.frame() {
                return Ok((ffmpeg, first));
            }
            errors = ffmpeg.finish();
            if !errors
                .iter()
                .any(|line| line.starts_with("Unrecognized option"))
            {
                break;
            }
        }
        Err(diagnose(errors))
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
            // ffmpeg never sees the name, so it cannot take it for an option, an address or a kind
            // of file.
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
            // A process group of its own keeps Ctrl-C from ffmpeg. Otherwise the video would seem
            // damaged.
            .process_group(0)
            .stdin(input)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let stdout = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let stderr = child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let frames = Frames::new(BufReader::new(stdout), max_pixels);
        let mut ffmpeg = Self {
            child,
            frames,
            fault: None,
            errors: None,
        };
        ffmpeg.errors = Some(
            thread::Builder::new()
                .name("ffmpeg".into())
                .spawn(|| collect_errors(stderr))?,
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
fn collect_errors(stderr: ChildStderr) -> Vec<String> {
    let mut stderr = BufReader::new(stderr);
    let lines = stderr
        .by_ref()
        .split(b'\n')
        .map_while(Result::ok)
        .take(MAX_KEPT_ERRORS);
    let errors = lines.map(|line| without_prefix(&String::from_utf8_lossy(&line)).to_owned());
    // The muxer's remarks on repeated frame times are about our pipe, not about the file.
    let errors = errors
        .filter(|line| !line.is_empty() && !line.contains("monoton"))
        .collect();
    io::copy(&mut stderr, &mut io::sink()).ok();
    errors
}

/// A line without the `[h264 @ 0x…]` before it.
fn without_prefix(mut line: &str) -> &str {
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
fn diagnose(errors: Vec<String>) -> FileFault {
    let says = |words: &str| errors.iter().any(|line| line.contains(words));
    let opens_with = |words: &str| errors.first().is_some_and(|line| line.contains(words));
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
            errors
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
