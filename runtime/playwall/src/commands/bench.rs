//! `bench`: what each stage costs on this machine, and whether that is good enough.

mod group;
mod serve;
mod timing;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use game::{Game, GameFiles, Package, Profile, Puppet, Senses, Temper, Words};
use nets::{Engine, Model, Network, Store};
use runner::STEP;
use runner::{Voice, answers, games, messages};
use stage::{Offscreen, View};
use tracking::{Frame, Tracker};
use vision::{CameraSetup, Look, Painter};

pub use self::serve::serve;
use self::timing::{Samples, timed};
use super::load;

const FRAME_MS: f64 = 1000.0 / 30.0;
/// Tracking may take this share of a frame, which leaves room for decoding and for looking out for
/// others.
const TRACKING_SHARE: f64 = 0.7;
/// With the quiet that ends a word, this keeps Max's reply within about a second.
const HEARING_MS: f64 = 700.0;

/// Prints the tables and the verdict.
pub fn bench(store: &Store, rounds: u32) -> Result<()> {
    bench_networks(store, rounds)?;
    messages::result(format_args!(
        "\n{:<28}{:>9}{:>9}",
        "in play, ms", "median", "p99"
    ))?;
    let mut shortfalls = bench_frames(store, rounds)?;
    bench_rules(rounds)?;
    group::bench_groups(store, rounds)?;
    match bench_speech(store) {
        Ok(more) => shortfalls.extend(more),
        Err(error) => shortfalls.push(format!("Max could not speak or hear: {error}")),
    }
    if shortfalls.is_empty() {
        return messages::result("\nThis machine is good enough.");
    }
    messages::result(format_args!(
        "\nThis machine falls short:\n- {}",
        shortfalls.join("\n- ")
    ))
}

