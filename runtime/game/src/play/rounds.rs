//! Counts the rounds of a session. A round is one run of the script from its start to its end. Only
//! a session in a visit has more than one.

/// How far the session has got through its rounds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rounds {
    /// This round's invitation has been skipped.
    pub is_past_invitation: bool,
    /// The seconds that had been played when this round began. `None` in the first.
    pub began_at_s: Option<f64>,
    /// The seconds that had been played when the last round ended, until the next begins.
    pub ended_at_s: Option<f64>,
    /// What the therapist has added to the session's length, or taken from it.
    pub extra_s: f64,
    /// If the child's latest answer was "stop", or a "no" outside any trial, how many trials had
    /// been opened by then.
    pub declined_after: Option<u64>,
    pub lines: LinesOfStep,
}

/// What the script has given Max to say in this step.
#[derive(Clone, Debug, Default)]
pub(crate) struct LinesOfStep {
    pub any: bool,
    /// The last of them that was a word of praise and no more.
    pub praise: Option<String>,
}

impl LinesOfStep {
    pub fn note(&mut self, line: Option<&str>, is_praise: bool) {
        let Some(line) = line else { return };
        self.any = true;
        if is_praise {
            self.praise = Some(line.to_owned());
        }
    }
}

impl Rounds {
    /// Forgets all but the session's length, which a visit may still ask for.
    pub fn close(&mut self) {
        *self = Self {
            extra_s: self.extra_s,
            ..Self::default()
        };
    }

    pub fn is_past_first(&self) -> bool {
        self.began_at_s.is_some()
    }
}
