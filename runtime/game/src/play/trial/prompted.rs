//! The help that a try is given under most-to-least prompting or time delay.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The help that a try is to begin with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Help {
    pub level: u32,
    /// Under time delay, how long a first try waits before the help.
    pub delay: Option<Duration>,
}

/// How a try came by its level. Recordings store this, so its fields keep their names.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Prompted {
    /// The try's place among those at its posture, from 1.
    pub try_number: u32,
    pub delay: Option<Duration>,
    /// The script gives the help, and not Playwall.
    pub by_script: bool,
}
