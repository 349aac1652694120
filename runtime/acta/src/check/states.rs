//! Warns of states that cannot be reached or cannot be left.

use crate::{
    Diagnostic, Script,
    diagnostic::{Report, short},
    fold,
    script::{self, Reading, Statement, Target},
};

/// Everywhere that a set of blocks can lead.
#[derive(Default)]
struct Exits {
    states: Vec<usize>,
    /// Whether they can move to a state whose name is worked out in play.
    anywhere: bool,
    /// Whether they can go back to the previous state, or end the game.
    out: bool,
}

impl Exits {
    fn of_bodies<'a>(script: &Script, bodies: impl Iterator<Item = &'a Vec<Statement>>) -> Self {
        let mut exits = Self::default();
        for body in bodies {
            script::walk(body, &mut |statement| match statement {
                Statement::Move(Target::State(id)) => exits.states.push(*id),
                Statement::Move(Target::Computed(name)) if !name.is(Reading::CurrentState) => {
                    exits.anywhere = true;
                }
                Statement::Move(Target::Back | Target::Unknown) => exits.out = true,
                Statement::Perform { word, .. } if may_end_game(script, *word) => exits.out = true,
                _ => {}
            });
        }
        exits.states.sort_unstable();
        exits.states.dedup();
        exits
    }

    fn lead_out_of(&self, state: usize) -> bool {
        self.anywhere || self.out || self.states.iter().any(|id| *id != state)
    }
}

/// With an open vocabulary the commands are not among the words, and any might end the game.
fn may_end_game(script: &Script, command: usize) -> bool {
    script.words.get(command).is_none_or(|word| word.ends)
}

/// `suggested` are the states that misspelt names probably meant.
pub(super) fn warn(script: &Script, suggested: &[usize], report: &mut Report) {
    // A script with one state is the same as one with none: it plays until its host stops it.
    if script.states.len() < 2 {
        return;
    }
    let global = Exits::of_bodies(
        script,
        script.global_rules.iter().map(|id| &script.rules[*id].body),
    );
    let exits = script.states.iter().map(|state| {
        let rule_bodies = script.rules[state.rules.clone()]
            .iter()
            .map(|rule| &rule.body);
        Exits::of_bodies(script, rule_bodies.chain([&state.body]))
    });
    let exits: Vec<Exits> = exits.collect();

    let mut reached = vec![false; exits.len()];
    let mut all_reached = global.anywhere;
    let mut waiting = [&[0], suggested, &global.states].concat();
    while let Some(id) = waiting.pop() {
        if reached[id] {
            continue;
        }
        reached[id] = true;
        if exits[id].anywhere {
            all_reached = true;
        }
        waiting.extend(&exits[id].states);
    }
    for (id, state) in script.states.iter().enumerate() {
        // A state whose name is missing or repeated has been reported already.
        if script.state_ids.get(&fold(&state.name)) != Some(&id) {
            continue;
        }
        let name = short(&state.name);
        if !reached[id] && !all_reached {
            let remedy = format!(
                "add `NextState = \"{name}\";` where play should go there, or remove the state"
            );
            report.push(Diagnostic::warning(
                state.span,
                format!("the state \"{name}\" cannot be reached"),
                remedy,
            ));
        } else if !exits[id].lead_out_of(id) && !global.lead_out_of(id) {
            let message =
                format!("the state \"{name}\" cannot be left, so play would stay there for ever");
            let remedy = "add a `when` that sets `NextState`, or end the game here";
            report.push(Diagnostic::warning(state.span, message, remedy));
        }
    }
}

/// Where a block always moves to. That is known only if its last `NextState` stands outside every
/// `if`.
pub(super) fn certain_move(body: &[Statement]) -> Option<&Target> {
    let moves = |statement: &&Statement| script::any(std::slice::from_ref(statement), is_move);
    if let Statement::Move(target) = body.iter().rfind(moves)? {
        Some(target)
    } else {
        None
    }
}

/// Whether a block moves to some state whichever way its `if`s go.
pub(super) fn always_moves(body: &[Statement]) -> bool {
    body.iter().any(|statement| match statement {
        Statement::Move(target) => !matches!(target, Target::Unknown),
        Statement::If { arms, otherwise } => {
            arms.iter().all(|(_, body)| always_moves(body)) && always_moves(otherwise)
        }
        _ => false,
    })
}

pub(super) fn is_move(statement: &Statement) -> bool {
    matches!(statement, Statement::Move(_))
}
