//! The arguments of `child`.

use std::path::PathBuf;
use std::str::FromStr;

use body::Limb;
use clap::{Args, Subcommand};
use game::{Photos, Praise, Profile, Prompting, SideRule, WorkArm};
use jiff::civil::Date;
use records::{ChildId, Purpose};

use super::goal::NewGoal;
use super::values::{OrNone, date, means_none, named, yes_or_no};

#[derive(Subcommand)]
pub enum Child {
    /// Print the ID of every child who has a profile
    List {
        /// Archived children too
        #[arg(long)]
        all: bool,
        /// With names, goals, consent and teaching choices
        #[arg(long)]
        long: bool,
    },
    /// Make a profile. The ID is the pseudonym that logs use
    Add {
        id: ChildId,
        #[command(flatten)]
        settings: Settings,
    },
    /// Change the settings that are named, and keep the rest
    Set {
        id: ChildId,
        #[command(flatten)]
        settings: Settings,
    },
    /// Print a profile, and what the child can be shown
    Show { id: ChildId },
    /// Take a child off the lists, and keep all their records
    Archive {
        id: ChildId,
        /// Bring them back
        #[arg(long)]
        undo: bool,
    },
    /// Add, change or remove one of a child's goals
    Goal {
        id: ChildId,
        #[command(flatten)]
        goal: NewGoal,
    },
    /// Print each of a child's goals, and where it stands
    Goals {
        id: ChildId,
        /// Go by the sessions of simulated children
        #[arg(long)]
        simulated: bool,
        /// One JSON line for each goal, with the value of each day
        #[arg(long)]
        json: bool,
        /// Print the templates that suit the child instead
        #[arg(long, conflicts_with_all = ["simulated", "json"])]
        templates: bool,
    },
    /// Set what a child does in a visit, or print it
    Visit {
        id: ChildId,
        /// A game as bubbles:4, a choice as paint,catch:4, break:1, or reward; the numbers are
        /// minutes. Or a ready-made visit: first-steps, imitation or movement. Or the file
        /// of a visit that the studio has saved
        #[arg(value_name = "GAME[:MINUTES]")]
        activities: Vec<String>,
        /// How many tokens fill the board, up to 10; with 0 there is no board [usually 8]
        #[arg(long, value_name = "N")]
        tokens: Option<u32>,
    },
    /// Give a child the goals of a saved plan, so that each of their sessions of its game is planned
    Plan {
        id: ChildId,
        /// A plan that the studio or `playwall plan` has saved
        file: PathBuf,
    },
    /// Give a child rewards of their own for a full board, or list them
    Reward {
        id: ChildId,
        /// A picture, a song or a film, or the name of a favourite game
        #[arg(value_name = "FILE|GAME")]
        rewards: Vec<PathBuf>,
        /// Take these rewards away
        #[arg(long, requires = "rewards")]
        remove: bool,
    },
    /// Record that consent was given or withdrawn
    Consent {
        id: ChildId,
        /// records, photos (shown, never stored) or keep-photos
        #[arg(value_parser = named::<Purpose>)]
        to: Purpose,
        /// Who gave or withdrew it
        #[arg(long, value_name = "NAME")]
        by: String,
        /// The day, as 2026-03-31 [default: today]
        #[arg(long, value_name = "DATE", value_parser = date)]
        on: Option<Date>,
        /// It is withdrawn
        #[arg(long)]
        withdraw: bool,
    },
    /// Add the children in a spreadsheet's CSV, whose headings are id and the settings' names
    Import {
        #[arg(value_name = "F.csv")]
        file: PathBuf,
        /// Change the profiles that exist already
        #[arg(long)]
        update: bool,
    },
}

