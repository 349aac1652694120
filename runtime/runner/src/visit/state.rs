//! What a visit knows. The files beside this one give it its methods.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::{Result, bail};
use game::{Action, Cue, Game, Logged, Package, Profile};
use nets::Store;
use records::{Activity, DataFolder, Medium, Reward, Unfinished};
use stage::Pictures;

use super::art::file;
use super::keeper::Keeper;
use super::library::Library;
use super::rewards::Show;
use super::tokens::Earnings;
use crate::player::Player;
use crate::seeds::Seeds;

/// One child's visit, from its first moment to its last.
pub struct Visit {
    pub(super) settings: Settings,
    pub(super) seeds: Seeds,
    pub(super) library: Library,
    /// The identity of the child whose visit it is, unless they have no profile.
    pub(super) identity: Option<String>,
    pub(super) keeper: Option<Keeper>,
    pub(super) place: Unfinished,
    /// The seconds of play since the place was last stored.
    pub(super) unstored_s: f64,
    pub(super) board: Board,

    pub(super) now: Playing,
    /// What is due before the list goes on.
    pub(super) agenda: VecDeque<Due>,
    /// A game that waits, in the middle of its session, for a reward to end.
    pub(super) set_aside: Option<(Game, Playing)>,
    /// How the visit will have ended, once the agenda is empty.
    pub(super) ending: Option<Outcome>,
    pub(super) is_over: bool,
    pub(super) has_played: bool,
    pub(super) has_met_a_mistake: bool,

    /// What the therapist has asked for since the last step.
    pub(super) commands: Vec<Command>,
    /// What the game is to be told in its next step.
    pub(super) actions: Vec<Action>,
    /// The game has just been replaced, so a line that ends now was the last one's.
    pub(super) has_just_changed: bool,
    /// The visit's own sounds in this step, for the film.
    pub(super) cues: Vec<Cue>,
    /// The last lines of a session that the visit has just ended.
    pub(super) closing_events: Vec<Logged>,
}

/// What a visit takes from whoever runs it.
pub struct Settings {
    /// Changes the child's profile for this visit alone.
    pub adjust: Box<dyn Fn(&mut Profile) + Send>,
    /// The code of the wall's language.
    pub wall_language: String,
    /// Max speaks through the loudspeaker.
    pub is_aloud: bool,
    /// The child is a simulated one, so their goals go by their simulated sessions.
    pub is_simulated: bool,
    /// With a seed, the same visit can be played again.
    pub seed: Option<u64>,
    /// A visit that was cut short goes on from where it had got to.
    pub takes_up: bool,
    /// Games that are not to be played, even if the list has them.
    pub left_out: Vec<String>,
    pub store: Store,
}

/// What the therapist can do to a visit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Go on to what comes next.
    Skip,
    /// Give the activity one minute more.
    Lengthen,
    /// Put the activity at this place in the list next. One that is done is played again.
    PlayNext(usize),
    /// Have a break now, and then go on.
    Break,
    /// Say goodbye.
    End,
}

/// How far a visit has got, for the therapist.
#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    pub activities: Vec<Activity>,
    /// The place in `activities` of the one under way. At the goodbye it is past their end.
    pub now: usize,
    /// How much of that activity is left.
    pub seconds_left: f64,
    /// What is being played in its place, if anything is.
    pub aside: Option<Aside>,
}

/// A part of a visit that is not in its list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aside {
    /// A break that somebody has asked for, with the seconds that are left of it.
    Break(f64),
    /// What a full board has bought.
    Reward,
    Goodbye,
}

/// How a visit ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Finished,
    /// The child or an adult stopped it. It can be taken up again.
    CutShort,
    /// The child was away for too long. It can be taken up again.
    NobodyThere,
}

