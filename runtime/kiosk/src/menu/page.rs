//! A screen whose rows each do something.

use anyhow::Result;
use records::translation::{tr, tr_message};
use stage::{Detail, Panel};

use super::Menu;
use crate::prompter::{Exit, panel};
use crate::stick::plain_lines;

/// A title, some lines and a list of rows, with the action of each row.
pub struct Page<'a> {
    panel: Panel,
    actions: Vec<RowAction<'a>>,
}

/// The most sessions in one list. Older ones can be found on their child's page, or in an export.
pub const MAX_LISTED: usize = 200;

type RowAction<'a> = Box<dyn FnOnce(&mut Menu) -> Result<()> + 'a>;

/// A row's action returns this as its error to close the page that the row is on.
#[derive(Debug)]
pub struct ClosePage;

impl<'a> Page<'a> {
    pub fn new(title: &str, lines: &[&str]) -> Self {
        Self {
            panel: panel(title, lines, []),
            actions: Vec::new(),
        }
    }

    /// Adds a row at the end, with `value` shown to the right of `label`.
    pub fn row(
        &mut self,
        label: impl Into<String>,
        value: impl Into<String>,
        action: impl FnOnce(&mut Menu) -> Result<()> + 'a,
    ) {
        self.panel.rows.push((label.into(), value.into()));
        self.actions.push(Box::new(action));
    }

    /// Gives the row that was added last a picture or an explanation.
    pub fn detail(&mut self, detail: Detail) {
        let rows_before = self.panel.rows.len() - 1;
        self.panel.details.resize(rows_before, Detail::default());
        self.panel.details.push(detail);
    }

    /// Gives the row that was added last an explanation.
    pub fn explain(&mut self, text: &str) {
        self.detail(Detail::explained(text));
    }
}

impl Menu {
    /// Shows a page until the therapist goes back. The page is made again after each action, so
    /// that it shows what the action changed.
    pub(super) fn show_page<'a>(
        &mut self,
        make_page: impl Fn(&mut Self) -> Result<Page<'a>>,
    ) -> Result<()> {
        self.show_live_page(&make_page, &mut |_| Ok(()))
    }

    /// Like [`show_page`](Self::show_page), but `refresh` may change the panel ten times a second.
    pub(super) fn show_live_page<'a>(
        &mut self,
        make_page: &dyn Fn(&mut Self) -> Result<Page<'a>>,
        refresh: &mut dyn FnMut(&mut Panel) -> Result<()>,
    ) -> Result<()> {
        loop {
            self.read_news();
            let Page { mut panel, actions } = make_page(self)?;
            panel.rows.push((tr("Back").into(), String::new()));
            let row = self.prompter.choose_live(panel, refresh)?;
            // The last row, Back, is the only one without an action.
            let Some(action) = actions.into_iter().nth(row) else {
                return Err(Exit::Back.into());
            };
            match self.run_action(action) {
                Ok(()) => {}
                Err(error) if error.is::<ClosePage>() => return Ok(()),
                Err(error) => return Err(error),
            }
        }
    }

    /// Runs `action`, and tells the therapist if it fails. Going back from it is not a failure.
    /// [`Exit::Leave`] and [`ClosePage`] are passed on to the caller.
    pub(super) fn run_action(
        &mut self,
        action: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let Err(error) = action(self) else {
            return Ok(());
        };
        if Exit::is_back(&error) {
            return Ok(());
        }
        if error.is::<Exit>() || error.is::<ClosePage>() {
            return Err(error);
        }
        let lines = plain_lines(&tr_message(&error.to_string()));
        self.prompter
            .tell(tr("That did not work"), &as_strs(&lines))
    }
}

pub fn as_strs(lines: &[String]) -> Vec<&str> {
    lines.iter().map(String::as_str).collect()
}

impl std::fmt::Display for ClosePage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("done")
    }
}

impl std::error::Error for ClosePage {}
