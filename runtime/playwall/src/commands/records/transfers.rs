//! What leaves the machine, and comes back: `report`, `export`, `backup` and `restore`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use records::{AuditAction, AuditEntry, DataFolder, ExportBundle, Password, is_on_a_stick, word};
use runner::{files, messages};

use crate::cli::records::{Export, Purpose, Report, Secret, Wrapping};

/// Where some files go. Which of the two places is used depends on whether they are encrypted.
struct Destination<'a> {
    /// Where the files go as they are.
    folder: &'a Path,
    /// Where they go as an encrypted zip.
    zip: PathBuf,
    /// Whether `--out` names a zip, which is one way of asking for encryption.
    is_named_as_zip: bool,
}

pub fn report(args: &Report, data: &DataFolder) -> Result<()> {
    let (page, mut entry) = super::reports::page(args, data)?;
    if args.names {
        entry.detail.push_str(" with names");
    }
    let mut bundle = ExportBundle::default();
    bundle.add(page_name(args)?, page);
    let destination = Destination {
        folder: args.out.parent().unwrap_or(Path::new("")),
        zip: args.out.with_extension("zip"),
        is_named_as_zip: is_zip(&args.out),
    };
    write_bundle(bundle, destination, &args.wrapping, entry, data)
}

/// The name of the report's own file, whether that is `--out` or is inside it.
fn page_name(args: &Report) -> Result<String> {
    let out = &args.out;
    let usual_name = match args.purpose {
        Some(Purpose::Note) => "note.txt",
        _ => "report.html",
    };
    let file_name = if out.is_dir() { None } else { out.file_name() };
    let Some(name) = file_name else {
        bail!(
            "{} is a folder; give the page a name, such as {usual_name}",
            out.display()
        );
    };
    if is_zip(out) {
        return Ok(usual_name.into());
    }
    Ok(name.to_string_lossy().into_owned())
}

pub fn export(args: &Export, data: &DataFolder) -> Result<()> {
    let filter = args.which.filter();
    super::check_dates(&filter)?;
    let session = match &args.session {
        Some(name) => Some(data.session(name)?),
        None => None,
    };
    let session_id = session.as_ref().map(|session| session.id.clone());
    let session_child = session.as_ref().map(|session| session.child.clone());
    let export = match session {
        Some(session) => data.export_session(session, args.format)?,
        None => data.export(&filter, args.format)?,
    };
    for warning in &export.warnings {
        log::warn!("{warning}");
    }
    if export.sessions.is_empty() {
        super::check_child_is_known(&filter, data)?;
        log::warn!("there are no such sessions, so the tables are empty");
    }
    let (what, child) = match session_id {
        Some(id) if !export.sessions.is_empty() => (format!("session {id}"), session_child),
        _ => (
            format!("sessions: {}", export.session_count()),
            filter.child,
        ),
    };
    let detail = format!("{what} as {}", word(args.format));
    let entry = AuditEntry::new(AuditAction::Export, "", detail).about(child.as_deref());
    let destination = Destination {
        folder: &args.out,
        zip: zip_in(&args.out, "export"),
        is_named_as_zip: is_zip(&args.out),
    };
    write_bundle(export.bundle, destination, &args.wrapping, entry, data)
}

pub fn backup(out: &Path, secret: &Secret, by: &str, data: &DataFolder) -> Result<()> {
    let path = zip_in(out, "backup");
    let sessions = data.back_up(&path, &password(secret, true)?, by)?;
    log::info!(
        "the backup has {}. Keep the password safe: nothing can be restored without it",
        records::report::words::count(sessions, "session")
    );
    messages::result(path.display())
}

pub fn restore(backup: &Path, secret: &Secret, by: &str, data: &DataFolder) -> Result<()> {
    let restored = data.restore(backup, &password(secret, false)?, by)?;
    for remark in restored.remarks() {
        log::warn!("{remark}");
    }
    messages::result(format!("restored {}", restored.summary()))
}

/// Writes the files, encrypted if that was asked for or if they are going to a stick. Then adds
/// `entry` to the audit, and prints their paths.
fn write_bundle(
    bundle: ExportBundle,
    destination: Destination,
    wrapping: &Wrapping,
    entry: AuditEntry,
    data: &DataFolder,
) -> Result<()> {
    let Destination {
        folder,
        zip,
        is_named_as_zip,
    } = destination;
    let is_asked = is_named_as_zip || wrapping.zip || wrapping.secret.password_file.is_some();
    let is_encrypted = is_asked || is_on_a_stick(&folder.join("."));
    if is_encrypted && !is_asked {
        log::info!("this is a stick, which can be lost, so the files go in an encrypted zip");
    }
    let paths = if is_encrypted {
        bundle.write_encrypted(&zip, &password(&wrapping.secret, true)?)?;
        vec![zip]
    } else {
        bundle.write(folder)?
    };
    let place = if paths.len() == 1 { &paths[0] } else { folder };
    let place = data.path_without_names(&std::path::absolute(place)?);
    let protection = if is_encrypted {
        "encrypted"
    } else {
        "not encrypted"
    };
    let detail = format!("{} to {place}, {protection}", entry.detail);
    data.record(&AuditEntry {
        by: wrapping.author.name(),
        detail,
        ..entry
    })?;
    paths
        .iter()
        .try_for_each(|path| messages::result(path.display()))
}

fn is_zip(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
        && !path.is_dir()
}

/// `out` itself if it names a zip, and otherwise a dated one in it.
fn zip_in(out: &Path, kind: &str) -> PathBuf {
    let now = jiff::ZonedDateTime::now()
        .strftime("%Y%m%d-%H%M%S")
        .to_string();
    if is_zip(out) {
        out.into()
    } else {
        out.join(format!("playwall-{kind}-{now}.zip"))
    }
}

/// Takes the password from a file, the environment or the terminal. It is never an argument, since
/// any user of the machine can see a program's arguments.
fn password(secret: &Secret, is_new: bool) -> Result<Password> {
    let text = if let Some(file) = &secret.password_file {
        first_line_of(file)?
    } else if let Ok(text) = std::env::var("PLAYWALL_PASSWORD") {
        text
    } else if std::io::stdin().is_terminal() {
        ask_for_password(is_new)?
    } else {
        bail!(
            "the zip needs a password; put it in a file and give --password-file, or set PLAYWALL_PASSWORD"
        );
    };
    Ok(Password::new(&text)?)
}

fn first_line_of(file: &Path) -> Result<String> {
    // The same file must always give the same password, so its encoding is not guessed.
    let text = acta::text::decode_stored(&file.to_string_lossy(), &files::read_text(file)?)?;
    Ok(text.lines().next().unwrap_or_default().to_owned())
}

/// A new password is asked for twice, unless it is going to be refused anyway.
fn ask_for_password(is_new: bool) -> Result<String> {
    let ask = |prompt| {
        rpassword::prompt_password(prompt)
            .map_err(|cause| anyhow!("cannot ask for the password ({cause}); use --password-file"))
    };
    let text = ask("Password for the zip: ")?;
    if is_new && Password::new(&text).is_ok() && ask("The same again: ")? != text {
        bail!("the two passwords differ; try again");
    }
    Ok(text)
}