/// Prints the table that compares the stock engine with the tuned one.
fn bench_networks(store: &Store, rounds: u32) -> Result<()> {
    let networks = [
        ("landmarks", Model::PoseFull),
        ("landmarks, lite", Model::PoseLite),
        ("detector", Model::PoseDetector),
    ];
    let mut rows = Vec::new();
    for (name, model) in networks {
        if !model.is_optional() || store.path(model).is_ok() {
            rows.push(compare_engines(name, store, model, rounds)?);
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
    rows.into_iter().try_for_each(messages::result)
}

/// Loads a network, and fills its input with something other than zeros.
fn network_with_input(store: &Store, model: Model, engine: Engine) -> Result<Network> {
    let mut network = Network::load(store, model, engine)?;
    for (at, value) in network.input_mut().iter_mut().enumerate() {
        *value = (at % 251) as f32 / 251.0;
    }
    Ok(network)
}

/// Times a network on both engines, and returns its row of the table. The engines take turns, so
/// that whatever else the machine is doing slows both alike.
fn compare_engines(name: &str, store: &Store, model: Model, rounds: u32) -> Result<String> {
    let mut stock_network = network_with_input(store, model, Engine::Stock)?;
    let mut tuned_network = network_with_input(store, model, Engine::Tuned)?;
    let mut stock_times = Samples::default();
    let mut tuned_times = Samples::default();
    for _ in 0..rounds {
        stock_times.measure_cpu(|| stock_network.run())?;
        tuned_times.measure_cpu(|| tuned_network.run())?;
    }
    let stock = stock_times.median_ms();
    let tuned = tuned_times.median_ms();
    let ratio = stock / tuned;
    Ok(format!("{name:<28}{stock:>9.2}{tuned:>9.2}{ratio:>8.2}x"))
}

/// Paints a simulated child who plays Mimesis, starting just before their first answer. For each
/// frame, `on_frame` gets the senses and a copy of the game, which it is free to step.
fn paint_simulated_play(
    frames: u32,
    mut on_frame: impl FnMut(&mut Game, &Senses) -> Result<()>,
) -> Result<Vec<Frame>> {
    let mut painter = Painter::new(640, 480, CameraSetup::default(), 1);
    let mut painted = Vec::new();
    play_simulated(frames, |game, senses, child, time| {
        on_frame(&mut game.clone(), senses)?;
        let (figure, place) = child.figure();
        painted.push(painter.paint(&[(&figure, place, Look::default())], time));
        Ok(())
    })?;
    Ok(painted)
}

/// Has a simulated child play Mimesis. From just before their first answer, `on_frame` gets the
/// game, the senses, the child and the time.
fn play_simulated(
    frames: u32,
    mut on_frame: impl FnMut(&Game, &Senses, &Puppet, Duration) -> Result<()>,
) -> Result<()> {
    const SKIPPED_FRAMES: u32 = 90;
    let package = Arc::new(load::checked(games::load(Path::new("mimesis"))?)?);
    let mut game = Game::new(package, Profile::default(), 1);
    let mut child = Puppet::new(Temper::Able, 1);
    let mut voice = Voice::timed();
    for frame in 0..SKIPPED_FRAMES + frames {
        child.step(STEP, &game);
        let senses = Senses {
            people: child.people(),
            inputs: voice.advance(STEP),
            ..Senses::default()
        };
        if frame >= SKIPPED_FRAMES {
            on_frame(&game, &senses, &child, STEP * frame)?;
        }
        let cues = game.step(STEP, &senses).cues;
        voice.play(&cues, game.package());
    }
    Ok(())
}

/// Times tracking, the step and drawing, and returns the ways in which they fall short.
fn bench_frames(store: &Store, rounds: u32) -> Result<Vec<String>> {
    let mut stage = Offscreen::new(1920, 1080, Default::default())
        .inspect_err(|error| log::warn!("{error}"))
        .ok();
    let mut stepping = Samples::default();
    let mut drawing = Samples::default();
    let frames = paint_simulated_play(rounds.min(300), |game, senses| {
        stepping.measure_cpu(|| game.step(STEP, senses));
        let view = View::from(game.scene());
        if let Some(stage) = &mut stage {
            drawing.measure_elapsed(|| stage.draw(&view).map(drop))?;
        }
        Ok(())
    })?;
    let mut tracker = Tracker::new(store)?;
    tracker.use_lite(false);
    let full_ms = bench_tracking("tracking, with depth", &mut tracker, &frames)?;
    tracker.use_lite(true);
    let lite_ms = bench_tracking("tracking, lite", &mut tracker, &frames)?;
    print_row("judge and script", &mut stepping, "CPU")?;

    let mut shortfalls = Vec::new();
    if let Some(shortfall) = tracking_shortfall(full_ms, lite_ms) {
        shortfalls.push(shortfall.into());
    }
    let Some(stage) = stage else {
        shortfalls.push("It has nothing to draw with.".into());
        return Ok(shortfalls);
    };
    let clock = format!("elapsed, read back, on {}", stage.adapter_name());
    print_row("drawing 1920x1080", &mut drawing, &clock)?;
    if drawing.median_ms() > FRAME_MS {
        shortfalls.push(
            "It draws slowly, so the picture will be coarser. Install the graphics card's Vulkan driver."
                .into(),
        );
    }
    Ok(shortfalls)
}

/// Times following the player through `frames`, prints the row, and returns the median.
fn bench_tracking(name: &str, tracker: &mut Tracker, frames: &[Frame]) -> Result<f64> {
    let mut times = Samples::default();
    tracker.track(&frames[0])?;
    for frame in frames {
        times.measure_cpu(|| tracker.follow(frame))?;
        tracker.scan_surroundings(frame)?;
    }
    print_row(name, &mut times, "CPU")?;
    Ok(times.median_ms())
}

fn tracking_shortfall(full_ms: f64, lite_ms: f64) -> Option<&'static str> {
    let budget_ms = TRACKING_SHARE * FRAME_MS;
    if full_ms <= budget_ms {
        None
    } else if lite_ms <= budget_ms {
        Some("It keeps up with the camera only on the lite network, which is less exact.")
    } else {
        Some(
            "It cannot follow 30 frames a second, so quick movements will be missed. Use a faster one.",
        )
    }
}

/// Times the step on scripts with more and more rules.
fn bench_rules(rounds: u32) -> Result<()> {
    const WARM_UP_STEPS: u32 = 30;
    for count in [100, 1000, 10_000] {
        let files = GameFiles::new("rules", "rules", script_of_idle_rules(count).as_bytes());
        let Some(package) = Package::check(files).package else {
            continue;
        };
        let mut game = Game::new(package.into(), Profile::default(), 1);
        let mut times = Samples::default();
        let senses = Senses {
            people: Puppet::new(Temper::Still, 1).people(),
            ..Senses::default()
        };
        for _ in 0..WARM_UP_STEPS {
            drop(game.step(STEP, &senses));
        }
        for _ in 0..rounds {
            drop(times.measure_cpu(|| game.step(STEP, &senses)));
        }
        print_row(&format!("the same, with {count} rules"), &mut times, "CPU")?;
    }
    Ok(())
}

/// A script with `count` rules that are tested at every step, and never fire.
fn script_of_idle_rules(count: u32) -> String {
    let rule = |at| {
        format!("when (ChildPresent && Time > {at} + 500 && Motion > 0.5) {{ Note(\"{at}\"); }}\n")
    };
    let rules: String = (0..count).map(rule).collect();
    format!("State \"A\" {{ {rules} when (Time == 400) {{ EndSession(); }} }}")
}

/// Times the voice, and then the recogniser on a word that the voice has said. Returns the ways in
/// which they fall short.
fn bench_speech(store: &Store) -> Result<Vec<String>> {
    let voice = sound::Voice::load(store)?;
    let mut recogniser = hearing::Recogniser::load(store)?;
    let (line, timing) = timed(|| voice.speak("Stretch your arms out wide, like an aeroplane!"));
    let speaking_ms = 1000.0 * timing.elapsed.div_duration_f64(line?.duration());
    messages::result(format_args!(
        "{:<28}{speaking_ms:>9.2}{:>9}  elapsed",
        "making a second of speech", ""
    ))?;

    let word = voice.speak("Yes!")?;
    let answers = answers(&["yes", "no", "stop"], &Words::usual());
    let mut hearing = Samples::default();
    for _ in 0..3 {
        hearing.measure_elapsed(|| {
            recogniser.hear_recording(&word.samples, sound::SAMPLE_RATE, &answers)
        })?;
    }
    print_row("hearing a word", &mut hearing, "elapsed")?;

    let mut shortfalls = Vec::new();
    if speaking_ms > 1000.0 {
        shortfalls.push(
            "It makes speech more slowly than Max says it, so lines that were not foreseen will halt."
                .into(),
        );
    }
    if hearing.median_ms() > HEARING_MS {
        shortfalls.push("It is slow to hear, so a hand or a key will answer sooner.".into());
    }
    Ok(shortfalls)
}

fn print_row(name: &str, times: &mut Samples, clock: &str) -> Result<()> {
    let median = times.median_ms();
    let p99 = times.quantile_ms(0.99);
    messages::result(format_args!("{name:<28}{median:>9.2}{p99:>9.2}  {clock}"))
}
