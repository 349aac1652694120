//! How a child's goals shape their next visit.

use jiff::civil::Date;

use crate::{Activity, Child, ChildId, DataFolder, Error, Filter, Goal, Session, tr_format};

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
        let goals = self.goals_to_play(id, child, simulated, today)?;
        let (suited, unsuited): (Vec<&Goal>, Vec<&Goal>) = goals
            .into_iter()
            .partition(|goal| goal.suits(&child.profile));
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

    /// The child's goals that are open or whose probe is due. Those that have waited longest for a
    /// value come first.
    pub(crate) fn goals_to_play<'a>(
        &self,
        id: &ChildId,
        child: &'a Child,
        simulated: bool,
        today: Date,
    ) -> Result<Vec<&'a Goal>, Error> {
        if child.goals.is_empty() {
            return Ok(Vec::new());
        }
        let filter = Filter {
            child: Some(id.to_string()),
            simulated: Some(simulated),
            ..Filter::default()
        };
        let sessions = self.sessions(&filter)?.sessions;
        let sessions: Vec<&Session> = sessions.iter().collect();
        let mut goals = Vec::new();
        for goal in &child.goals {
            let standing = goal.standing(&sessions, today);
            if standing.needs_play() && goal.from.is_none_or(|from| from <= today) {
                goals.push((standing.days.last().map(|day| day.date), goal));
            }
        }
        goals.sort_by_key(|(latest_day, _)| *latest_day);
        Ok(goals.into_iter().map(|(_, goal)| goal).collect())
    }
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
