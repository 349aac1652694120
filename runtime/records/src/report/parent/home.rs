//! The words of `content/home.ron`, which explains the fields.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use body::Limb;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Home {
    pub games: BTreeMap<String, GameWords>,
    pub postures: BTreeMap<String, PostureIdea>,
    pub any_posture: String,
    pub activities: BTreeMap<Activity, ActivityIdea>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameWords {
    pub title: String,
    pub about: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PostureIdea {
    pub text: String,
    #[serde(default)]
    pub also_uses: Vec<Limb>,
}

/// An idea that is not about one posture.
#[derive(Clone, Copy, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    Hold,
    Repetitions,
    ReachUp,
    Reach,
    WeakerArm,
    Steps,
    Sequence,
    Following,
    BeCopied,
    StopAndGo,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActivityIdea {
    pub title: String,
    pub text: String,
    pub postures: Vec<String>,
}

impl Home {
    pub fn builtin() -> &'static Self {
        static HOME: LazyLock<Home> = LazyLock::new(|| {
            ron::from_str(include_str!("../../../../../content/home.ron"))
                .expect("content/home.ron is read by every test of the parent's page")
        });
        &HOME
    }

    pub fn texts(&self) -> Vec<&str> {
        let mut texts = vec![&self.any_posture];
        texts.extend(self.games.values().flat_map(|it| [&it.title, &it.about]));
        texts.extend(self.postures.values().map(|it| &it.text));
        texts.extend(
            self.activities
                .values()
                .flat_map(|it| [&it.title, &it.text]),
        );
        texts.into_iter().map(String::as_str).collect()
    }
}
