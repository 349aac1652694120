//! The keyboard's layout.

use std::path::Path;

use anyhow::{Result, anyhow};
use records::tr_format;
use records::translation::tr;

use super::unless_back;
use crate::guide_step::GuideStep;
use crate::menu::Menu;
use crate::prompter::panel;
use crate::service::{self, StartSetting};

#[derive(Debug, PartialEq)]
struct Layout {
    /// Such as `French`.
    name: String,
    /// Such as `fr`.
    code: String,
}

/// With these layouts an ordinary keyboard types nothing.
const UNUSABLE: [&str; 2] = ["custom", "brai"];

impl Menu {
    pub(super) fn ask_for_keyboard(&mut self) -> Result<()> {
        if !service::is_running() {
            return self.leave_to_desktop(GuideStep::Keyboard);
        }
        let present = StartSetting::Keyboard
            .chosen(&self.data)
            .unwrap_or_default();
        let layouts = installed_layouts().unwrap_or_default();
        let present_layout = layouts.iter().find(|layout| layout.code == present);
        let name = present_layout.map_or(&present, |layout| &layout.name);
        let lines = [
            tr(
                "Which country is the keyboard made for? With the wrong one, names and passwords come \
                 out with other letters than those on the keys.",
            ),
            tr("If there is only a clicker, keep this one."),
        ];
        let rows = [(tr("Keep it"), name.as_str()), (tr("Choose another"), "")];
        while self
            .prompter
            .choose_or_back(panel(tr("Keyboard"), &lines, rows))?
            == 1
        {
            if let Some(code) = unless_back(self.pick_layout())? {
                return StartSetting::Keyboard.store(&code, &self.data);
            }
        }
        // A layout that is kept is stored too, or a restored backup would bring its own.
        StartSetting::Keyboard.store(&present, &self.data)
    }

    fn pick_layout(&mut self) -> Result<String> {
        let layouts = installed_layouts()?;
        let rows: Vec<_> = layouts
            .iter()
            .map(|layout| (layout.name.as_str(), layout.code.as_str()))
            .collect();
        let row = self
            .prompter
            .choose_alphabetical(tr("Which keyboard?"), &rows)?;
        Ok(layouts[row].code.clone())
    }
}

/// Reads the list from the folder in which xkbcommon looks for the layouts themselves.
fn installed_layouts() -> Result<Vec<Layout>> {
    let root = std::env::var_os("XKB_CONFIG_ROOT").unwrap_or("/usr/share/X11/xkb".into());
    let list =
        std::fs::read_to_string(Path::new(&root).join("rules/evdev.lst")).map_err(|cause| {
            anyhow!(tr_format!(
                "there is no list of keyboards ({cause}); install the package xkb-data",
                cause
            ))
        })?;
    Ok(layouts_in(&list))
}

/// The layouts in XKB's list, sorted by name. The list has sections whose headings begin with `!`.
fn layouts_in(list: &str) -> Vec<Layout> {
    let section = list
        .lines()
        .skip_while(|line| line.trim() != "! layout")
        .skip(1)
        .take_while(|line| !line.starts_with('!'));
    let mut layouts = Vec::new();
    for line in section {
        if let Some((code, name)) = line.trim().split_once(char::is_whitespace)
            && !UNUSABLE.contains(&code)
        {
            layouts.push(Layout {
                name: name.trim().into(),
                code: code.into(),
            });
        }
    }
    layouts.sort_by(|a, b| a.name.cmp(&b.name));
    layouts
}
