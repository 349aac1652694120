//! `play`: one session or one visit, set up from the command line.

mod group;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use game::{Brief, Game, Package, Profile, Temper, task::Prompt};
use hearing::Microphone;
use nets::Store;
use records::{ChildId, DataFolder, Details, Recorder};
use runner::device::{Device, NO_MICROPHONE};
use runner::group::Group;
use runner::people::{PeopleSource, SourceName};
use runner::player::{Player, consent_warning};
use runner::visit::{self, Visit};
use runner::{
    Controls, Film, Listener, LogHeader, Logbook, LoopHooks, Pace, Runner, SingleSession,
    SingleVisit, SoundSource, Voice, read_sound,
};
use runner::{games, languages, messages, seeds::new_seed};
use stage::Display;

use super::load;
use crate::cli::{Play, wrong_call};

/// Plays one session or one visit, and prints the path of each log.
pub fn play(args: Play, data: &DataFolder, store: &Store) -> Result<()> {
    if args.fast && matches!(args.source, Some(SourceName::Camera(_))) {
        wrong_call(
            "a camera cannot run on a simulated clock; leave out --fast, or choose another --source",
        );
    }
    let files = if args.visit {
        visit::greeting()
    } else {
        games::find(&args.game, data)?
    };
    let package = Arc::new(load::checked(files)?);
    let chosen = chosen_brief(&args, &package)?;
    let seed = args.seed.unwrap_or_else(new_seed);
    let group = group::named(&args, data)?;
    let count = group.as_ref().map_or(1, |group| group.players().count());
    games::check_players(&package, count, data)?;
    if let Some(source) = &args.source {
        source.check_players(count).map_err(anyhow::Error::msg)?;
    }
    let child = args.child.first().filter(|_| group.is_none());
    // The voice and the film of a group are for one who has the limits of them all.
    let player = match &group {
        Some(group) => group.as_guest(),
        None => Player::named(child, data)?,
    };
    for warning in args.child.iter().filter_map(|id| consent_warning(id, data)) {
        log::warn!("{warning}");
    }
    let mut profile = player.profile();
    profile.calm |= args.calm;
    args.teaching.apply(&mut profile)?;
    let chosen_language = load::chosen_language(args.language.as_deref(), &package, data)?;
    let wall = kiosk::Memory::load(data);
    let language = chosen_language.clone().or_else(|| match &group {
        Some(group) => group::language(group, wall.language(), &package),
        None => profile.language.clone(),
    });
    let package = languages::speaking(&package, language.as_deref(), wall.language(), data);
    let visit = if args.visit {
        let settings = visit_settings(&args, chosen_language, wall.language(), store);
        Some(Visit::new(&player, data, settings)?)
    } else {
        None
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
    // The zone and the mirror setting describe the machine's own camera, so they do not apply to
    // any other source.
    if !matches!(people.source(), SourceName::Camera(_)) {
        device.mirrored = false;
        device.zone = None;
    }
    if args.mirrored {
        device.mirrored = true;
    }
    let listener = match sound_source(&args, &device)? {
        Some(source) => Some(Listener::start(source, pace, store, data)?),
        None => None,
    };
    let is_simulated = people.source().is_simulated();
    let brief_of = |profile: &Profile, child: Option<&ChildId>| {
        let chosen = chosen.clone();
        data.brief_under(Some(profile), child, &package, is_simulated, seed, chosen)
    };
    let game = match &group {
        Some(group) => {
            let members = group::members(group, &args, brief_of)?;
            Game::for_group(package.clone(), members, seed)
        }
        None => {
            let mut game = Game::new(package.clone(), profile.clone(), seed);
            game.brief(brief_of(&profile, child)?);
            game
        }
    };
    let details = Details {
        therapist: args.therapist.clone(),
        minutes: None,
        note: args.note.clone(),
    };
    let details = details.checked_for_storage(profile.name.as_deref())?;
    let header = LogHeader {
        child: child.cloned(),
        identity: player.identity().map(Into::into),
        source: people.source().clone(),
        seed,
        details,
        visit: None,
    };
    let mut logbook = Logbook::new(Some(Recorder::start(data)?), header);
    logbook.set_group(group.as_ref().map(Group::attendees).unwrap_or_default());
    let film = match &args.film {
        Some(out) => Some(Film::start(out, &package, &profile, data, store)?),
        None => None,
    };
    let display = if args.headless {
        None
    } else {
        optional_display()
    };
    // A visit opens its own voice.
    let voice = if args.headless || args.fast || args.visit {
        Voice::timed()
    } else {
        Voice::aloud(&package, &profile, &device, data, store)
    };
    let mut runner = Runner {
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
    let hooks: Box<dyn LoopHooks> = match visit {
        Some(mut visit) => {
            visit.begin(&mut runner);
            Box::new(SingleVisit(visit))
        }
        None => Box::new(SingleSession::of(group)),
    };
    let ended = runner.run(hooks, &Controls::new(), display, !args.window);
    let logs = if args.visit || count > 1 {
        ended.logs.as_slice()
    } else {
        ended.log.as_slice()
    };
    for log in logs {
        messages::result(log.display())?;
    }
    ended.outcome
}

/// What the command line chooses for every game of a visit.
fn visit_settings(
    args: &Play,
    language: Option<String>,
    wall_language: &str,
    store: &Store,
) -> visit::Settings {
    let (calm, teaching) = (args.calm, args.teaching.clone());
    let adjust = move |profile: &mut Profile| {
        profile.calm |= calm;
        profile.language = language.clone().or(profile.language.take());
        // Any mistake in these choices was reported before the visit began.
        teaching.apply(profile).ok();
    };
    visit::Settings {
        adjust: Box::new(adjust),
        wall_language: wall_language.into(),
        is_aloud: !args.headless && !args.fast,
        seed: args.seed,
        is_simulated: args.source.as_ref().is_some_and(SourceName::is_simulated),
        takes_up: !args.afresh,
        left_out: Vec::new(),
        store: store.clone(),
    }
}

/// What the command line chooses for this session, in place of what the child's record calls for.
fn chosen_brief(args: &Play, package: &Package) -> Result<Brief> {
    let plan = match &args.plan {
        Some(path) => Some(super::plan::read(path, package)?),
        None => None,
    };
    if package.task().is_none() && (args.mode.is_some() || args.help_level.is_some()) {
        bail!(
            "{} has no task; leave out --mode and --help-level",
            package.files.name
        );
    }
    Ok(Brief {
        mode: args.mode,
        help: args.help_level.map(|level| Prompt::None.shifted(level)),
        plan,
        ..Brief::default()
    })
}

/// What Max listens to. `--mic` is "on", "off" or the name of a sound file.
fn sound_source(args: &Play, device: &Device) -> Result<Option<SoundSource>> {
    let is_off_in_settings = device.microphone == NO_MICROPHONE;
    let is_off_by_default = args.headless || args.fast || is_off_in_settings;
    let default = if is_off_by_default { "off" } else { "on" };
    let mic = args.mic.as_deref().unwrap_or(Path::new(default));
    if mic == "off" {
        return Ok(None);
    }
    if mic != "on" {
        return Ok(Some(SoundSource::Recording {
            sound: read_sound(mic)?,
            now: Default::default(),
            begins: args.mic_at,
        }));
    }
    if args.fast {
        wrong_call("a microphone cannot run on a simulated clock; leave out --fast");
    }
    let name = if is_off_in_settings {
        audio::DEFAULT_DEVICE
    } else {
        &device.microphone
    };
    Ok(Some(SoundSource::Microphone(Microphone::start(name)?)))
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
