//! The wall's language.

use anyhow::Result;
use records::translation::tr;

use crate::menu::Menu;
use crate::prompter::{beside_max, panel};

impl Menu {
    /// On a new wall this is the first screen, with nothing to go back to.
    pub(super) fn ask_for_language(&mut self, can_leave: bool) -> Result<()> {
        let mut languages = self.language_options();
        languages.sort_by_key(|(_, code)| code != self.memory.language());
        let rows = languages.iter().map(|(name, _)| (name.as_str(), ""));
        let lines = [
            tr("Welcome to Playwall. A few steps set the wall up, and each can be changed later."),
            tr("Which language should Max and the menu use? A child can have their own."),
        ];
        let row = if can_leave {
            self.prompter
                .choose_or_back(beside_max(panel(tr("Language"), &lines[1..], rows)))?
        } else {
            self.prompter
                .choose(beside_max(panel(tr("Language"), &lines, rows)))?
        };
        let (_, code) = &languages[row];
        self.use_language(code)
    }
}
