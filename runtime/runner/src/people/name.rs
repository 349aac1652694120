//! What `--source` names.

use std::fmt;
use std::mem::discriminant;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use game::Temper;
use vision::kinect;

/// A source, not yet opened.
#[derive(Clone, Debug, PartialEq)]
pub enum SourceName {
    Camera(Option<String>),
    Recording(PathBuf),
    /// A simulated child who is drawn, and then found by the tracker.
    Sim(Temper),
    /// A simulated child whose skeleton goes straight to the game.
    Puppet(Temper),
    /// One source for each player of a group, from the screen's left. They are all drawn children,
    /// all puppets or all recordings.
    Several(Vec<SourceName>),
}

/// What joins the sources of a group.
const JOINER: char = '+';

impl SourceName {
    /// How the simulated child behaves, if there is one. Of several, it is the first.
    pub fn temper(&self) -> Option<Temper> {
        match *self {
            Self::Sim(temper) | Self::Puppet(temper) => Some(temper),
            Self::Camera(_) | Self::Recording(_) => None,
            Self::Several(ref sources) => sources.first()?.temper(),
        }
    }

    pub fn is_simulated(&self) -> bool {
        self.temper().is_some()
    }

    /// The source of the player at `place`. If too few were named, they are used again in turn.
    pub fn of_player(&self, place: usize) -> &Self {
        match self {
            Self::Several(sources) if !sources.is_empty() => &sources[place % sources.len()],
            _ => self,
        }
    }

    /// Says what is wrong if this source does not give just so many players. A camera or a film
    /// can give any number.
    pub fn check_players(&self, players: usize) -> Result<(), String> {
        let given = match self {
            Self::Several(sources) => sources.len(),
            Self::Sim(_) | Self::Puppet(_) => 1,
            Self::Recording(path) if kinect::is_skeleton_file(path) => 1,
            Self::Camera(_) | Self::Recording(_) => players,
        };
        if given == players {
            return Ok(());
        }
        let counted = |count: usize| match count {
            1 => "1 player".to_owned(),
            _ => format!("{count} players"),
        };
        let fitting = (0..players).map(|place| self.of_player(place).clone());
        Err(format!(
            "the source \"{self}\" gives {}, but --child and --partner give {}; name every \
             player, as in --child a,b, or give one source for each, as in --source {}",
            counted(given),
            counted(players),
            Self::Several(fitting.collect()),
        ))
    }

    fn parse_several(text: &str) -> Result<Self, String> {
        let mut sources: Vec<Self> = Vec::new();
        for part in text.split(JOINER) {
            if part.is_empty() {
                return Err(format!(
                    "a source is missing beside a {JOINER}; write them as in sim:able+needs-help"
                ));
            }
            // Only the first simulated child needs its kind in front.
            let source = match sources.first() {
                Some(Self::Sim(_)) if is_bare(part) => Self::parse_one(&format!("sim:{part}")),
                Some(Self::Puppet(_)) if is_bare(part) => {
                    Self::parse_one(&format!("puppet:{part}"))
                }
                _ => Self::parse_one(part),
            };
            sources.push(source?);
        }
        if sources.iter().any(|it| matches!(it, Self::Camera(_))) {
            return Err("one camera sees all the players, so name it alone".into());
        }
        if !sources.is_sorted_by(|a, b| discriminant(a) == discriminant(b)) {
            return Err(format!(
                "sources that are joined with {JOINER} must be of one kind; write \
                 sim:able+needs-help, puppet:able+needs-help, or one file for each player"
            ));
        }
        Ok(Self::Several(sources))
    }

    fn parse_one(text: &str) -> Result<Self, String> {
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

/// Whether `text` is a plain word, and so names neither a kind of source nor a file.
fn is_bare(text: &str) -> bool {
    !text.contains([':', '.', '/'])
}

impl FromStr for SourceName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if names_several(text) {
            Self::parse_several(text)
        } else {
            Self::parse_one(text)
        }
    }
}

/// A file or a camera may have a plus in its own name, and that joins nothing.
fn names_several(text: &str) -> bool {
    if !text.contains(JOINER) || Path::new(text).exists() {
        return false;
    }
    let parts = || text.split(JOINER);
    let is_simulated = |part: &str| part.starts_with("sim:") || part.starts_with("puppet:");
    let is_source = |part: &str| part == "camera" || is_simulated(part) || Path::new(part).exists();
    parts().any(is_source) || parts().all(|part| Path::new(part).extension().is_some())
}

impl fmt::Display for SourceName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Camera(None) => write!(f, "camera"),
            Self::Camera(Some(id)) => write!(f, "camera:{id}"),
            Self::Recording(path) => write!(f, "{}", path.display()),
            Self::Sim(temper) => write!(f, "sim:{temper}"),
            Self::Puppet(temper) => write!(f, "puppet:{temper}"),
            Self::Several(sources) => {
                for (place, source) in sources.iter().enumerate() {
                    match source.temper() {
                        _ if place == 0 => write!(f, "{source}")?,
                        Some(temper) => write!(f, "{JOINER}{temper}")?,
                        None => write!(f, "{JOINER}{source}")?,
                    }
                }
                Ok(())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(text: &str) -> SourceName {
        text.parse().unwrap()
    }

    #[test]
    fn joined_sources_give_one_to_each_player_and_are_written_as_they_were_read() {
        let joined = source("sim:able+needs-help");
        assert_eq!(joined.of_player(1), &SourceName::Sim(Temper::NeedsHelp));
        assert_eq!(joined.to_string(), "sim:able+needs-help");
        assert_eq!(source("sim:able+sim:needs-help"), joined);
    }

    #[test]
    fn a_plus_in_the_name_of_one_file_joins_nothing() {
        let name = "ann+bo.mp4";
        assert_eq!(source(name), SourceName::Recording(name.into()));
        assert_eq!(source("ann.mp4+bo.mp4").of_player(1), &source("bo.mp4"));
    }

    #[test]
    fn sources_that_cannot_be_joined_are_refused_with_the_reason() {
        for (text, reason) in [
            ("sim:able+", "is missing"),
            ("sim:able+abel", "no such simulated child"),
            ("sim:able+puppet:able", "of one kind"),
            ("puppet:able+take.csv", "of one kind"),
            ("camera+camera", "name it alone"),
        ] {
            let error = text.parse::<SourceName>().unwrap_err();
            assert!(error.contains(reason), "{text}: {error}");
        }
    }

    #[test]
    fn only_a_camera_or_a_film_gives_any_number_of_players() {
        for (text, players, fits) in [
            ("camera", 3, true),
            ("film.mp4", 3, true),
            ("take.csv", 2, false),
            ("puppet:able", 2, false),
            ("puppet:able+still", 1, false),
            ("puppet:able+still", 2, true),
        ] {
            assert_eq!(source(text).check_players(players).is_ok(), fits, "{text}");
        }
    }
}
