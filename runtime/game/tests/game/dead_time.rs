//! No built-in game leaves a child with an unchanged, silent screen.
//!
//! Only what the child can hear or see counts, so a line in the log does not. Nor does music, a
//! picture that only moves, or one that takes turns with another.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use game::{
    Brief, Cue, Event, Game, Instruction, Output, Package, Profile, Rehearsal, Shown, Temper,
    Whereabouts, content,
};
use world::task::Mode;

const LONGEST_DEAD_TIME: Duration = Duration::from_secs(12);
/// These steps are long, since there are so many sessions to play.
const STEP: Duration = Duration::from_millis(100);
const STEPS_BETWEEN_LOOKS: u32 = 5;
/// A session is cut off after five minutes.
const MOST_STEPS: u32 = 3000;

/// What is done to a session, besides the child's playing it.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Twist {
    None,
    /// The child walks away at the first try, and does not come back.
    Leaves,
    /// The profile has calm mode, and no invitation. So even a child who never answers is playing.
    CalmAndUninvited,
    Assessment,
}

/// The longest time in a session for which nothing happened.
#[derive(Default)]
struct DeadTime {
    length: Duration,
    /// The script's state at the end of that time.
    state: String,
}

/// When each thing was last on the screen.
#[derive(Default)]
struct Sightings(BTreeMap<String, Duration>);

impl Sightings {
    /// Looks at the screen. Returns true if it has something that it has not had lately.
    fn look(&mut self, game: &Game, now: Duration) -> bool {
        let mut has_new_thing = false;
        for thing in things_on_screen(game) {
            let last_seen = self.0.insert(thing, now);
            has_new_thing |= last_seen.is_none_or(|then| now - then > LONGEST_DEAD_TIME);
        }
        has_new_thing
    }
}

/// A name for each picture and answer, and for what Max is demonstrating. Where a thing is makes no
/// difference to its name.
fn things_on_screen(game: &Game) -> Vec<String> {
    let scene = game.scene();
    let mut things = Vec::new();
    things.extend(scene.picture);
    things.extend(scene.sign);
    things.extend(scene.playfield.backdrop);
    things.extend(scene.playfield.sprites.into_iter().map(|it| it.picture));
    things.extend(scene.bubbles.into_iter().map(|it| it.word));
    things.extend(scene.album.map(|page| format!("photo {}", page.index)));
    if let Some((ask, _)) = game.asking()
        && matches!(ask.shown, Shown::Static | Shown::Animated)
    {
        things.push(format!("{} {:?}", ask.posture, ask.shown));
    }
    things
}

fn has_sound_effect(output: &Output) -> bool {
    let is_effect = |cue: &Cue| matches!(cue, Cue::Sound(_) | Cue::Note { .. } | Cue::Chime(_));
    output.cues.iter().any(is_effect)
}

fn rehearsal(package: &Arc<Package>, temper: Temper, twist: Twist) -> Rehearsal {
    let profile = Profile {
        calm: twist == Twist::CalmAndUninvited,
        invite: twist != Twist::CalmAndUninvited,
        ..Profile::default()
    };
    let mut rehearsal = Rehearsal::new(package.clone(), profile, temper, 7);
    if twist == Twist::Assessment {
        rehearsal.game.brief(Brief {
            mode: Some(Mode::Assessment),
            ..Brief::default()
        });
    }
    rehearsal
}

fn dead_time(package: &Arc<Package>, temper: Temper, twist: Twist) -> DeadTime {
    let mut rehearsal = rehearsal(package, temper, twist);
    let mut sightings = Sightings::default();
    let mut longest = DeadTime::default();
    let mut dead = Duration::ZERO;
    for step in 0..MOST_STEPS {
        let output = rehearsal.step(STEP);
        let game = &rehearsal.game;
        assert_eq!(output.problem, None, "{} {temper:?}", package.files.name);
        let sees_news = step % STEPS_BETWEEN_LOOKS == 0 && sightings.look(game, STEP * step);
        let hears_news = game.max_is_speaking() || has_sound_effect(&output);
        dead += STEP;
        if sees_news || hears_news || !game.is_in_session() {
            dead = Duration::ZERO;
        }
        if dead > longest.length {
            longest.length = dead;
            longest.state = game.state_name().unwrap_or_default().to_owned();
        }
        if twist == Twist::Leaves && game.asking().is_some() {
            rehearsal.act(&Instruction::Go(Whereabouts::Away));
        }
        let mut events = output.events.iter().map(|line| &line.event);
        if events.any(|event| matches!(event, Event::End { .. })) {
            break;
        }
    }
    longest
}

