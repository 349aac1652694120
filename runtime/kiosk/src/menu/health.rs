//! The machine's health.

use anyhow::Result;
use runner::messages;

use super::Menu;
use super::page::{Page, as_strs};
use crate::channels::Status;
use crate::doctor::{self, CameraReport, Finding, State};
use crate::stick::plain_lines;

impl Menu {
    pub(super) fn show_health(&mut self) -> Result<()> {
        self.prompter
            .show_busy("Checking the machine", "This takes a few seconds.");
        let status = self.prompter.status();
        let camera = camera_report(&status);
        let speed = status.speed.clone();
        drop(status);
        let findings = doctor::examine(camera, &self.data, &self.store);
        self.show_page(|menu| Ok(menu.health_page(&findings, &speed)))
    }

    fn health_page(&self, findings: &[Finding], speed: &str) -> Page<'static> {
        let mut page = Page::new("Machine's health", &[]);
        for (game, failures) in &self.memory.failures {
            let label = format!("The game {game}");
            add_row(&mut page, &label, self.failure_mark(game), &failures.last);
        }
        for finding in findings {
            let label = plain_lines(finding.part).concat();
            let summary = if finding.state == State::Good {
                format!("ok: {}", finding.text)
            } else {
                format!("{}: {}", finding.state.word().to_uppercase(), finding.text)
            };
            add_row(&mut page, &label, &summary, &finding.text);
        }
        add_row(&mut page, "Speed", speed, speed);

        let warnings = messages::latest_warnings();
        let count = warnings.len().to_string();
        add_row(&mut page, "Latest warnings", &count, &warnings.join("\n"));

        let version = env!("CARGO_PKG_VERSION");
        add_row(
            &mut page,
            "Version",
            version,
            &format!("Playwall {version}"),
        );
        page
    }
}

/// The game's thread has the camera open, so the menu goes by what that thread last saw.
fn camera_report(status: &Status) -> Result<CameraReport, String> {
    if let Some(trouble) = &status.camera_trouble {
        return Err(trouble.clone());
    }
    let Some(frame) = &status.frame else {
        return Err(
            "there is no picture; check the camera's cable, and the choice under Sound and camera"
                .into(),
        );
    };
    Ok(CameraReport {
        description: format!("{}×{}", frame.width, frame.height),
        has_depth: frame.depth.is_some(),
    })
}

/// Adds a row that shows `summary`, and that opens a screen with the `details` when it is chosen.
fn add_row(page: &mut Page, label: &str, summary: &str, details: &str) {
    let title = label.to_owned();
    let details = details.to_owned();
    page.row(label, summary, move |menu| {
        menu.prompter.tell(&title, &as_strs(&plain_lines(&details)))
    });
}
