//! The wall's language.

use anyhow::Result;
use game::Words;

use crate::menu::Menu;
use crate::prompter::{beside_max, panel};

impl Menu {
    /// On a new wall this is the first screen, with nothing to go back to.
    pub(super) fn ask_for_language(&mut self, can_leave: bool) -> Result<()> {
        let mut languages = Words::all_builtin();
        languages.sort_by_key(|words| words.language != self.memory.language());
        let remarks: Vec<_> = languages
            .iter()
            .map(|words| self.games_remark(&words.language))
            .collect();
        let rows = languages
            .iter()
            .zip(&remarks)
            .map(|(words, remark)| (words.name.as_str(), remark.as_str()));
        let lines = [
            "Welcome to Playwall. A few steps set the wall up, and each can be changed later.",
            "Which language should Max speak and hear? A game that has not been translated keeps \
             its own. This guide and the menu are in English only.",
        ];
        let row = if can_leave {
            self.prompter
                .choose_or_back(beside_max(panel("Language", &lines[1..], rows)))?
        } else {
            self.prompter
                .choose(beside_max(panel("Language", &lines, rows)))?
        };
        self.use_language(&languages[row].language)
    }

    /// Says which games there are in `language`.
    fn games_remark(&self, language: &str) -> String {
        if language == Words::USUAL_LANGUAGE {
            return "every built-in game".into();
        }
        let games = self.games_in(language);
        if games.is_empty() {
            "no game yet".into()
        } else {
            format!("only {}", games.join(", "))
        }
    }
}
