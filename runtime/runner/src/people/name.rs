//! What `--source` names.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use game::Temper;

/// A source, not yet opened.
#[derive(Clone, Debug, PartialEq)]
pub enum SourceName {
    Camera(Option<String>),
    Recording(PathBuf),
    /// A simulated child who is drawn, and then found by the tracker.
    Sim(Temper),
    /// A simulated child whose skeleton goes straight to the game.
    Puppet(Temper),
}

impl SourceName {
    /// How the simulated child behaves, if there is one.
    pub fn temper(&self) -> Option<Temper> {
        match *self {
            Self::Sim(temper) | Self::Puppet(temper) => Some(temper),
            Self::Camera(_) | Self::Recording(_) => None,
        }
    }

    pub fn is_simulated(&self) -> bool {
        self.temper().is_some()
    }
}

impl FromStr for SourceName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (kind, detail) = text.split_once(':').unwrap_or((text, ""));
        let temper = || {
            Temper::named(detail).ok_or_else(|| {
                let names = Temper::NAMED.map(|(name, _)| format!("{kind}:{name}"));
                format!(
                    "there is no such simulated child; choose from {}, or {kind}:learner-0 to {kind}:learner-100",
                    names.join(", ")
                )
            })
        };
        match kind {
            "camera" if detail.is_empty() => Ok(Self::Camera(None)),
            "camera" => Ok(Self::Camera(Some(detail.into()))),
            "sim" => temper().map(Self::Sim),
            "puppet" => temper().map(Self::Puppet),
            _ => Ok(Self::Recording(text.into())),
        }
    }
}

impl fmt::Display for SourceName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Camera(None) => write!(f, "camera"),
            Self::Camera(Some(id)) => write!(f, "camera:{id}"),
            Self::Recording(path) => write!(f, "{}", path.display()),
            Self::Sim(temper) => write!(f, "sim:{temper}"),
            Self::Puppet(temper) => write!(f, "puppet:{temper}"),
        }
    }
}
