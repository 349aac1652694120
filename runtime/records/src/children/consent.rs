//! What a child's family has agreed to, and when.

use game::Photos;
use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::Child;
use crate::{AuditAction, AuditEntry, word};

/// One consent given, or one withdrawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Consent {
    pub to: Purpose,
    /// False for a withdrawal.
    pub given: bool,
    pub by: Option<String>,
    pub on: Date,
    /// When this was stored, which orders it among the file's other edits. It is filled in when the
    /// file is stored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub noted: Option<Timestamp>,
}

/// What consent can be given to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    /// Keeping sessions under the child's pseudonym.
    Records,
    /// Showing photos in the closing film.
    Photos,
    /// Storing those photos too.
    KeepPhotos,
}

impl Child {
    /// Adds `consent` to the history, and changes the profile's setting for photos to agree with
    /// it.
    pub fn note_consent(&mut self, consent: Consent) {
        self.profile.photos = match (consent.to, consent.given, self.profile.photos) {
            (Purpose::KeepPhotos, true, _) => Photos::Keep,
            (Purpose::Photos, true, Photos::No) | (Purpose::KeepPhotos, false, Photos::Keep) => {
                Photos::Show
            }
            (Purpose::Photos | Purpose::Records, false, _) => Photos::No,
            (.., unchanged) => unchanged,
        };
        self.consents.push(consent);
    }

    /// Notes whichever consents and withdrawals lead to `photos`.
    pub fn set_photos(&mut self, photos: Photos, by: Option<String>, on: Date) {
        let (to, given) = match (self.profile.photos, photos) {
            (Photos::No, Photos::No) => return,
            (before, after) if before == after && by.is_none() => return,
            (_, Photos::Keep) => (Purpose::KeepPhotos, true),
            (Photos::Keep, Photos::Show) => (Purpose::KeepPhotos, false),
            (_, Photos::Show) => (Purpose::Photos, true),
            (_, Photos::No) => (Purpose::Photos, false),
        };
        let consent = Consent {
            to,
            given,
            by,
            on,
            noted: None,
        };
        let last = self.consents.last().map(|last| Consent {
            noted: None,
            ..last.clone()
        });
        if last.as_ref() != Some(&consent) {
            self.note_consent(consent);
        }
    }

    /// The withdrawal of consent to records, if that is the family's last word on it.
    pub fn withdrawal(&self) -> Option<&Consent> {
        self.consents
            .iter()
            .rfind(|consent| consent.to == Purpose::Records)
            .filter(|consent| !consent.given)
    }

    /// Adds each withdrawal that the audit record has and this copy lacks, for when the newer copy
    /// has been lost.
    pub(crate) fn recall_withdrawals(&mut self, entries: &[AuditEntry]) {
        let mut known: Vec<String> = self.consents.iter().map(Consent::summary).collect();
        let identity = self.identity.clone();
        for entry in entries {
            if entry.act != AuditAction::Consent || entry.identity != identity {
                continue;
            }
            if let Some(place) = known.iter().position(|summary| *summary == entry.detail) {
                known.remove(place);
            } else if let Some(withdrawal) = Consent::withdrawal_in(entry) {
                self.note_consent(withdrawal);
            }
        }
    }

    /// Whether consent to records has been neither given nor withdrawn.
    pub fn lacks_consent(&self) -> bool {
        self.consents
            .iter()
            .all(|consent| consent.to != Purpose::Records)
    }
}

impl Consent {
    /// This consent as the audit record words it.
    pub(super) fn summary(&self) -> String {
        let what = if self.given { "given" } else { "withdrawn" };
        format!("{} {what} on {}", word(self.to), self.on)
    }

    /// The withdrawal that `entry` records, if it records one. The audit record does not say who
    /// withdrew.
    fn withdrawal_in(entry: &AuditEntry) -> Option<Self> {
        let (to, on) = entry.detail.split_once(" withdrawn on ")?;
        let to = serde_json::from_value(to.into()).ok()?;
        Some(Self {
            to,
            given: false,
            by: None,
            on: on.parse().ok()?,
            noted: Some(entry.at),
        })
    }

    /// Whether this consent gives again what `withdrawal` took away.
    fn lifts(&self, withdrawal: &Consent) -> bool {
        let implies_showing = self.to == Purpose::KeepPhotos && withdrawal.to == Purpose::Photos;
        self.given && (self.to == withdrawal.to || implies_showing)
    }
}

/// Merges two copies of a child's history of consent, oldest first.
///
/// A withdrawal is lifted only by consent that was given in the knowledge of it, which means later
/// in the same copy. Any other withdrawal has the last word, whatever the two kiosks' clocks said.
pub(super) fn joined(ours: &[Consent], theirs: &[Consent]) -> Vec<Consent> {
    struct Entry<'a> {
        consent: &'a Consent,
        place: usize,
        /// How many identical consents come before this one in its copy.
        repeat: usize,
        is_lifted: bool,
    }
    let mut entries: Vec<Entry> = Vec::new();
    for history in [ours, theirs] {
        for (place, consent) in history.iter().enumerate() {
            let repeat = history[..place]
                .iter()
                .filter(|earlier| *earlier == consent)
                .count();
            let is_lifted = history[place..].iter().any(|later| later.lifts(consent));
            let known = entries
                .iter_mut()
                .find(|entry| entry.consent == consent && entry.repeat == repeat);
            match known {
                Some(entry) => {
                    if is_lifted {
                        entry.is_lifted = true;
                    }
                    entry.place = entry.place.max(place);
                }
                None => entries.push(Entry {
                    consent,
                    place,
                    repeat,
                    is_lifted,
                }),
            }
        }
    }
    // Entries from the first release have no time, and keep their places in front of the others.
    entries.sort_by_cached_key(|entry| {
        (
            entry.consent.noted,
            entry.place,
            format!("{:?}", entry.consent),
        )
    });
    let mut history = Vec::new();
    let mut last_words = Vec::new();
    for (place, entry) in entries.iter().enumerate() {
        let seems_lifted = entries[place..]
            .iter()
            .any(|later| later.consent.lifts(entry.consent));
        if seems_lifted && !entry.is_lifted {
            last_words.push(entry.consent.clone());
        } else {
            history.push(entry.consent.clone());
        }
    }
    history.extend(last_words);
    history
}
