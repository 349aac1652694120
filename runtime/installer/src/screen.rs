//! The screens, which whiptail draws on the text console. They need no graphics driver.

use std::io::Write;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};

const WIDTH: usize = 76;
const COLOURS: &str = "root=white,blue roottext=white,blue window=black,lightgray \
    border=blue,lightgray title=blue,lightgray shadow=black,black textbox=black,lightgray \
    listbox=black,lightgray actlistbox=black,cyan actsellistbox=white,blue entry=black,cyan \
    button=white,blue actbutton=white,blue compactbutton=black,lightgray \
    fullscale=white,blue emptyscale=black,cyan";
const HINT: &str = "Playwall      Arrow keys: move.  Enter: choose.  Esc: back.";

/// Gives the index of the row that is chosen, or `None` for Esc. The cursor starts on the first.
pub fn choose(title: &str, text: &str, rows: &[&str]) -> Result<Option<usize>> {
    let mut command = whiptail(title, "--menu", text, rows.len() + 2);
    command.arg(rows.len().to_string());
    for (index, row) in rows.iter().enumerate() {
        // A typed letter moves to a row by its tag, so no tag begins with one.
        command.arg(format!("#{index}")).arg(row);
    }
    let tag = answer(command)?;
    Ok(tag.and_then(|tag| tag.trim_start_matches('#').parse().ok()))
}

/// Shows `text` until `button` is chosen.
pub fn tell(title: &str, text: &str, button: &str) -> Result<()> {
    while choose(title, text, &[button])?.is_none() {}
    Ok(())
}

/// Whether `yes` is chosen. The cursor starts on the other row.
pub fn confirm(title: &str, text: &str, yes: &str) -> Result<bool> {
    Ok(choose(title, text, &["No, go back", yes])? == Some(1))
}

/// Asks for a line of text, which starts as `typed`.
pub fn ask(title: &str, text: &str, typed: &str) -> Result<Option<String>> {
    let mut command = whiptail(title, "--inputbox", text, 3);
    command.arg(typed);
    answer(command)
}

/// Asks for a line of text that is shown as stars.
pub fn ask_secret(title: &str, text: &str) -> Result<Option<String>> {
    answer(whiptail(title, "--passwordbox", text, 3))
}

/// Shows `text` until the next screen takes its place.
pub fn show_busy(title: &str, text: &str) -> Result<()> {
    answer(whiptail(title, "--infobox", text, 0))?;
    Ok(())
}

/// A bar that fills as work is done.
pub struct ProgressBar {
    whiptail: Child,
    percent: u64,
}

impl ProgressBar {
    pub fn show(title: &str, text: &str) -> Result<Self> {
        let mut command = whiptail(title, "--gauge", text, 1);
        command.arg("0").stdin(Stdio::piped());
        Ok(Self {
            whiptail: command.spawn()?,
            percent: 0,
        })
    }

    pub fn set(&mut self, percent: u64) {
        if percent == self.percent {
            return;
        }
        self.percent = percent;
        if let Some(stdin) = &mut self.whiptail.stdin {
            writeln!(stdin, "{percent}").ok();
        }
    }
}

impl Drop for ProgressBar {
    /// Waiting closes whiptail's input, and that ends it.
    fn drop(&mut self) {
        self.whiptail.wait().ok();
    }
}

/// A box of some `kind`, with room for `text` and for `more_lines` below it.
fn whiptail(title: &str, kind: &str, text: &str, more_lines: usize) -> Command {
    eprintln!("screen: {title}");
    let text = format!("\n{}", wrap(text, WIDTH - 6));
    let height = text.lines().count() + more_lines + 6;
    let mut command = Command::new("whiptail");
    command
        .env("NEWT_COLORS", COLOURS)
        .args(["--backtitle", HINT, "--title", title])
        .args(["--notags", "--nocancel", "--ok-button", "Enter"])
        .args([kind, "--", &text])
        .args([height.to_string(), WIDTH.to_string()]);
    command
}

/// whiptail draws on its standard output, and gives its answer on its standard error.
fn answer(mut command: Command) -> Result<Option<String>> {
    let output = command
        .stdin(Stdio::inherit())
        .stdout(Stdio::inherit())
        .output()
        .context("the screen cannot be shown")?;
    let typed = String::from_utf8_lossy(&output.stderr).into_owned();
    Ok(output.status.success().then_some(typed))
}

/// Breaks lines between words, so that the box's height is known. whiptail would cut off the rest.
fn wrap(text: &str, width: usize) -> String {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in paragraph.split_inclusive(' ') {
            if line.chars().count() + word.trim_end().chars().count() > width {
                lines.push(std::mem::take(&mut line));
            }
            line.push_str(word);
        }
        lines.push(line);
    }
    lines.join("\n")
}
