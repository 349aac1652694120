//! How many players a script is for, and its mistakes about them.

use std::ops::RangeInclusive;

use acta::{Diagnostic, Script, Span, Use, Value};

use crate::Team;
use crate::vocabulary::Name;

/// The words that are of no use without several players.
const GROUP_WORDS: [Name; 18] = [
    Name::PlayerCount,
    Name::ThisPlayer,
    Name::PlayerColour,
    Name::IsPartner,
    Name::Turn,
    Name::GiveTurn,
    Name::NextTurn,
    Name::EveryonesTurn,
    Name::WentOutOfTurn,
    Name::Everyone,
    Name::Anyone,
    Name::HowMany,
    Name::OfPlayer,
    Name::AreTouching,
    Name::AreMatching,
    Name::MakeTargetFor,
    Name::TouchedBy,
    Name::StageX,
];

/// The words that begin with players' numbers: how many of those each takes, and the lowest.
const NUMBERING_WORDS: [(Name, usize, usize); 5] = [
    (Name::OfPlayer, 1, 1),
    (Name::GiveTurn, 1, 0),
    (Name::MakeTargetFor, 1, 0),
    (Name::AreTouching, 2, 1),
    (Name::AreMatching, 2, 1),
];

/// The commands that start something which only one child can play.
const FOR_ONE: [(Name, &str); 3] = [
    (Name::StartWorld, "a world"),
    (Name::StartTask, "a task"),
    (Name::StartPlan, "a plan"),
];

/// The range that the script's first `ForPlayers` declares, or else one player.
pub(super) fn players(script: &Script) -> RangeInclusive<usize> {
    let declarations = script.uses_of(Name::ForPlayers as usize);
    declarations.first().and_then(declared).unwrap_or(1..=1)
}

/// What is wrong with the script's use of the words for groups.
pub(super) fn problems(script: &Script) -> Vec<Diagnostic> {
    let declarations = script.uses_of(Name::ForPlayers as usize);
    let Some(first) = declarations.first() else {
        return Vec::from_iter(missing_declaration(script));
    };
    let mut problems = declaration_problems(first, &declarations);
    if problems.is_empty() {
        let most = *players(script).end();
        problems.extend(wrong_numbers(script, most));
        if most > 1 {
            problems.extend(activities_for_one(script));
        }
    }
    problems
}

/// The range that one use of `ForPlayers` declares. `None` unless it is a possible one.
fn declared(declaration: &Use) -> Option<RangeInclusive<usize>> {
    let count = |at: usize| {
        let (_, literal) = declaration.arguments.get(at)?;
        whole_number((*literal)?, 1..=Team::ALL.len())
    };
    Some(count(0)?..=count(1)?).filter(|range| !range.is_empty())
}

fn whole_number(value: &Value, mut range: RangeInclusive<usize>) -> Option<usize> {
    range.find(|number| value.as_number() == Some(*number as f64))
}

fn declaration_problems(first: &Use, declarations: &[Use]) -> Vec<Diagnostic> {
    let mut problems = Vec::new();
    for declaration in declarations {
        let Some(range) = declared(declaration) else {
            problems.push(Diagnostic::error(
                declaration.span,
                "`ForPlayers` needs two plain numbers from 1 to 4, with the smaller first",
                "they are read before play, so write the numbers themselves, as in `ForPlayers(2, 4);`",
            ));
            continue;
        };
        if declared(first).is_some_and(|earlier| earlier != range) {
            problems.push(Diagnostic::error(
                declaration.span,
                "an earlier `ForPlayers` gives other numbers",
                "keep only one of them",
            ));
        }
    }
    problems
}

/// A warning at the first word for groups, in a script that has no `ForPlayers`.
fn missing_declaration(script: &Script) -> Option<Diagnostic> {
    let mut places: Vec<(Span, String)> = Vec::new();
    for name in GROUP_WORDS {
        let uses = script.uses_of(name as usize);
        places.extend(uses.first().map(|it| (it.span, format!("{name:?}"))));
    }
    let rules = script.each_player_places();
    places.extend(rules.map(|span| (span, "EachPlayer".to_owned())));
    let (span, word) = places.into_iter().min()?;
    Some(Diagnostic::warning(
        span,
        format!("`{word}` is for groups, but only one child can play this game"),
        "say how many can play, as with `ForPlayers(1, 4);` in the first state",
    ))
}

fn wrong_numbers(script: &Script, most: usize) -> Vec<Diagnostic> {
    let mut problems = Vec::new();
    for (name, count, lowest) in NUMBERING_WORDS {
        for used in script.uses_of(name as usize) {
            let arguments = used.arguments.iter().take(count);
            let literals = arguments.filter_map(|&(span, literal)| Some((span, literal?)));
            let mut numbers = Vec::new();
            for (span, literal) in literals {
                match whole_number(literal, lowest..=most) {
                    Some(number) if numbers.contains(&number) => problems.push(Diagnostic::error(
                        span,
                        format!("`{name:?}` needs two different players"),
                        "give another number, or leave this one out to mean any other player",
                    )),
                    Some(number) => numbers.push(number),
                    None => problems.push(Diagnostic::error(
                        span,
                        format!("this game has no player {literal}"),
                        format!(
                            "players are numbered from 1, and `ForPlayers` allows at most {most}"
                        ),
                    )),
                }
            }
        }
    }
    problems
}

fn activities_for_one(script: &Script) -> Vec<Diagnostic> {
    let mut problems = Vec::new();
    for (name, activity) in FOR_ONE {
        for used in script.uses_of(name as usize) {
            problems.push(Diagnostic::error(
                used.span,
                format!(
                    "{activity} is for one child, but `ForPlayers` lets a group play this game"
                ),
                "take out `ForPlayers`, or build the game from postures, sprites and targets",
            ));
        }
    }
    problems
}
