//! What a visit adds to the game's view.

use std::sync::Arc;

use records::Activity;
use stage::{Feature, TokenBoard, View, VisitView};

use super::art::{file, sticker};
use super::rewards::Show;
use super::state::{Part, REST_S, Visit};
use crate::runner::Runner;

impl Visit {
    pub(crate) fn decorate(&self, view: &mut View, runner: &Runner) {
        let feature = self.feature();
        if feature.as_ref().is_some_and(Feature::hides_the_child) && view.scene.child.is_some() {
            view.scene.child = None;
            view.scene.bubbles.clear();
        }
        let shown_s = self.now.show.as_ref().and_then(Show::played_s);
        view.pictures = self.now.pictures.clone();
        // A reward in the middle of a game is given in that game's own place.
        if let Some((game, playing)) = &self.set_aside {
            view.scene.playfield.backdrop = game.scene().playfield.backdrop;
            view.pictures = playing.pictures.clone();
        }
        view.visit = Some(VisitView {
            schedule: self.schedule(),
            now: self.place.now,
            share_left: self.share_left(runner),
            countdown_s: self.countdown_s(runner).map(|left_s| left_s as f32),
            board: self.token_board(),
            feature,
            age_s: shown_s.unwrap_or(self.now.age_s) as f32,
        });
    }

    /// The seconds until a change, if the child is to be warned of it now.
    pub(super) fn countdown_s(&self, runner: &Runner) -> Option<f64> {
        let left_s = self.part_left_s(runner)?;
        let is_near = left_s <= VisitView::COUNTDOWN_S.into();
        (is_near && self.now.show.is_none()).then_some(left_s)
    }

    pub(super) fn feature(&self) -> Option<Feature> {
        let timer = |left_s: f64, length_s: f64| {
            Feature::Timer(file("break.svg"), (left_s / length_s) as f32)
        };
        let album = |is_new: bool| {
            let page = self.board.open_page().iter();
            let stickers = page.filter_map(|name| sticker(name)).collect();
            Feature::Album { stickers, is_new }
        };
        match self.now.part {
            Part::Break => Some(timer(self.activity_left_s(), self.activity_length_s())),
            Part::Rest => Some(timer(REST_S - self.now.age_s, REST_S)),
            // Until the child is there, the screen shows them where to stand.
            _ if self.now.age_s <= 0.0 => None,
            Part::Announcement => Some(Feature::Schedule),
            Part::Sticker => Some(album(true)),
            Part::Goodbye if !self.board.album.is_empty() => Some(album(false)),
            _ => self.now.show.as_ref()?.feature(),
        }
    }

    /// A picture for each activity, with one for anything that has been put before the present one.
    fn schedule(&self) -> Vec<Arc<[u8]>> {
        let picture = |activity: &Activity| match activity {
            Activity::Game { game, .. } => self.library.cover(game),
            Activity::Choice { .. } => file("choice.svg"),
            Activity::Break { .. } => file("break.svg"),
            Activity::Reward => file("reward.svg"),
        };
        let mut schedule: Vec<_> = self.place.activities.iter().map(picture).collect();
        schedule.push(file("goodbye.svg"));
        let now = self.place.now.min(schedule.len());
        match &self.now.part {
            Part::Rest => schedule.insert(now, file("break.svg")),
            Part::Favourite(game) if self.activity() != Some(&Activity::Reward) => {
                schedule.insert(now, self.library.cover(game));
            }
            _ => {}
        }
        schedule
    }

    fn share_left(&self, runner: &Runner) -> f32 {
        let (played_s, left_s) = match (&self.now.part, self.part_left_s(runner)) {
            (Part::Game(_), Some(left_s)) => (self.place.played_s, left_s),
            (Part::Rest | Part::Favourite(_), Some(left_s)) => (self.now.age_s, left_s),
            _ => (self.place.played_s, self.activity_left_s()),
        };
        (left_s / (played_s + left_s).max(1.0)) as f32
    }

    fn token_board(&self) -> Option<TokenBoard> {
        let board = &self.board;
        let answers_need_the_room = matches!(self.now.part, Part::Invitation | Part::Choice);
        if board.size == 0 || answers_need_the_room {
            return None;
        }
        let (tokens, turn) = if board.is_being_spent {
            (board.size, board.turn.saturating_sub(1))
        } else if let Part::Reward(place) = self.now.part {
            (self.place.tokens, place)
        } else {
            (self.place.tokens, board.turn)
        };
        let prize = match turn.checked_rem(board.rewards.len()) {
            Some(place) => board.rewards[place].1.clone(),
            None => file("reward.svg"),
        };
        Some(TokenBoard {
            size: board.size,
            tokens,
            age_s: board.since_token_s as f32,
            prize,
        })
    }
}