#[derive(Args, Clone)]
pub struct Settings {
    /// What Max calls the child; it never goes into a log
    #[arg(long, allow_hyphen_values = true)]
    pub name: Option<String>,
    /// The child plays sitting down; --seated=no undoes it
    #[arg(long, value_name = "yes|no", num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    #[arg(value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    pub seated: Option<bool>,
    /// Limbs never to ask for or judge: left-arm, right-arm, left-leg, right-leg, trunk, or none
    #[arg(long, value_name = "LIMBS", value_delimiter = ',')]
    pub leave_out: Option<Vec<MaybeLimb>>,
    /// How much room the judge gives, from 0.5 (strict) to 2 (twice the usual)
    #[arg(long, value_name = "X")]
    pub tolerance: Option<f32>,
    /// Seconds to answer in each try [usually 10]
    #[arg(long, value_name = "S")]
    pub wait: Option<f64>,
    /// Seconds that a posture must be held [usually 0.5]
    #[arg(long, value_name = "S")]
    pub hold: Option<f64>,
    /// Which side is accepted: either, mirrored or anatomical
    #[arg(long, value_parser = named::<SideRule>)]
    pub side: Option<SideRule>,
    /// The level of help at each posture's first try, from 1 to 4
    #[arg(long, value_name = "N")]
    pub start_level: Option<u32>,
    /// The postures and movements to practise, or any
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    pub postures: Option<Vec<String>>,
    /// What must never be shown, or none. jump stands for every kind of jumping
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    pub forbid: Option<Vec<String>>,
    /// The longest session, in minutes; 0 for no limit
    #[arg(long, value_name = "MIN")]
    pub longest: Option<f64>,
    /// Less motion, colour and sound; --calm=no undoes it
    #[arg(long, value_name = "yes|no", num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    #[arg(value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    pub calm: Option<bool>,
    /// The cap on loudness, from 0 to 1
    #[arg(long, value_name = "X")]
    pub volume: Option<f32>,
    /// What Max speaks and hears, such as en, es or fr; wall for the wall's language
    #[arg(long, value_name = "CODE")]
    pub language: Option<String>,
    #[command(flatten)]
    pub teaching: Teaching,
    /// Consent to photos in the closing film: no, show (never stored) or keep (stored with the log)
    #[arg(long, value_parser = named::<Photos>)]
    pub photos: Option<Photos>,
    /// Who gave or withdrew that consent
    #[arg(long, value_name = "NAME", requires = "photos")]
    pub consent_by: Option<String>,
    /// On which day, as 2026-03-31 [default: today]
    #[arg(long, value_name = "DATE", requires = "photos", value_parser = date)]
    pub consent_on: Option<Date>,
    /// A game whose own postures are named above
    #[arg(long)]
    pub game: Option<PathBuf>,
}

/// The teaching choices, which `play` can also make for one session.
#[derive(Args, Clone)]
pub struct Teaching {
    /// How help is given: least-to-most (the usual), most-to-least or time-delay
    #[arg(long, value_name = "P", value_parser = named::<Prompting>)]
    pub prompting: Option<Prompting>,
    /// How much is made of a success: usual, full (most for an unprompted one), quiet or none
    #[arg(long, value_name = "P", value_parser = named::<Praise>)]
    pub praise: Option<Praise>,
    /// The share of trials that are postures already mastered, as 0.7 or 70%, or none
    #[arg(long, value_name = "SHARE", value_parser = share)]
    pub mix: Option<OrNone<f64>>,
    /// Max asks whether the child wants to play; with --invite=no he just begins
    #[arg(long, value_name = "yes|no", num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    #[arg(value_parser = yes_or_no)]
    pub invite: Option<bool>,
    /// The arm that games ask for: left, right, both or none
    #[arg(long, value_name = "SIDE", value_parser = work_arm)]
    pub work_arm: Option<OrNone<WorkArm>>,
}

impl Teaching {
    /// Makes the choices that were typed, keeps the rest, and checks the result.
    pub fn apply(&self, profile: &mut Profile) -> anyhow::Result<()> {
        profile.prompting = self.prompting.unwrap_or(profile.prompting);
        profile.praise = self.praise.unwrap_or(profile.praise);
        profile.mix = self.mix.map_or(profile.mix, |typed| typed.0);
        profile.invite = self.invite.unwrap_or(profile.invite);
        profile.work_arm = self.work_arm.map_or(profile.work_arm, |typed| typed.0);
        profile.check().map_err(anyhow::Error::msg)
    }
}

fn work_arm(text: &str) -> Result<OrNone<WorkArm>, String> {
    if means_none(text) {
        return Ok(OrNone(None));
    }
    let arm = named(text).map_err(|_| "choose left, right, both or none")?;
    Ok(OrNone(Some(arm)))
}

fn share(text: &str) -> Result<OrNone<f64>, String> {
    if means_none(text) {
        return Ok(OrNone(None));
    }
    let text = text.trim().replace(',', ".");
    let (digits, whole) = match text.strip_suffix('%') {
        Some(digits) => (digits.trim(), 100.0),
        None => (text.as_str(), 1.0),
    };
    match digits.parse::<f64>() {
        Ok(number) if (0.0..=whole).contains(&number) => Ok(OrNone(Some(number / whole))),
        _ => Err("give a share from 0 to 1, such as 0.7 or 70%, or none".into()),
    }
}

/// A limb, or "none".
#[derive(Clone)]
pub struct MaybeLimb {
    pub limb: Option<Limb>,
}

impl FromStr for MaybeLimb {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if ["", "none"].contains(&text.trim()) {
            return Ok(Self { limb: None });
        }
        Ok(Self {
            limb: Some(named(text)?),
        })
    }
}
