//! Checks a file that a therapist brings as a reward, and stores it in a form that is sure to play.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use records::{ChildId, DataFolder, Medium, Reward};
use tempfile::NamedTempFile;

use super::reel::{FRAMES_A_SECOND, ffmpeg_reading};
use crate::files;

/// The endings by which the pictures, songs and films on a stick are found.
pub const REWARD_ENDINGS: [&str; 29] = [
    "png", "jpg", "jpeg", "webp", "gif", "bmp", "svg", "wav", "mp3", "ogg", "m4a", "opus", "oga",
    "aac", "flac", "amr", "aif", "aiff", "wma", "mp4", "m4v", "mov", "webm", "mkv", "avi", "wmv",
    "mpg", "mpeg", "3gp",
];
/// How long a picture is shown.
const PICTURE_S: f64 = 12.0;
const MOST_PICTURE_BYTES: u64 = 50 << 20;
const SHORTEST_S: f64 = 0.5;
/// A film is stored at most this large, with square pixels, so that any wall can play it smoothly.
const FILM_SIZE: &str = "scale=iw*sar:ih,setsar=1,scale=854:480:force_original_aspect_ratio=decrease:force_divisible_by=2";
const SOUND: &str = "-c:a aac -ac 2 -ar 48000 -b:a 128k";

/// Makes the picture, song or film at `path` one of a child's rewards. A song or a film is converted
/// from its start to its end, which takes a while, and shows that it plays.
pub fn bring_reward(data: &DataFolder, id: &ChildId, path: &Path, by: &str) -> Result<Reward> {
    data.existing_child(id)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let refusal = |cause: &dyn std::fmt::Display| {
        anyhow!(
            "{name} cannot be a reward: {cause}. Bring a picture (JPEG or PNG), a song (MP3) or a film (MP4)"
        )
    };
    let as_picture = stage::check_picture(&files::read_at_most(path, MOST_PICTURE_BYTES)?);
    let is_small = files::open(path)?.metadata()?.len() <= MOST_PICTURE_BYTES;
    if as_picture.is_ok() && is_small {
        return Ok(data.add_reward_file(id, &name, path, Medium::Picture, PICTURE_S, by)?);
    }
    // The copy is made in the data folder, which is private, and whose drafts are cleared away.
    let copy = NamedTempFile::with_prefix_in(".draft-", data.make("")?)?;
    let Some((medium, seconds)) = convert(path, copy.path())? else {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_named_as_picture = game::PICTURE_ENDINGS.iter().any(|known| ending == *known);
        return Err(match as_picture {
            Err(cause) if is_named_as_picture => refusal(&cause),
            _ => refusal(&"it is damaged, or not in a known format"),
        });
    };
    if seconds > Reward::LONGEST_S {
        bail!(
            "{name} cannot be a reward: it lasts more than {} minutes. Bring a shorter one",
            Reward::LONGEST_S / 60.0
        );
    }
    Ok(data.add_reward_file(id, &name, copy.path(), medium, seconds, by)?)
}

/// Converts a film or a song, and gives which it is and how long it lasts. `None` if it is neither.
fn convert(from: &Path, to: &Path) -> Result<Option<(Medium, f64)>> {
    // A song's cover is not taken for a film, since "V" leaves such pictures out.
    let as_film = format!(
        "-map 0:V:0 -map 0:a:0? -vf {FILM_SIZE} -r {FRAMES_A_SECOND} -pix_fmt yuv420p -preset veryfast -maxrate 2M -bufsize 4M {SOUND}"
    );
    let as_song = format!("-map 0:a:0 {SOUND}");
    for (medium, arguments) in [(Medium::Film, as_film), (Medium::Song, as_song)] {
        let Some(seconds) = run_ffmpeg(from, to, &arguments)? else {
            continue;
        };
        if seconds > Reward::LONGEST_S {
            return Ok(Some((medium, seconds)));
        }
        let has_sound = sound::check_audio(files::read_at_most(to, Reward::MOST_BYTES)?).is_ok();
        return Ok(match medium {
            _ if has_sound => Some((medium, seconds)),
            Medium::Film => Some((Medium::SilentFilm, seconds)),
            _ => None,
        });
    }
    Ok(None)
}

/// Gives the seconds that were written, unless ffmpeg failed or there were next to none. The copy has
/// none of the original's notes, such as where it was filmed.
fn run_ffmpeg(from: &Path, to: &Path, arguments: &str) -> Result<Option<f64>> {
    let output = ffmpeg_reading(files::open(from)?)
        .args(arguments.split(' '))
        .args(["-map_metadata", "-1", "-map_chapters", "-1"])
        .args(["-t", &(Reward::LONGEST_S + 1.0).to_string()])
        .args(["-progress", "pipe:1", "-f", "mp4", "-y"])
        .arg(std::path::absolute(to)?)
        .output()
        .map_err(|cause| {
            anyhow!("songs and films need ffmpeg, which did not start ({cause}); install it with `sudo apt install ffmpeg`")
        })?;
    let progress = String::from_utf8_lossy(&output.stdout);
    let microseconds = |line: &str| line.strip_prefix("out_time_us=")?.parse::<f64>().ok();
    let seconds = progress.lines().rev().find_map(microseconds).unwrap_or(0.0) / 1e6;
    Ok((output.status.success() && seconds >= SHORTEST_S).then_some(seconds))
}
