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
use world::{Definition, Id, MAX_THINGS, TICK, World};

use crate::cli::TryWorld;

/// How often `--paths` notes where things are.
const TICKS_BETWEEN_POINTS: u64 = 10;

pub fn world(args: &TryWorld, data: &DataFolder) -> Result<()> {
    let path = &args.game;
    let name = args.game.to_string_lossy();
    if ontologies::is_ontology(path) {
        return use_ontology(&ontologies::of_file(path)?, args);
    }
    let game = if name.to_lowercase().ends_with(".ron") {
        let mut world_only = GameFiles::new("world", &name, &[]);
        world_only.add("world.ron", files::read_text(path)?.into());
        world_only.with_detected_encodings()
    } else {
        games::find(path, data)?
    };
    if args.query.is_none() && args.out.is_none() {
        return run(game, args);
    }
    let Some(ontology) = ontologies::of_game(&game)? else {
        bail!("{name} has no ontology; put a .ttl, .owl or .owx file beside its script");
    };
    use_ontology(&ontology, args)
}

/// Answers `--query`, writes the world file for `--out`, or else prints what the ontology holds.
fn use_ontology(ontology: &Ontology, args: &TryWorld) -> Result<()> {
    for warning in &ontology.warnings {
        log::warn!("{}", messages::one_line(warning));
    }
    if let Some(query) = &args.query {
        for row in ontology.select(query)? {
            let cells: Vec<_> = row.iter().map(|cell| messages::one_line(cell)).collect();
            messages::result(cells.join("\t"))?;
        }
        Ok(())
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
    let repeats = match args.things {
        Some(things) => repeats_for(things, &definition)?,
        None => 1,
    };
    let definition = definition.widened(repeats);
    let mut world = World::new(&definition, args.seed);
    let mut measures = Measures::default();
    let ticks = args.seconds.div_duration_f64(TICK).round().max(1.0) as u64;
    for tick in 0..ticks {
        let began = Instant::now();
        if let Err(problem) = world.tick(&definition) {
            messages::problem(&problem.render(&sources));
            return Err(Reported.into());
        }
        measures
            .costs_ms
            .push(began.elapsed().as_secs_f64() * 1000.0);
        while let Some(report) = world.take_report() {
            let event = report.event.to_string();
            *measures.reports.entry(event).or_default() += 1;
        }
        if args.paths && tick % TICKS_BETWEEN_POINTS == 0 {
            measures.extend_paths(&world, &definition);
        }
    }
    messages::result(measures.into_json(&world, &definition))
}

/// How many times a world's unnamed things must be repeated for it to hold at least `things`.
fn repeats_for(things: usize, definition: &Definition) -> Result<usize> {
    let (all, repeatable) = definition.population();
    let lacking = things.saturating_sub(all);
    let extra_repeats = lacking.div_ceil(repeatable.max(1));
    let is_too_large = things > MAX_THINGS || all + extra_repeats * repeatable > MAX_THINGS;
    let cannot_grow = lacking > 0 && repeatable == 0;
    if is_too_large || cannot_grow {
        bail!(
            "this world cannot be made that large: the limit is {MAX_THINGS} things, and only those without a name are repeated"
        );
    }
    Ok(1 + extra_repeats)
}

/// What is noted while a world runs.
#[derive(Default)]
struct Measures<'a> {
    /// How long each tick took.
    costs_ms: Vec<f64>,
    /// How often each event was reported.
    reports: BTreeMap<String, u64>,
    paths: BTreeMap<Id, WalkedPath<'a>>,
}

struct WalkedPath<'a> {
    family: &'a str,
    /// In metres, rounded to centimetres.
    points: Vec<[f64; 2]>,
}

impl<'a> Measures<'a> {
    /// Adds a point to the path of each thing that has walked.
    fn extend_paths(&mut self, world: &World, definition: &'a Definition) {
        let round = |metres: f32| (f64::from(metres) * 100.0).round() / 100.0;
        for thing in world.things().iter().filter(|thing| thing.walked > 0.0) {
            let path = self.paths.entry(thing.id).or_insert(WalkedPath {
                family: thing.family(definition),
                points: Vec::new(),
            });
            path.points.push(thing.at.to_array().map(round));
        }
    }

    fn into_json(mut self, world: &World, definition: &Definition) -> Value {
        self.costs_ms.sort_by(f64::total_cmp);
        let cost_ms = |share: f64| {
            let index = ((self.costs_ms.len() - 1) as f64 * share) as usize;
            (self.costs_ms[index] * 1000.0).round() / 1000.0
        };
        let mut families = BTreeMap::<_, u64>::new();
        for thing in world.things().iter() {
            *families.entry(thing.family(definition)).or_default() += 1;
        }
        let done = definition
            .interaction_names()
            .zip(world.tally.done.iter().copied());
        let mut paths = Vec::new();
        for (id, path) in &self.paths {
            paths.push(json!({ "thing": id, "family": path.family, "path": path.points }));
        }
        json!({
            "ticks": self.costs_ms.len(),
            "things": world.things().len(),
            "tick_ms": { "median": cost_ms(0.5), "p99": cost_ms(0.99) },
            "families": families,
            "done": Value::from_iter(done),
            "reports": self.reports,
            "gone": departures(world),
            "paths": paths,
        })
    }
}

/// For each family, how many of its things have left the world, and how they spent their stay.
fn departures(world: &World) -> Value {
    let mut by_family = serde_json::Map::new();
    for (family, &(count, ticks, walked_m)) in &world.tally.gone {
        let mean = |total: f64| (total / count as f64 * 10.0).round() / 10.0;
        let summary = json!({
            "count": count,
            "mean_stay_s": mean(ticks as f64 * TICK.as_secs_f64()),
            "mean_walk_m": mean(walked_m.into()),
        });
        by_family.insert(family.clone(), summary);
    }
    by_family.into()
}
