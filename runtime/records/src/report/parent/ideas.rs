//! Chooses two things to try at home. They follow the child's goals, and then what the child can
//! nearly do.

use body::{Limb, Side};
use game::content::Library;
use game::{Outcome, WorkArm};
use measures::Direction;

use super::home::{Activity, Home};
use super::poses::{Pose, Poses, tries_by_posture};
use super::{Record, is_about_all_copying};
use crate::report::words;
use crate::translation::tr;
use crate::{Bend, Goal, Measure, Tally, tr_format};

pub struct Idea {
    pub title: String,
    pub text: &'static str,
    /// What this child's goal and limits add to it.
    pub tips: Vec<String>,
    /// The addresses of Max's pictures.
    pub pictures: Vec<String>,
}

/// What an idea could be about. Without an activity it is the posture's own idea.
#[derive(Clone, Copy)]
struct Choice<'a> {
    activity: Option<Activity>,
    pose: Option<Pose<'a>>,
    goal: Option<&'a Goal>,
}

/// How many of the latest tries at a posture say how near the child is to it.
const RECENT_TRIES: usize = 8;
/// For a child whose play gives nothing to go on.
const EASY: [&str; 4] = ["arms-up", "wave", "air-circle", "one-arm-up"];

pub fn two_ideas(record: &Record) -> Vec<Idea> {
    let poses = &record.poses;
    let nearly = nearly_done(record);
    let mut goals: Vec<_> = record.goals.iter().collect();
    goals.retain(|(goal, _)| goal.suits(poses.profile));
    // Any posture serves a goal about all copying, so the other goals choose first.
    goals.sort_by_key(|(goal, _)| is_about_all_copying(goal));
    let of_goals = |is_open: bool| -> Vec<Vec<Choice>> {
        let wanted = goals.iter().filter(|(_, it)| it.is_open() == is_open);
        wanted
            .map(|(goal, _)| for_goal(goal, &nearly, record))
            .collect()
    };
    let practised = poses.profile.postures.iter().map(String::as_str);

    // Each list gives one idea at most, so that two goals get one each.
    let mut lists = of_goals(true);
    lists.extend([0, 1].map(|_| for_postures(&nearly, None, poses)));
    lists.extend(of_goals(false));
    lists.extend(of_goals(true));
    let general: Vec<&str> = practised.chain(EASY).collect();
    lists.extend([0, 1].map(|_| for_postures(&general, None, poses)));
    lists.extend([Activity::BeCopied, Activity::StopAndGo].map(|it| for_activity(it, None, poses)));

    let mut chosen: Vec<Choice> = Vec::new();
    for list in lists {
        let is_new = |choice: &Choice| !chosen.iter().any(|other| other.is_like(choice));
        let next = list.into_iter().find(is_new);
        chosen.extend(next);
    }
    chosen
        .iter()
        .take(2)
        .map(|choice| choice.idea(poses))
        .collect()
}

/// The postures that the child has lately managed, but not always alone. The nearest comes first.
fn nearly_done<'a>(record: &Record<'a>) -> Vec<&'a str> {
    let mut ranked = Vec::new();
    for (posture, tries) in tries_by_posture(&record.history) {
        let recent = tries
            .iter()
            .rev()
            .take(RECENT_TRIES)
            .map(|(_, trial)| *trial);
        let is_managed = recent.clone().any(|it| it.outcome == Outcome::Matched);
        let is_always_alone = recent.clone().all(|it| it.is_unprompted());
        if is_managed && !is_always_alone {
            let tally = Tally::of_trials(recent);
            let shares = [tally.unprompted, tally.matched].map(|it| it.percent().unwrap_or(0.0));
            ranked.push((shares[0] + shares[1], posture));
        }
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.into_iter().map(|(_, posture)| posture).collect()
}

/// The ideas that would serve `goal`, the best first.
fn for_goal<'a>(goal: &'a Goal, nearly: &[&str], record: &'a Record) -> Vec<Choice<'a>> {
    let poses = &record.poses;
    let postures = |names: &[&str]| for_postures(names, Some(goal), poses);
    if goal.measure.has_postures() && (!goal.postures.is_empty() || goal.kind.is_some()) {
        let asked = goal.postures_to_ask(Library::builtin());
        let mut names: Vec<&str> = asked.iter().map(String::as_str).collect();
        names.sort_by_key(|name| {
            nearly
                .iter()
                .position(|it| it == name)
                .unwrap_or(usize::MAX)
        });
        return postures(&names);
    }
    let is_about_a_task = record.history.iter().any(|session| {
        !session.tasks.is_empty() && goal.game.as_ref().is_some_and(|it| session.is_of_game(it))
    });
    let activity = match goal.measure {
        Measure::Success if is_about_a_task => Activity::Steps,
        Measure::Success => return postures(nearly),
        Measure::Range(Bend::Elbow) => return postures(&["hand-on-nose", "hands-on-head"]),
        Measure::Range(Bend::Knee) => return postures(&["squat", "march"]),
        Measure::Range(Bend::Shoulder) | Measure::Reach(Direction::Up | Direction::UpOut) => {
            Activity::ReachUp
        }
        Measure::Reach(_) => Activity::Reach,
        Measure::Hold => Activity::Hold,
        Measure::Repetitions => Activity::Repetitions,
        Measure::ArmUse => Activity::WeakerArm,
        Measure::Steps => Activity::Steps,
        Measure::Sequence => Activity::Sequence,
        Measure::Following => Activity::Following,
    };
    for_activity(activity, Some(goal), poses)
}

