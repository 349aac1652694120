//! What a visit adds to the screen, as plain data.

use std::sync::Arc;

/// The picture schedule, the token board, and whatever is shown between two games. Each picture is
/// a file's bytes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct VisitView {
    /// A picture for each activity, in order.
    pub schedule: Vec<Arc<[u8]>>,
    /// The place of the activity under way. Those before it are done.
    pub now: usize,
    /// The share of that activity that is still to come, from 0 to 1.
    pub share_left: f32,
    /// In the last [`VisitView::COUNTDOWN_S`] before a change, the seconds that are left.
    pub countdown_s: Option<f32>,
    pub board: Option<TokenBoard>,
    pub feature: Option<Feature>,
    /// Seconds since the feature appeared.
    pub age_s: f32,
}

/// The tokens that the child has earned, and what they will buy.
#[derive(Clone, Debug, PartialEq)]
pub struct TokenBoard {
    pub size: u32,
    pub tokens: u32,
    /// Seconds since the latest token was earned.
    pub age_s: f32,
    pub prize: Arc<[u8]>,
}

/// Something large that is shown between two games.
#[derive(Clone, Debug, PartialEq)]
pub enum Feature {
    /// The whole schedule, under the picture of what comes now.
    Schedule,
    /// A break's picture, in a ring that empties. This share of the ring is left.
    Timer(Arc<[u8]>, f32),
    /// The open page of the album. If `is_new`, its last sticker has just been won.
    Album {
        stickers: Vec<Arc<[u8]>>,
        is_new: bool,
    },
    /// A reward's picture, or one frame of its film, which fills the screen.
    Reward(Arc<[u8]>),
    /// A song's picture, with notes that rise round it.
    Song(Arc<[u8]>),
}

impl VisitView {
    /// How long before a change the count-down begins.
    pub const COUNTDOWN_S: f32 = 10.0;
    /// How many stickers a page of the album holds.
    pub const STICKERS_A_PAGE: usize = 24;

    /// Whether something lies over the child's place.
    pub(crate) fn hides_the_child(&self) -> bool {
        self.feature.as_ref().is_some_and(Feature::hides_the_child)
    }

    /// Every picture that may be drawn.
    pub(crate) fn pictures(&self) -> Vec<&Arc<[u8]>> {
        let mut pictures: Vec<_> = self.schedule.iter().collect();
        pictures.extend(self.board.as_ref().map(|board| &board.prize));
        match &self.feature {
            Some(Feature::Album { stickers, .. }) => pictures.extend(stickers),
            Some(Feature::Timer(file, _) | Feature::Reward(file) | Feature::Song(file)) => {
                pictures.push(file);
            }
            Some(Feature::Schedule) | None => {}
        }
        pictures
    }
}

impl Feature {
    /// Whether it lies over the child's figure, and over the bubbles round that.
    pub fn hides_the_child(&self) -> bool {
        !matches!(self, Self::Timer(..) | Self::Song(_))
    }
}
