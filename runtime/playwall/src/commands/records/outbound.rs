//! What leaves the machine, and comes back: `report`, `export`, `backup` and `restore`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use records::report::{self, Context};
use records::{
    AuditAction, AuditEntry, DataFolder, ExportBundle, Filter, Password, is_on_a_stick, word,
};
use runner::{files, messages};

use crate::cli::records::{Export, Report, Secret, Wrapping};

pub fn report(args: &Report, data: &DataFolder) -> Result<()> {
    let today = jiff::ZonedDateTime::now().date();
    let context = Context {
        today,
        with_names: args.names,
    };
    let (page, entry) = if let Some(name) = &args.session {
        let session = data.session(name)?;
        super::warn_of_damage(&session);
        let entry = AuditEntry::new(AuditAction::Report, "", format!("session {}", session.id))
            .about(Some(&session.child));
        (report::session(data, &session, &context), entry)
    } else {
        let filter = args.which.filter();
        super::check_dates(&filter)?;
        let session_list = super::session_list(
            &Filter {
                child: filter.child.clone(),
                ..Filter::default()
            },
            data,
        )?;
        let (page, shown) = report::progress(data, session_list, &filter, &context)?;
        (
            page,
            AuditEntry::new(AuditAction::Report, "", format!("sessions: {shown}"))
                .about(filter.child.as_deref()),
        )
    };
    let file_name = if args.out.is_dir() {
        None
    } else {
        args.out.file_name()
    };
    let Some(name) = file_name else {
        bail!(
            "{} is a folder; give the page a name, such as report.html",
            args.out.display()
        );
    };
    let name = if is_zip(&args.out) {
        "report.html".into()
    } else {
        name.to_string_lossy().into_owned()
    };
    let entry = AuditEntry {
        detail: entry.detail + if args.names { " with names" } else { "" },
        ..entry
    };
    let folder = args.out.parent().unwrap_or(Path::new(""));
    let zip = args.out.with_extension("zip");
    let mut bundle = ExportBundle::default();
    bundle.add(name, page);
    send(
        bundle,
        folder,
        &zip,
        is_zip(&args.out),
        &args.wrapping,
        entry,
        data,
    )
}

pub fn export(args: &Export, data: &DataFolder) -> Result<()> {
    let filter = args.which.filter();
    super::check_dates(&filter)?;
    let session = args
        .session
        .as_deref()
        .map(|name| data.session(name))
        .transpose()?;
    let one = session
        .as_ref()
        .map(|session| (session.id.clone(), session.child.clone()));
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
    let (what, child) = match one {
        Some((id, child)) if !export.sessions.is_empty() => (format!("session {id}"), Some(child)),
        _ => (
            format!("sessions: {}", export.session_count()),
            filter.child,
        ),
    };
    let entry = AuditEntry::new(
        AuditAction::Export,
        "",
        format!("{what} as {}", word(args.format)),
    )
    .about(child.as_deref());
    send(
        export.bundle,
        &args.out,
        &zip_in(&args.out, "export"),
        is_zip(&args.out),
        &args.wrapping,
        entry,
        data,
    )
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
    let done = data.restore(backup, &password(secret, false)?, by)?;
    for remark in done.remarks() {
        log::warn!("{remark}");
    }
    messages::result(format!("restored {}", done.summary()))
}

/// Writes the files into `folder`, or else as `zip`, and records that they have gone.
fn send(
    bundle: ExportBundle,
    folder: &Path,
    zip: &Path,
    is_named_zip: bool,
    how: &Wrapping,
    entry: AuditEntry,
    data: &DataFolder,
) -> Result<()> {
    let is_asked = is_named_zip || how.zip || how.secret.password_file.is_some();
    let is_sealed = is_asked || is_on_a_stick(&folder.join("."));
    if is_sealed && !is_asked {
        log::info!("this is a stick, which can be lost, so the files go in an encrypted zip");
    }
    let paths = match is_sealed {
        true => bundle
            .write_encrypted(zip, &password(&how.secret, true)?)
            .map(|()| vec![zip.to_owned()])?,
        false => bundle.write(folder)?,
    };
    let place = std::path::absolute(if paths.len() == 1 { &paths[0] } else { folder })?;
    let detail = format!(
        "{} to {}, {}",
        entry.detail,
        data.path_without_names(&place),
        if is_sealed {
            "encrypted"
        } else {
            "not encrypted"
        }
    );
    data.record(&AuditEntry {
        by: how.author.name(),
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

/// It is never an argument, which any user of the machine could see.
fn password(secret: &Secret, is_new: bool) -> Result<Password> {
    let text = if let Some(file) = &secret.password_file {
        // The same file must always give the same password, so its encoding is not guessed.
        acta::text::decode_stored(&file.to_string_lossy(), &files::read_text(file)?)?
            .lines()
            .next()
            .unwrap_or_default()
            .to_owned()
    } else if let Ok(text) = std::env::var("PLAYWALL_PASSWORD") {
        text
    } else if std::io::stdin().is_terminal() {
        let ask = |prompt| {
            rpassword::prompt_password(prompt).map_err(|cause| {
                anyhow!("cannot ask for the password ({cause}); use --password-file")
            })
        };
        let text = ask("Password for the zip: ")?;
        if is_new && Password::new(&text).is_ok() && ask("The same again: ")? != text {
            bail!("the two passwords differ; try again");
        }
        text
    } else {
        bail!(
            "the zip needs a password; put it in a file and give --password-file, or set PLAYWALL_PASSWORD"
        );
    };
    Ok(Password::new(&text)?)
}
