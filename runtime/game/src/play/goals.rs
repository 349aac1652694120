//! Tells a script what the child's goals call for, and brings their postures into its lists.

use acta::Value;

use super::player::Player;
use super::{Host, Play};
use crate::content::Library;
use crate::vocabulary::{Name, SIDES, choose, explain};
use crate::{Focus, Practice};

impl Host<'_> {
    pub(super) fn ask_goal(&self, name: Name, args: &[Value]) -> Result<Value, String> {
        let text = args.first().map(Value::to_string).unwrap_or_default();
        let practice = choose("kind of goal", &text, &Practice::OF_SCRIPTS).map_err(explain)?;
        let turn = args.get(1).and_then(Value::as_number).unwrap_or(0.0) as usize;
        let all = self.play.focuses(practice, &self.package.library);
        let focus = turn.checked_rem(all.len()).map(|place| all[place].1);
        Ok(match name {
            Name::GoalAmount => focus.map(|focus| focus.amount).into(),
            Name::GoalSubject => focus.map_or("", |focus| &focus.subject).into(),
            Name::GoalSide => {
                let side = focus.and_then(|focus| focus.side);
                let named = SIDES.iter().find(|(_, it)| Some(*it) == side);
                named.map_or("", |(name, _)| *name).into()
            }
            _ => focus.is_some_and(|focus| focus.allows_only_words).into(),
        })
    }
}

impl Play {
    /// The postures that the child's goals call for in a list, and that the camera can see. A
    /// profile that says what to practise has the last word.
    pub(super) fn postures_of_goals(&self, library: &Library) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for (player, focus) in self.focuses(Practice::Copying, library) {
            let name = &focus.subject;
            let chosen = &player.profile.postures;
            let is_allowed = chosen.is_empty() || chosen.contains(name);
            if is_allowed && self.is_in_view(name) && !names.contains(name) {
                names.push(name.clone());
            }
        }
        names
    }

    /// The focuses of those who are addressed that are practised in this way, and that Max may
    /// show. Each comes with the player whose it is.
    fn focuses(&self, practice: Practice, library: &Library) -> Vec<(&Player, &Focus)> {
        let audience = self.audience();
        let suits = |focus: &Focus| {
            let names_a_posture = practice != Practice::Reach && !focus.subject.is_empty();
            let posture = library.posture(&focus.subject);
            !names_a_posture || posture.is_some_and(|posture| audience.suits(posture))
        };
        let mut focuses = Vec::new();
        for player in self.addressed_players() {
            for focus in &player.brief.goals {
                if focus.practice == practice && suits(focus) {
                    focuses.push((player, focus));
                }
            }
        }
        focuses
    }
}
