//! What a script has been told of the next try's help, before it has opened that trial.

use super::trial::Help;

/// It lasts for one step of the script.
#[derive(Clone, Debug, Default)]
pub(crate) struct Promises {
    /// Counts the stretches of this step. A new one begins with each state and each next posture.
    stretch: u32,
    /// The help that the script has been told of in this stretch.
    made: Option<Help>,
    /// The last stretch that opened a trial after asking, and that trial's serial number.
    kept: Option<(u32, u64)>,
    /// A stretch that is known to open a trial, and the help that is due in that trial.
    foreseen: Option<(u32, Help)>,
}

impl Promises {
    /// What the script has been told so far says nothing of its next trial.
    pub fn begin_stretch(&mut self) {
        self.stretch = self.stretch.wrapping_add(1);
        self.made = None;
    }

    pub fn make(&mut self, help: Help) {
        self.made = Some(help);
    }

    /// The help that was promised for the trial with this serial number, which has just opened.
    pub fn keep(&mut self, serial: u64) -> Option<Help> {
        let help = self.made.take()?;
        self.kept = Some((self.stretch, serial));
        Some(help)
    }

    /// The stretch in which help was promised for the trial with this serial number, if it was.
    pub fn stretch_of(&self, serial: u64) -> Option<u32> {
        let (stretch, kept_for) = self.kept?;
        (kept_for == serial).then_some(stretch)
    }

    pub fn foresee(&mut self, stretch: u32, help: Help) {
        self.foreseen = Some((stretch, help));
    }

    /// The help that is due in the trial which this stretch will open, if it will open one.
    pub fn foreseen(&self) -> Option<Help> {
        let (stretch, help) = self.foreseen?;
        (stretch == self.stretch).then_some(help)
    }
}
