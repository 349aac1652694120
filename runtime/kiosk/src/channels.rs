//! What the game's thread and the menu's tell one another. Neither ever waits for the other.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use game::{Action, Brief, Member, Package, Words};
use records::ChildId;
use records::translation::Translations;
use runner::device::Device;
use runner::group::Group;
use runner::player::Player;
use runner::visit::{Command, Progress};
use stage::View;
use tracking::{Frame, Landmarks};

/// The game's end.
pub struct GameChannels {
    pub keys: Sender<Key>,
    pub news: Sender<News>,
    pub orders: Receiver<Order>,
    pub status: SharedStatus,
}

/// The menu's end.
pub struct MenuChannels {
    pub keys: Receiver<Key>,
    pub news: Receiver<News>,
    pub orders: Sender<Order>,
    pub status: SharedStatus,
}

/// What the game's thread passes on to the menu from the keyboard.
pub enum Key {
    Named(String),
    Typed(String),
    /// This is no key. It says that play has been paused for the stick that was waiting.
    StickCanBeRead,
}

/// What the game's thread tells the menu's.
pub enum News {
    /// A session of this game began.
    Began(String),
    /// The session ended. If a mistake in the game's script ended it, this is the mistake.
    Ended(Option<String>),
    /// Who is playing now, or their file, has changed.
    Player(Box<Selection>),
    /// An [`Order::Play`] has been carried out.
    ChoiceApplied,
}

/// What the menu's thread asks of the game's.
pub enum Order {
    /// Pause play, and give the menu every key.
    Open,
    Close,
    Perform(Action),
    /// An action for the player of a group who is at this place.
    PerformFor(usize, Action),
    /// Free a group's spots, so that each player steps on to their own again.
    SeatAnew,
    Play(Box<Choice>),
    /// Skip, lengthen, reorder or end the visit that is being played.
    Visit(Command),
    /// What this child's next session takes from their record.
    Brief(Option<ChildId>, Box<Brief>),
    /// Who runs the sessions from here on.
    Therapist(Option<String>),
    UseDevice(Box<Device>),
    /// Write the line in the corner of the screen with these.
    Language(Translations),
    /// Play a test sound.
    Chime,
    /// Have Max speak these words' test line through the loudspeaker with this ID, in place of the
    /// game's sound.
    CheckSound(String, Box<Words>),
    EndSoundCheck,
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
    /// The child has their visit first. Without this, a choice that the therapist has made cuts
    /// short any visit that is being played.
    pub visit: Option<VisitStart>,
}

/// Where a visit begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VisitStart {
    Afresh,
    /// Where the child's last visit was cut short.
    TakeUp,
}

/// Who plays, and for how long.
#[derive(Clone, Default)]
pub struct Selection {
    /// While there is a group, this is the guest who follows it.
    pub player: Player,
    /// The child stays chosen when their session ends.
    pub is_kept: bool,
    /// A group that plays first. It is always for one session.
    pub group: Option<GroupGame>,
}

/// A group, and what it plays. The wall's own game is not changed by it.
#[derive(Clone)]
pub struct GroupGame {
    pub group: Group,
    pub package: Arc<Package>,
    /// The code of the language that Max speaks.
    pub language: String,
    /// What each player's session takes from their record.
    pub briefs: Vec<Brief>,
}

/// The one [`Status`], which both threads read and write.
#[derive(Clone, Default)]
pub struct SharedStatus(Arc<Mutex<Status>>);

/// Values of which only the latest matters, so that they need no channel.
#[derive(Default)]
pub struct Status {
    // The game's thread writes these.
    /// A session is open, or a visit is being played.
    pub in_session: bool,
    pub visit: Option<Progress>,
    /// Whether each player has stepped on to their spot.
    pub has_joined: Vec<bool>,
    pub frame: Option<Arc<Frame>>,
    /// Where the player is in that frame.
    pub landmarks: Option<Landmarks>,
    /// In decibels from full scale. `None` while no microphone is working.
    pub microphone_db: Option<f32>,
    pub player_m: Option<f32>,
    pub camera: Option<vision::CameraMonitor>,
    pub camera_trouble: Option<String>,
    pub speed: String,

    // The menu's thread writes these.
    /// The screen that is drawn over the game.
    pub panel: Option<Arc<stage::Panel>>,
    /// A picture that goes with that screen.
    pub photo: Option<Arc<[u8]>>,
    /// One moment of a replay, which is drawn in the game's place.
    pub replay: Option<(View, Arc<Package>)>,
    /// A stick has been plugged in, and will be read when no session is open.
    pub stick_is_waiting: bool,
    /// Something that the therapist should look at.
    pub notice: Option<String>,
}

/// Keys that come while this many are waiting are dropped. Nobody types so fast.
const MOST_KEYS: usize = 256;

/// Makes both ends.
pub fn connect() -> (GameChannels, MenuChannels) {
    let (key_sender, key_receiver) = bounded(MOST_KEYS);
    let (news_sender, news_receiver) = unbounded();
    let (order_sender, order_receiver) = unbounded();
    let status = SharedStatus::default();
    let game = GameChannels {
        keys: key_sender,
        news: news_sender,
        orders: order_receiver,
        status: status.clone(),
    };
    let menu = MenuChannels {
        keys: key_receiver,
        news: news_receiver,
        orders: order_sender,
        status,
    };
    (game, menu)
}

impl Selection {
    /// One player, for one session.
    pub fn once(player: Player) -> Self {
        Self {
            player,
            ..Self::default()
        }
    }
}

impl GroupGame {
    /// The players as the game takes them. A child who has become a guest loses their brief.
    pub fn members(&self) -> Vec<Member> {
        let mut members = self.group.members();
        for (place, player) in self.group.players().enumerate() {
            if player.child().is_some() {
                members[place].brief = self.briefs[place].clone();
            }
        }
        members
    }
}

impl SharedStatus {
    pub fn lock(&self) -> MutexGuard<'_, Status> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
