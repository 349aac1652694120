//! What the game's thread and the menu's tell one another. Neither ever waits for the other.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use game::{Action, Brief, Package};
use records::ChildId;
use stage::View;
use vision::Frame;

use crate::device::Device;
use crate::player::Player;

/// The game's end.
pub struct Link {
    pub keys: Sender<Key>,
    pub news: Sender<News>,
    pub orders: Receiver<Order>,
    pub board: Board,
}

/// The menu's end.
pub struct Ends {
    pub keys: Receiver<Key>,
    pub news: Receiver<News>,
    pub orders: Sender<Order>,
    pub board: Board,
}

pub enum Key {
    Named(String),
    Typed(String),
    /// No key: play has been held, now that no session is open, because the menu asked for its turn.
    Turn,
}

pub enum News {
    /// A session of this game began.
    Began(String),
    /// It ended, and with this mistake in its script, if that was why.
    Ended(Option<String>),
    /// Who is playing now, or their file, has changed.
    Player(Box<Selection>),
    /// An [`Order::Play`] has been carried out.
    Playing,
}

pub enum Order {
    /// Pause play, and give the menu every key.
    Open,
    Close,
    Act(Action),
    Play(Box<Choice>),
    /// What this child's next session takes from their record.
    Brief(Option<ChildId>, Box<Brief>),
    /// Who runs the sessions from here on.
    Therapist(Option<String>),
    Use(Box<Device>),
    Chime,
    Quit,
}

/// What is played next, and by whom.
pub struct Choice {
    pub package: Arc<Package>,
    /// `None` if the therapist has not chosen anybody anew, and then whoever is playing stays.
    pub selection: Option<Selection>,
    pub brief: Brief,
    /// The child whom the brief was made for.
    pub brief_for: Option<ChildId>,
    /// Whoever has just finished playing is asked again.
    pub invites_anew: bool,
}

/// Who plays, and for how long.
#[derive(Clone, Default)]
pub struct Selection {
    pub player: Player,
    /// The child stays chosen when their session ends.
    pub is_kept: bool,
}

/// What either may look at.
#[derive(Clone, Default)]
pub struct Board(Arc<Mutex<Notes>>);

#[derive(Default)]
pub struct Notes {
    /// From the game.
    pub in_session: bool,
    pub frame: Option<Arc<Frame>>,
    pub player_m: Option<f32>,
    pub camera_trouble: Option<String>,
    pub speed: String,
    /// From the menu: what it lays over the game, or a replay in the game's place.
    pub panel: Option<Arc<stage::Panel>>,
    pub photo: Option<Arc<[u8]>>,
    pub replay: Option<(View, Arc<Package>)>,
    /// A stick is waiting for the session to end.
    pub wants_turn: bool,
    /// Something that the therapist should look at.
    pub notice: Option<String>,
}

/// More keys than this are nobody's typing.
const MOST_KEYS: usize = 256;

impl Link {
    pub fn new() -> (Self, Ends) {
        let ((key, keys), (tell, news), (order, orders)) =
            (bounded(MOST_KEYS), unbounded(), unbounded());
        let board = Board::default();
        (
            Self {
                keys: key,
                news: tell,
                orders,
                board: board.clone(),
            },
            Ends {
                keys,
                news,
                orders: order,
                board,
            },
        )
    }
}

impl Board {
    pub fn notes(&self) -> MutexGuard<'_, Notes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
