//! The machine's health.

use anyhow::Result;
use runner::messages;

use super::Menu;
use super::page::{Page, as_strs};
use crate::doctor::{self, State};
use crate::stick::plain_lines;

impl Menu {
    pub(super) fn health(&mut self) -> Result<()> {
        self.prompter
            .busy("Checking the machine", "This takes a few seconds.");
        let status = self.prompter.status();
        let camera = match (&status.camera_trouble, &status.frame) {
            (Some(trouble), _) => Err(trouble.clone()),
            (_, Some(frame)) => Ok((format!("{}×{}", frame.width, frame.height), frame.depth.is_some())),
            _ => {
                Err("there is no picture; check the camera's cable, and the choice under Sound and camera"
                    .into())
            }
        };
        let speed = status.speed.clone();
        drop(status);
        let findings = doctor::examine(camera, &self.data, &self.store);
        self.browse(|menu| {
            let mut page = Page::new("Machine's health", &[]);
            let mut add = |label: String, value: String, text: String| {
                page.row(label.clone(), value, move |menu| {
                    menu.prompter.tell(&label, &as_strs(&plain_lines(&text)))
                });
            };
            for (game, failures) in &menu.memory.failures {
                add(
                    format!("The game {game}"),
                    if menu.memory.is_set_aside(game) {
                        "set aside"
                    } else {
                        "had a problem"
                    }
                    .into(),
                    failures.last.clone(),
                );
            }
            for it in &findings {
                let value = if it.state == State::Good {
                    format!("ok: {}", it.text)
                } else {
                    format!("{}: {}", it.state.word().to_uppercase(), it.text)
                };
                add(plain_lines(it.part).concat(), value, it.text.clone());
            }
            add("Speed".into(), speed.clone(), speed.clone());
            let warnings = messages::latest_warnings();
            add(
                "Latest warnings".into(),
                warnings.len().to_string(),
                warnings.join("\n"),
            );
            add(
                "Version".into(),
                env!("CARGO_PKG_VERSION").into(),
                format!("Playwall {}", env!("CARGO_PKG_VERSION")),
            );
            Ok(page)
        })
    }
}
