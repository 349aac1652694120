//! `measure`: the range of movement and the reach that recordings show.

use anyhow::Result;
use body::{Limb, Person};
use measures::{Measurer, Measures};
use nets::Store;
use records::DataFolder;
use runner::viewing::{Sight, Viewing};
use runner::{messages, player::Player};
use serde::Serialize;

use super::viewings::each_viewing;
use crate::cli::Measure;

/// The line that is printed for one file.
#[derive(Serialize)]
struct FileReport {
    file: String,
    #[serde(flatten)]
    measures: Measures,
}

/// Prints one line for each file that can be read.
pub fn measure(args: &Measure, data: &DataFolder, store: &Store) -> Result<()> {
    let profile = Player::named(args.child.as_ref(), data)?.profile();
    let left_out = profile.allowance(None).left_out;
    each_viewing(&args.files, store, |path, viewing, _| {
        let mut measures = measures_of(viewing, &left_out, args.mirrored);
        // Where nobody was found, there is no skeleton to say so.
        measures.flat |= !viewing.has_depth;
        if measures.is_empty() && viewing.findings.is_empty() {
            log::warn!(
                "nobody could be measured in \"{}\"; it must show one person from the front, head to hips at least, for half a second or more",
                path.display()
            );
        }
        let file = path.to_string_lossy().into();
        messages::result(serde_json::to_string(&FileReport { file, measures })?)
    })
}

fn measures_of(viewing: &Viewing, left_out: &[Limb], is_mirrored: bool) -> Measures {
    let player_in = |sight: &Sight| -> Option<Person> {
        let mut player = sight.player.clone()?;
        if is_mirrored {
            player.skeleton = player.skeleton.mirrored();
        }
        Some(player)
    };
    if let [only] = &viewing.sights[..]
        && let Some(player) = player_in(only)
    {
        return Measurer::still(&player.skeleton, left_out);
    }
    let mut measurer = Measurer::new(left_out);
    for sight in &viewing.sights {
        measurer.see(sight.time, player_in(sight).as_ref());
    }
    measurer.measures()
}
