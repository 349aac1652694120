//! Downloads go through curl, npm and pip, which already know a site's proxies, mirrors and
//! certificates.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use super::Progress;
use crate::model::Package;
use crate::{Model, pins};

/// Enough for a 40 MB package at 25 kB a second.
const PACKAGE_TIME_LIMIT: Duration = Duration::from_secs(30 * 60);
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// How many times in all a download is tried, if the connection breaks after some bytes have come.
const ATTEMPTS: usize = 3;

/// The wheel is only unpacked and never installed, so the same one does for every machine and every
/// version of Python.
const PIP_DOWNLOAD: &[&str] = &[
    "download",
    "--quiet",
    "--disable-pip-version-check",
    "--no-deps",
    "--only-binary=:all:",
    "--python-version=3.11",
    "--platform=manylinux2014_x86_64",
    "--timeout=30",
    "--retries=2",
];
const NPM_PACK: &[&str] = &[
    "pack",
    "--ignore-scripts",
    "--loglevel=error",
    "--no-update-notifier",
    "--fetch-retries=1",
    "--fetch-retry-mintimeout=1000",
];

pub(super) fn hub_url(repository: &str, folder: &str, name: &str) -> String {
    let endpoint = env::var("HF_ENDPOINT")
        .ok()
        .filter(|endpoint| !endpoint.is_empty());
    let endpoint = endpoint
        .as_deref()
        .unwrap_or("https://huggingface.co")
        .trim_end_matches('/');
    let path = if folder.is_empty() {
        name.to_owned()
    } else {
        format!("{folder}/{name}")
    };
    format!("{endpoint}/{repository}/resolve/main/{path}")
}

/// Downloads the makers' file for `model` from `url`, and checks its hash.
pub(super) fn file(
    url: &str,
    model: Model,
    progress: &mut dyn FnMut(Progress),
) -> Result<Vec<u8>, String> {
    let what = &format!("downloading the {model}");
    let (total, hash) = model.spec().pins[0];
    let mut bytes = Vec::new();
    for attempt in 1..=ATTEMPTS {
        bytes.clear();
        match curl(url, total, &mut bytes, &mut |done| {
            progress(Progress { what, done, total })
        }) {
            Ok(()) => break,
            Err(why) if bytes.is_empty() || attempt == ATTEMPTS => return Err(why),
            Err(why) => log::info!("trying again: {why}"),
        }
    }
    if pins::is_pinned(model, &bytes) {
        Ok(bytes)
    } else {
        Err(format!(
            "{url} has the wrong hash (sha256 {}, expected {hash})",
            pins::sha256(&bytes)
        ))
    }
}

/// Downloads `url` into `bytes`. It stops as soon as the reply is longer than `expected`.
fn curl(
    url: &str,
    expected: u64,
    bytes: &mut Vec<u8>,
    progress: &mut dyn FnMut(u64),
) -> Result<(), String> {
    let mut child = Command::new("curl")
        .args([
            "--fail",
            "--silent",
            "--show-error",
            "--location",
            "--globoff",
            "--proto",
            "=http,https",
        ])
        .args([
            "--connect-timeout",
            "20",
            "--speed-limit",
            "1000",
            "--speed-time",
            "60",
            "--url",
            url,
        ])
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(|cause| cannot_start("curl", &cause))?;
    progress(0);
    if let Some(stdout) = child.stdout.take() {
        let mut reply = stdout.take(expected + 1);
        while reply
            .by_ref()
            .take(1 << 18)
            .read_to_end(bytes)
            .is_ok_and(|count| count > 0)
        {
            progress(expected.min(bytes.len() as u64));
        }
    }
    let output = child
        .wait_with_output()
        .map_err(|cause| format!("curl failed: {cause}"))?;
    if output.status.success() || bytes.len() as u64 > expected {
        Ok(())
    } else {
        Err(format!(
            "cannot download {url}: {}",
            first_error_line(&String::from_utf8_lossy(&output.stderr))
        ))
    }
}

