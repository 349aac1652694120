//! The arguments of `child goal`.

use body::Side;
use clap::Args;
use jiff::civil::Date;
use records::{Help, Measure, Scale};

use super::values::{OrNone, date, named, or_none, yes_or_no};

#[derive(Args)]
pub struct NewGoal {
    /// What reports call it
    pub name: String,
    /// Start from a template; `playwall child goals ID --templates` lists them
    #[arg(long, value_name = "NAME")]
    pub template: Option<String>,
    /// success (the usual), hold, repetitions, reach-up, reach-up-out, reach-out, reach-across,
    /// reach-forward, shoulder, elbow, knee, arm-use, steps, sequence or following
    #[arg(long, value_name = "NAME")]
    pub measure: Option<Measure>,
    /// Only these postures and movements, or any
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    pub postures: Option<Vec<String>>,
    /// Only one kind: one-sided, two-sided, crosses-midline, touches-body, balance, movement, or
    /// any
    #[arg(long)]
    pub kind: Option<String>,
    /// Only in the game of this name, or any
    #[arg(long, value_name = "NAME")]
    pub game: Option<String>,
    /// The child's own left or right, or either. On one leg, it is the leg that they stand on
    #[arg(long, value_parser = or_none(named::<Side>))]
    pub side: Option<OrNone<Side>>,
    /// The most help that still counts: none (the usual), spoken, visual, full or adult
    #[arg(long, value_name = "HELP", value_parser = named::<Help>)]
    pub most_help: Option<Help>,
    /// How far the trunk may lean in a reach, or none
    #[arg(long, value_name = "DEGREES", value_parser = or_none(number))]
    pub most_lean: Option<OrNone<f64>>,
    /// Where the child began, or none to take it from the first three days
    #[arg(long, value_name = "N", value_parser = or_none(number))]
    pub baseline: Option<OrNone<f64>>,
    /// The value to reach, in percent, seconds, repetitions, centimetres, degrees or steps
    #[arg(long, value_name = "N", value_parser = number)]
    pub target: Option<f64>,
    /// The share of first tries to be matched unprompted [usually 90]
    #[arg(long, value_name = "N", conflicts_with = "target")]
    pub percent: Option<u32>,
    /// In so many sessions running; those of one day count as one [usually 3]
    #[arg(long, value_name = "N", visible_alias = "days")]
    pub sessions: Option<u32>,
    /// Those must be days of play in a row, as is usual; with --in-a-row=no any days will do
    #[arg(long, value_name = "yes|no", num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    #[arg(value_parser = yes_or_no)]
    pub in_a_row: Option<bool>,
    /// Count sessions from this day, as 2026-03-31
    #[arg(long, value_name = "DATE", value_parser = date)]
    pub from: Option<Date>,
    /// The day by which it is to be mastered, or none
    #[arg(long, value_name = "DATE", value_parser = or_none(date))]
    pub by: Option<OrNone<Date>>,
    /// Goal attainment scaling: usual, none, or the values of -2 to +2, as 2,3,5,7,9
    #[arg(long, value_name = "LEVELS", value_parser = scale)]
    pub scale: Option<Scale>,
    /// Probe it this many weeks after it is mastered; 0 for never [usually 4]
    #[arg(long, value_name = "WEEKS")]
    pub probe: Option<u32>,
    /// Take the goal away
    #[arg(long)]
    pub remove: bool,
}

fn number(text: &str) -> Result<f64, String> {
    let number = text.trim().replace(',', ".").parse::<f64>().ok();
    let number = number.filter(|number| number.is_finite());
    number.ok_or_else(|| "give a number with no unit, such as 5".into())
}

fn scale(text: &str) -> Result<Scale, String> {
    let levels: Result<Vec<f64>, String> = text.split(',').map(number).collect();
    match levels.ok().and_then(|levels| levels.try_into().ok()) {
        Some(levels) => Ok(Scale::Levels(levels)),
        None => {
            named(text).map_err(|_| "give usual, none, or five numbers, as in 2,3,5,7,9".into())
        }
    }
}
