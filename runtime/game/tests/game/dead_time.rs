//! No built-in game leaves a child with an unchanged, silent screen.

use std::sync::Arc;
use std::time::Duration;

use game::{
    Brief, Cue, Event, Game, Instruction, Output, Package, Profile, Rehearsal, Temper, Whereabouts,
    content,
};
use world::task::Mode;

const LONGEST_DEAD_TIME: Duration = Duration::from_secs(12);
/// These steps are long, since there are so many sessions to play.
const STEP: Duration = Duration::from_millis(100);
const STEPS_BETWEEN_LOOKS: u32 = 3;
const MOST_STEPS: u32 = 3000;

/// What is done to a session, besides the child's playing it.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Twist {
    None,
    /// The child walks away at the first try, and does not come back.
    Leaves,
    Assessment,
}

/// The pictures on the screen. One that only moves or sways is the same picture.
fn pictures(game: &Game) -> (Vec<Option<String>>, Vec<(u32, String)>, Option<usize>) {
    let scene = game.scene();
    let sprites = scene.playfield.sprites.into_iter();
    (
        vec![scene.picture, scene.sign, scene.playfield.backdrop],
        sprites.map(|it| (it.serial, it.picture)).collect(),
        scene.album.map(|page| page.index),
    )
}

/// Whether a step had a line, a sound effect, the end of a try or an answer. Music does not count.
fn has_news(output: &Output) -> bool {
    let is_heard = |cue: &Cue| {
        matches!(
            cue,
            Cue::Say { .. } | Cue::Sound(_) | Cue::Note { .. } | Cue::Chime(_)
        )
    };
    let mut events = output.events.iter().map(|line| &line.event);
    output.cues.iter().any(is_heard)
        || events.any(|event| matches!(event, Event::Trial(_) | Event::Heard { .. }))
}

/// The longest time in a session for which nothing happened, and the state in which it ended.
fn dead_time(package: &Arc<Package>, temper: Temper, twist: Twist) -> (Duration, String) {
    let mut rehearsal = Rehearsal::new(package.clone(), Profile::default(), temper, 7);
    if twist == Twist::Assessment {
        rehearsal.game.brief(Brief {
            mode: Some(Mode::Assessment),
            ..Brief::default()
        });
    }
    let mut longest = (Duration::ZERO, String::new());
    let mut dead = Duration::ZERO;
    let mut shown = pictures(&rehearsal.game);
    for step in 0..MOST_STEPS {
        let was_asking = rehearsal.game.asking().is_some();
        let output = rehearsal.step(STEP);
        let game = &rehearsal.game;
        let try_has_begun = !was_asking && game.asking().is_some();
        let mut has_changed = has_news(&output) || try_has_begun;
        if step % STEPS_BETWEEN_LOOKS == 0 {
            let before = std::mem::replace(&mut shown, pictures(game));
            has_changed |= shown != before;
        }
        dead += STEP;
        if has_changed || !game.is_in_session() {
            dead = Duration::ZERO;
        }
        if dead > longest.0 {
            longest = (dead, game.state_name().unwrap_or_default().to_owned());
        }
        if twist == Twist::Leaves && try_has_begun {
            rehearsal.act(&Instruction::Go(Whereabouts::Away));
        }
        let mut events = output.events.iter().map(|line| &line.event);
        if events.any(|event| matches!(event, Event::End { .. })) {
            break;
        }
    }
    longest
}

#[test]
fn no_game_leaves_any_child_with_nothing_happening_for_over_twelve_seconds() {
    let mut too_long = Vec::new();
    for name in content::game_names().filter(|name| content::alias(name).is_none()) {
        let package = Package::check(content::game(name).unwrap()).package;
        let package = Arc::new(package.unwrap());
        let mut sessions = Temper::NAMED.map(|(_, it)| (it, Twist::None)).to_vec();
        sessions.push((Temper::Able, Twist::Leaves));
        if package.world.as_ref().is_some_and(|it| it.task.is_some()) {
            sessions.push((Temper::Still, Twist::Assessment));
        }
        for (temper, twist) in sessions {
            let (dead, state) = dead_time(&package, temper, twist);
            if dead > LONGEST_DEAD_TIME {
                too_long.push(format!("{name}, {temper:?}, {twist:?}: {dead:?} in {state:?}"));
            }
        }
    }
    assert!(too_long.is_empty(), "{}", too_long.join("\n"));
}

#[test]
fn music_and_a_swaying_sprite_do_not_make_up_for_a_long_wait() {
    let script = r#"State "Wait" {
        ShowSprite("cover", "cover", 0, 50, 50);
        AnimateSprite("cover", "sway");
        PlayMusic();
        when (Time == 13) { EndSession(); }
    }"#;
    let mut files = content::game("mimesis").unwrap();
    files.script = script.as_bytes().into();
    let package = Arc::new(Package::check(files).package.unwrap());
    let (dead, _) = dead_time(&package, Temper::Silent, Twist::None);
    assert!(dead > LONGEST_DEAD_TIME, "{dead:?}");
}