fn for_postures<'a>(names: &[&str], goal: Option<&'a Goal>, poses: &'a Poses) -> Vec<Choice<'a>> {
    let choice = |name: &&str| {
        let side = goal.and_then(|goal| goal.leading_side(name));
        Some(Choice {
            activity: None,
            pose: Some(poses.allowed(name, side)?),
            goal,
        })
    };
    names.iter().filter_map(choice).collect()
}

fn for_activity<'a>(
    activity: Activity,
    goal: Option<&'a Goal>,
    poses: &'a Poses,
) -> Vec<Choice<'a>> {
    let names = &Home::builtin().activities[&activity].postures;
    let at_rest = Choice {
        activity: Some(activity),
        pose: None,
        goal,
    };
    if names.is_empty() {
        return vec![at_rest];
    }
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let posed = |choice: Choice<'a>| Choice {
        pose: choice.pose,
        ..at_rest
    };
    for_postures(&names, goal, poses)
        .into_iter()
        .map(posed)
        .collect()
}

impl Choice<'_> {
    /// Whether the two would have the same words or the same picture.
    fn is_like(&self, other: &Choice) -> bool {
        let is_same_activity = self.activity.is_some() && self.activity == other.activity;
        let both = self.pose.zip(other.pose);
        is_same_activity || both.is_some_and(|(a, b)| a.posture.name == b.posture.name)
    }

    fn idea(&self, poses: &Poses) -> Idea {
        let home = Home::builtin();
        let (title, text) = match (self.activity, self.pose) {
            (None, Some(pose)) => {
                let own_idea = home.postures.get(&pose.posture.name);
                let text = own_idea.map_or(&home.any_posture, |idea| &idea.text);
                (poses.command(&pose), text)
            }
            (activity, _) => {
                let idea = &home.activities[&activity.unwrap_or(Activity::BeCopied)];
                (tr(&idea.title).into(), &idea.text)
            }
        };
        let mut tips = Vec::new();
        // These ideas speak only of "Max's move".
        if let Some(
            Activity::Hold | Activity::Repetitions | Activity::Sequence | Activity::Following,
        ) = self.activity
        {
            tips.extend(self.pose.map(|pose| poses.command(&pose)));
        }
        tips.extend(self.side_tip(poses));
        match (self.activity, self.goal.map(|goal| goal.measure)) {
            (None, Some(Measure::Hold)) => {
                tips.push(tr("Count aloud while the pose lasts.").into())
            }
            (None, Some(Measure::Repetitions)) => tips.push(tr("Count each one aloud.").into()),
            _ => {}
        }
        if poses.profile.seated {
            tips.push(tr("Play sitting down, with the usual support.").into());
        }
        Idea {
            title,
            text: tr(text),
            tips,
            pictures: poses.pictures(self.pose),
        }
    }

    /// Says which arm or leg to use, if it matters for this child.
    fn side_tip(&self, poses: &Poses) -> Option<String> {
        let pose = self.pose?;
        let goal = self.goal.filter(|goal| goal.side.is_some());
        if goal.is_some_and(Goal::is_on_one_leg) {
            let leg = words::limb(Limb::leg(pose.side.other()));
            return Some(tr_format!("Practise standing on the {leg}.", leg));
        }
        if !pose.is_one_armed() {
            return None;
        }
        let profile = poses.profile;
        let is_left_out = |side: &Side| profile.leave_out.contains(&Limb::arm(*side));
        let has_one_arm = Side::BOTH.iter().any(is_left_out);
        match profile.work_arm {
            Some(WorkArm::Both) if goal.is_none() => Some(tr("Give each arm a turn.").into()),
            None if goal.is_none() && !has_one_arm => None,
            _ => {
                let arm = words::limb(Limb::arm(pose.side));
                Some(tr_format!("Let the {arm} do the work.", arm))
            }
        }
    }
}
