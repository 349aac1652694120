//! One child as the reports see them. Their own page and the clinic's both take their figures from
//! here.

use super::teaching::{self, Mark};
use super::{Context, words};
use crate::{Child, Filter, Goal, NameFilter, Session, Standing};

pub struct Subject {
    pub id: String,
    /// What the page calls the child.
    pub who: String,
    pub child: Option<Child>,
    /// The sessions that the report shows, oldest first, with names as the page may have them.
    sessions: Vec<Session>,
    /// The child's goals, each judged on all their sessions.
    pub goals: Vec<(Goal, Standing)>,
    /// Where teaching changed, in all their sessions.
    pub marks: Vec<Mark>,
    /// Whether the filter leaves out any of the child's sessions.
    pub has_hidden_sessions: bool,
}

impl Subject {
    /// `sessions` are all the child's sessions of one sort, real or simulated, oldest first.
    pub fn new(
        id: &str,
        child: Option<Child>,
        sessions: Vec<Session>,
        filter: &Filter,
        names: &NameFilter,
        context: &Context,
    ) -> Self {
        let all: Vec<&Session> = sessions.iter().collect();
        let mut goals = Vec::new();
        if let Some(child) = &child {
            for goal in &child.goals {
                let retold = names.retold_goal(goal, id, context.with_names);
                goals.push((retold, goal.standing(&all, context.today)));
            }
        }
        let retell = |text: &str| names.retold_text(text, id, context.with_names);
        let marks = teaching::marks(&all, filter, retell);
        let has_hidden_sessions = !sessions.iter().all(|session| filter.takes(session));
        let shown = sessions.into_iter().filter(|session| filter.takes(session));
        Self {
            id: id.to_owned(),
            who: words::who(id, child.as_ref(), context),
            child,
            sessions: shown
                .map(|session| names.for_reader(session, context.with_names))
                .collect(),
            goals,
            marks,
            has_hidden_sessions,
        }
    }

    pub fn sessions(&self) -> Vec<&Session> {
        self.sessions.iter().collect()
    }

    /// Whether a goal steers play toward one side of the body.
    pub fn has_goal_for_a_side(&self) -> bool {
        self.goals.iter().any(|(goal, _)| goal.side.is_some())
    }
}