/// Downloads `package` into a new folder under `workspace`, and returns that folder.
pub(super) fn package(
    package: Package,
    workspace: &Path,
    progress: &mut dyn FnMut(Progress),
) -> Result<PathBuf, String> {
    let (name, programs, arguments): (_, &[&[&str]], _) = match package {
        Package::Npm(name) => (name, &[&["npm"]], NPM_PACK),
        Package::Wheel(name) => (
            name,
            &[&["python3", "-m", "pip"], &["pip3"], &["pip"]],
            PIP_DOWNLOAD,
        ),
    };
    let dir = workspace.join(name.replace(|c: char| !c.is_ascii_alphanumeric(), "-"));
    fs::create_dir_all(&dir)
        .map_err(|cause| format!("cannot create {}: {cause}", dir.display()))?;
    let what = &format!("downloading {name}");
    let mut first_failure = None;
    for program in programs {
        let mut command = Command::new(program[0]);
        command
            .args(&program[1..])
            .args(arguments)
            .arg(name)
            .current_dir(&dir);
        let mut tick = || {
            progress(Progress {
                what,
                done: 0,
                total: 0,
            })
        };
        match run(command, &workspace.join("messages"), &mut tick) {
            Ok(None) => return Ok(dir),
            Ok(Some(why)) => {
                let failure = format!("`{}` could not download {name}: {why}", program.join(" "));
                if !why.contains("No module named pip") {
                    return Err(failure);
                }
                first_failure.get_or_insert(failure);
            }
            Err(cause) => {
                first_failure.get_or_insert(cannot_start(program[0], &cause));
            }
        }
    }
    Err(first_failure.unwrap_or_default())
}

/// Runs `command` until it ends or passes the time limit. If it failed, returns its error message.
fn run(
    mut command: Command,
    messages: &Path,
    tick: &mut dyn FnMut(),
) -> io::Result<Option<String>> {
    let mut child = command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(File::create(messages)?)
        .spawn()?;
    let started = Instant::now();
    while started.elapsed() < PACKAGE_TIME_LIMIT {
        tick();
        if let Some(status) = child.try_wait()? {
            let text = fs::read(messages)?;
            if status.success() {
                return Ok(None);
            }
            return Ok(Some(first_error_line(&String::from_utf8_lossy(&text))));
        }
        thread::sleep(POLL_INTERVAL);
    }
    child.kill()?;
    child.wait()?;
    Ok(Some("it took too long".to_owned()))
}

fn cannot_start(program: &str, cause: &io::Error) -> String {
    match cause.kind() {
        ErrorKind::NotFound => format!("{program} is not installed"),
        _ => format!("cannot start {program}: {cause}"),
    }
}

/// The first line of a tool's messages that is not a warning.
fn first_error_line(messages: &str) -> String {
    let mut lines = messages
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty());
    lines
        .find(|line| !line.starts_with("WARNING"))
        .unwrap_or("it gave no reason")
        .to_owned()
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;

    use super::*;
    use crate::Store;

    /// Downloads the voice's settings from a server that gives each (status, length, body) in turn.
    fn download(replies: Vec<(u16, usize, Vec<u8>)>) -> (Result<Vec<u8>, String>, u64) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/file", listener.local_addr().unwrap());
        thread::spawn(move || {
            for (status, len, body) in replies {
                let (mut stream, _) = listener.accept().unwrap();
                BufReader::new(&stream)
                    .lines()
                    .map_while(Result::ok)
                    .find(String::is_empty);
                write!(
                    stream,
                    "HTTP/1.1 {status} -\r\nContent-Length: {len}\r\n\r\n"
                )
                .unwrap();
                let _ = stream.write_all(&body);
            }
        });
        let mut done = 0;
        let result = file(&url, Model::VoiceConfig, &mut |progress| {
            done = progress.done
        });
        (result, done)
    }

    #[test]
    fn a_broken_download_is_tried_again() {
        let good = Store::new(Store::default_dir())
            .read(Model::VoiceConfig)
            .unwrap();
        let len = good.len();
        let outcome = download(vec![
            (200, len, good[..100].to_vec()),
            (200, len, good.clone()),
        ]);
        assert_eq!(outcome, (Ok(good), len as u64));
    }

    #[test]
    fn a_login_page_in_place_of_the_file_is_refused() {
        for len in [10, 100_000] {
            let why = download(vec![(200, len, vec![b'x'; len])]).0.unwrap_err();
            assert!(why.contains("wrong hash"), "{why}");
        }
    }

    #[test]
    fn the_servers_refusal_is_passed_on() {
        let why = download(vec![(403, 0, vec![])]).0.unwrap_err();
        assert!(why.contains("error: 403"), "{why}");
    }
}
