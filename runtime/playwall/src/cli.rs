//! The command line.

mod child;
mod goal;
pub mod records;
mod values;

use std::path::PathBuf;
use std::time::Duration;

use ::records::ChildId;
use clap::{Args, CommandFactory, Parser, Subcommand};
use game::{plan::Method, task::Mode};
use runner::people::SourceName;

pub use self::child::{Child, Settings, Teaching};
pub use self::goal::NewGoal;
use self::values::{hours, seconds};

/// Imitation games for a wall display with a camera. With no command: the kiosk, in full screen.
#[derive(Parser)]
#[command(name = "playwall", version)]
pub struct Cli {
    /// The folder for logs and profiles [default: ~/.local/share/playwall]
    #[arg(long, global = true, value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// The folder for models [default: ~/.cache/playwall/models]
    #[arg(long, global = true, value_name = "DIR")]
    pub models: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play one session, alone or in a group, or a whole visit, then print the path of each log
    Play(Play),
    /// Play with one child after another, with the therapist's menu. It is what runs with no
    /// command
    Kiosk(Kiosk),
    /// Check and install every game on a stick or in a folder, and list its plans and visits
    Import {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Check the models, camera, depth, sound, microphone, GPU, disk, encryption and clock
    Doctor {
        /// Also write a web page for whoever helps from afar; it says nothing about any child
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Say whether the therapist's menu has a PIN
    Pin {
        /// Take it away, so that the menu asks for a new one
        #[arg(long)]
        reset: bool,
    },
    /// For packages: write the manual pages and the shells' completions
    #[command(hide = true)]
    Manual { folder: PathBuf },
    /// Write the studio: one page in which to write and try games, in any browser
    Studio {
        /// The page, or a folder to put it in. The file that its webcam needs goes beside it
        #[arg(long, value_name = "F.html", default_value = ".")]
        out: PathBuf,
    },
    /// Lay scripts out in the standard way, and print the name of each that changed
    Fmt {
        /// A script, a game's folder, or - for standard input
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Change nothing, and fail if anything would change
        #[arg(long)]
        check: bool,
    },
    /// Serve an editor by the Language Server Protocol, on standard input and output
    Lsp {
        /// Some editors add this
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Report every problem in games, and what simulated children find in them
    Check {
        /// A script, a game's folder or zip, or a built-in game's name
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// Run a script against a file of timed inputs, and print what it does
    Trace { script: PathBuf, inputs: PathBuf },
    /// Run and measure a world with no display, or query an ontology
    World(TryWorld),
    /// Make a session from goals and a child's record, for `play --plan`
    Plan(MakePlan),
    /// Print every name that a script can use
    Vocabulary,
    /// List the postures and movements in recordings, one JSON line a file
    See(See),
    /// Score how closely recordings copy the movement in a model, one JSON line a copy
    Compare(Compare),
    /// Give the range of each joint and the reach of each arm in recordings, one JSON line a file
    Measure(Measure),
    /// Say which of some words is spoken in recordings, one JSON line a file
    Hear(Hear),
    /// List the lines that a game can be known to say, with a name for a recording of each
    Lines {
        game: PathBuf,
        /// In this language. If the game is not translated whole, what it lacks is listed instead
        #[arg(long, value_name = "CODE")]
        language: Option<String>,
    },
    /// Make a posture or a movement from a picture or clip of somebody doing it
    Posture(NewPosture),
    /// List, add and change children's profiles, goals and consent
    Child {
        #[command(subcommand)]
        command: Option<Child>,
    },
    #[command(flatten)]
    Records(records::Records),
    /// Try a camera, and print what it gives each second
    Camera(TryCamera),
    /// Write Max's voice to a WAV file
    Say {
        #[arg(allow_hyphen_values = true)]
        text: String,
        #[arg(long, value_name = "F.wav")]
        out: PathBuf,
        /// The language's code
        #[arg(long, default_value = "en")]
        language: String,
    },
    /// Make the lines of the Spanish and French voices ahead of play, as an idle wall does
    Prepare(Prepare),
    /// Install the models
    #[command(subcommand)]
    Models(Models),
    /// Time each stage of play, and say whether this machine is good enough
    Bench {
        /// How many times each is run
        #[arg(long, default_value_t = 40, value_parser = clap::value_parser!(u32).range(1..=10_000))]
        rounds: u32,
        /// For `make bench`: write frames to this file, then do one piece of work for each line of
        /// input
        #[arg(long, value_name = "FILE", hide = true)]
        serve: Option<PathBuf>,
        /// The video whose frames those are [default: a drawn child]
        #[arg(long, requires = "serve", hide = true)]
        clip: Option<PathBuf>,
    },
}

#[derive(Args, Default)]
pub struct Kiosk {
    /// In place of the one in device.ron; see `play --help`
    #[arg(long, value_name = "S")]
    pub source: Option<SourceName>,
    /// Take each folder that appears in this one for a stick [default: what is mounted in /media]
    #[arg(long, value_name = "DIR")]
    pub sticks: Option<PathBuf>,
    /// Play in a window, not in full screen
    #[arg(long, conflicts_with = "headless")]
    pub window: bool,
    /// Open no window and no sound device
    #[arg(long)]
    pub headless: bool,
    /// Read keys' names from standard input, and print each screen of the menu as a JSON line
    #[arg(long)]
    pub console: bool,
    /// Run on a simulated clock, as fast as the machine can while no menu is up
    #[arg(long, requires = "source")]
    pub fast: bool,
    /// End after so many hours of that clock
    #[arg(long, value_name = "H", value_parser = hours)]
    pub hours: Option<f64>,
    /// Count the seeds of sessions, plans and simulated children from this one, so that a run can
    /// be repeated
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Args)]
pub struct Play {
    /// A built-in or installed game's name, or a script, folder or zip
    #[arg(default_value = "mimesis")]
    pub game: PathBuf,
    /// Play the child's whole visit in place of one game, and print the path of each log
    #[arg(long, conflicts_with_all = ["game", "plan", "mode", "help_level"])]
    pub visit: bool,
    /// Begin the visit from its start, even if one was cut short today
    #[arg(long, requires = "visit")]
    pub afresh: bool,
    /// camera[:ID], a recording, sim:NAME or puppet:NAME [default: the camera, or else sim:able]
    ///
    /// NAME is able, needs-help, still, wanders, silent, visitors, weak-left, mover, leaves,
    /// takes-a-break, late, out-of-turn, or learner-0 to learner-100. A sim is drawn and seen through
    /// the tracker; a puppet is a bare skeleton and needs no model. For a group, join a NAME for
    /// each player with +, as in sim:able+needs-help.
    #[arg(long, value_name = "S")]
    pub source: Option<SourceName>,
    /// The child whose profile to use, or up to four from the screen's left [default: a guest]
    ///
    /// Each child of a group gets a session of their own. "guest" stands for one with no profile.
    #[arg(long, value_name = "ID[,ID...]", value_delimiter = ',')]
    pub child: Vec<ChildId>,
    /// An adult plays too, to the right of the children, and is not recorded
    #[arg(long)]
    pub partner: bool,
    /// What Max speaks and hears, such as en, es or fr [default: the child's, or else the wall's]
    #[arg(long, value_name = "CODE")]
    pub language: Option<String>,
    /// Who runs the session, for the record
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub therapist: Option<String>,
    /// A note to keep with it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub note: Option<String>,
    /// A plan to follow [default: a new one, if the child has standing goals for this game]
    #[arg(long, value_name = "F")]
    pub plan: Option<PathBuf>,
    /// What a task is played for [default: practice]
    #[arg(long, value_name = "demonstration|practice|assessment", value_parser = values::named::<Mode>)]
    pub mode: Option<Mode>,
    /// The help with which a practice begins, from 0 (none) to 3 (wrong actions refused) [default:
    /// from the child's record]
    #[arg(long, value_name = "0..3", value_parser = clap::value_parser!(i32).range(0..=3))]
    pub help_level: Option<i32>,
    /// The source shows a mirror image
    #[arg(long)]
    pub mirrored: bool,
    /// on, off, or a sound file to hear in its place [default: on, but off with --headless or
    /// --fast]
    #[arg(long, value_name = "on|off|F.wav")]
    pub mic: Option<PathBuf>,
    /// The seconds of play before that file begins. A file is not heard while Max speaks
    #[arg(long, value_name = "S", default_value = "0", requires = "mic", value_parser = seconds)]
    pub mic_at: Duration,
    /// Less motion, colour and sound, whatever the profile says
    #[arg(long)]
    pub calm: bool,
    #[command(flatten)]
    pub teaching: Teaching,
    /// The same seed and source give the same session [default: a new one each time]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Play in a window, not in full screen
    #[arg(long, conflicts_with = "headless")]
    pub window: bool,
    /// Open no window and no sound device
    #[arg(long)]
    pub headless: bool,
    /// Run on a simulated clock, as fast as the machine can
    #[arg(long)]
    pub fast: bool,
    /// Film the screen, with its sound
    #[arg(long, value_name = "OUT.mp4")]
    pub film: Option<PathBuf>,
}

#[derive(Args)]
pub struct MakePlan {
    /// A built-in or installed game's name, or a script, folder or zip
    pub game: PathBuf,
    /// How much of an objective, such as balance=8 [default: the child's standing goals, or else 5
    /// of each]
    #[arg(long = "goal", value_name = "NAME=0..10", num_args = 1.., value_delimiter = ',', value_parser = values::setting)]
    pub goals: Vec<(String, f64)>,
    /// A skill, in place of what the child's record says
    #[arg(long = "skill", value_name = "NAME=1..5", num_args = 1.., value_delimiter = ',', value_parser = values::setting)]
    pub skills: Vec<(String, f64)>,
    /// The session's length [default: the game's usual one]
    #[arg(long, value_name = "M")]
    pub minutes: Option<f64>,
    /// The child whose profile and record to use [default: a guest]
    #[arg(long, value_name = "ID")]
    pub child: Option<ChildId>,
    /// The same seed, goals and record give the same plan [default: a new one each time]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Where to write it [default: standard output]
    #[arg(long, value_name = "F")]
    pub out: Option<PathBuf>,
    /// Keep these goals, so that each of the child's sessions of this game gets a new plan
    #[arg(long, requires = "child")]
    pub keep: bool,
    /// Drop the goals that were kept
    #[arg(long, requires = "child", conflicts_with_all = ["keep", "goals", "skills", "out"])]
    pub forget: bool,
    /// annealing; or for comparison, the paper's genetic, its rescheduled, or random
    #[arg(long, default_value = "annealing", value_parser = values::named::<Method>)]
    pub method: Method,
    /// Make no plan: simulate the game's events, and print their curves for its beats.ron
    #[arg(long, conflicts_with_all = ["keep", "forget", "goals", "out"])]
    pub fit: bool,
}

#[derive(Args)]
pub struct TryWorld {
    /// A game, a world file, or an ontology
    #[arg(value_name = "GAME|FILE")]
    pub game: PathBuf,
    /// Print the rows that this SELECT gives, with tabs between the columns
    #[arg(long, value_name = "SPARQL")]
    pub query: Option<String>,
    /// Write the world file that its ontologies make
    #[arg(long, value_name = "F.world.ron", conflicts_with = "query")]
    pub out: Option<PathBuf>,
    /// How much of its time to run
    #[arg(long, value_name = "S", default_value = "60", value_parser = seconds)]
    pub seconds: Duration,
    /// The same seed gives the same run
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Repeat it side by side until it has so many things
    #[arg(long, visible_alias = "entities", value_name = "N")]
    pub things: Option<usize>,
    /// Start with no thing of these families
    #[arg(long, value_name = "FAMILIES", value_delimiter = ',')]
    pub without: Vec<String>,
    /// Add where each thing that moves was, every second
    #[arg(long)]
    pub paths: bool,
}

#[derive(Args)]
pub struct See {
    /// Pictures, videos, folders of colour and depth frames, or Kinect skeleton files
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Add the 33 landmarks of each frame, in pixels
    #[arg(long)]
    pub landmarks: bool,
    /// Look for this game's own postures too
    #[arg(long, value_name = "GAME")]
    pub game: Option<PathBuf>,
    /// Judge as this child's profile says
    #[arg(long, value_name = "ID")]
    pub child: Option<ChildId>,
    /// The files show mirror images, as a phone's front camera may
    #[arg(long)]
    pub mirrored: bool,
    /// Also follow up to this many people at once, and list what each does
    #[arg(long, value_name = "1..4", value_parser = values::people)]
    pub people: Option<usize>,
    /// Make a film of the file, with the people who were followed drawn over it
    #[arg(long, value_name = "FILM.mp4", requires = "people")]
    pub draw: Option<PathBuf>,
}

#[derive(Args)]
pub struct Compare {
    /// The movement to copy: a video, a picture, a folder of frames or a Kinect skeleton file
    pub model: PathBuf,
    /// The copies, of any of those kinds
    #[arg(required = true, value_name = "COPY")]
    pub copies: Vec<PathBuf>,
    /// Judge the copies as this child's profile says
    #[arg(long, value_name = "ID")]
    pub child: Option<ChildId>,
}

#[derive(Args)]
pub struct Measure {
    /// Pictures, videos, folders of colour and depth frames, or Kinect skeleton files
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Leave out the limbs that this child's profile does, and the legs if they are seated
    #[arg(long, value_name = "ID")]
    pub child: Option<ChildId>,
    /// The files show mirror images, as a phone's front camera may
    #[arg(long)]
    pub mirrored: bool,
}

#[derive(Args)]
pub struct Hear {
    /// Sound files, such as WAV, MP3, M4A or Opus, or films
    #[arg(required = true, value_name = "WAV")]
    pub files: Vec<PathBuf>,
    /// The words to listen for
    #[arg(long, required = true, value_name = "a,b,c", value_delimiter = ',')]
    pub words: Vec<String>,
    /// The language's code
    #[arg(long, default_value = "en")]
    pub language: String,
    /// What a loudspeaker played while each file was recorded, so that its echo can be cancelled
    #[arg(long, value_name = "WAV")]
    pub played: Option<PathBuf>,
}

#[derive(Args)]
pub struct NewPosture {
    /// What scripts will call it
    pub name: String,
    /// A picture or short clip of one person, from the front
    #[arg(long, value_name = "FILE")]
    pub from: PathBuf,
    /// The game's folder
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub out: PathBuf,
    /// What Max says about himself in it
    #[arg(long, value_name = "TEXT")]
    pub description: Option<String>,
    /// What Max tells the child to do
    #[arg(long, value_name = "TEXT")]
    pub command: Option<String>,
    /// Make a movement, even if the clip seems to show a held posture
    #[arg(long, conflicts_with = "hold")]
    pub movement: bool,
    /// Make a held posture, even if the clip seems to show a movement
    #[arg(long)]
    pub hold: bool,
    /// Overwrite a posture file of the same name
    #[arg(long)]
    pub replace: bool,
}

#[derive(Args)]
pub struct TryCamera {
    /// Its name, bus or device [default: the one that play would use]
    pub id: Option<String>,
    /// How long to watch
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..=600))]
    pub seconds: u32,
    /// Keep the frames in this folder
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

#[derive(Args)]
pub struct Prepare {
    /// A built-in or installed game's name, or a script, folder or zip [default: every built-in and
    /// installed game]
    pub game: Option<PathBuf>,
    /// In these languages [default: the wall's and the children's]
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    pub language: Vec<String>,
    /// For the wall: work at the lowest priority, and end when standard input closes
    #[arg(long, hide = true)]
    pub background: bool,
}

#[derive(Subcommand)]
pub enum Models {
    /// Download, check and convert whichever are missing
    Fetch {
        /// Take them from this folder or archive, without any network
        #[arg(long, value_name = "PATH")]
        from: Option<PathBuf>,
        /// Also these languages' own voices, such as es,fr; they share 330 MB [default: the wall's
        /// and the children's languages]
        #[arg(long, value_name = "CODE", value_delimiter = ',')]
        language: Vec<String>,
    },
}

/// Ends the program as a wrong call does, with exit status 2.
pub fn wrong_call(why: &str) -> ! {
    Cli::command()
        .error(clap::error::ErrorKind::ArgumentConflict, why)
        .exit()
}
