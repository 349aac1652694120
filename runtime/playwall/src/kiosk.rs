//! The appliance: play for one child after another, with the therapist's menu and sticks on a thread beside it.

mod console;
mod link;
mod memory;
mod menu;
mod pin;
mod post;
mod pulse;
mod wall;

use std::sync::Arc;

use anyhow::Result;
use game::{Game, Profile};
use nets::Store;
use records::{DataFolder, Details, Recorder};
use stage::Display;

use self::{link::Link, menu::Menu};
pub use self::{memory::Memory, pin::Pin, post::Post};
use crate::cli::Kiosk;
use crate::device::Device;
use crate::eyes::{Eyes, Pace};
use crate::messages;
use crate::session::{About, Controls, Logbook, Session, Voice};

/// Runs until the therapist shuts it down, or a signal comes.
pub fn run(args: Kiosk, data: &DataFolder, store: &Store) -> Result<()> {
    messages::bound_repeats();
    let display = (!args.headless).then(Display::open).transpose()?;
    let recorder = Recorder::start(data)?;
    let (controls, (link, ends)) = (Arc::new(Controls::new()), Link::new());
    let (device, trouble) = Device::load(data);
    trouble.inspect(|trouble| log::warn!("{trouble}"));
    if args.console {
        console::listen(controls.clone())?;
    }
    let mut menu = Menu::new(&args, ends, device.clone(), data, store)?;
    let package = menu.begin();
    std::thread::Builder::new()
        .name("menu".into())
        .spawn(move || menu.attend())?;

    let source = args.source.clone().unwrap_or_else(|| device.source());
    let about = About {
        child: None,
        identity: None,
        source: source.clone(),
        seed: 0,
        details: Details::default(),
    };
    let session = Session {
        game: Game::new(package, Profile::default(), 0),
        player: Default::default(),
        data: data.clone(),
        eyes: Eyes::blind(source),
        listener: None,
        voice: Voice::timed(),
        logbook: Logbook::new(Some(recorder), about),
        photos: Default::default(),
        film: None,
        pace: if args.fast {
            Pace::Simulated
        } else {
            Pace::Real
        },
        device,
    };
    session
        .run(
            &controls,
            Some(Post::new(&args, link, data, store)),
            display,
            !args.window,
        )
        .outcome
}
