//! Keeps edits in order even when the clock has been set back.

use jiff::{SignedDuration, Timestamp};

/// Returns `now`, or the instant after `latest` if the clock has not passed that.
pub(crate) fn later_than(latest: Option<Timestamp>, now: Timestamp) -> Timestamp {
    let next = latest.and_then(|latest| latest.checked_add(SignedDuration::from_nanos(1)).ok());
    next.map_or(now, |next| next.max(now))
}
