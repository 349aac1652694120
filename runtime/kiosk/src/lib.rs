//! The appliance. It plays for one child after another, and has the therapist's menu.
//!
//! Two threads share the work. The game's thread runs the usual loop, with the hooks in `hooks`.
//! The menu's thread shows screens, and reads sticks. They talk only through `channels`.

mod alphabet;
mod channels;
mod console;
pub mod doctor;
mod guide_step;
mod hooks;
mod labels;
mod memory;
mod menu;
mod navigation;
mod options;
mod pin;
mod prompter;
mod service;
pub mod stick;
pub mod studio;
mod watchdog;

use std::sync::Arc;

use anyhow::Result;
use game::{Game, Profile};
use nets::Store;
use records::{DataFolder, Details, Recorder};
use runner::device::Device;
use runner::people::PeopleSource;
use runner::{Controls, LogHeader, Logbook, Pace, Runner, Voice, messages};
use stage::Display;

use self::hooks::KioskHooks;
pub use self::memory::Memory;
use self::menu::Menu;
pub use self::options::{ImportChildren, Options};
pub use self::pin::Pin;

/// Runs until the therapist shuts the kiosk down, or a signal comes.
pub fn run(options: &Options, data: &DataFolder, store: &Store) -> Result<()> {
    messages::limit_repeated_warnings();
    let display = if options.headless {
        None
    } else {
        Some(Display::open()?)
    };
    let recorder = Recorder::start(data)?;
    let controls = Arc::new(Controls::new());
    let (game_channels, menu_channels) = channels::connect();
    let (device, trouble) = Device::load(data);
    if let Some(trouble) = trouble {
        log::warn!("{trouble}");
    }
    if options.console {
        console::listen(controls.clone())?;
    }
    let mut menu = Menu::new(options, menu_channels, device.clone(), data, store)?;
    let package = menu.begin();
    std::thread::Builder::new()
        .name("menu".into())
        .spawn(move || menu.run())?;

    // Most of these parts are stand-ins. The hooks replace them before the first step.
    let source = options.source.clone().unwrap_or_else(|| device.source());
    let header = LogHeader {
        child: None,
        identity: None,
        source: source.clone(),
        seed: 0,
        details: Details::default(),
        visit: None,
    };
    let runner = Runner {
        game: Game::new(package, Profile::default(), 0),
        player: Default::default(),
        data: data.clone(),
        people: PeopleSource::unopened(source),
        listener: None,
        voice: Voice::timed(),
        logbook: Logbook::new(Some(recorder), header),
        photos: Default::default(),
        film: None,
        pace: if options.fast {
            Pace::Simulated
        } else {
            Pace::Real
        },
        device,
    };
    let hooks = Box::new(KioskHooks::new(options, game_channels, data, store));
    runner
        .run(hooks, &controls, display, !options.window)
        .outcome
}
