//! `bench`: what each stage costs on this machine, and whether that is good enough.

mod laps;
mod serve;

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use game::{Game, GameFiles, Package, Profile, Puppet, Senses, Temper, Words};
use nets::{Engine, Model, Network, Store};
use runner::STEP;
use runner::{Voice, answers, games, messages};
use stage::{Offscreen, View};
use tracking::{Frame, Tracker};
use vision::{CameraSetup, Look, Painter};

use self::laps::Laps;
pub use self::serve::serve;

const FRAME_MS: f64 = 1000.0 / 30.0;
/// Tracking may take this share of a frame, which leaves room for decoding and for looking out for
/// others.
const TRACKING_SHARE: f64 = 0.7;
/// With the quiet that ends a word, this keeps Max's reply within about a second.
const HEARING_MS: f64 = 700.0;

/// Prints the table and the verdict.
pub fn bench(store: &Store, rounds: u32) -> Result<()> {
    let mut rows = Vec::new();
    let networks = [
        ("landmarks", Model::PoseFull),
        ("landmarks, lite", Model::PoseLite),
        ("detector", Model::PoseDetector),
    ];
    for (name, model) in networks {
        if !model.is_optional() || store.path(model).is_ok() {
            let [stock, tuned] = race(store, model, rounds)?;
            rows.push(format!(
                "{name:<28}{stock:>9.2}{tuned:>9.2}{:>8.2}x",
                stock / tuned
            ));
        }
    }
    messages::result(format_args!(
        "{rounds} rounds, {} kernels, one thread\n",
        nets::isa_name()
    ))?;
    messages::result(format_args!(
        "{:<28}{:>9}{:>9}{:>9}",
        "network, median CPU ms", "stock", "tuned", "ratio"
    ))?;
    rows.into_iter().try_for_each(messages::result)?;
    messages::result(format_args!(
        "\n{:<28}{:>9}{:>9}",
        "in play, ms", "median", "p99"
    ))?;
    let mut doubts = frames(store, rounds)?;
    rules(rounds)?;
    doubts.extend(
        speech(store).unwrap_or_else(|error| vec![format!("Max could not speak or hear: {error}")]),
    );
    match &doubts[..] {
        [] => messages::result("\nThis machine is good enough."),
        _ => messages::result(format_args!(
            "\nThis machine falls short:\n- {}",
            doubts.join("\n- ")
        )),
    }
}

/// A network whose input is something other than zeros.
fn filled(store: &Store, model: Model, engine: Engine) -> Result<Network> {
    let mut network = Network::load(store, model, engine)?;
    for (at, value) in network.input_mut().iter_mut().enumerate() {
        *value = (at % 251) as f32 / 251.0;
    }
    Ok(network)
}

/// The two engines take turns, so that whatever else the machine does falls on both alike.
fn race(store: &Store, model: Model, rounds: u32) -> Result<[f64; 2]> {
    let mut runners = [
        filled(store, model, Engine::Stock)?,
        filled(store, model, Engine::Tuned)?,
    ]
    .map(|it| (it, Laps::default()));
    for _ in 0..rounds {
        runners
            .iter_mut()
            .try_for_each(|(network, laps)| laps.cpu(|| network.run()))?;
    }
    Ok(runners.map(|(_, mut laps)| laps.ms(0.5)))
}

/// The frames of a drawn child who plays Mimesis, from just before their answer. `each` gets the
/// game and its senses in place of a step.
fn rehearsal(
    frames: u32,
    mut each: impl FnMut(&mut Game, &Senses) -> Result<()>,
) -> Result<Vec<Frame>> {
    const INVITED: u32 = 90;
    let package = Arc::new(games::check(games::load(Path::new("mimesis"))?).0?);
    let mut game = Game::new(package, Profile::default(), 1);
    let mut child = Puppet::new(Temper::Able, 1);
    let mut painter = Painter::new(640, 480, CameraSetup::default(), 1);
    let mut voice = Voice::timed();
    let mut painted = Vec::new();
    for frame in 0..INVITED + frames {
        child.step(STEP, &game);
        let senses = Senses {
            people: child.people(),
            inputs: voice.advance(STEP),
            ..Senses::default()
        };
        if frame >= INVITED {
            each(&mut game.clone(), &senses)?;
            let (figure, place) = child.figure();
            painted.push(painter.paint(&[(&figure, place, Look::default())], STEP * frame));
        }
        let cues = game.step(STEP, &senses).cues;
        voice.play(&cues, game.package());
    }
    Ok(painted)
}

