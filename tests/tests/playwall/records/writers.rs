//! Commands that run at the same moment.

use std::process::Stdio;

use crate::support::{Ran, Room};
use crate::waiting::finish;

/// Starts every command line before it waits for any.
fn at_once(room: &Room, lines: impl Iterator<Item = String>) -> Vec<Ran> {
    let start = |line: String| {
        let mut command = room.command(&line.split(' ').collect::<Vec<_>>());
        (
            command
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap(),
            line,
        )
    };
    let running: Vec<_> = lines.map(start).collect();
    running
        .into_iter()
        .map(|(process, line)| finish(process, &line).into())
        .collect()
}

#[test]
fn twenty_goals_that_are_set_at_once_are_all_kept() {
    let room = Room::with_zoe();
    for ran in at_once(
        &room,
        (1..=20).map(|number| format!("child goal c07 G{number}")),
    ) {
        ran.ok();
    }
    assert_eq!(room.child("c07")["goals"].as_array().unwrap().len(), 20);
}

#[test]
fn corrections_that_are_made_at_once_are_all_kept() {
    let room = Room::with_zoe();
    room.plays_as("c07");
    for ran in at_once(
        &room,
        (1..=8).map(|trial| format!("correct last {trial} --score 0")),
    ) {
        ran.ok();
    }
    assert_eq!(
        room.does("sessions show last")
            .matches("corrected from matched")
            .count(),
        8
    );
    assert_eq!(room.does("audit").matches("matched to missed").count(), 8);
}

#[test]
fn only_one_of_the_children_who_are_given_one_id_at_once_gets_it() {
    let room = Room::new();
    let runs = at_once(
        &room,
        (1..=10).map(|number| format!("child add c01 --name N{number}")),
    );
    let added: Vec<_> = runs.iter().filter(|ran| ran.code == 0).collect();
    assert_eq!(added.len(), 1);
    assert_eq!(room.does("child show c01"), added[0].out);
}
