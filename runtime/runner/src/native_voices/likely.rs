//! Finds the lines that a game is likely to say, by having simulated children play it.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use game::{Member, Package, Profile, Rehearsal, Temper};

/// What a game says, including lines that its script puts together, such as "Here comes the frog!"
pub struct LikelyLines {
    package: Arc<Package>,
    /// The most likely come first.
    lines: Vec<String>,
}

/// The simulated children's name, for which a real child's is put afterwards. It is in no language.
const STAND_IN_NAME: &str = "Qzxqz";
const TEMPERS: [Temper; 5] = [
    Temper::Able,
    Temper::NeedsHelp,
    Temper::Still,
    Temper::Wanders,
    Temper::Silent,
];
const LONGEST_PLAY: Duration = Duration::from_secs(600);

impl LikelyLines {
    pub fn of(package: &Arc<Package>) -> Self {
        let mut lines = Vec::new();
        for (seed, temper) in (1..).zip(TEMPERS) {
            lines.extend(said_in_a_session(package, temper, seed));
        }
        if *package.players().end() > 1 {
            lines.extend(said_to_a_group(package));
        }
        lines.extend(package.fixed_lines());
        let mut seen = BTreeSet::new();
        lines.retain(|line| seen.insert(line.clone()));
        Self {
            package: package.clone(),
            lines,
        }
    }

    /// The lines for a guest, as the voice is given them. They have nobody's name in them.
    pub fn for_a_guest(&self) -> Vec<String> {
        self.spoken(self.lines.iter(), &self.package.words.guest)
    }

    /// Only the lines that have the child's `name` in them.
    pub fn with_name(&self, name: &str) -> Vec<String> {
        let personal = self
            .lines
            .iter()
            .filter(|line| line.contains(STAND_IN_NAME));
        self.spoken(personal, name)
    }

    fn spoken<'a>(&self, lines: impl Iterator<Item = &'a String>, name: &str) -> Vec<String> {
        let pronunciations = self.package.pronunciations();
        lines
            .map(|line| line.replace(STAND_IN_NAME, name))
            .filter(|line| self.package.files.recording_of(line).is_none())
            .map(|line| pronunciations.respell(&line))
            .collect()
    }
}

fn said_in_a_session(package: &Arc<Package>, temper: Temper, seed: u64) -> Vec<String> {
    Rehearsal::new(package.clone(), stand_in(), temper, seed).lines_said(LONGEST_PLAY)
}

/// The group is as large as the game allows. Only its first player has a name, and Max calls the
/// others by their colours.
fn said_to_a_group(package: &Arc<Package>) -> Vec<String> {
    let mut players = vec![(Member::from(stand_in()), Temper::NeedsHelp)];
    players.resize(*package.players().end(), (Member::default(), Temper::Able));
    Rehearsal::for_group(package.clone(), players, 1).lines_said(LONGEST_PLAY)
}

fn stand_in() -> Profile {
    Profile {
        name: Some(STAND_IN_NAME.into()),
        ..Profile::default()
    }
}
