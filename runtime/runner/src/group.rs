//! Two to four people who play together. Each child is a [`Player`], whose file is watched and
//! obeyed as it is when they play alone.

use anyhow::{Result, bail};
use game::{Member, Team};
use records::{ChildId, DataFolder, GUEST};

use crate::logbook::Attendee;
use crate::player::Player;

/// The players, from the screen's left.
#[derive(Clone, Debug)]
pub struct Group(Vec<Place>);

/// Whom the therapist chooses for a place.
#[derive(Clone, Debug, PartialEq)]
pub enum Entrant {
    Child(ChildId),
    /// A child who has no file.
    Guest,
    /// An adult who plays, and is never recorded.
    Partner,
}

#[derive(Clone, Debug)]
struct Place {
    player: Player,
    is_partner: bool,
}

pub const MOST_PLAYERS: usize = Team::ALL.len();

impl Group {
    /// Every child among `entrants` must be allowed to play.
    pub fn named(entrants: &[Entrant], data: &DataFolder) -> Result<Self> {
        if entrants.len() > MOST_PLAYERS {
            bail!(
                "that makes {} players, and at most {MOST_PLAYERS} can play at once; split the group",
                entrants.len()
            );
        }
        let mut places = Vec::new();
        for (place, entrant) in entrants.iter().enumerate() {
            if let Entrant::Child(id) = entrant
                && entrants[..place].contains(entrant)
            {
                bail!("\"{id}\" is given twice; name each child once");
            }
            places.push(Place {
                player: Player::named(entrant.child(), data)?,
                is_partner: *entrant == Entrant::Partner,
            });
        }
        Ok(Self(places))
    }

    /// The player at each place. A partner is like a guest.
    pub fn players(&self) -> impl Iterator<Item = &Player> {
        self.0.iter().map(|place| &place.player)
    }

    /// Who is at each place now. A child who may no longer be recorded has become a guest.
    pub fn entrants(&self) -> Vec<Entrant> {
        let entrant = |place: &Place| match place.player.child() {
            Some(id) => Entrant::Child(id.clone()),
            None if place.is_partner => Entrant::Partner,
            None => Entrant::Guest,
        };
        self.0.iter().map(entrant).collect()
    }

    /// The players as the game takes them, with nothing yet from their records.
    pub fn members(&self) -> Vec<Member> {
        let member = |place: &Place| Member {
            is_partner: place.is_partner,
            ..Member::from(place.player.profile())
        };
        self.0.iter().map(member).collect()
    }

    /// The players as the logbook takes them.
    pub fn attendees(&self) -> Vec<Attendee> {
        let attendee = |player: &Player| Attendee {
            child: player.child().cloned(),
            identity: player.identity().map(Into::into),
        };
        self.players().map(attendee).collect()
    }

    /// Whoever plays after the group. They may be any of its children, so they have the limits of
    /// all.
    pub fn as_guest(&self) -> Player {
        Player::with_limits_of_all(self.players())
    }

    /// The codes of the children's languages, with the one that most of them have first. Between
    /// equals, the child furthest to the left decides. Guests and partners have no say.
    pub fn languages(&self, wall: &str) -> Vec<String> {
        let children = self.players().filter(|player| player.child().is_some());
        let spoken: Vec<String> = children
            .map(|child| child.profile().language.unwrap_or(wall.into()))
            .collect();
        let mut languages = Vec::new();
        for code in &spoken {
            if !languages.contains(code) {
                languages.push(code.clone());
            }
        }
        let speakers = |code: &String| spoken.iter().filter(|own| *own == code).count();
        languages.sort_by_key(|code| std::cmp::Reverse(speakers(code)));
        languages
    }

    /// Reads afresh each child's file that has changed. True if the sessions that are open no
    /// longer fit one, and must end. This is cheap enough to call before every step.
    pub fn refresh(&mut self, data: &DataFolder) -> bool {
        let mut must_end = false;
        for Place { player, .. } in &mut self.0 {
            if player.is_stale(data) {
                must_end |= player.refresh(data);
            }
        }
        must_end
    }
}

impl Entrant {
    pub fn child(&self) -> Option<&ChildId> {
        match self {
            Self::Child(id) => Some(id),
            Self::Guest | Self::Partner => None,
        }
    }
}

impl From<ChildId> for Entrant {
    fn from(id: ChildId) -> Self {
        if id.as_str() == GUEST {
            Self::Guest
        } else {
            Self::Child(id)
        }
    }
}