/// The token board, and what it buys.
pub(super) struct Board {
    pub size: u32,
    pub earnings: Earnings,
    pub since_token_s: f64,
    /// The board has been spent, and is shown full until its reward is over.
    pub is_being_spent: bool,
    /// A reward has been given in this visit.
    pub has_paid: bool,
    /// The child's own rewards, each with its picture.
    pub rewards: Vec<(Reward, Arc<[u8]>)>,
    /// The names of the stickers that the child has won, oldest first.
    pub album: Vec<String>,
    /// Counts the rewards that have been given, so that they take turns.
    pub turn: usize,
}

/// One stretch of a visit, which one game plays.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Part {
    Invitation,
    Hello,
    /// Max shows what comes now.
    Announcement,
    Choice,
    /// The game of this name in the list.
    Game(String),
    /// A game that is played as a reward.
    Favourite(String),
    /// A break in the list.
    Break,
    /// A break that somebody has asked for.
    Rest,
    Sticker,
    /// The picture, song or film at this place among the child's rewards.
    Reward(usize),
    Goodbye,
}

pub(super) enum Due {
    Part(Part),
    NextActivity,
}

/// The part that is being played.
pub(super) struct Playing {
    pub part: Part,
    /// `None` before the visit's first part.
    pub package: Option<Arc<Package>>,
    pub pictures: Arc<Pictures>,
    /// How long it has been played, without its pauses.
    pub age_s: f64,
    /// How long it has waited to begin, with the child there and with nobody there.
    pub unbegun_s: f64,
    pub alone_s: f64,
    /// The cue that began the music that is playing.
    pub music: Option<Cue>,
    pub show: Option<Show>,
    pub was_paused: bool,
    pub has_counted_down: bool,
}

/// How long a break that is asked for lasts, unless the child ends it.
pub(super) const REST_S: f64 = 60.0;

impl Visit {
    /// The visit of whoever is `player`. It fails if none of its games can be played.
    pub fn new(player: &Player, data: &DataFolder, settings: Settings) -> Result<Self> {
        let mut profile = player.profile();
        (settings.adjust)(&mut profile);
        let child = player.child().zip(player.identity());
        let stored = match child {
            Some((id, _)) => data.existing_child(id)?,
            None => records::Child::default(),
        };
        let unfinished = child.and_then(|(id, _)| data.unfinished_visit(id));
        let place = match unfinished {
            Some(place) if settings.takes_up => place,
            _ => {
                let mut place = Unfinished::at_start_of(stored.visit.list());
                if let Some((id, _)) = child {
                    let today = jiff::ZonedDateTime::now().date();
                    place.activities = data
                        .next_visit(id, &stored, settings.is_simulated, today)?
                        .activities;
                }
                place
            }
        };
        let wishes = stored.visit;

        let listed = || place.activities.iter().flat_map(Activity::games);
        let favourites = wishes.rewards.iter().filter_map(|reward| match reward {
            Reward::Game { game } => Some(game),
            Reward::File { .. } => None,
        });
        let wanted = listed().chain(favourites);
        let allowed = wanted.filter(|name| !settings.left_out.contains(name));
        let library = Library::load(allowed, &profile, data);
        if listed().next().is_some() && listed().all(|name| library.game(name).is_none()) {
            bail!("none of the visit's games can be played; give the child another list");
        }

        let identity = player.identity().map(String::from);
        let with_picture = |reward: Reward| {
            let picture = picture_of(&reward, &library, identity.as_deref()?, data)?;
            Some((reward, picture))
        };
        let rewards = wishes
            .rewards
            .into_iter()
            .filter_map(with_picture)
            .collect();
        let album = child.map_or(Vec::new(), |(_, identity)| data.album(identity));
        let keeper = match child {
            Some((id, identity)) => Some(Keeper::start(data.clone(), id.clone(), identity.into())?),
            None => None,
        };
        Ok(Self {
            seeds: Seeds::starting_at(settings.seed),
            settings,
            library,
            identity,
            keeper,
            place,
            unstored_s: 0.0,
            board: Board {
                size: wishes.tokens,
                earnings: Earnings::default(),
                since_token_s: f64::from(f32::MAX),
                is_being_spent: false,
                has_paid: false,
                rewards,
                turn: album.len(),
                album,
            },
            now: Playing::new(Part::Hello, None),
            agenda: VecDeque::new(),
            set_aside: None,
            ending: None,
            is_over: false,
            has_played: false,
            has_met_a_mistake: false,
            commands: Vec::new(),
            actions: Vec::new(),
            has_just_changed: false,
            cues: Vec::new(),
            closing_events: Vec::new(),
        })
    }

