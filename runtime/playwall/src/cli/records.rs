//! The arguments of the commands for a clinic's records.

use std::path::PathBuf;

use clap::{ArgGroup, Args, Subcommand, ValueEnum, builder::BoolishValueParser};
use jiff::civil::Date;
use records::{ChildId, Filter, export::Format};

use super::values::{date, named};

#[derive(Subcommand)]
pub enum Records {
    /// List sessions, oldest first; show, move or annotate one
    #[command(args_conflicts_with_subcommands = true)]
    Sessions {
        #[command(flatten)]
        listing: Listing,
        #[command(subcommand)]
        command: Option<Sessions>,
    },
    /// Run a session's stored senses through its game again, and print its trials
    Replay(Replay),
    /// Correct a trial's score, or say that an adult helped. The original is kept
    Correct(Correct),
    /// Compare blind scores with the judge's, or with another scorer's
    Agree(Agree),
    /// Write a page about a session, a child or the clinic
    Report(Report),
    /// Write sessions as tables
    Export(Export),
    /// Remove a child, a session or their photos, for good
    Erase(Erase),
    /// Print or set how long sessions are kept
    Retention {
        /// A number of days, or off
        #[arg(value_name = "DAYS|off")]
        days: Option<String>,
        #[command(flatten)]
        author: Author,
    },
    /// Write all of the clinic's data to an encrypted zip
    Backup {
        /// The zip, or a folder to put it in
        #[arg(long, value_name = "PATH")]
        out: PathBuf,
        #[command(flatten)]
        secret: Secret,
        #[command(flatten)]
        author: Author,
    },
    /// Add what a backup holds. Nothing newer is overwritten
    Restore {
        #[arg(value_name = "F.zip")]
        backup: PathBuf,
        #[command(flatten)]
        secret: Secret,
        #[command(flatten)]
        author: Author,
    },
    /// Print every export, correction and erasure, one JSON line each
    Audit,
}

#[derive(Subcommand)]
pub enum Sessions {
    /// The same as with no command
    List(Listing),
    /// Print a session's trials, with their numbers
    Show {
        #[arg(help = SESSION)]
        session: String,
    },
    /// Give a session to the child who really played it
    Move {
        #[arg(help = SESSION)]
        session: String,
        /// The child's ID, or guest
        child: ChildId,
        #[command(flatten)]
        author: Author,
    },
    /// Enter a session's therapist, minutes or note
    #[command(group(ArgGroup::new("details").required(true).multiple(true)))]
    Set {
        #[arg(help = SESSION)]
        session: String,
        /// Who ran it
        #[arg(
            long,
            group = "details",
            value_name = "NAME",
            allow_hyphen_values = true
        )]
        therapist: Option<String>,
        /// In place of the length of play
        #[arg(long, group = "details", value_name = "MIN")]
        minutes: Option<f64>,
        /// The child's name is taken out of it
        #[arg(
            long,
            group = "details",
            value_name = "TEXT",
            allow_hyphen_values = true
        )]
        note: Option<String>,
        #[command(flatten)]
        author: Author,
    },
}

const SESSION: &str = "A session's ID or its last four letters, the path of its log, or last";

#[derive(Args)]
pub struct Listing {
    #[command(flatten)]
    pub which: Which,
    /// Only those that a power cut or a crash ended
    #[arg(long)]
    pub cut_short: bool,
    /// One JSON line a session
    #[arg(long)]
    pub json: bool,
}

/// Which sessions are meant.
#[derive(Args)]
#[group(id = "which")]
pub struct Which {
    /// Only this child's sessions, or guest
    #[arg(long, value_name = "ID")]
    pub child: Option<ChildId>,
    /// Only this game's
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
    /// Only this therapist's
    #[arg(long, value_name = "NAME")]
    therapist: Option<String>,
    /// From this day, as 2026-03-31
    #[arg(long, value_name = "DATE", value_parser = date)]
    from: Option<Date>,
    /// Up to and including this day
    #[arg(long, value_name = "DATE", value_parser = date)]
    to: Option<Date>,
    /// Only real children's
    #[arg(long, conflicts_with = "simulated")]
    real: bool,
    /// Only simulated children's
    #[arg(long)]
    simulated: bool,
}

#[derive(Args)]
pub struct Replay {
    #[arg(help = SESSION)]
    pub session: String,
    /// Film the child's figure beside Max, with what the judge makes of each moment
    #[arg(long, value_name = "OUT.mp4")]
    pub film: Option<PathBuf>,
    /// Only the trial with this number
    #[arg(long, value_name = "N")]
    pub trial: Option<u32>,
}

#[derive(Args)]
#[command(group(ArgGroup::new("change").required(true).multiple(true)))]
pub struct Correct {
    #[arg(help = SESSION)]
    pub session: String,
    /// The trial's number, as `sessions show` and the report give it
    pub trial: u32,
    /// 2 for correct, 1 for approximate, 0 for missed
    #[arg(long, group = "change", value_parser = clap::value_parser!(u8).range(0..=2))]
    pub score: Option<u8>,
    /// Nobody can tell what the child did
    #[arg(long, group = "change", conflicts_with = "score")]
    pub unscorable: bool,
    /// An adult helped; --helped=no undoes it
    #[arg(long, group = "change", value_name = "yes|no", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "yes", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub helped: Option<bool>,
    /// The reason, for the report
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub why: Option<String>,
    #[command(flatten)]
    pub author: Author,
}

