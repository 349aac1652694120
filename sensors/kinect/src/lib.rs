//! Skeleton files from a Kinect, version 1 or 2: CSV in millimetres, perhaps gzipped.

mod columns;
#[cfg(test)]
mod tests;

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use body::{Joint, Skeleton};

use self::columns::Columns;

/// One row of a skeleton file.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The time since the first row.
    pub time: Duration,
    /// `None` where the sensor saw nobody.
    pub skeleton: Option<Skeleton>,
}

/// Why a skeleton file cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("cannot use \"{}\": {problem}", path.display())]
pub struct Error {
    path: PathBuf,
    problem: String,
}

/// The largest file that is read, after unpacking. It holds over an hour at 30 frames a second.
const MAX_MEGABYTES: u64 = 64;
/// How many lines of titles and notes may come before the header.
const MAX_PREAMBLE_LINES: usize = 20;
const DELIMITERS: [u8; 5] = *b",;\t| ";
const USUAL_INTERVAL_MS: f64 = 1000.0 / 30.0;
const LONGEST_MS: f64 = 86_400_000.0;

/// Whether `path` has the name of a skeleton file, judging by its ending.
pub fn is_skeleton_file(path: &Path) -> bool {
    !path.is_dir() && is_skeleton_name(&path.to_string_lossy())
}

/// Whether a file called `name` is taken for a skeleton file.
pub fn is_skeleton_name(name: &str) -> bool {
    let name = name.to_lowercase();
    [".csv", ".tsv", ".txt", ".gz"]
        .iter()
        .any(|ending| name.ends_with(ending))
}

/// Every row of the file at `path`.
pub fn read(path: &Path) -> Result<Vec<Row>, Error> {
    let rows = read_file(path).and_then(|bytes| parse(&bytes));
    rows.map_err(|problem| Error {
        path: path.into(),
        problem,
    })
}

fn read_file(path: &Path) -> Result<Vec<u8>, String> {
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return Err("it is a device or a pipe; name an ordinary file".to_owned());
    }
    let file = fs::File::open(path)
        .map_err(|cause| format!("{cause}; check its name, folder and permissions"))?;
    read_within_limit(file)
}

fn read_within_limit(file: impl Read) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let max_bytes = MAX_MEGABYTES * 1_000_000;
    let read = file.take(max_bytes + 1).read_to_end(&mut bytes);
    read.map_err(|cause| {
        format!("it is damaged or cut short ({cause}); copy it again from the original")
    })?;
    if bytes.len() as u64 > max_bytes {
        return Err(format!(
            "it holds more than {MAX_MEGABYTES} MB; split it into shorter takes"
        ));
    }
    Ok(bytes)
}

/// Every row of a file with these contents. An error gives the cause and the remedy.
pub fn parse(packed: &[u8]) -> Result<Vec<Row>, String> {
    let is_gzip = packed.starts_with(&[0x1f, 0x8b]);
    let text = if is_gzip {
        let unpacked = read_within_limit(flate2::read::MultiGzDecoder::new(packed))?;
        decode_text(&unpacked)?
    } else {
        decode_text(packed)?
    };
    let (header_at, delimiter) = find_header(&text)?;
    let table = text.splitn(header_at + 1, '\n').last().unwrap_or_default();
    let mut reader = csv::ReaderBuilder::new();
    reader
        .delimiter(delimiter)
        .flexible(true)
        .trim(csv::Trim::All);
    let mut reader = reader.from_reader(table.as_bytes());
    let columns = Columns::new(reader.headers().map_err(|cause| cause.to_string())?)?;

    let mut rows: Vec<Row> = Vec::new();
    let mut first_ms = None;
    for record in reader.records() {
        let record = record.map_err(|cause| cause.to_string())?;
        if record.iter().all(str::is_empty) || columns::is_remark(&record) {
            continue;
        }
        let line = header_at as u64 + record.position().map_or(0, csv::Position::line);
        let (ms, skeleton) = columns
            .read(&record)
            .map_err(|problem| format!("line {line} {problem}"))?;
        let ms = ms.unwrap_or(rows.len() as f64 * USUAL_INTERVAL_MS);
        let since_ms = ms - *first_ms.get_or_insert(ms);
        let time = Duration::from_micros((since_ms * 1000.0).round() as u64);
        if !(0.0..LONGEST_MS).contains(&since_ms)
            || rows.last().is_some_and(|last| time < last.time)
        {
            return Err(format!(
                "the time on line {line} does not follow the one before; sort the rows by t_ms"
            ));
        }
        rows.push(Row { time, skeleton });
    }
    check_units(&rows)?;
    Ok(rows)
}

fn decode_text(bytes: &[u8]) -> Result<String, String> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(&[0xd0, 0xcf, 0x11, 0xe0]) {
        return Err("it is a workbook or a zip, not CSV; save it with File > Save As > CSV".into());
    }
    let encoding = match bytes {
        [1..=255, 0, ..] => encoding_rs::UTF_16LE,
        [0, 1..=255, ..] => encoding_rs::UTF_16BE,
        _ => encoding_rs::UTF_8,
    };
    // A byte-order mark overrules that guess. Only a title could be in another encoding, and none
    // is read.
    Ok(encoding
        .decode(bytes)
        .0
        .replace("\r\n", "\n")
        .replace('\r', "\n"))
}

/// The number of lines before the header, and what separates its names.
fn find_header(text: &str) -> Result<(usize, u8), String> {
    for (at, line) in text.split('\n').take(MAX_PREAMBLE_LINES + 1).enumerate() {
        let known_names = |delimiter: u8| {
            line.split(delimiter as char)
                .filter(|name| columns::is_known(name))
                .count()
        };
        // A space is taken for the delimiter only if it does better than all the others.
        let best = DELIMITERS
            .into_iter()
            .max_by_key(|&delimiter| (known_names(delimiter), delimiter != b' '));
        if let Some(delimiter) = best
            && known_names(delimiter) >= 3
        {
            return Ok((at, delimiter));
        }
    }
    let what = if text.trim().is_empty() {
        "it is empty"
    } else {
        "it has no header that names joints"
    };
    Err(format!(
        "{what}; a skeleton file begins with a row such as HeadX,HeadY,HeadZ,ShoulderLeftX,…"
    ))
}

/// Checks that times are in milliseconds and lengths in millimetres. A file in other units would
/// otherwise be read without complaint, and show somebody who does nothing.
fn check_units(rows: &[Row]) -> Result<(), String> {
    let [_, .., last] = rows else {
        return if rows.is_empty() {
            Err("it has a header but no rows; export it again".into())
        } else {
            Ok(())
        };
    };
    if last.time.as_secs_f64() / (rows.len() - 1) as f64 <= 0.001 {
        return Err("its rows are under a millisecond apart; t_ms must be in milliseconds".into());
    }
    let fits = |skeleton: &Skeleton| {
        let trunk_m = skeleton
            .get(Joint::Neck)?
            .distance(skeleton.get(Joint::Pelvis)?);
        Some((0.1..1.2).contains(&trunk_m) && (0.2..15.0).contains(&skeleton.distance_m()?))
    };
    let fit: Vec<bool> = rows
        .iter()
        .filter_map(|row| fits(row.skeleton.as_ref()?))
        .collect();
    if fit.iter().filter(|&&fits| fits).count() * 2 < fit.len() {
        return Err(
            "its numbers do not make a body in front of the sensor; give millimetres, with Z away from \
                    the sensor and no thousands separator"
                .into(),
        );
    }
    Ok(())
}