/// Every kind of simulated child that is not made for groups, and then the twists that apply to the game.
fn sessions(package: &Package) -> Vec<(Temper, Twist)> {
    let for_groups = [
        Temper::Leaves,
        Temper::TakesABreak,
        Temper::Late,
        Temper::OutOfTurn,
    ];
    let mut sessions = Temper::NAMED.map(|(_, it)| (it, Twist::None)).to_vec();
    sessions.retain(|(temper, _)| !for_groups.contains(temper));
    sessions.push((Temper::Able, Twist::Leaves));
    sessions.push((Temper::Silent, Twist::CalmAndUninvited));
    if package.world.as_ref().is_some_and(|it| it.task.is_some()) {
        sessions.push((Temper::Still, Twist::Assessment));
    }
    sessions
}

/// With `--nocapture`, this prints the longest dead time of each game.
#[test]
fn no_game_leaves_any_child_with_nothing_happening_for_over_twelve_seconds() {
    let mut too_long = Vec::new();
    for name in content::game_names().filter(|name| content::alias(name).is_none()) {
        let package = Package::check(content::game(name).unwrap()).package;
        let package = Arc::new(package.unwrap());
        let mut longest = (Duration::ZERO, String::new());
        for (temper, twist) in sessions(&package) {
            let DeadTime { length, state } = dead_time(&package, temper, twist);
            let account = format!("{name}: {length:?} in {state:?} ({temper:?}, {twist:?})");
            if length > LONGEST_DEAD_TIME {
                too_long.push(account.clone());
            }
            longest = longest.max((length, account));
        }
        println!("{}", longest.1);
    }
    assert!(too_long.is_empty(), "{}", too_long.join("\n"));
}

/// The dead time of a session of 20 s with these `rules`, which may use Mimesis's files.
fn dead_time_with(rules: &str) -> Duration {
    let script = format!(
        r#"State "Wait" {{ when (ChildPresent) {{ StartSession(); NextState = "Play"; }} }}
        State "Play" {{
            ShowSprite("flower", "sunflower", -100, 50, 50);
            {rules}
            when (Time == 20) {{ EndSession(); }}
        }}"#
    );
    let mut files = content::game("mimesis").unwrap();
    files.script = script.as_bytes().into();
    let package = Arc::new(Package::check(files).package.unwrap());
    dead_time(&package, Temper::Silent, Twist::None).length
}

#[test]
fn music_idle_animation_and_unseen_trials_do_not_make_up_for_a_long_wait() {
    let idling = [
        r#"PlayMusic(); AnimateSprite("flower", "sway");"#,
        r#"when (Time % 4 < 1) { MoveSprite("flower", Random(-100, 100), 50, 2); }"#,
        r#"when (Time % 4 < 1) { ShowSprite(Time, "pink-butterfly", 0, 120, 20); }"#,
        r#"when (Time % 4 < 2) { ChangeSprite("flower", "sunflower"); }
           when (Time % 4 >= 2) { ChangeSprite("flower", "sunflower-happy"); }"#,
        r#"when (Time % 4 < 2) { BeginTrial("wait"); } when (Time % 4 >= 2) { EndTrial(); }"#,
    ];
    for rules in idling {
        assert!(dead_time_with(rules) > LONGEST_DEAD_TIME, "{rules}");
    }
}

#[test]
fn a_line_a_sound_or_a_new_picture_ends_a_wait() {
    let news = [
        r#"SpeakAsync("Hello!");"#,
        "PlayNote(5);",
        r#"ChangeSprite("flower", "sunflower-happy");"#,
    ];
    for command in news {
        let rules = format!("when (Time == 10) {{ {command} }}");
        assert!(dead_time_with(&rules) < LONGEST_DEAD_TIME, "{command}");
    }
}
