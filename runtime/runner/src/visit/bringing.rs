//! Checks a file that a therapist brings as a reward, and stores it in a form that is sure to play.

use std::path::Path;
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, anyhow, ensure};
use records::translation::tr_message;
use records::{ChildId, DataFolder, Medium, Reward, tr_format};
use tempfile::NamedTempFile;

use super::reel::{FRAMES_A_SECOND, ffmpeg_reading};
use crate::files;

/// How long a picture is shown.
const PICTURE_S: f64 = 12.0;
const MOST_PICTURE_BYTES: u64 = 50 << 20;
const SHORTEST_S: f64 = 0.5;
/// A song or a film that plays for less than this share of the length it states has been cut short.
const WHOLE_SHARE: f64 = 0.9;
/// A film is stored at most this large, with square pixels, so that any wall can play it smoothly.
const FILM_SIZE: &str = "scale=iw*sar:ih,setsar=1,scale=854:480:force_original_aspect_ratio=decrease:force_divisible_by=2";
const SOUND: &str = "-c:a aac -ac 2 -ar 48000 -b:a 128k";
const CUT_SHORT: &str = "its end is missing. Copy it again";

/// Makes the picture, song or film at `path` one of a child's rewards. What it holds decides which
/// it is, whatever its name. A song or a film is converted from its start to its end, which takes a
/// while, and shows that it plays.
pub fn bring_reward(data: &DataFolder, id: &ChildId, path: &Path, by: &str) -> Result<Reward> {
    data.existing_child(id)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    // The copy is made in the data folder, which is private, and whose drafts are cleared away.
    let copy = NamedTempFile::with_prefix_in(".draft-", data.make("")?)?;
    let (medium, seconds) = make_copy(path, copy.path()).map_err(|cause| {
        let cause = tr_message(&cause.to_string());
        anyhow!(tr_format!(
            "{name} cannot be a reward: {cause}",
            name,
            cause
        ))
    })?;
    Ok(data.add_reward_file(id, &name, copy.path(), medium, seconds, by)?)
}

/// Gives the copy's medium, and how long it plays.
fn make_copy(from: &Path, to: &Path) -> Result<(Medium, f64)> {
    let bytes = files::read_at_most(from, MOST_PICTURE_BYTES)?;
    ensure!(!bytes.is_empty(), "it is empty. Copy it again");
    ensure!(
        !is_heic(&bytes),
        "Playwall cannot read HEIC or AVIF photos. Export it from the phone as a JPEG"
    );
    ensure!(!is_a_cut_jpeg(&bytes), CUT_SHORT);
    if let Ok(picture) = stage::plain_copy(&bytes) {
        std::fs::write(to, picture)?;
        return Ok((Medium::Picture, PICTURE_S));
    }
    ensure!(
        image::guess_format(&bytes).is_err(),
        "the picture is damaged, too large or of a rare kind. Save it again as a JPEG of at most 50 megapixels"
    );
    convert(from, to)?.context(
        "it is damaged, or not in a known format. Bring a picture (JPEG or PNG), a song (MP3) or a film (MP4)",
    )
}

fn is_heic(bytes: &[u8]) -> bool {
    matches!(
        bytes.get(4..12),
        Some(b"ftypheic" | b"ftypheix" | b"ftypmif1" | b"ftypavif")
    )
}

/// The decoder fills in grey for whatever a JPEG file lacks, so this looks for its end mark. It
/// first steps over the segments before the picture, since a thumbnail there has its own end mark.
fn is_a_cut_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_MARK: [u8; 2] = [0xff, 0xd9];
    let Some(mut rest) = bytes.strip_prefix(&[0xff, 0xd8]) else {
        return false;
    };
    while let &[0xff, marker, high, low, ..] = rest
        && marker != START_OF_SCAN
    {
        let length = match marker {
            // A marker may have padding before it.
            0xff => 1,
            _ => 2 + usize::from(u16::from_be_bytes([high, low])),
        };
        rest = rest.get(length..).unwrap_or_default();
    }
    !rest.windows(2).any(|pair| pair == END_MARK)
}

/// Converts a film or a song, and gives which it is and how long it lasts. `None` if it is neither.
fn convert(from: &Path, to: &Path) -> Result<Option<(Medium, f64)>> {
    let stated_s = stated_seconds(from)?.unwrap_or(0.0);
    check_length(stated_s)?;
    // A song's cover is not taken for a film, since "V" leaves such pictures out.
    let as_film = format!(
        "-map 0:V:0 -map 0:a:0? -vf {FILM_SIZE} -r {FRAMES_A_SECOND} -pix_fmt yuv420p -preset veryfast -maxrate 2M -bufsize 4M {SOUND}"
    );
    let as_song = format!("-map 0:a:0 {SOUND}");
    for (medium, arguments) in [(Medium::Film, as_film), (Medium::Song, as_song)] {
        let Some(seconds) = write_copy(from, to, &arguments)? else {
            continue;
        };
        check_length(seconds)?;
        ensure!(seconds >= stated_s * WHOLE_SHARE, CUT_SHORT);
        let has_sound = sound::check_audio(files::read_at_most(to, Reward::MOST_BYTES)?).is_ok();
        return Ok(match medium {
            _ if has_sound => Some((medium, seconds)),
            Medium::Film => Some((Medium::SilentFilm, seconds)),
            _ => None,
        });
    }
    Ok(None)
}

fn check_length(seconds: f64) -> Result<()> {
    ensure!(
        seconds <= Reward::LONGEST_S,
        "it lasts more than {} minutes. Bring a shorter one",
        Reward::LONGEST_S / 60.0
    );
    Ok(())
}

/// Gives the seconds that were written, unless ffmpeg failed or there were next to none. The copy has
/// none of the original's notes, such as where it was filmed.
fn write_copy(from: &Path, to: &Path, arguments: &str) -> Result<Option<f64>> {
    let output = run(ffmpeg_reading(files::open(from)?)
        .args(arguments.split(' '))
        .args(["-map_metadata", "-1", "-map_chapters", "-1"])
        .args(["-t", &(Reward::LONGEST_S + 1.0).to_string()])
        .args(["-f", "mp4", "-y"])
        .arg(std::path::absolute(to)?))?;
    if !output.status.success() {
        return Ok(None);
    }
    Ok(stated_seconds(to)?.filter(|&seconds| seconds >= SHORTEST_S))
}

/// How long a song or a film says that it lasts. `None` if ffmpeg can only guess.
fn stated_seconds(path: &Path) -> Result<Option<f64>> {
    let output = run(ffmpeg_reading(files::open(path)?)
        .args(["-loglevel", "info"])
        .stderr(Stdio::piped()))?;
    let description = String::from_utf8_lossy(&output.stderr);
    if description.contains("Estimating duration from bitrate") {
        return Ok(None);
    }
    let seconds_in = |line: &str| {
        let (clock, _) = line.strip_prefix("  Duration: ")?.split_once(',')?;
        let add = |sum: f64, part: &str| Some(sum * 60.0 + part.parse::<f64>().ok()?);
        clock.split(':').try_fold(0.0, add)
    };
    Ok(description.lines().find_map(seconds_in))
}

fn run(ffmpeg: &mut Command) -> Result<Output> {
    ffmpeg.output().map_err(|cause| {
        anyhow!("songs and films need ffmpeg, which did not start ({cause}); install it with `sudo apt install ffmpeg`")
    })
}
