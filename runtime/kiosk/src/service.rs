//! What the kiosk asks of the system when it runs as a service. Its Unix user has no rights, so it
//! writes files, which the service's start script and other units read.

use std::fmt::Display;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use records::translation::tr;
use records::{DataFolder, tr_format};

/// A setting that is one line in a file of the data folder. The start script puts it into the
/// environment, so it takes effect when Playwall starts again.
#[derive(Clone, Copy)]
pub enum StartSetting {
    /// The name of an XKB layout, such as `fr`.
    Keyboard,
    /// An IANA name, such as `Europe/Paris`.
    TimeZone,
}

const CLOCK_PATIENCE: Duration = Duration::from_secs(15);
/// A clock that is this near to the time that was asked for counts as set.
const CLOCK_TOLERANCE: Duration = Duration::from_secs(120);
const CLOCK_POLL_INTERVAL: Duration = Duration::from_millis(50);

pub fn is_running() -> bool {
    folder().is_ok()
}

pub fn power_off() -> Result<()> {
    std::fs::write(folder()?.join("power-off"), "").map_err(|cause| {
        anyhow!(tr_format!(
            "cannot ask for that ({cause}); press the power button briefly",
            cause
        ))
    })
}

/// Asks for the clock to be set, and waits until it has been.
pub fn set_clock(time: Timestamp) -> Result<()> {
    let failure = |cause: &dyn Display| {
        anyhow!(tr_format!(
            "the clock could not be set ({cause}); try again, or set it in the computer's firmware, to UTC",
            cause
        ))
    };
    let draft = folder()?.join("clock-draft");
    let request = folder()?.join("set-clock");
    std::fs::write(&draft, format!("{}\n", time.as_second()))
        .and_then(|()| std::fs::rename(&draft, &request))
        .map_err(|cause| failure(&cause))?;
    // The unit that sets the clock deletes the request afterwards, whether or not it succeeded.
    let deadline = Instant::now() + CLOCK_PATIENCE;
    while request.exists() {
        if Instant::now() >= deadline {
            // If the request stayed, it might later set the clock to a time that has passed.
            std::fs::remove_file(&request).ok();
            return Err(failure(&tr("the system did not answer")));
        }
        std::thread::sleep(CLOCK_POLL_INTERVAL);
    }
    if Timestamp::now().duration_since(time).unsigned_abs() > CLOCK_TOLERANCE {
        return Err(failure(&tr("the system refused")));
    }
    Ok(())
}

/// The folder that systemd gives the service.
fn folder() -> Result<PathBuf> {
    let folder = std::env::var_os("RUNTIME_DIRECTORY").context("this is not the service")?;
    Ok(folder.into())
}

impl StartSetting {
    pub const ALL: [Self; 2] = [Self::Keyboard, Self::TimeZone];

    /// The value that the next start will have.
    pub fn chosen(self, data: &DataFolder) -> Option<String> {
        let text = std::fs::read_to_string(self.path(data)).unwrap_or_default();
        match text.lines().next().map(str::trim) {
            None | Some("") => self.in_effect(),
            Some(line) => Some(line.into()),
        }
    }

    pub fn store(self, value: &str, data: &DataFolder) -> Result<()> {
        Ok(data.store(&self.path(data), format!("{value}\n").as_bytes())?)
    }

    pub fn awaits_restart(self, data: &DataFolder) -> bool {
        self.chosen(data) != self.in_effect()
    }

    /// `None` for a time zone that has no name.
    fn in_effect(self) -> Option<String> {
        match self {
            Self::Keyboard => {
                let layout = std::env::var("XKB_DEFAULT_LAYOUT").unwrap_or_default();
                Some(if layout.is_empty() {
                    "us".into()
                } else {
                    layout
                })
            }
            Self::TimeZone => TimeZone::system().iana_name().map(String::from),
        }
    }

    fn path(self, data: &DataFolder) -> PathBuf {
        data.join(match self {
            Self::Keyboard => "keyboard",
            Self::TimeZone => "timezone",
        })
    }
}
