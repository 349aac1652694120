//! The system that is running, which is also the one that gets installed.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::copy::{self, Place};
use crate::disks::{self, Disk};
use crate::layout::{BOOT, SYSTEM};
use crate::screen::ProgressBar;
use crate::table::Table;

/// The initrd writes here which partition it mounted.
const SYSTEM_PARTITION_NOTE: &str = "/run/playwall-system-partition";

pub struct System {
    /// The stick or disk that the machine started from.
    pub disk: Disk,
    /// Such as "Playwall 0.1.0 of 2026-12-31".
    pub title: String,
    /// The hash that the system's partition had when the image was made.
    sha256: String,
}

impl System {
    pub fn running() -> Result<Self> {
        let note = fs::read_to_string(SYSTEM_PARTITION_NOTE)?;
        let partition = Path::new(note.trim());
        let has_it = |disk: &Disk| disk.partitions.iter().any(|it| it.path == partition);
        let disk = disks::list()?.into_iter().find(has_it);

        let command_line = fs::read_to_string("/proc/cmdline")?;
        let setting = |name: &str| {
            let mut words = command_line.split_whitespace();
            let value = words.find_map(|word| word.strip_prefix(name)?.strip_prefix('='));
            value.with_context(|| format!("The boot image has no {name}"))
        };
        let version = setting("playwall.version")?;
        let built = setting("playwall.built")?;
        Ok(Self {
            disk: disk.context("The disk that Playwall started from has gone")?,
            title: format!("Playwall {version} of {built}"),
            sha256: setting("playwall.sha256")?.into(),
        })
    }

    pub fn table(&self) -> Result<Table> {
        Table::read(&self.disk.path)
    }

    /// Reads the whole system from the stick. Starting it has checked only the parts that it used.
    pub fn check(&self) -> Result<()> {
        let mut bar = ProgressBar::show("Checking the stick", "Nothing has been changed yet.")?;
        let place = Place::of(&self.disk.path, self.table()?.entry(SYSTEM)?);
        copy::check(&place, &self.sha256, &mut |percent| bar.set(percent))
    }

    /// Copies this system to where `planned` puts it on `disk`, and checks the copy. It does not
    /// write that table.
    pub fn copy_to(&self, disk: &Path, planned: &Table, title: &str) -> Result<()> {
        let text = "Leave the stick in, and the power on. This takes a few minutes.";
        let mut bar = ProgressBar::show(title, text)?;
        let own = self.table()?;
        let places = |name| -> Result<(Place, Place)> {
            let from = Place::of(&self.disk.path, own.entry(name)?);
            let to = Place::of(disk, planned.entry(name)?);
            Ok((from, to))
        };
        let (boot_from, boot_to) = places(BOOT)?;
        let (system_from, system_to) = places(SYSTEM)?;

        let boot_sha256 = copy::sha256(&boot_from, &mut |_| {})?;
        copy::copy(&boot_from, &boot_to, &mut |percent| bar.set(percent / 20))?;
        copy::copy(&system_from, &system_to, &mut |percent| {
            bar.set(5 + percent * 65 / 100)
        })?;

        copy::forget_cached(disk)?;
        copy::check(&boot_to, &boot_sha256, &mut |_| {})?;
        copy::check(&system_to, &self.sha256, &mut |percent| {
            bar.set(70 + percent * 30 / 100)
        })
    }
}
