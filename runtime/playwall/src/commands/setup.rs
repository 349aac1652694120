//! What a technician and a package need: `doctor`, `pin`, and the manual.

use std::path::Path;

use anyhow::{Result, anyhow};
use clap::CommandFactory;
use clap_complete::Shell;
use kiosk::Pin;
use kiosk::doctor::{self, State};
use nets::Store;
use records::{AuditAction, AuditEntry, DataFolder};
use runner::messages::{self, Reported};

use crate::cli::{Cli, records::Author};

/// Prints a line for each part. It fails if any would stop play.
pub fn doctor(data: &DataFolder, store: &Store) -> Result<()> {
    let findings = doctor::examine(doctor::try_camera(data), data, store);
    findings.iter().try_for_each(|it| {
        messages::result(format!(
            "{:<8} {:<11} {}",
            it.state.word(),
            it.part,
            it.text
        ))
    })?;
    if findings.iter().any(|it| it.state == State::Problem) {
        Err(Reported.into())
    } else {
        Ok(())
    }
}

pub fn pin(reset: bool, data: &DataFolder) -> Result<()> {
    if reset {
        Pin::reset(data)?;
        data.record(&AuditEntry::new(
            AuditAction::PinReset,
            &Author::default().name(),
            "",
        ))?;
    }
    messages::result(if Pin::load(data)?.is_some() {
        "a PIN is set"
    } else {
        "no PIN is set; the menu will ask for a new one"
    })
}

/// Writes the manual pages and the shells' completions into `folder`.
pub fn manual(folder: &Path) -> Result<()> {
    let write = || {
        std::fs::create_dir_all(folder)?;
        clap_mangen::generate_to(Cli::command(), folder)?;
        [Shell::Bash, Shell::Zsh, Shell::Fish]
            .into_iter()
            .try_for_each(|shell| {
                clap_complete::generate_to(shell, &mut Cli::command(), "playwall", folder).map(drop)
            })
    };
    write().map_err(|cause| {
        anyhow!(
            "cannot write in {} ({cause}); name a folder that can be written",
            folder.display()
        )
    })
}
