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
    let bytes = if is_piped {
        read_stdin()?
    } else {
        files::read_text(&path)?
    };
    let name = path.to_string_lossy();
    let source = acta::text::decode(&name, &bytes)?;
    let tidy = lay_out(&name, &source)?;
    let saved = acta::text::encode_like(&bytes, &tidy);
    if only_check && tidy != source {
        bail!("{name} is not in the standard layout; run `playwall fmt` on it");
    }
    if saved.len() > acta::MAX_SCRIPT_BYTES {
        bail!("{name} would be over 1 MiB once laid out; split it into smaller games");
    }
    if !only_check && acta::text::decode(&name, &saved)? != tidy {
        bail!("{name} would not read the same once laid out; save it as UTF-8, and try again");
    }
    if is_piped && !only_check {
        return Ok(std::io::stdout().write_all(&saved)?);
    }
    if tidy == source {
        return Ok(());
    }
    overwrite(&path, &saved).map_err(|cause| {
        anyhow!("cannot write {name} ({cause}); check that it and its folder may be changed")
    })?;
    messages::result(name)
}

fn read_stdin() -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // One byte more than the limit is enough for a script that is too long to be refused.
    let limit = acta::MAX_SCRIPT_BYTES as u64 + 1;
    std::io::stdin().take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The script or task in the standard layout. If it cannot be parsed, its mistakes are printed.
fn lay_out(name: &str, source: &str) -> Result<String> {
    let mistakes = if task::is_task_file(name) {
        match task::text::read(source) {
            Ok(nodes) => return Ok(task::text::write(&nodes)),
            Err(mistake) => vec![mistake],
        }
    } else {
        match acta::format(source) {
            Ok(tidy) => return Ok(tidy),
            Err(mistakes) => mistakes,
        }
    };
    for mistake in &mistakes {
        messages::problem(&mistake.render(name, source));
    }
    log::info!("{name} is left as it was until that is mended");
    Err(Reported.into())
}

/// The file that `path` means. A folder means its game's script, or if it has none, its task.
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

/// Replaces a file in one step. Its permissions are kept, and so is any link that points to it.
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
