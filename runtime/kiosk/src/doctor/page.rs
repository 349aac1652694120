//! One page about the machine, for whoever helps from afar.
//!
//! It must say nothing about any child. So it is made only of the findings' shared texts, what the
//! kernel says of the hardware, the faults, which hold only the program's own words, and numbers.

use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use jiff::Timestamp;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use records::DataFolder;
use records::report::{Scripts, start_of_head};
use runner::device::Device;
use runner::faults;

use super::camera::CameraReport;
use super::finding::{Finding, State};
use super::hardware::System;
use super::table::Table;
use super::{devices, history};

/// A whole page of HTML, which needs no other file.
pub struct HelperPage(String);

const SESSIONS_SHOWN: usize = 10;

impl HelperPage {
    /// `speed_in_play` is the running kiosk's line of figures.
    pub fn new(
        findings: &[Finding],
        camera: &CameraReport,
        speed_in_play: Option<&str>,
        data: &DataFolder,
    ) -> Self {
        let system = System(Path::new("/"));
        let (settings, _) = Device::load(data);
        let tables = [
            history::faults(&faults::recent(data)),
            history::timings(camera, speed_in_play),
            history::sessions(&data.latest_speeds(SESSIONS_SHOWN)),
            devices::camera_in_use(camera),
            devices::video_devices(&vision::video_nodes()),
            devices::sound_devices(&settings),
            system.screens(),
            system.usb_devices(),
            system.computer(),
        ];
        Self(page(findings, &tables).into_string())
    }

    /// Writes the page to `out`, or under a dated name if that is a folder, and gives its path.
    pub fn write(&self, out: &Path) -> Result<PathBuf> {
        let path = if out.is_dir() {
            let now = jiff::ZonedDateTime::now().strftime("%Y%m%d-%H%M%S");
            out.join(format!("playwall-health-{now}.html"))
        } else {
            out.into()
        };
        if path.exists() && !path.is_file() {
            let path = path.display();
            return Err(anyhow!(
                "{path} is a pipe or a device; name an ordinary file"
            ));
        }
        let written = records::replace(&path, |file| {
            // The page is made to be passed on, so it is not private as the records are.
            file.set_permissions(PermissionsExt::from_mode(0o644)).ok();
            file.write_all(self.0.as_bytes())
        });
        written.map_err(|cause| {
            anyhow!(
                "cannot write {} ({cause}); make room, or name a folder that can be written",
                path.display()
            )
        })?;
        Ok(path)
    }
}

fn page(findings: &[Finding], tables: &[Table]) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                (start_of_head(Scripts::Forbidden))
                title { "Playwall: the machine's health" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    p.brand { "Playwall " (env!("CARGO_PKG_VERSION")) }
                    h1 { "The machine's health" }
                    p { (summary(findings)) " Checked at " (history::local_time(Timestamp::now())) "." }
                    p.quiet {
                        "This page says nothing about any child, and may be sent to whoever helps you. "
                        "Each \"" (faults::GAP) "\" stands for a name, path or number that was left out."
                    }
                }
                main {
                    (checks(findings))
                    @for table in tables { (section(table)) }
                }
            }
        }
    }
}

fn summary(findings: &[Finding]) -> String {
    let count = |state: State| {
        let found = findings.iter().filter(|finding| finding.state == state);
        records::report::words::count(found.count(), state.word())
    };
    format!(
        "The checks found {} and {}.",
        count(State::Problem),
        count(State::Warning)
    )
}

fn checks(findings: &[Finding]) -> Markup {
    html! {
        section {
            h2 { "Checks" }
            table {
                @for finding in findings {
                    @let state = finding.state.word();
                    tr {
                        th scope="row" { (finding.part) }
                        td { span class=(state) { (state) } }
                        td { (finding.shared_text) }
                    }
                }
            }
        }
    }
}

fn section(table: &Table) -> Markup {
    html! {
        section {
            h2 { (table.title) }
            @if table.rows.is_empty() {
                p.quiet { (table.if_empty) }
            } @else if table.headings.is_empty() {
                table {
                    @for row in &table.rows {
                        tr { th scope="row" { (row[0]) } td { (row[1]) } }
                    }
                }
            } @else {
                div.wide tabindex="0" {
                    table {
                        tr { @for heading in table.headings { th scope="col" { (heading) } } }
                        @for row in &table.rows {
                            tr { @for cell in row { td { (cell) } } }
                        }
                    }
                }
            }
        }
    }
}