    /// `None` while the visit goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.ending.filter(|_| self.is_over)
    }

    /// Whether any session has begun.
    pub fn has_played(&self) -> bool {
        self.has_played
    }

    /// Whether a mistake in a script has ended a session.
    pub fn has_met_a_mistake(&self) -> bool {
        self.has_met_a_mistake
    }

    /// Whether the runner's game is an interlude, of which nothing is logged.
    pub fn is_in_interlude(&self) -> bool {
        !matches!(self.now.part, Part::Game(_) | Part::Favourite(_))
    }

    /// The time in the session that waits for a reward to end, if one does.
    pub(crate) fn waiting_session_time_s(&self) -> Option<f64> {
        let (game, _) = self.set_aside.as_ref()?;
        Some(game.session_time_s())
    }

    pub fn progress(&self) -> Progress {
        let aside = match self.now.part {
            Part::Rest => Some(Aside::Break(REST_S - self.now.age_s)),
            Part::Goodbye => Some(Aside::Goodbye),
            _ if self.activity() == Some(&Activity::Reward) => None,
            Part::Sticker | Part::Reward(_) | Part::Favourite(_) => Some(Aside::Reward),
            _ => None,
        };
        Progress {
            activities: self.place.activities.clone(),
            now: self.place.now,
            seconds_left: self.activity_left_s(),
            aside,
        }
    }

    pub(super) fn activity(&self) -> Option<&Activity> {
        self.place.activities.get(self.place.now)
    }

    pub(super) fn activity_length_s(&self) -> f64 {
        self.activity().and_then(Activity::minutes).unwrap_or(0.0) * 60.0
    }

    pub(super) fn activity_left_s(&self) -> f64 {
        (self.activity_length_s() - self.place.played_s).max(0.0)
    }

    pub(super) fn board_is_full(&self) -> bool {
        self.board.size > 0 && self.place.tokens >= self.board.size
    }
}

impl Board {
    /// The place among the child's rewards of the one whose turn it is, if they have any.
    pub fn next_reward(&self) -> Option<usize> {
        self.turn.checked_rem(self.rewards.len())
    }

    /// The stickers on the page of the album that the latest is on.
    pub fn open_page(&self) -> &[String] {
        let a_page = stage::VisitView::STICKERS_A_PAGE;
        &self.album[self.album.len().saturating_sub(1) / a_page * a_page..]
    }
}

impl Playing {
    pub fn new(part: Part, package: Option<Arc<Package>>) -> Self {
        let pictures = package.as_deref().map(crate::games::pictures);
        Self {
            part,
            package,
            pictures: Arc::new(pictures.unwrap_or_default()),
            age_s: 0.0,
            unbegun_s: 0.0,
            alone_s: 0.0,
            music: None,
            show: None,
            was_paused: false,
            has_counted_down: false,
        }
    }
}

/// The picture that stands for a reward. `None` if the reward can no longer be given.
fn picture_of(
    reward: &Reward,
    library: &Library,
    identity: &str,
    data: &DataFolder,
) -> Option<Arc<[u8]>> {
    let (medium, path) = match reward {
        Reward::Game { game } => return library.game(game).map(|_| library.cover(game)),
        Reward::File { medium, file, .. } => (medium, data.reward_path(identity, file)),
    };
    if !path.is_file() {
        log::warn!("the file of one of the child's rewards is missing; bring it again");
        return None;
    }
    match medium {
        Medium::Picture => std::fs::read(path).ok().map(Arc::from),
        Medium::Song => Some(file("song.svg")),
        Medium::Film | Medium::SilentFilm => Some(file("film.svg")),
    }
}
