//! `play`: one session, set up from the command line.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use game::{Brief, Game, Profile, Temper, task::Prompt};
use hearing::Microphone;
use nets::Store;
use records::{DataFolder, Details, Recorder};
use runner::device::{Device, NO_MICROPHONE};
use runner::people::{PeopleSource, SourceName};
use runner::player::{Player, consent_warning};
use runner::{
    Controls, Film, Listener, LogHeader, Logbook, Pace, Runner, SingleSession, SoundSource, Voice,
    read_sound,
};
use runner::{games, messages, seeds::new_seed};
use stage::Display;

use crate::cli::{Play, wrong_call};

/// Plays one session, and prints the path of its log.
pub fn play(args: Play, data: &DataFolder, store: &Store) -> Result<()> {
    if args.fast && matches!(args.source, Some(SourceName::Camera(_))) {
        wrong_call(
            "a camera cannot run on a simulated clock; leave out --fast, or choose another --source",
        );
    }
    let package = Arc::new(games::check(games::find(&args.game, data)?).0?);
    let plan = args
        .plan
        .as_deref()
        .map(|path| super::plan::read(path, &package))
        .transpose()?;
    if package.task().is_none() && (args.mode.is_some() || args.help_level.is_some()) {
        anyhow::bail!(
            "{} has no task; leave out --mode and --help-level",
            package.files.name
        );
    }
    let seed = args.seed.unwrap_or_else(new_seed);
    let player = Player::named(args.child.as_ref(), data)?;
    if let Some(warning) = player.child().and_then(|id| consent_warning(id, data)) {
        log::warn!("{warning}");
    }
    let profile = player.profile();
    let profile = Profile {
        calm: profile.calm || args.calm,
        ..profile
    };
    let pace = if args.fast {
        Pace::Simulated
    } else {
        Pace::Real
    };
    let (mut device, trouble) = Device::load(data);
    if let Some(trouble) = trouble {
        log::warn!("{trouble}");
    }
    let people = match &args.source {
        Some(source) => PeopleSource::open(source, pace, seed, data, store)?,
        None => usual_source(device.source(), pace, seed, data, store)?,
    };
    // The zone and the mirror describe the machine's own camera, and no file.
    if !matches!(people.source(), SourceName::Camera(_)) {
        device.mirrored = false;
        device.zone = None;
    }
    if args.mirrored {
        device.mirrored = true;
    }
    let listener = sound_source(&args, &device)?
        .map(|source| Listener::start(source, pace, store))
        .transpose()?;
    let chosen = Brief {
        mode: args.mode,
        help: args.help_level.map(|it| Prompt::None.shifted(it)),
        plan,
    };
    let brief = data.brief(
        args.child.as_ref(),
        &package,
        people.source().is_simulated(),
        seed,
        chosen,
    )?;
    let details = Details {
        therapist: args.therapist.clone(),
        minutes: None,
        note: args.note.clone(),
    };
    let details = details.checked_for_storage(profile.name.as_deref())?;
    let header = LogHeader {
        child: args.child.clone(),
        identity: player.identity().map(Into::into),
        source: people.source().clone(),
        seed,
        details,
    };
    let logbook = Logbook::new(Some(Recorder::start(data)?), header);
    let film = args
        .film
        .as_deref()
        .map(|out| Film::start(out, &package, &profile, store))
        .transpose()?;
    let display = if args.headless {
        None
    } else {
        optional_display()
    };
    let voice = if args.headless || args.fast {
        Voice::timed()
    } else {
        Voice::aloud(&package, &profile, &device, store)
    };
    let mut game = Game::new(package, profile, seed);
    game.brief(brief);
    let runner = Runner {
        game,
        player,
        data: data.clone(),
        people,
        listener,
        voice,
        logbook,
        photos: Default::default(),
        film,
        pace,
        device,
    };
    let hooks = Box::new(SingleSession::default());
    let ended = runner.run(hooks, &Controls::new(), display, !args.window);
    if let Some(log) = &ended.log {
        messages::result(log.display())?;
    }
    ended.outcome
}

fn sound_source(args: &Play, device: &Device) -> Result<Option<SoundSource>> {
    let usual = Path::new(
        if args.headless || args.fast || device.microphone == NO_MICROPHONE {
            "off"
        } else {
            "on"
        },
    );
    Ok(match args.mic.as_deref().unwrap_or(usual) {
        off if off == "off" => None,
        on if on == "on" && args.fast => {
            wrong_call("a microphone cannot run on a simulated clock; leave out --fast")
        }
        on if on == "on" && device.microphone == NO_MICROPHONE => Some(SoundSource::Microphone(
            Microphone::start(audio::DEFAULT_DEVICE)?,
        )),
        on if on == "on" => Some(SoundSource::Microphone(Microphone::start(
            &device.microphone,
        )?)),
        file => Some(SoundSource::Recording {
            sound: read_sound(file)?,
            now: Default::default(),
            begins: args.mic_at,
        }),
    })
}

/// The camera if there is one, and otherwise the most lifelike child that can be simulated.
fn usual_source(
    usual: SourceName,
    pace: Pace,
    seed: u64,
    data: &DataFolder,
    store: &Store,
) -> Result<PeopleSource> {
    let open = |source| PeopleSource::open(&source, pace, seed, data, store);
    if pace == Pace::Real || !matches!(usual, SourceName::Camera(_)) {
        match open(usual) {
            Err(error) if matches!(error.downcast_ref(), Some(vision::Error::NoCamera)) => {
                log::warn!("{error}. A simulated child plays instead");
            }
            other => return other,
        }
    }
    open(SourceName::Sim(Temper::Able)).or_else(|error| {
        log::warn!("{error}. The simulated child plays as a bare skeleton");
        open(SourceName::Puppet(Temper::Able))
    })
}

fn optional_display() -> Option<Display> {
    Display::open()
        .inspect_err(|error| log::warn!("{error}. Play goes on without a picture"))
        .ok()
}
