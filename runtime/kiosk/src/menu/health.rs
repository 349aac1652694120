//! The machine's health.

use anyhow::Result;
use runner::messages;
use runner::people::{MainsChoice, SourceName};
use vision::Mains;

use super::Menu;
use super::page::{Page, as_strs};
use super::sticks::DO_NOT_PULL;
use crate::doctor::{self, CameraReport, Finding, HelperPage, State};
use crate::stick::{self, plain_lines};

const FLICKER: &str = "Flicker of the lamps";

impl Menu {
    pub(super) fn show_health(&mut self) -> Result<()> {
        self.prompter
            .show_busy("Checking the machine", "This takes a few seconds.");
        let findings = doctor::examine(&self.camera_report(), &self.data, &self.store);
        let speed = self.prompter.status().speed.clone();
        self.show_page(|menu| Ok(menu.health_page(&findings, &speed)))
    }

    fn health_page(&self, findings: &[Finding], speed: &str) -> Page<'static> {
        let mut page = Page::new("Machine's health", &[]);
        page.row(
            "Put a page for a helper on the stick",
            "nothing about any child",
            Self::write_helper_page,
        );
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
        let mains = describe_mains(MainsChoice::load(&self.data));
        page.row(FLICKER, mains, Self::choose_mains);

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

    fn write_helper_page(&mut self) -> Result<()> {
        let root = self.pick_stick()?;
        self.prompter.show_busy("Writing the page", DO_NOT_PULL);
        let camera = self.camera_report();
        let speed = self.prompter.status().speed.clone();
        let findings = doctor::examine(&camera, &self.data, &self.store);
        let path = HelperPage::new(&findings, &camera, Some(&speed), &self.data).write(&root)?;
        stick::sync(&root);
        let name = path.file_name().unwrap_or_default().display();
        let outcome = format!(
            "{name} is on the stick. It says nothing about any child, so you may send it to \
             whoever helps you."
        );
        self.tell_done(outcome, &[])
    }

    fn choose_mains(&mut self) -> Result<()> {
        let choices = [None, Some(50), Some(60)].map(|hz| MainsChoice { hz });
        let options = choices.map(|choice| (describe_mains(choice), choice));
        let lines = ["If dark bands roll through the camera's picture, try the other frequency."];
        let current = MainsChoice::load(&self.data);
        let choice = self
            .prompter
            .pick(FLICKER, &lines, options.into(), |choice| *choice == current)?;
        choice.save(&self.data)?;
        let camera = self.prompter.status().camera.clone();
        if let Some(camera) = camera {
            camera.set_mains(choice.mains());
        }
        Ok(())
    }

    /// The game's thread has the camera open, so the menu goes by what that thread last saw.
    fn camera_report(&self) -> CameraReport {
        let status = self.prompter.status();
        if let Some(trouble) = &status.camera_trouble {
            return CameraReport::Failed(trouble.clone());
        }
        let source = self.source_override.clone().unwrap_or(self.device.source());
        if !matches!(source, SourceName::Camera(_)) {
            return CameraReport::NotUsed(source);
        }
        match status.camera.as_ref().and_then(|camera| camera.details()) {
            Some(details) if status.frame.is_some() => CameraReport::Running(details.into()),
            _ => CameraReport::Failed(doctor::NO_PICTURE.into()),
        }
    }
}

fn describe_mains(choice: MainsChoice) -> String {
    let frequency = match choice.mains() {
        Mains::Hz50 => "50 Hz",
        Mains::Hz60 => "60 Hz",
        Mains::Unknown => "left to the camera",
    };
    match choice.hz {
        Some(_) => frequency.into(),
        None => format!("By the time zone: {frequency}"),
    }
}

/// Adds a row that shows `summary`, and that opens a screen with the `details` when it is chosen.
fn add_row(page: &mut Page, label: &str, summary: &str, details: &str) {
    let title = label.to_owned();
    let details = details.to_owned();
    page.row(label, summary, move |menu| {
        menu.prompter.tell(&title, &as_strs(&plain_lines(&details)))
    });
}
