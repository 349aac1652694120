//! How the kiosk is to run.

use std::path::{Path, PathBuf};

use anyhow::Result;
use records::DataFolder;
use runner::people::SourceName;

/// What the `kiosk` command's flags ask for.
pub struct Options {
    /// A source to use in place of the one in the settings.
    pub source: Option<SourceName>,
    /// Each folder that appears in this one counts as a stick. With `None`, mounted sticks do.
    pub sticks: Option<PathBuf>,
    /// Play is in a window, and not in full screen.
    pub window: bool,
    /// No window or sound device is opened.
    pub headless: bool,
    /// Keys come from standard input, and the menu's screens go to standard output.
    pub console: bool,
    /// Play runs on the simulated clock.
    pub fast: bool,
    /// The kiosk ends after this many hours.
    pub hours: Option<f64>,
    /// The first seed, for a run that can be repeated.
    pub seed: Option<u64>,
    pub import_children: ImportChildren,
}

/// Adds the children in a spreadsheet, and gives a line about each. The command line supplies this,
/// because a spreadsheet's columns are the flags of `child add`.
pub type ImportChildren =
    fn(list: &Path, update: bool, author: &str, data: &DataFolder) -> Result<Vec<String>>;
