//! Runs the commands. Most have a module of their own.

mod bench;
mod camera;
mod check;
mod child;
mod compare;
mod fmt;
mod hear;
mod import;
mod load;
mod lsp;
mod measure;
mod models;
mod plan;
mod play;
mod posture;
mod prepare;
mod records;
mod say;
mod see;
mod setup;
mod viewings;
mod world;

use std::path::PathBuf;

use ::records::DataFolder;
use anyhow::Result;
use nets::Store;
use runner::{faults, messages};

use crate::cli::{Child, Cli, Command, Kiosk, Models};

/// Does what the command line asks.
pub fn run(cli: Cli) -> Result<()> {
    let store = Store::new(cli.models.unwrap_or_else(Store::default_dir));
    let data = DataFolder::new(cli.data.unwrap_or_else(default_data_folder));
    data.remove_leftovers();
    match cli.command {
        None => run_kiosk(Kiosk::default(), &data, &store),
        Some(Command::Kiosk(args)) => run_kiosk(args, &data, &store),
        Some(Command::Import { folder }) => import::import(&folder, &data),
        Some(Command::Doctor { out }) => setup::doctor(out.as_deref(), &data, &store),
        Some(Command::Pin { reset }) => setup::pin(reset, &data),
        Some(Command::Manual { folder }) => setup::manual(&folder),
        Some(Command::Play(args)) => play::play(args, &data, &store),
        Some(Command::Check { paths }) => messages::each(&paths, |path| check::check(path, &data)),
        Some(Command::Fmt { paths, check }) => messages::each(&paths, |path| fmt::fmt(path, check)),
        Some(Command::Lsp { .. }) => lsp::serve(),
        Some(Command::Studio { out }) => setup::studio(&out, &store),
        Some(Command::Trace { script, inputs }) => check::trace(&script, &inputs),
        Some(Command::World(args)) => world::world(&args, &data),
        Some(Command::Plan(args)) => plan::plan(&args, &data),
        Some(Command::Vocabulary) => messages::result(game::reference().trim_end()),
        Some(Command::See(args)) => see::see(&args, &data, &store),
        Some(Command::Compare(args)) => compare::compare(&args, &data, &store),
        Some(Command::Measure(args)) => measure::measure(&args, &data, &store),
        Some(Command::Hear(args)) => hear::hear(&args, &data, &store),
        Some(Command::Lines { game, language }) => check::lines(&game, language.as_deref(), &data),
        Some(Command::Posture(args)) => posture::posture(&args, &store),
        Some(Command::Child { command }) => {
            let list = Child::List {
                all: false,
                long: false,
            };
            child::child(command.unwrap_or(list), &data)
        }
        Some(Command::Records(command)) => records::run(command, &data, &store),
        Some(Command::Camera(args)) => camera::camera(&args, &data),
        Some(Command::Say {
            text,
            out,
            language,
        }) => say::say(&text, &language, &out, &store),
        Some(Command::Prepare(args)) => prepare::prepare(&args, &data, &store),
        Some(Command::Models(Models::Fetch { from, language })) => {
            models::fetch(from.as_deref(), &language, &data, &store)
        }
        Some(Command::Bench {
            serve: Some(raw),
            clip,
            ..
        }) => bench::serve(&raw, clip.as_deref(), &store),
        Some(Command::Bench { rounds, .. }) => bench::bench(&store, rounds),
    }
}

fn default_data_folder() -> PathBuf {
    dirs::data_dir().unwrap_or_default().join("playwall")
}

fn run_kiosk(args: Kiosk, data: &DataFolder, store: &Store) -> Result<()> {
    let options = kiosk::Options {
        source: args.source,
        sticks: args.sticks,
        window: args.window,
        headless: args.headless,
        console: args.console,
        fast: args.fast,
        hours: args.hours,
        seed: args.seed,
        import_children: child::import,
    };
    faults::start(data);
    kiosk::run(&options, data, store)
}
