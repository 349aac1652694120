//! The machine's health.

use anyhow::Result;
use records::tr_format;
use records::translation::{in_english, tr};
use runner::messages;
use runner::people::{MainsChoice, SourceName};
use vision::Mains;

use super::Menu;
use super::page::{Page, as_strs};
use crate::doctor::{self, CameraReport, Finding, HelperPage, State};
use crate::stick::{self, plain_lines};

impl Menu {
    pub(super) fn show_health(&mut self) -> Result<()> {
        self.prompter
            .show_busy(tr("Checking the machine"), tr("This takes a few seconds."));
        let findings = doctor::examine(&self.camera_report(), &self.data, &self.store);
        let speed = self.prompter.status().speed.clone();
        self.show_page(|menu| Ok(menu.health_page(&findings, &speed)))
    }

    fn health_page(&self, findings: &[Finding], speed: &str) -> Page<'static> {
        let mut page = Page::new(tr("Machine's health"), &[]);
        page.row(
            tr("Put a page for a helper on the stick"),
            tr("nothing about any child"),
            Self::write_helper_page,
        );
        for (game, failures) in &self.memory.failures {
            let label = tr_format!("The game {game}", game);
            add_row(
                &mut page,
                &label,
                self.failure_mark(game),
                failures.last_mistake(),
            );
        }
        for finding in findings {
            let label = plain_lines(finding.part).concat();
            let text = &finding.text;
            let summary = match finding.state {
                State::Good => tr_format!("ok: {text}", text),
                State::Warning => tr_format!("WARNING: {text}", text),
                State::Problem => tr_format!("PROBLEM: {text}", text),
            };
            add_row(&mut page, &label, &summary, text);
        }
        add_row(&mut page, tr("Speed"), speed, speed);
        let mains = describe_mains(MainsChoice::load(&self.data));
        page.row(tr("Flicker of the lamps"), mains, Self::choose_mains);

        let warnings = messages::latest_warnings();
        let count = warnings.len().to_string();
        add_row(
            &mut page,
            tr("Latest warnings"),
            &count,
            &warnings.join("\n"),
        );

        let version = env!("CARGO_PKG_VERSION");
        add_row(
            &mut page,
            tr("Version"),
            version,
            &format!("Playwall {version}"),
        );
        page
    }

    fn write_helper_page(&mut self) -> Result<()> {
        let root = self.pick_stick()?;
        self.show_stick_in_use(tr("Writing the page"));
        let speed = self.prompter.status().speed.clone();
        let page = in_english(|| {
            let camera = self.camera_report();
            let findings = doctor::examine(&camera, &self.data, &self.store);
            HelperPage::new(&findings, &camera, Some(&speed), &self.data)
        });
        let path = page.write(&root)?;
        stick::sync(&root);
        let name = path.file_name().unwrap_or_default().display();
        let outcome = tr_format!(
            "{name} is on the stick. It says nothing about any child, so you may send it to \
             whoever helps you.",
            name
        );
        self.tell_done(outcome, &[])
    }

    fn choose_mains(&mut self) -> Result<()> {
        let choices = [None, Some(50), Some(60)].map(|hz| MainsChoice { hz });
        let options = choices.map(|choice| (describe_mains(choice), choice));
        let lines = [tr(
            "If dark bands roll through the camera's picture, try the other frequency.",
        )];
        let current = MainsChoice::load(&self.data);
        let choice = self.prompter.pick(
            tr("Flicker of the lamps"),
            &lines,
            options.into(),
            |choice| *choice == current,
        )?;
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
            // The camera's own message is in English, so the usual remedy goes before it.
            let cause = tr_format!("The cause: {trouble}", trouble);
            return CameraReport::Failed(format!("{}. {cause}", doctor::no_picture()));
        }
        let source = self.source_override.clone().unwrap_or(self.device.source());
        if !matches!(source, SourceName::Camera(_)) {
            return CameraReport::NotUsed(source);
        }
        match status.camera.as_ref().and_then(|camera| camera.details()) {
            Some(details) if status.frame.is_some() => CameraReport::Running(details.into()),
            _ => CameraReport::Failed(doctor::no_picture().into()),
        }
    }
}

fn describe_mains(choice: MainsChoice) -> String {
    let frequency = match choice.mains() {
        Mains::Hz50 => "50 Hz",
        Mains::Hz60 => "60 Hz",
        Mains::Unknown => tr("left to the camera"),
    };
    match choice.hz {
        Some(_) => frequency.into(),
        None => tr_format!("By the time zone: {frequency}", frequency),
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
