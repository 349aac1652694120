//! How a child's goals shape their next visit, and each game in it.

mod focus;

use game::task::Prompt;
use game::{Brief, Focus, Package};
use jiff::civil::Date;

use crate::{
    Activity, Child, ChildId, DataFolder, Error, Filter, Goal, GoalDay, Measure, Session, tr_format,
};

/// What a child's next visit has.
#[derive(Clone, Debug, PartialEq)]
pub struct NextVisit {
    pub activities: Vec<Activity>,
    /// The child has no list of their own, and this one was built from their goals.
    pub is_from_goals: bool,
    /// A sentence for each goal that needs play and that the visit cannot measure.
    pub remarks: Vec<String>,
}

impl DataFolder {
    /// The next visit of `child`, going by their real sessions or by their `simulated` ones.
    pub fn next_visit(
        &self,
        id: &ChildId,
        child: &Child,
        simulated: bool,
        today: Date,
    ) -> Result<NextVisit, Error> {
        let sessions = if child.goals.is_empty() {
            Vec::new()
        } else {
            self.sessions_of(id, simulated)?
        };
        let goals = goals_to_play(&child.goals, &sessions, today);
        let goals = goals.into_iter().map(|(goal, _)| goal);
        let (suited, unsuited): (Vec<&Goal>, Vec<&Goal>) =
            goals.partition(|goal| goal.suits(&child.profile));
        let is_from_goals = child.visit.activities.is_empty() && !suited.is_empty();
        let mut activities = child.visit.list();
        if is_from_goals {
            make_room_for(&suited, &mut activities);
        }

        let mut remarks = Vec::new();
        for goal in unsuited {
            remarks.push(tr_format!(
                "The child's limits rule out the goal “{name}”.",
                name = goal.name
            ));
        }
        for goal in suited {
            let mut games = activities.iter().flat_map(Activity::games);
            if !is_from_goals && !games.any(|game| goal.is_measured_by(game)) {
                remarks.push(tr_format!(
                    "No game of this visit measures the goal “{name}”. Add {game}.",
                    name = goal.name,
                    game = goal.games()[0]
                ));
            }
        }
        Ok(NextVisit {
            activities,
            is_from_goals,
            remarks,
        })
    }

    /// All of a child's real sessions, or all of their `simulated` ones, oldest first.
    pub(crate) fn sessions_of(&self, id: &ChildId, simulated: bool) -> Result<Vec<Session>, Error> {
        let filter = Filter {
            child: Some(id.to_string()),
            simulated: Some(simulated),
            ..Filter::default()
        };
        Ok(self.sessions(&filter)?.sessions)
    }
}

/// The child's goals that a session of `package` with this `brief` could bring up. A goal about
/// success changes a game's postures only in a visit.
pub(crate) fn goals_for_game<'a>(
    child: &'a Child,
    package: &Package,
    brief: &Brief,
) -> Vec<&'a Goal> {
    let is_in_visit = brief.length_s.is_some();
    let steers = |goal: &&Goal| {
        (is_in_visit || goal.measure != Measure::Success) && !goal.focuses(package, 0.0).is_empty()
    };
    child.goals.iter().filter(steers).collect()
}

/// What `package` is to bring up for `goals`, after the child's `sessions` so far.
pub(crate) fn focuses(goals: Vec<&Goal>, package: &Package, sessions: &[Session]) -> Vec<Focus> {
    let mut focuses = Vec::new();
    for (goal, latest) in goals_to_play(goals, sessions, today()) {
        let latest = latest.map_or(0.0, |day| day.value);
        focuses.extend(goal.focuses(package, latest));
    }
    focuses
}

/// The most help with which the task of `game` may begin, if its steps are to count for the
/// child's goals.
pub(crate) fn most_help_in_task(child: &Child, game: &str, sessions: &[Session]) -> Prompt {
    let is_about_it = |goal: &&Goal| goal.measure == Measure::Steps && goal.allows_game(game);
    let to_play = goals_to_play(child.goals.iter().filter(is_about_it), sessions, today());
    let limits = to_play.iter().map(|(goal, _)| goal.help.most_prompt());
    limits.min().unwrap_or(Prompt::Max)
}

/// Those of a child's `goals` that are open or whose probe is due, each with its latest day. Those
/// that have waited longest for a value come first.
fn goals_to_play<'a>(
    goals: impl IntoIterator<Item = &'a Goal>,
    sessions: &[Session],
    today: Date,
) -> Vec<(&'a Goal, Option<GoalDay>)> {
    let sessions: Vec<&Session> = sessions.iter().collect();
    let mut to_play = Vec::new();
    for goal in goals {
        let standing = goal.standing(&sessions, today);
        if standing.needs_play() && goal.from.is_none_or(|from| from <= today) {
            to_play.push((goal, standing.days.last().copied()));
        }
    }
    to_play.sort_by_key(|(_, latest)| latest.map(|day| day.date));
    to_play
}

/// Puts the best game for each of `goals` into the usual `list`, as far as there is room. The first
/// game stays as a warm-up, and the break stays. The list's own games fill the places that are left.
fn make_room_for(goals: &[&Goal], list: &mut [Activity]) {
    let Some((warm_up, rest)) = list.split_first_mut() else {
        return;
    };
    let usual = rest
        .iter()
        .filter(|it| it.games().len() == 1)
        .flat_map(Activity::games)
        .cloned();
    let mut games: Vec<String> = Vec::new();
    for goal in goals {
        let game = goal.games()[0].to_owned();
        if !games.contains(&game) && !warm_up.games().contains(&game) {
            games.push(game);
        }
    }
    let wanted = games.len();
    for game in usual {
        if !games.contains(&game) {
            games.push(game);
        }
    }
    let places = rest.iter_mut().filter(|it| !it.games().is_empty());
    for (number, (place, game)) in places.zip(games).enumerate() {
        let is_a_choice = matches!(place, Activity::Choice { .. });
        if let Some(minutes) = place.minutes()
            && (number < wanted || !is_a_choice)
        {
            *place = Activity::Game { game, minutes };
        }
    }
}

fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}
