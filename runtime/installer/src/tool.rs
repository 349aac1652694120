//! Running the system's own programs, never through a shell.

use std::ffi::OsStr;
use std::io::Write;
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, bail};

/// A program with its arguments, and what it is given on its standard input.
pub struct Tool {
    command: Command,
    input: String,
}

impl Tool {
    pub fn new(program: &str) -> Self {
        Self {
            command: Command::new(program),
            input: String::new(),
        }
    }

    pub fn arg(mut self, argument: impl AsRef<OsStr>) -> Self {
        self.command.arg(argument);
        self
    }

    /// Adds several arguments, which are written with spaces between them.
    pub fn flags(mut self, flags: &str) -> Self {
        self.command.args(flags.split_whitespace());
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    /// Keys are passed in this way, so that they are never in a file or among the arguments.
    pub fn input(mut self, text: &str) -> Self {
        self.input = text.into();
        self
    }

    /// Gives what the program printed. It is an error if the program fails.
    pub fn run(self) -> Result<String> {
        let name = self.name();
        let output = self.output()?;
        if !output.status.success() {
            let complaint = String::from_utf8_lossy(&output.stderr);
            bail!("{name} says: {}", complaint.trim());
        }
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// Gives the program's exit status, or `None` if a signal ended it.
    pub fn status(self) -> Result<Option<i32>> {
        let output = self.output()?;
        eprint!("{}", String::from_utf8_lossy(&output.stderr));
        Ok(output.status.code())
    }

    fn name(&self) -> String {
        self.command.get_program().display().to_string()
    }

    fn output(mut self) -> Result<Output> {
        let name = self.name();
        let mut child = self
            .command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .with_context(|| format!("{name} cannot be started"))?;
        if let Some(mut stdin) = child.stdin.take() {
            // A program that ends without reading says why in its own words.
            stdin.write_all(self.input.as_bytes()).ok();
        }
        Ok(child.wait_with_output()?)
    }
}
