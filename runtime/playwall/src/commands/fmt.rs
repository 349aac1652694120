//! `fmt`: scripts in the standard layout.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use game::task;
use runner::files;
use runner::games;
use runner::messages::{self, Reported};

/// Rewrites the script at `path` in its own encoding and line ends, or with `only_check`, says
/// whether it would.
pub fn fmt(path: &Path, only_check: bool) -> Result<()> {
    let is_piped = path == "-";
    let path = script_of(path)?;
    let mut bytes = Vec::new();
    if is_piped {
        std::io::stdin()
            .take(acta::MAX_SCRIPT_BYTES as u64 + 1)
            .read_to_end(&mut bytes)?;
    } else {
        bytes = files::read_text(&path)?;
    }
    let name = path.to_string_lossy();
    let source = acta::text::decode(&name, &bytes)?;
    let as_task = || {
        task::text::read(&source)
            .map(|nodes| task::text::write(&nodes))
            .map_err(|mistake| vec![mistake])
    };
    let tidy = if task::is_task_file(&name) {
        as_task()
    } else {
        acta::format(&source)
    };
    let tidy = tidy.map_err(|mistakes| {
        for mistake in mistakes.iter() {
            messages::problem(&mistake.render(&name, &source));
        }
        log::info!("{name} is left as it was until that is mended");
        Reported
    })?;
    let saved = acta::text::encode_like(&bytes, &tidy);
    if only_check && tidy != source {
        bail!("{name} is not in the standard layout; run `playwall fmt` on it");
    } else if saved.len() > acta::MAX_SCRIPT_BYTES {
        bail!("{name} would be over 1 MiB once laid out; split it into smaller games");
    } else if !only_check && acta::text::decode(&name, &saved)? != tidy {
        bail!("{name} would not read the same once laid out; save it as UTF-8, and try again");
    } else if is_piped && !only_check {
        return Ok(std::io::stdout().write_all(&saved)?);
    } else if tidy == source {
        return Ok(());
    }
    overwrite(&path, &saved).map_err(|cause| {
        anyhow!("cannot write {name} ({cause}); check that it and its folder may be changed")
    })?;
    messages::result(name)
}

/// A folder stands for its game's script, or with none, for its task.
fn script_of(path: &Path) -> Result<PathBuf> {
    if path
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
    {
        bail!(
            "{} is a zip; unpack it, and name its script",
            path.display()
        );
    }
    if !path.is_dir() {
        return Ok(path.into());
    }
    let game = games::load(&path.join(""))?;
    let script = PathBuf::from(&game.script_path);
    match game.tasks().next() {
        Some((name, _)) if !script.exists() => Ok(path.join(name)),
        _ => Ok(script),
    }
}

/// All at once, and with its permissions and any link to it kept.
fn overwrite(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let path = path.canonicalize()?;
    let permissions = fs::metadata(&path)?.permissions();
    if permissions.readonly() {
        return Err(std::io::ErrorKind::PermissionDenied.into());
    }
    records::replace(&path, |file| {
        // A stick has no permissions to keep.
        file.set_permissions(permissions).ok();
        file.write_all(bytes)
    })
}
