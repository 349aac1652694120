//! What the menu shows of each game: its picture, what it is for, and whether it suits the child.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use game::{GameFiles, Misfit, Package, Profile, content};
use records::DataFolder;
use records::translation::tr;
use runner::games::players_of;
use runner::visit::cover;
use stage::Detail;

/// One game, as a list shows it.
pub struct ListedGame {
    pub name: String,
    pub is_installed: bool,
    is_missing: bool,
    /// How many can play it. `None` in a list for a group, where that goes without saying.
    players: Option<RangeInclusive<usize>>,
    /// Why it does not suit the child.
    misfit: Option<Misfit>,
    /// Its cover, and what it is for.
    pub detail: Detail,
}

/// The built-in games and the installed ones, in order.
pub fn game_names(data: &DataFolder) -> BTreeSet<String> {
    let built_in = content::game_names().map(String::from);
    built_in.chain(data.games()).collect()
}

/// Every game, for a child with `profile`.
pub fn list(profile: &Profile, data: &DataFolder) -> Vec<ListedGame> {
    let names = game_names(data).into_iter();
    names
        .map(|name| ListedGame::read(&name, profile, data))
        .collect()
}

impl ListedGame {
    /// A game that is missing or cannot be read has no picture.
    pub fn read(name: &str, profile: &Profile, data: &DataFolder) -> Self {
        let installed = data.game(name).ok().flatten();
        let is_installed = installed.is_some();
        let files = installed.or_else(|| content::game(name));
        let picture = files.as_ref().map(cover);
        let is_missing = files.is_none();
        let players = files.as_ref().map(players_of);
        let misfit = files.and_then(|files| misfit(files, profile));
        let text = match misfit {
            Some(misfit) => explain(misfit),
            None if is_missing => tr("This game is not on the wall, or cannot be read."),
            None if is_installed => tr("One of the clinic's own games."),
            None => purpose(name),
        };
        Self {
            name: name.into(),
            is_installed,
            is_missing,
            players,
            misfit,
            detail: Detail::pictured(picture, text),
        }
    }

    /// A game for a group with these `profiles`. It does not suit if it does not suit one of them.
    pub fn for_group(name: &str, profiles: &[Profile], data: &DataFolder) -> Self {
        let mut for_each = profiles.iter().map(|it| Self::read(name, it, data));
        let unsuited = for_each.find(|game| game.misfit.is_some());
        Self {
            players: None,
            ..unsuited.unwrap_or_else(|| Self::read(name, &Profile::default(), data))
        }
    }

    /// Whether one child can play it, and so can several.
    pub fn is_also_for_groups(&self) -> bool {
        let players = self.players.as_ref();
        players.is_some_and(|players| players.contains(&1) && players.contains(&2))
    }

    /// In a word or two, why the child should not be given it.
    pub fn trouble(&self) -> Option<&'static str> {
        if self.is_missing {
            return Some(tr("missing"));
        }
        if self.players.as_ref().is_some_and(|it| !it.contains(&1)) {
            return Some(tr("needs a group"));
        }
        self.misfit.map(|_| tr("does not suit"))
    }
}

fn misfit(files: GameFiles, profile: &Profile) -> Option<Misfit> {
    // Checking a game takes time, and every game suits a child who has no limits.
    let has_limits = profile.seated || !profile.leave_out.is_empty() || !profile.forbid.is_empty();
    if !has_limits {
        return None;
    }
    Package::check(files).package?.misfit(profile)
}

fn explain(misfit: Misfit) -> &'static str {
    match misfit {
        Misfit::NoPosture => tr("The child's limits rule out every movement in this game."),
        Misfit::NoArm => tr("This game needs an arm, and both of the child's are left out."),
    }
}

/// What a built-in game is for, and what the child does in it.
fn purpose(name: &str) -> &'static str {
    let game = content::alias(name).map_or(name, |alias| alias.game);
    match game {
        "animal-moves" => {
            tr("Memory. The child learns how animals move, and shows it from their pictures.")
        }
        "bubbles" => {
            tr("Reach. The child pops bubbles at the edge of their reach, and across the midline.")
        }
        "catch" => tr("Weight shift. The child steps or leans to catch what falls."),
        "copy-me" => {
            tr("Before imitation. Max copies the child, and now and then offers an action.")
        }
        "dance" => tr("Following and rhythm. The child dances along with Max."),
        "flamingo" => tr("Balance. The child holds a stance while something grows."),
        "macaroni" => tr("An everyday task. The child cooks macaroni, step by step."),
        "max-says" => tr("Holding back. The child copies only when Max says so."),
        "mimesis" => tr("Imitation. The child copies postures, with as much help as they need."),
        "paint" => {
            tr("Cause and effect. Any movement brings colour and music, and nothing can be wrong.")
        }
        "picnic" => {
            tr("Feelings. The child finds the cross bear cubs, and decides what each one needs.")
        }
        "reef" => tr(
            "Knowledge and pointing. The child finds the animals of a reef, and photographs them.",
        ),
        "safari" => {
            tr("Stamina and sequences. The child swims, climbs and collects animals on a journey.")
        }
        "school-bag" => tr("An everyday task. The child packs a school bag, step by step."),
        "shapes" => tr("Imitating what is new. The child fits through shapes that never repeat."),
        "shop" => tr("Attention and planning. The child does the jobs of a busy shop."),
        "statues" => {
            tr("Stopping and starting. The child dances to music, and freezes when it stops.")
        }
        "take-turns" => {
            tr("Waiting and taking turns. Each player copies Max in turn, while the others watch.")
        }
        "together" => {
            tr("Joint action. The players do things at the same time, and with one another.")
        }
        "washing-hands" => tr("An everyday task. The child washes their hands, step by step."),
        _ => "",
    }
}
