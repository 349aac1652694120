//! Cuts a group's game down to what one child's recording may hold.

use std::cmp::Reverse;

use game::{Cue, Game, Input, Logged, NAME_PLACEHOLDER, Senses, Team, replace_exactly};
use perception::PlayerPercept;

use crate::Error;
use crate::senses::{Opening, Step};

/// One child's part in a group's game. The only skeleton in it is theirs, and only while it is
/// certain that it is. The other players have stand-ins, and are called by their colours.
pub struct Viewpoint {
    place: usize,
    own_name: String,
    /// Each player's name, with what stands for it. The longest comes first, since it may have
    /// another inside it. Of two that are alike, the child's own does.
    names: Vec<(String, String)>,
}

impl Viewpoint {
    /// That of the player at `place` in `game`.
    pub fn new(game: &Game, place: usize) -> Self {
        let name_at = |place| game.profile_of(place).name.clone().unwrap_or_default();
        let mut names = vec![(name_at(place), NAME_PLACEHOLDER.to_owned())];
        for other in (0..game.player_count()).filter(|other| *other != place) {
            let colour = game.package().team_word(Team::of(other));
            names.push((name_at(other), colour));
        }
        names.sort_by_key(|(name, _)| Reverse(name.len()));
        Self {
            place,
            own_name: name_at(place),
            names,
        }
    }

    /// What [`Opening::new`] gives for a child who plays alone.
    pub fn opening(&self, game: &Game, events: &[Logged], cues: &[Cue]) -> Result<Opening, Error> {
        let own_line = |line| game.line_for(self.place, line);
        let events = events.iter().filter_map(own_line).collect();
        let start = game.session_start_of(self.place);
        Opening::in_group(&start, events, cues, |text| self.without_names(text))
    }

    /// The child's part of `step`.
    pub fn step(&self, step: &Step) -> Step {
        let Step::Played {
            dt,
            senses,
            percepts,
            course,
        } = step
        else {
            return step.clone();
        };
        let mut senses = Senses {
            people: Vec::from_iter(senses.player(self.place).cloned()),
            ..senses.clone()
        };
        let mut course = course.clone();
        // A script may offer the players' names as answers.
        let answers = senses.inputs.iter_mut().filter_map(answer_in);
        for answer in answers.chain(course.chosen_word()) {
            *answer = self.without_other_names(answer);
        }
        let kept = |(place, percept): (usize, &PlayerPercept)| {
            if place == self.place {
                percept.clone()
            } else {
                percept.stand_in()
            }
        };
        Step::Played {
            dt: *dt,
            senses,
            percepts: percepts.iter().enumerate().map(kept).collect(),
            course,
        }
    }

    fn without_names(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for (name, replacement) in &self.names {
            text = replace_exactly(&text, name, replacement);
        }
        text
    }

    fn without_other_names(&self, text: &str) -> String {
        let text = self.without_names(text);
        text.replace(NAME_PLACEHOLDER, &self.own_name)
    }
}

fn answer_in(input: &mut Input) -> Option<&mut String> {
    match input {
        Input::Clicked(word) | Input::Heard(word) | Input::HeardOverMax(word) => Some(word),
        _ => None,
    }
}