#[derive(Args)]
pub struct Report {
    /// One session. With --child instead, that child's progress; with neither, the clinic
    #[arg(conflicts_with = "which")]
    pub session: Option<String>,
    #[command(flatten)]
    pub which: Which,
    /// Write one of these pages instead
    #[arg(long = "for", value_name = "PAGE", ignore_case = true)]
    pub purpose: Option<Purpose>,
    /// The language of a parent's page [default: the child's, or else the wall's]
    #[arg(long, value_name = "CODE")]
    pub language: Option<String>,
    #[arg(long, value_name = "F.html")]
    pub out: PathBuf,
    /// Show children's names beside their pseudonyms. A parent's page has the name alone
    #[arg(long)]
    pub names: bool,
    #[command(flatten)]
    pub wrapping: Wrapping,
}

/// What a page is for, if it is not one of the usual reports.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Purpose {
    /// One printed page for the family of --child
    Parent,
    /// A progress note in plain text, on a session's visit or the latest visit of --child
    Note,
    /// A page on which to score a session's tries without seeing the verdicts
    Scorer,
    /// Every child on one page: who is moving, who has stalled, and whose review is due
    Caseload,
}

#[derive(Args)]
pub struct Agree {
    #[arg(help = SESSION)]
    pub session: String,
    /// A table with the columns trial and score (2, 1, 0 or empty), as `report --for scorer` saves it
    #[arg(value_name = "SCORES.csv")]
    pub scores: PathBuf,
    /// A second scorer's table, to compare with in place of the judge
    #[arg(value_name = "OTHER.csv")]
    pub other: Option<PathBuf>,
    /// Store the scores in the session's log. No verdict changes
    #[arg(long)]
    pub keep: bool,
    /// Correct every trial that differs to the scorer's score, or only these, as in --apply=4,9
    #[arg(long, value_name = "TRIALS", conflicts_with = "other")]
    #[arg(num_args = 0..=1, require_equals = true, value_delimiter = ',')]
    pub apply: Option<Vec<u32>>,
    #[command(flatten)]
    pub author: Author,
}

#[derive(Args)]
pub struct Export {
    /// One session [default: all that the options below take]
    #[arg(conflicts_with = "which")]
    pub session: Option<String>,
    #[command(flatten)]
    pub which: Which,
    /// csv, json, sql for PostgreSQL, or studio for sessions to watch there
    #[arg(long, default_value = "csv", value_parser = named::<Format>)]
    pub format: Format,
    /// The folder to write in, or a name that ends in .zip
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    #[command(flatten)]
    pub wrapping: Wrapping,
}

#[derive(Args)]
#[command(group(ArgGroup::new("what").required(true)))]
pub struct Erase {
    /// The child: their profile, sessions, recordings and photos
    #[arg(group = "what", value_name = "CHILD")]
    pub id: Option<ChildId>,
    /// The same
    #[arg(long, group = "what", value_name = "ID")]
    pub child: Option<ChildId>,
    /// One session
    #[arg(long, group = "what")]
    pub session: Option<String>,
    /// The sessions that are past the retention period
    #[arg(long, group = "what")]
    pub expired: bool,
    /// Only the photos
    #[arg(long, conflicts_with = "expired")]
    pub photos: bool,
    /// Do not ask first
    #[arg(long, short)]
    pub yes: bool,
    #[command(flatten)]
    pub author: Author,
}

/// How files leave the machine.
#[derive(Args)]
pub struct Wrapping {
    /// Write an AES-256 zip, as is always done on a stick or when given a password
    #[arg(long)]
    pub zip: bool,
    #[command(flatten)]
    pub secret: Secret,
    #[command(flatten)]
    pub author: Author,
}

#[derive(Args)]
pub struct Secret {
    /// A file whose first line is the zip's password [default: PLAYWALL_PASSWORD, or else ask]
    #[arg(long, value_name = "FILE")]
    pub password_file: Option<PathBuf>,
}

#[derive(Args, Default)]
pub struct Author {
    /// Who is doing this, for the record [default: the user's login]
    #[arg(long, value_name = "NAME")]
    by: Option<String>,
}

impl Author {
    pub fn name(&self) -> String {
        let login = || {
            std::env::var("USER")
                .unwrap_or_else(|_| format!("user {}", rustix::process::getuid().as_raw()))
        };
        self.by
            .clone()
            .unwrap_or_else(login)
            .trim()
            .chars()
            .take(100)
            .collect()
    }
}

impl Which {
    pub fn filter(&self) -> Filter {
        Filter {
            child: self.child.as_ref().map(ChildId::to_string),
            game: self.game.clone(),
            therapist: self.therapist.clone(),
            from: self.from,
            to: self.to,
            simulated: (self.real || self.simulated).then_some(self.simulated),
            cut_short: false,
        }
    }
}
