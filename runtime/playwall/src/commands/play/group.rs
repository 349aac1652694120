//! What `play` does differently for several players.

use anyhow::{Result, bail};
use game::{Brief, Member, Package, Profile};
use records::{ChildId, DataFolder};
use runner::group::{Entrant, Group};
use runner::people::SourceName;

use crate::cli::Play;

/// The group that the command line names. `None` if it names one player.
pub fn named(args: &Play, data: &DataFolder) -> Result<Option<Group>> {
    let entrants = entrants(args);
    if entrants.len() == 1 {
        return Ok(None);
    }
    if args.visit {
        bail!("a visit is for one child; name one, or leave out --visit and give the group a game");
    }
    Ok(Some(Group::named(&entrants, data)?))
}

/// The players from the screen's left. If no child is named, each of several sources is a guest.
fn entrants(args: &Play) -> Vec<Entrant> {
    let mut entrants: Vec<Entrant> = args.child.iter().cloned().map(Entrant::from).collect();
    if entrants.is_empty() {
        let guests = match &args.source {
            Some(SourceName::Several(sources)) => sources.len() - usize::from(args.partner),
            _ => 1,
        };
        entrants = vec![Entrant::Guest; guests];
    }
    if args.partner {
        entrants.push(Entrant::Partner);
    }
    entrants
}

/// The language that Max speaks to the group, if any of its children has a say.
pub fn language(group: &Group, wall: &str, game: &Package) -> Option<String> {
    let languages = group.languages(wall);
    if languages.len() > 1 && game.fixed_language().is_none() {
        log::warn!(
            "the children's languages differ ({}), so Max speaks {} to all; choose another with --language",
            languages.join(", "),
            languages[0]
        );
    }
    languages.into_iter().next()
}

/// Each player with the command line's settings, and with what their own record calls for.
pub fn members(
    group: &Group,
    args: &Play,
    brief_of: impl Fn(&Profile, Option<&ChildId>) -> Result<Brief, records::Error>,
) -> Result<Vec<Member>> {
    let mut members = group.members();
    for (member, player) in members.iter_mut().zip(group.players()) {
        member.profile.calm |= args.calm;
        args.teaching.apply(&mut member.profile)?;
        member.brief = brief_of(&member.profile, player.child())?;
    }
    Ok(members)
}
