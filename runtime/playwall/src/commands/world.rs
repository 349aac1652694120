//! `world`: runs, measures or queries a world, with no display and no child.

use std::collections::BTreeMap;
use std::time::Instant;

use anyhow::{Result, anyhow, bail};
use game::{GameFiles, Review};
use ontology::Ontology;
use records::DataFolder;
use runner::files;
use runner::games::{self, ontologies};
use runner::messages::{self, Reported};
use serde_json::{Value, json};
use world::{MAX_THINGS, TICK, World};

use crate::cli::TryWorld;

pub fn world(args: &TryWorld, data: &DataFolder) -> Result<()> {
    let path = &args.game;
    let name = args.game.to_string_lossy();
    if ontologies::is_ontology(path) {
        return ask(&ontologies::of_file(path)?, args);
    }
    let game = if name.to_lowercase().ends_with(".ron") {
        let mut alone = GameFiles::new("world", &name, &[]);
        alone.add("world.ron", files::read_text(path)?.into());
        alone.with_detected_encodings()
    } else {
        games::find(path, data)?
    };
    if args.query.is_none() && args.out.is_none() {
        return run(game, args);
    }
    let ontology = ontologies::of_game(&game)?;
    ask(
        &ontology.ok_or_else(|| {
            anyhow!("{name} has no ontology; put a .ttl, .owl or .owx file beside its script")
        })?,
        args,
    )
}

fn ask(ontology: &Ontology, args: &TryWorld) -> Result<()> {
    for warning in ontology.warnings.iter() {
        log::warn!("{}", messages::one_line(warning));
    }
    if let Some(query) = &args.query {
        let line = |row: Vec<String>| {
            row.iter()
                .map(|cell| messages::one_line(cell))
                .collect::<Vec<_>>()
                .join("\t")
        };
        ontology
            .select(query)?
            .into_iter()
            .try_for_each(|row| messages::result(line(row)))
    } else if let Some(out) = &args.out {
        let written = std::fs::write(out, ontology.world_file()?);
        written.map_err(|cause| {
            anyhow!(
                "cannot write {} ({cause}); name a folder that can be written",
                out.display()
            )
        })?;
        messages::result(out.display())
    } else {
        messages::result(Value::from_iter(ontology.counts()))
    }
}

/// Prints one JSON line: what happened, and what each tick cost.
fn run(game: GameFiles, args: &TryWorld) -> Result<()> {
    let Review {
        world,
        world_sources: sources,
        errors,
        warnings,
        ..
    } = Review::of("", &game.into());
    for problem in errors.iter().chain(&warnings) {
        messages::problem(problem);
    }
    let mut definition = match world {
        Some(world) => world,
        None if errors.is_empty() => {
            bail!(
                "{} has no world; name a game with a world.ron, such as shop or reef",
                args.game.display()
            )
        }
        None => return Err(Reported.into()),
    };
    for family in &args.without {
        definition = definition
            .without(family)
            .map_err(|problem| anyhow!("{problem}; check its name in the world's files"))?;
    }
    let (all, repeated) = definition.population();
    let times = 1 + args
        .things
        .unwrap_or(0)
        .saturating_sub(all)
        .div_ceil(repeated.max(1));
    if args.things.is_some_and(|things| {
        things > MAX_THINGS
            || all + (times - 1) * repeated > MAX_THINGS
            || (repeated == 0 && things > all)
    }) {
        bail!(
            "this world cannot be made that large: the limit is {MAX_THINGS} things, and only those without a name are repeated"
        );
    }
    let definition = definition.widened(times);
    let mut world = World::new(&definition, args.seed);
    let mut costs_ms = Vec::new();
    let mut reports = BTreeMap::<String, u64>::new();
    let mut paths = BTreeMap::<_, (_, Vec<_>)>::new();
    for tick in 0..args.seconds.div_duration_f64(TICK).round().max(1.0) as u64 {
        let began = Instant::now();
        if let Err(problem) = world.tick(&definition) {
            messages::problem(&problem.render(&sources));
            return Err(Reported.into());
        }
        costs_ms.push(began.elapsed().as_secs_f64() * 1000.0);
        for it in std::iter::from_fn(|| world.take_report()) {
            *reports.entry(it.event.to_string()).or_default() += 1;
        }
        for thing in world
            .things()
            .iter()
            .filter(|it| args.paths && tick % 10 == 0 && it.walked > 0.0)
        {
            let spot = thing
                .at
                .to_array()
                .map(|metres| (f64::from(metres) * 100.0).round() / 100.0);
            paths
                .entry(thing.id)
                .or_insert((thing.family(&definition), Vec::new()))
                .1
                .push(spot);
        }
    }
    costs_ms.sort_by(f64::total_cmp);
    let cost = |share: f64| {
        (costs_ms[((costs_ms.len() - 1) as f64 * share) as usize] * 1000.0).round() / 1000.0
    };
    let mut families = BTreeMap::<_, u64>::new();
    for thing in world.things().iter() {
        *families.entry(thing.family(&definition)).or_default() += 1;
    }
    let gone = world.tally.gone.iter().map(|(family, &(count, ticks, walked))| {
        let mean = |total: f64| (total / count as f64 * 10.0).round() / 10.0;
        (family, json!({ "count": count, "mean_stay_s": mean(ticks as f64 * TICK.as_secs_f64()), "mean_walk_m": mean(walked.into()) }))
    });
    messages::result(json!({
        "ticks": costs_ms.len(),
        "things": world.things().len(),
        "tick_ms": { "median": cost(0.5), "p99": cost(0.99) },
        "families": families,
        "done": Value::from_iter(definition.interaction_names().zip(world.tally.done.iter().copied())),
        "reports": reports,
        "gone": gone.collect::<Value>(),
        "paths": paths.into_iter().map(|(id, (family, path))| json!({ "thing": id, "family": family, "path": path })).collect::<Value>(),
    }))
}
