//! Connects the script's machine to play: it reads values and performs commands through [`Host`].

use acta::{Effect, Span, Value};

use super::Play;
use crate::Package;
use crate::output::Event;
use crate::vocabulary::Name;

/// All that the script can reach during one step.
pub(crate) struct Host<'a> {
    pub play: &'a mut Play,
    pub package: &'a Package,
    /// Where to note what the script does. `None` unless somebody is watching.
    pub moves: &'a mut Option<Vec<Move>>,
}

/// One thing that the script did.
#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    /// The script entered this state.
    Entered(String),
    /// The rule at `place` fired, having read these names and calls.
    Fired {
        place: Span,
        reasons: Vec<(Span, Value)>,
    },
}

impl acta::Host for Host<'_> {
    fn read(&mut self, word: usize, args: &[Value]) -> Result<Value, String> {
        match Name::ALL.get(word) {
            Some(&name) => self.answer_for_meant(name, args),
            None => Ok(self.named_attribute(word - Name::ALL.len())),
        }
    }

    fn perform(&mut self, word: usize, args: &[Value]) -> Result<Effect, String> {
        let Some(&name) = Name::ALL.get(word) else {
            // The words after Playwall's own are the attributes of the world's named things.
            self.set_named_attribute(word - Name::ALL.len(), args[0].clone())?;
            return Ok(Effect::None);
        };
        self.run_command(name, args)?;
        if self.play.lifecycle.rounds.ended_at_s.is_some() {
            // Nothing that follows `EndSession` may run, and only an error stops a script at once.
            return Err("the round is over".into());
        }
        self.play.proceed();
        Ok(if name == Name::StartSession {
            Effect::Reset
        } else {
            Effect::None
        })
    }

    fn decide(&mut self, truth: bool) -> bool {
        self.play.group.course.decide(truth)
    }

    fn player_count(&self) -> usize {
        self.play.players.len()
    }

    fn is_present(&self, place: usize) -> bool {
        self.play.players[place].is_here()
    }

    fn address(&mut self, place: Option<usize>) {
        self.play.group.singled_out = place;
    }

    fn cause_of(&self, event: usize, value: &Value) -> Option<usize> {
        match Name::ALL.get(event)? {
            Name::SpriteTouched => self.play.stage.props.playfield.sprites.touched_by(),
            Name::WentOutOfTurn => self.play.place_numbered(value),
            _ => None,
        }
    }

    fn entered(&mut self, state: &str) {
        self.play.activity.asked_pairs.clear();
        self.play.activity.state_name = Some(state.to_owned());
        for player in &mut self.play.players {
            player.repetitions.clear();
            player.counted.clear();
            player.trials.note_new_state();
        }
        self.play.log(Event::State {
            name: state.to_owned(),
        });
        if let Some(moves) = self.moves {
            moves.push(Move::Entered(state.to_owned()));
        }
    }

    fn fired(&mut self, place: Span, reasons: &[(Span, Value)]) {
        if let Some(moves) = self.moves {
            moves.push(Move::Fired {
                place,
                reasons: reasons.into(),
            });
        }
    }

    fn wants_reasons(&self) -> bool {
        self.moves.is_some()
    }
}
