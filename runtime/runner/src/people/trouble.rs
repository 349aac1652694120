//! Tells the therapist when the camera's picture is of no use, or has had to be put right.

use game::ViewTrouble;
use records::translation::tr;
use tracking::Trouble;

use super::sighting::Picture;

/// What has been said of one source. Each thing is said once.
#[derive(Default)]
pub struct Warnings {
    too_dark: bool,
    lens_covered: bool,
    upside_down: bool,
}

impl Warnings {
    /// Warns of whatever is wrong with `picture`, unless that has been said.
    pub fn give(&mut self, picture: &Picture) {
        let is_news = |said: &mut bool| !std::mem::replace(said, true);
        match picture.trouble {
            Some(ViewTrouble::TooDark) if is_news(&mut self.too_dark) => log::warn!(
                "it is too dark for the camera to see anybody, so tries cannot be scored; turn on \
                 a light, and check that the lens is not covered"
            ),
            Some(ViewTrouble::LensCovered) if is_news(&mut self.lens_covered) => log::warn!(
                "the camera's picture is blank, so tries cannot be scored; check that the lens is \
                 not covered, and that it faces the room"
            ),
            _ => {}
        }
        if picture.is_turned && is_news(&mut self.upside_down) {
            log::info!("the camera is upside down, so its picture is turned the right way up");
        }
    }

    pub fn has_named_trouble(&self) -> bool {
        self.too_dark || self.lens_covered
    }
}

/// The tracker's finding, as the game is told it.
pub fn as_sensed(trouble: Trouble) -> ViewTrouble {
    match trouble {
        Trouble::TooDark => ViewTrouble::TooDark,
        Trouble::LensCovered => ViewTrouble::LensCovered,
    }
}

/// A line for the corner of the screen. It speaks of the room, never of the child.
pub fn remark(trouble: ViewTrouble) -> &'static str {
    match trouble {
        ViewTrouble::TooDark => tr("Too dark for the camera, or its lens is covered"),
        ViewTrouble::LensCovered => tr("The camera's lens may be covered"),
    }
}
