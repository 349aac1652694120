//! A screen whose rows each do something.

use anyhow::Result;
use stage::Panel;

use super::Menu;
use crate::prompter::{Exit, panel};

pub struct Page<'a> {
    pub panel: Panel,
    actions: Vec<RowAction<'a>>,
}

type RowAction<'a> = Box<dyn FnOnce(&mut Menu) -> Result<()> + 'a>;

/// What a row gives when its page has no more to show.
#[derive(Debug)]
pub struct Done;

impl<'a> Page<'a> {
    pub fn new(title: &str, lines: &[&str]) -> Self {
        Self {
            panel: panel(title, lines, []),
            actions: Vec::new(),
        }
    }

    pub fn row(
        &mut self,
        label: impl Into<String>,
        value: impl Into<String>,
        action: impl FnOnce(&mut Menu) -> Result<()> + 'a,
    ) -> &mut Self {
        self.panel.rows.push((label.into(), value.into()));
        self.actions.push(Box::new(action));
        self
    }

    /// Adds a row in front of the one at `at`.
    pub fn insert(
        &mut self,
        at: usize,
        label: &str,
        action: impl FnOnce(&mut Menu) -> Result<()> + 'a,
    ) {
        self.panel.rows.insert(at, (label.into(), String::new()));
        self.actions.insert(at, Box::new(action));
    }
}

impl Menu {
    /// Shows the page that `fill` makes, anew after each choice, until the therapist goes back.
    pub(super) fn browse<'a>(
        &mut self,
        fill: impl Fn(&mut Self) -> Result<Page<'a>>,
    ) -> Result<()> {
        self.browse_live(fill, |_| Ok(()))
    }

    /// The same, with `refresh` called ten times a second.
    pub(super) fn browse_live<'a>(
        &mut self,
        fill: impl Fn(&mut Self) -> Result<Page<'a>>,
        mut refresh: impl FnMut(&mut Panel) -> Result<()>,
    ) -> Result<()> {
        loop {
            self.read_news();
            let Page { mut panel, actions } = fill(self)?;
            panel.rows.push(("Back".into(), String::new()));
            let at = self.prompter.choose(panel, &mut refresh)?;
            match self.attempt(actions.into_iter().nth(at).ok_or(Exit::Back)?) {
                Err(error) if error.is::<Done>() => return Ok(()),
                other => other?,
            }
        }
    }

    /// Does `action`, and shows any failure. Going back from it is none.
    pub(super) fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        match action(self) {
            Err(error) if error.downcast_ref() == Some(&Exit::Back) => Ok(()),
            Err(error) if !error.is::<Exit>() && !error.is::<Done>() => {
                let lines = crate::stick::plain_lines(&error.to_string());
                self.prompter.tell("That did not work", &as_strs(&lines))
            }
            other => other,
        }
    }
}

pub fn as_strs(lines: &[String]) -> Vec<&str> {
    lines.iter().map(String::as_str).collect()
}

impl std::fmt::Display for Done {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("done")
    }
}

impl std::error::Error for Done {}
