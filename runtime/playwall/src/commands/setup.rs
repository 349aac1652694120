//! What a technician and a package need: `doctor`, `pin`, `studio` and the manual.

use std::path::Path;

use anyhow::{Result, anyhow};
use clap::CommandFactory;
use clap_complete::Shell;
use kiosk::Pin;
use kiosk::doctor::{self, Finding, HelperPage, State};
use nets::Store;
use records::{AuditAction, AuditEntry, DataFolder};
use runner::messages::{self, Reported};

use crate::cli::{Cli, records::Author};

/// Prints a line for each part, and writes the helper's page to `out`. It fails if any part would
/// stop play.
pub fn doctor(out: Option<&Path>, data: &DataFolder, store: &Store) -> Result<()> {
    let camera = doctor::try_camera(data);
    let findings = doctor::examine(&camera, data, store);
    for Finding {
        part, state, text, ..
    } in &findings
    {
        messages::result(format!("{:<8} {part:<11} {text}", state.word()))?;
    }
    if let Some(out) = out {
        let path = HelperPage::new(&findings, &camera, None, data).write(out)?;
        log::info!(
            "wrote {}, which says nothing about any child",
            path.display()
        );
    }
    if findings
        .iter()
        .any(|finding| finding.state == State::Problem)
    {
        Err(Reported.into())
    } else {
        Ok(())
    }
}

/// Says whether a PIN is set, after taking it away if `reset` is given.
pub fn pin(reset: bool, data: &DataFolder) -> Result<()> {
    if reset {
        Pin::reset(data)?;
        let author = Author::default().name();
        data.record(&AuditEntry::new(AuditAction::PinReset, &author, ""))?;
    }
    messages::result(if Pin::load(data)?.is_some() {
        "a PIN is set"
    } else {
        "no PIN is set; the menu will ask for a new one"
    })
}

/// Writes the manual pages and the shells' completions into `folder`.
pub fn manual(folder: &Path) -> Result<()> {
    write_manual(folder).map_err(|cause| {
        anyhow!(
            "cannot write in {} ({cause}); name a folder that can be written",
            folder.display()
        )
    })
}

fn write_manual(folder: &Path) -> std::io::Result<()> {
    std::fs::create_dir_all(folder)?;
    clap_mangen::generate_to(Cli::command(), folder)?;
    for shell in [Shell::Bash, Shell::Zsh, Shell::Fish] {
        clap_complete::generate_to(shell, &mut Cli::command(), "playwall", folder)?;
    }
    Ok(())
}

/// Writes the studio, and prints the path of its page.
pub fn studio(out: &Path, store: &Store) -> Result<()> {
    let written = kiosk::studio::write(out, store)?;
    match written.no_tracker {
        Some(cause) => log::warn!("the page cannot use a webcam, but all else works: {cause}"),
        None => log::info!(
            "keep {} beside the page, for the webcam",
            kiosk::studio::TRACKER
        ),
    }
    messages::result(written.page.display())
}
