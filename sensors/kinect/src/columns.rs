//! Which column of a skeleton file holds what.

use body::{Joint, Sensing, Side, Skeleton};
use csv::StringRecord;
use glam::Vec3;

/// The columns of a file's time and joints, as its header gives them.
pub struct Columns {
    names: StringRecord,
    time: Option<usize>,
    joints: Vec<(Joint, [usize; 3])>,
}

/// Each joint that is read, with its name in a header. The neck and pelvis are not read, because
/// the two Kinects put them in different places, and neither puts them where we do.
fn joints() -> impl Iterator<Item = (String, Joint)> {
    use Joint::*;
    let pair =
        |side| [Shoulder, Elbow, Wrist, Hand, Hip, Knee, Ankle, Foot].map(|joint| joint(side));
    let all = [Head]
        .into_iter()
        .chain(Side::BOTH.into_iter().flat_map(pair));
    all.map(|joint| (format!("{joint:?}").replace(['(', ')'], ""), joint))
}

/// A column's name without its case, quotes or separators: "hip_left.x" is HipLeftX.
fn normalised(name: &str) -> String {
    name.chars()
        .filter(char::is_ascii_alphanumeric)
        .map(|c| c.to_ascii_lowercase())
        .collect()
}

/// Whether `name` is the name of a column for one axis of a joint.
pub fn is_known(name: &str) -> bool {
    normalised(name)
        .strip_suffix(['x', 'y', 'z'])
        .is_some_and(|name| joints().any(|(known, _)| normalised(&known) == name))
}

/// Whether `cell` is a spreadsheet's mark for a value that it could not work out, such as #N/A or
/// #DIV/0!.
fn is_error(cell: &str) -> bool {
    let word = |rest: &str| rest.chars().all(|c| c.is_uppercase() || "/0!?".contains(c));
    cell.strip_prefix('#')
        .is_some_and(|rest| word(rest) && rest.contains(['/', '!', '?']))
}

/// Whether `row` is a comment, or gives each column's unit.
pub fn is_remark(row: &StringRecord) -> bool {
    let is_unit = |cell: &str| ["mm", "ms"].contains(&normalised(cell).as_str());
    let has_number = row
        .iter()
        .any(|cell| cell.contains(|c: char| c.is_ascii_digit()));
    (row[0].starts_with('#') && !is_error(&row[0])) || (row.iter().any(is_unit) && !has_number)
}

impl Columns {
    pub fn new(names: &StringRecord) -> Result<Self, String> {
        let find = |wanted: &str| {
            let mut places =
                (0..names.len()).filter(|&at| normalised(&names[at]) == normalised(wanted));
            match (places.next(), places.next()) {
                (place, None) => Ok(place),
                _ => Err(format!(
                    "it has two columns called {wanted}; keep one person to a file"
                )),
            }
        };
        let mut columns = Self {
            names: names.clone(),
            time: find("t_ms")?,
            joints: Vec::new(),
        };
        for (name, joint) in joints() {
            let axes = ["X", "Y", "Z"].map(|axis| format!("{name}{axis}"));
            let is_needed = matches!(joint, Joint::Shoulder(_) | Joint::Hip(_));
            match [find(&axes[0])?, find(&axes[1])?, find(&axes[2])?] {
                [Some(x), Some(y), Some(z)] => columns.joints.push((joint, [x, y, z])),
                [None, None, None] if !is_needed => {}
                found => {
                    let lacking = &axes[found.iter().position(Option::is_none).unwrap_or(0)];
                    return Err(format!(
                        "it has no column called {lacking}; export it again with every joint"
                    ));
                }
            }
        }
        Ok(columns)
    }

    /// A row's time in milliseconds, and its body. An error is worded to follow the line's number.
    pub fn read(&self, row: &StringRecord) -> Result<(Option<f64>, Option<Skeleton>), String> {
        // Spreadsheets pad some rows with empty cells and not others.
        let filled = |row: &StringRecord| {
            (0..row.len())
                .rev()
                .find(|&at| !row[at].is_empty())
                .map_or(0, |at| at + 1)
        };
        let values = row.len();
        let wanted = filled(&self.names);
        if values < wanted {
            return Err(format!(
                "has {values} values for {wanted} columns, so it is cut short; delete or mend it"
            ));
        } else if filled(row) > self.names.len() {
            return Err(format!(
                "has {values} values for {wanted} columns; with decimal commas, separate them by semicolons"
            ));
        }
        let mut skeleton = Skeleton::new(Sensing::Measured);
        for &(joint, [x, y, z]) in &self.joints {
            // A Kinect writes zeros for a joint that it has lost. Its X and Z are both the reverse
            // of ours.
            if let (Some(x), Some(y), Some(z)) = (
                self.number(row, x)?,
                self.number(row, y)?,
                self.number(row, z)?,
            ) {
                let position = Vec3::new(-x as f32, y as f32, -z as f32) / 1000.0;
                skeleton.set(joint, if z == 0.0 { None } else { Some(position) });
            }
        }
        for (middle, pair) in [
            (Joint::Neck, Side::BOTH.map(Joint::Shoulder)),
            (Joint::Pelvis, Side::BOTH.map(Joint::Hip)),
        ] {
            let [left, right] = pair.map(|joint| skeleton.get(joint));
            skeleton.set(
                middle,
                left.zip(right).map(|(left, right)| left.midpoint(right)),
            );
        }
        let time = match self.time {
            Some(at) => Some(self.number(row, at)?.ok_or("has no t_ms; fill it in")?),
            None => None,
        };
        if skeleton.centre().is_none() {
            return Ok((time, None));
        }
        Ok((time, Some(skeleton)))
    }

    /// The number in a cell, or `None` if the cell says that nothing was measured.
    fn number(&self, row: &StringRecord, at: usize) -> Result<Option<f64>, String> {
        let cell = row[at].trim_matches(['"', ' ', '\u{a0}']);
        if ["", "-", "na", "n/a", "nan", "null"].contains(&cell.to_lowercase().as_str())
            || is_error(cell)
        {
            return Ok(None);
        }
        match cell.replace(',', ".").replace('−', "-").parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(Some(number)),
            _ => Err(format!(
                "has {:?} under {}; write a plain number, without a unit or thousands separator",
                cell.chars().take(30).collect::<String>(),
                &self.names[at]
            )),
        }
    }
}
