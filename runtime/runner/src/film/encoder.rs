//! Frames and samples into an MP4 file, through ffmpeg.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Result, anyhow, bail};
use tempfile::TempDir;

/// Works in a folder beside the film, which takes its name only once it is whole.
pub struct Encoder {
    out: PathBuf,
    ffmpeg: Child,
    sound: BufWriter<File>,
    work_folder: TempDir,
}

impl Encoder {
    pub fn start(out: &Path, (width, height): (u32, u32)) -> Result<Self> {
        if out.exists() && !out.is_file() {
            bail!(
                "cannot film into {}: it is a folder or a device; name a file, such as film.mp4",
                out.display()
            );
        }
        let beside = out
            .parent()
            .filter(|folder| *folder != Path::new(""))
            .unwrap_or(Path::new("."));
        let work_folder = TempDir::with_prefix_in(".film-", beside)
            .map_err(|cause| cannot_save(out, &cause.kind()))?;
        let sound = File::create(work_folder.path().join("sound"))
            .map_err(|cause| cannot_save(out, &cause))?;
        let frames = format!("-f rawvideo -pix_fmt rgba -s {width}x{height} -r 30 -i pipe:0");
        // Players assume BT.709 of a picture this size, and ffmpeg would convert by BT.601.
        let colours = "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709";
        let ffmpeg = ffmpeg(
            work_folder.path(),
            &format!("{frames} {colours} -preset veryfast picture.mp4"),
        )?;
        Ok(Self {
            out: out.into(),
            ffmpeg,
            sound: BufWriter::new(sound),
            work_folder,
        })
    }

    /// Adds one frame of RGBA, and the stereo samples that go with it.
    pub fn add(&mut self, pixels: &[u8], samples: &[[f32; 2]]) -> Result<()> {
        let pipe = self.ffmpeg.stdin.as_mut();
        let is_sent = pipe.is_some_and(|pipe| pipe.write_all(pixels).is_ok());
        if !is_sent {
            return Err(self.ffmpeg_error());
        }
        let mut samples = samples.as_flattened().iter();
        samples
            .try_for_each(|sample| self.sound.write_all(&sample.to_le_bytes()))
            .map_err(|cause| cannot_save(&self.out, &cause))
    }

    /// Joins picture and sound.
    pub fn finish(mut self) -> Result<()> {
        self.sound
            .flush()
            .map_err(|cause| cannot_save(&self.out, &cause))?;
        self.wait()?;
        let inputs = format!(
            "-i picture.mp4 -f f32le -ar {} -ac 2 -i sound",
            sound::SAMPLE_RATE
        );
        self.ffmpeg = ffmpeg(
            self.work_folder.path(),
            &format!("{inputs} -c:v copy -movflags +faststart film.mp4"),
        )?;
        self.wait()?;
        fs::rename(self.work_folder.path().join("film.mp4"), &self.out)
            .map_err(|cause| cannot_save(&self.out, &cause))
    }

    fn wait(&mut self) -> Result<()> {
        if self.ffmpeg.wait()?.success() {
            Ok(())
        } else {
            Err(self.ffmpeg_error())
        }
    }

    fn ffmpeg_error(&mut self) -> anyhow::Error {
        self.ffmpeg.wait().ok();
        let said =
            fs::read_to_string(self.work_folder.path().join("complaints")).unwrap_or_default();
        cannot_save(
            &self.out,
            &format_args!("ffmpeg: {}", said.lines().next().unwrap_or("it stopped")),
        )
    }
}

impl Drop for Encoder {
    fn drop(&mut self) {
        self.ffmpeg.kill().ok();
        self.ffmpeg.wait().ok();
    }
}

/// The arguments are all ours: no name that a user chose reaches ffmpeg.
fn ffmpeg(folder: &Path, arguments: &str) -> Result<Child> {
    let mut command = Command::new("ffmpeg");
    command
        .args(["-v", "error"])
        .args(arguments.split(' '))
        .current_dir(folder);
    // In a process group of its own, ffmpeg outlives the Ctrl-C that ends the session.
    command
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(Stdio::null());
    command.stderr(File::create(folder.join("complaints"))?).spawn().map_err(|cause| {
        anyhow!("films are made by ffmpeg, which did not start ({cause}); install it with `sudo apt install ffmpeg`")
    })
}

fn cannot_save(out: &Path, cause: &dyn std::fmt::Display) -> anyhow::Error {
    anyhow!(
        "cannot save the film {} ({cause}); check that its folder exists, is writable and has room",
        out.display()
    )
}
