//! The camera's live picture, first with advice on its place and then with the play zone.

use std::time::{Duration, Instant};

use anyhow::Result;
use records::tr_format;
use records::translation::tr;
use runner::device::Device;
use stage::{Mark, Panel};

use super::{placing, went_on};
use crate::channels::SharedStatus;
use crate::menu::Menu;
use crate::menu::page::{ClosePage, Page};
use crate::menu::zone::preview_file;
use crate::prompter::panel;

/// Advice that changed with every picture could not be read.
const ADVICE_INTERVAL: Duration = Duration::from_secs(1);

impl Menu {
    pub(super) fn check_camera(&mut self) -> Result<()> {
        let status = self.prompter.channels.status.clone();
        loop {
            let whole_picture = Device {
                zone: None,
                ..self.device.clone()
            };
            let mut advice_due = Instant::now();
            let mut refresh = |panel: &mut Panel| {
                show_picture(panel, &status, &whole_picture, &mut advice_due);
                Ok(())
            };
            self.prompter.forget_rows();
            let screen = panel(
                tr("Camera"),
                &[],
                [(tr("Next"), ""), (tr("Choose another camera"), "")],
            );
            let row = self.prompter.choose_live_or_back(screen, &mut refresh);
            status.lock().photo = None;
            if row? == 0 {
                return Ok(());
            }
            went_on(self.pick_camera(tr("Which camera?")))?;
        }
    }

    pub(super) fn check_play_zone(&mut self) -> Result<()> {
        let first_rows = || {
            let mut page = Page::new(tr("Play zone"), &[]);
            page.row(tr("Next"), "", |_| Err(ClosePage.into()));
            page
        };
        self.show_zone_after(first_rows, &|panel, has_picture| {
            let (advice, label) = if has_picture {
                (
                    tr("Narrow the zone until it holds only the mat. Max ignores anybody outside."),
                    tr("Next"),
                )
            } else {
                (
                    tr("Plug the camera in, or set the zone later from the menu."),
                    tr("Skip"),
                )
            };
            panel.lines.push(advice.into());
            panel.rows[0].0 = label.into();
        })
    }
}

fn show_picture(
    panel: &mut Panel,
    shared_status: &SharedStatus,
    device: &Device,
    advice_due: &mut Instant,
) {
    let mut status = shared_status.lock();
    let Some(frame) = status.frame.clone() else {
        status.photo = None;
        show_absence(panel, status.camera_trouble.as_deref());
        *advice_due = Instant::now();
        return;
    };
    let person = status
        .landmarks
        .as_ref()
        .map(|landmarks| landmarks.pixels());
    drop(status);

    let photo = preview_file(&frame, device).map(Into::into);
    shared_status.lock().photo = photo;
    if Instant::now() >= *advice_due {
        *advice_due = Instant::now() + ADVICE_INTERVAL;
        panel.findings = placing::advice(&frame, person.as_ref());
    }
    panel.lines.clear();
    panel.rows[0].0 = tr("Next").into();
}

fn show_absence(panel: &mut Panel, trouble: Option<&str>) {
    panel.lines = vec![tr("Max needs a camera to see who is playing.").into()];
    let remedy = tr(
        "There is no picture. Plug the camera into a USB 3 socket, which is often blue, \
         or choose another camera. The picture then comes within a few seconds.",
    );
    panel.findings = vec![(Mark::Poor, remedy.into())];
    if let Some(trouble) = trouble {
        panel
            .findings
            .push((Mark::Unknown, tr_format!("The cause: {trouble}", trouble)));
    }
    panel.rows[0].0 = tr("Skip").into();
}
