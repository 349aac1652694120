//! The child's figure at the best moment of each trial, beside what was asked for.

use std::collections::BTreeMap;

use body::{Figure, Joint, Side};
use game::TrialSnapshot;
use glam::{Quat, Vec2, Vec3};
use maud::{Markup, html};

use crate::{Error, Replay, Session, Trial};

/// Whether one moment can stand for the trial. None can for following along.
pub fn can_show(trial: &Trial) -> bool {
    trial.logged.steps.is_empty() || trial.logged.steps_done.is_some()
}

/// The best moment of each trial, by its number. In a sequence, it is that of the last step that
/// the child came to.
pub fn best_moments(
    session: &Session,
    replay: &Replay,
) -> Result<BTreeMap<u32, TrialSnapshot>, Error> {
    let mut best = BTreeMap::<u32, (f32, TrialSnapshot)>::new();
    replay.watch(|game, _, _| {
        let Some(attempt) = game.attempt() else {
            return;
        };
        let (Some(figure), Ok(trial)) = (&attempt.figure, session.trial(attempt.number)) else {
            return;
        };
        if !can_show(trial) {
            return;
        }
        let is_movement = trial.logged.kinds.iter().any(|kind| kind == "movement");
        let merit = match (attempt.verdict, &attempt.target) {
            (Some(verdict), _) if !is_movement => verdict.quality,
            // A movement's quality is that of a whole run of strokes, so its best moment is the one
            // nearest to its far end.
            (_, Some(target)) => -distance_between(figure, target),
            (_, None) => 0.0,
        };
        if best
            .get(&attempt.number)
            .is_none_or(|(most, moment)| merit >= *most || attempt.steps_done > moment.steps_done)
        {
            best.insert(attempt.number, (merit, attempt));
        }
    })?;
    Ok(best
        .into_iter()
        .map(|(number, (_, attempt))| (number, attempt))
        .collect())
}

/// The two figures, side by side.
pub fn pair(attempt: &TrialSnapshot, label: &str) -> Markup {
    let both = [
        (&attempt.target, "target", "Asked for"),
        (&attempt.figure, "child", "Child"),
    ];
    let shown: Vec<_> = both
        .iter()
        .filter_map(|(figure, class, name)| Some((figure.as_ref()?, class, name)))
        .collect();
    // A bend toward the camera can be seen only from the side.
    let depth = |figure: &Figure| {
        [
            Joint::Head,
            Joint::Knee(Side::Left),
            Joint::Knee(Side::Right),
        ]
        .map(|at| (figure.at(at) - figure.at(Joint::Pelvis)).z)
    };
    let bends = attempt
        .target
        .as_ref()
        .is_some_and(|target| depth(target).iter().any(|&metres| metres > 0.15));
    let turn = Quat::from_rotation_y(if bends { 0.8 } else { 0.0 });
    html! {
        svg.pair viewBox="0 0 240 158" role="img" aria-label=(label) {
            line.floor x1="8" x2="232" y1="141" y2="141" {}
            @for (at, (figure, class, name)) in shown.iter().enumerate() {
                @let x = 240.0 * (at as f32 + 0.5) / shown.len() as f32;
                g class=(class) { (drawn(figure, turn, x)) }
                text x=(x) y="154" text-anchor="middle" { (name) }
            }
        }
    }
}

/// The sum of the distances between the two figures' joints.
fn distance_between(figure: &Figure, target: &Figure) -> f32 {
    let distance = |&joint: &Joint| placed(figure, joint).distance(placed(target, joint));
    Joint::ALL.iter().map(distance).sum()
}

/// Where a joint is, with the figure's sway taken out.
fn placed(figure: &Figure, joint: Joint) -> Vec3 {
    figure.at(joint) - figure.at(Joint::Pelvis).with_y(0.0)
}

fn drawn(figure: &Figure, turn: Quat, x: f32) -> Markup {
    let build = figure.build;
    let scale = 104.0 / (build.leg() + build.ankle + build.trunk + build.neck + build.head);
    let point = |joint| {
        let at = turn * placed(figure, joint) * scale;
        Vec2::new(x + at.x, 140.0 - at.y)
    };
    let points = |joints: &[Joint]| {
        joints
            .iter()
            .map(|&joint| format!("{:.0},{:.0} ", point(joint).x, point(joint).y))
            .collect::<String>()
    };
    let head = point(Joint::Head);
    let [left, right] = Side::BOTH;
    html! {
        @for side in Side::BOTH {
            polyline.leg points=(points(&[Joint::Hip(side), Joint::Knee(side), Joint::Ankle(side), Joint::Foot(side)])) {}
        }
        polygon points=(points(&[Joint::Shoulder(left), Joint::Shoulder(right), Joint::Hip(right), Joint::Hip(left)])) {}
        circle cx=(head.x.round()) cy=(head.y.round()) r=((build.head * scale * 1.15).round()) {}
        @for side in Side::BOTH {
            polyline.arm points=(points(&[Joint::Shoulder(side), Joint::Elbow(side), Joint::Wrist(side), Joint::Hand(side)])) {}
        }
    }
}