/// Times tracking, the step and drawing, and says what is wrong with them.
fn frames(store: &Store, rounds: u32) -> Result<Vec<String>> {
    let mut stage = Offscreen::new(1920, 1080, Default::default())
        .inspect_err(|error| log::warn!("{error}"))
        .ok();
    let [mut stepping, mut drawing] = <[Laps; 2]>::default();
    let frames = rehearsal(rounds.min(300), |game, senses| {
        stepping.cpu(|| game.step(STEP, senses));
        let view = View::from(game.scene());
        Ok(stage
            .iter_mut()
            .try_for_each(|stage| drawing.wall(|| stage.draw(&view).map(drop)))?)
    })?;
    let mut tracker = Tracker::new(store)?;
    let mut medians = Vec::new();
    for (name, lite) in [("tracking, with depth", false), ("tracking, lite", true)] {
        let mut laps = Laps::default();
        tracker.use_lite(lite);
        tracker.track(&frames[0])?;
        for frame in &frames {
            laps.cpu(|| tracker.follow(frame))?;
            tracker.scan_surroundings(frame)?;
        }
        medians.push(row(name, &mut laps, "CPU")?);
    }
    row("judge and script", &mut stepping, "CPU")?;

    let mut doubts = Vec::from_iter(tracking_doubt(medians[0], medians[1]).map(String::from));
    let Some(stage) = stage else {
        return Ok([doubts, vec!["It has nothing to draw with.".into()]].concat());
    };
    if row(
        "drawing 1920x1080",
        &mut drawing,
        &format!("elapsed, read back, on {}", stage.adapter_name()),
    )? > FRAME_MS
    {
        doubts.push(
            "It draws slowly, so the picture will be coarser. Install the graphics card's Vulkan driver."
                .into(),
        );
    }
    Ok(doubts)
}

fn tracking_doubt(full_ms: f64, lite_ms: f64) -> Option<&'static str> {
    match [full_ms, lite_ms].map(|ms| ms <= TRACKING_SHARE * FRAME_MS) {
        [true, _] => None,
        [false, true] => {
            Some("It keeps up with the camera only on the lite network, which is less exact.")
        }
        [false, false] => Some(
            "It cannot follow 30 frames a second, so quick movements will be missed. Use a faster one.",
        ),
    }
}

/// Scripts of more and more rules, none of which fires.
fn rules(rounds: u32) -> Result<()> {
    for count in [100, 1000, 10_000] {
        let rule = |at| {
            format!(
                "when (ChildPresent && Time > {at} + 500 && Motion > 0.5) {{ Note(\"{at}\"); }}\n"
            )
        };
        let script = format!(
            "State \"A\" {{ {} when (Time == 400) {{ EndSession(); }} }}",
            String::from_iter((0..count).map(rule))
        );
        let Some(package) =
            Package::check(GameFiles::new("rules", "rules", script.as_bytes())).package
        else {
            continue;
        };
        let mut game = Game::new(package.into(), Profile::default(), 1);
        let mut laps = Laps::default();
        let senses = Senses {
            people: Puppet::new(Temper::Still, 1).people(),
            ..Senses::default()
        };
        for _ in 0..30 {
            drop(game.step(STEP, &senses));
        }
        for _ in 0..rounds {
            drop(laps.cpu(|| game.step(STEP, &senses)));
        }
        row(&format!("the same, with {count} rules"), &mut laps, "CPU")?;
    }
    Ok(())
}

/// Times the voice, then the recogniser on a word of the voice's, and says what is wrong with them.
fn speech(store: &Store) -> Result<Vec<String>> {
    let voice = sound::Voice::load(store)?;
    let mut recogniser = hearing::Recogniser::load(store)?;
    let (line, [_, took]) =
        laps::timed(|| voice.speak("Stretch your arms out wide, like an aeroplane!"));
    let speaking_ms = 1000.0 * took.div_duration_f64(line?.duration());
    messages::result(format_args!(
        "{:<28}{speaking_ms:>9.2}{:>9}  elapsed",
        "making a second of speech", ""
    ))?;
    let word = voice.speak("Yes!")?;
    let answers = answers(&["yes", "no", "stop"], &Words::usual());
    let mut hearing = Laps::default();
    (0..3).try_for_each(|_| {
        hearing.wall(|| {
            recogniser
                .hear_recording(&word.samples, sound::SAMPLE_RATE, &answers)
                .map(drop)
        })
    })?;
    let doubts = [
        (
            speaking_ms > 1000.0,
            "It makes speech more slowly than Max says it, so lines that were not foreseen will halt.",
        ),
        (
            row("hearing a word", &mut hearing, "elapsed")? > HEARING_MS,
            "It is slow to hear, so a hand or a key will answer sooner.",
        ),
    ];
    Ok(doubts
        .into_iter()
        .filter(|(is_so, _)| *is_so)
        .map(|(_, doubt)| doubt.into())
        .collect())
}

/// Prints a row, and gives its median.
fn row(name: &str, laps: &mut Laps, clock: &str) -> Result<f64> {
    messages::result(format_args!(
        "{name:<28}{:>9.2}{:>9.2}  {clock}",
        laps.ms(0.5),
        laps.ms(0.99)
    ))?;
    Ok(laps.ms(0.5))
}
