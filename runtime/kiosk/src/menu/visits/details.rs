//! The pictures and sentences that go with an activity, or with a whole list of them.

use std::collections::BTreeMap;
use std::sync::Arc;

use game::Profile;
use records::translation::tr;
use records::{Activity, DataFolder, Goal, ReadyMade, tr_format};
use runner::visit::art;
use stage::Detail;

use super::wording;
use crate::menu::Menu;
use crate::menu::catalogue::ListedGame;

/// An activity as a list shows it.
pub struct ListedActivity {
    pub name: String,
    /// Its minutes, or why it cannot be played.
    pub mark: String,
    pub detail: Detail,
}

/// Makes the details of whole lists. It reads each game once, however many lists have it.
pub struct ListDetails<'a> {
    data: &'a DataFolder,
    covers: BTreeMap<String, Option<Arc<[u8]>>>,
}

impl Menu {
    /// The detail names those of `goals` that the activity works on.
    pub(super) fn listed_activity(
        &self,
        activity: &Activity,
        profile: &Profile,
        goals: &[Goal],
    ) -> ListedActivity {
        let read = |name: &String| ListedGame::read(name, profile, &self.data);
        let games: Vec<_> = activity.games().iter().map(read).collect();
        let mut listed = ListedActivity {
            name: wording::name(activity),
            mark: wording::length(activity),
            detail: detail(activity, &games),
        };
        let is_worked_on = |goal: &&Goal| activity.games().iter().any(|it| goal.is_measured_by(it));
        let goals = goals.iter().filter(is_worked_on);
        let goals: Vec<_> = goals.map(|goal| goal.name.as_str()).collect();
        if !goals.is_empty() {
            listed.detail.text = tr_format!("For their goals: {goals}.", goals = goals.join(", "));
        }
        for game in &games {
            if let Some(trouble) = game.trouble() {
                listed.mark = trouble.into();
                listed.detail = game.detail.clone();
            } else if self.memory.is_set_aside(&game.name) {
                listed.mark = tr("set aside").into();
                listed.detail.text =
                    tr("This game keeps failing, so visits leave it out. See why under Game.")
                        .into();
            }
        }
        listed
    }
}

fn detail(activity: &Activity, games: &[ListedGame]) -> Detail {
    match activity {
        Activity::Game { .. } => games[0].detail.clone(),
        Activity::Choice { .. } => {
            let covers = games.iter().filter_map(|game| game.detail.picture());
            let text = tr("The child picks one of these games from their pictures.");
            Detail {
                strip: covers.cloned().collect(),
                ..Detail::pictured(art("choice"), text)
            }
        }
        Activity::Break { .. } => Detail::pictured(
            art("break"),
            tr("A quiet rest, in which nothing is asked of the child."),
        ),
        Activity::Reward => Detail::pictured(
            art("reward"),
            tr("The child gets their own reward here, however full the token board is."),
        ),
    }
}

impl<'a> ListDetails<'a> {
    pub fn new(data: &'a DataFolder) -> Self {
        Self {
            data,
            covers: BTreeMap::new(),
        }
    }

    /// Whom a ready-made visit is for, and what is in it.
    pub fn of_ready_made(&mut self, ready_made: ReadyMade) -> Detail {
        let purpose = wording::ready_made_purpose(ready_made);
        self.of_list(&ready_made.activities(), Some(purpose))
    }

    /// The names and the pictures of `activities`, under any `remark`.
    pub fn of_list(&mut self, activities: &[Activity], remark: Option<&str>) -> Detail {
        let names = wording::summary(activities);
        let text = match remark {
            Some(remark) => format!("{remark}\n{names}"),
            None => names,
        };
        Detail {
            strip: activities
                .iter()
                .filter_map(|it| self.picture(it))
                .collect(),
            ..Detail::explained(text)
        }
    }

    /// Gives a cover to a game that is not installed yet.
    pub fn use_cover(&mut self, game: &str, cover: Arc<[u8]>) {
        self.covers.insert(game.into(), Some(cover));
    }

    pub fn cover(&mut self, game: &str) -> Option<Arc<[u8]>> {
        let read = || {
            let listed = ListedGame::read(game, &Profile::default(), self.data);
            listed.detail.picture().cloned()
        };
        self.covers.entry(game.into()).or_insert_with(read).clone()
    }

    fn picture(&mut self, activity: &Activity) -> Option<Arc<[u8]>> {
        match activity {
            Activity::Game { game, .. } => self.cover(game),
            Activity::Choice { .. } => art("choice"),
            Activity::Break { .. } => art("break"),
            Activity::Reward => art("reward"),
        }
    }
}
