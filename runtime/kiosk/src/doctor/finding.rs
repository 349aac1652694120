//! What a check has found.

/// What was found about one part of the machine.
pub struct Finding {
    pub part: &'static str,
    pub state: State,
    /// What was found, and unless all is well, the remedy. It is for those at the machine.
    pub text: String,
    /// The same for a helper elsewhere. It has no path and nothing that anybody typed, since those
    /// can hold a child's name.
    pub(super) shared_text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Good,
    /// Play can go on, but something is missing or worse than it should be.
    Warning,
    /// This must be mended.
    Problem,
}

/// The result of one check, which is a [`Finding`] without the part's name.
pub(super) struct Check {
    pub state: State,
    pub shared_text: String,
    private_text: Option<String>,
}

impl State {
    pub fn word(self) -> &'static str {
        match self {
            Self::Good => "ok",
            Self::Warning => "warning",
            Self::Problem => "problem",
        }
    }
}

impl Check {
    /// `shared_text` may hold only the program's own words, numbers, and the names of hardware.
    pub fn new(state: State, shared_text: impl Into<String>) -> Self {
        Self {
            state,
            shared_text: shared_text.into(),
            private_text: None,
        }
    }

    pub fn good(shared_text: impl Into<String>) -> Self {
        Self::new(State::Good, shared_text)
    }

    pub fn warning(shared_text: impl Into<String>) -> Self {
        Self::new(State::Warning, shared_text)
    }

    pub fn problem(shared_text: impl Into<String>) -> Self {
        Self::new(State::Problem, shared_text)
    }

    /// Gives those at the machine a fuller text, which may hold anything.
    pub fn privately(self, text: impl Into<String>) -> Self {
        Self {
            private_text: Some(text.into()),
            ..self
        }
    }

    pub fn of(self, part: &'static str) -> Finding {
        Finding {
            part,
            state: self.state,
            text: self.private_text.unwrap_or(self.shared_text.clone()),
            shared_text: self.shared_text,
        }
    }
}
