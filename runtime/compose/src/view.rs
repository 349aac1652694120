//! What the stage is asked to show, as plain data.

use std::collections::BTreeMap;
use std::sync::Arc;

use game::scene::Scene;

use crate::detail::Detail;
use crate::visit_view::VisitView;

/// Everything that one frame shows.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// What the game shows.
    pub scene: Scene,
    /// The shape that the voice gives Max's lips.
    pub mouth: Mouth,
    /// The child's photo as a picture file, for the current page of the closing album or for the
    /// panel.
    pub photo: Option<Arc<[u8]>>,
    /// The therapist's menu, which lies over the rest.
    pub panel: Option<Arc<Panel>>,
    /// In a visit, where games follow one another, the pictures of the one that is shown. Each hides
    /// any picture of its name that the painter already has.
    pub pictures: Arc<BTreeMap<String, Arc<[u8]>>>,
    /// The schedule and the tokens, during a visit.
    pub visit: Option<VisitView>,
}

impl View {
    /// The picture files that it shows and that belong to no game. Each is drawn under its
    /// [`loose_name`](crate::loose_name).
    pub fn loose_pictures(&self) -> Vec<&Arc<[u8]>> {
        let details = self.panel.iter().flat_map(|panel| &panel.details);
        let selected = self.panel.iter().flat_map(|it| it.details.get(it.selected));
        let gallery = self.panel.iter().flat_map(|panel| &panel.gallery);
        let of_visit = self.visit.iter().flat_map(VisitView::pictures);
        details
            .filter_map(Detail::picture)
            .chain(selected.flat_map(|detail| &detail.strip))
            .chain(gallery)
            .chain(of_visit)
            .collect()
    }
}

impl From<Scene> for View {
    fn from(scene: Scene) -> Self {
        Self {
            scene,
            mouth: Mouth::default(),
            photo: None,
            panel: None,
            pictures: Arc::default(),
            visit: None,
        }
    }
}

/// The shape that speech gives Max's lips. The default is silence, which leaves them to his mood.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mouth {
    /// How far the jaw has dropped, from 0 to 1, as in "ah".
    pub open: f32,
    /// How far the corners are drawn apart, from 0 to 1, as in "ee".
    pub wide: f32,
    /// How far the lips are pursed, from 0 to 1, as in "oo".
    pub round: f32,
}

/// One screen of the therapist's menu: a title, some paragraphs, and a list to choose from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Panel {
    pub title: String,
    /// A few words to the right of the title, such as the number of a step.
    pub corner: String,
    pub lines: Vec<String>,
    /// Picture files that fill the room above the list.
    pub gallery: Vec<Arc<[u8]>>,
    /// How much of a level meter is lit, from 0 to 1, if the screen has one.
    pub meter: Option<f32>,
    /// Sentences that each have a mark before them.
    pub findings: Vec<(Mark, String)>,
    /// What has been typed so far, if the screen asks for text.
    pub entry: Option<String>,
    /// The rows of the list. Each has a label, and a value at its right.
    pub rows: Vec<(String, String)>,
    /// What goes with each row. Rows at the end may have none.
    pub details: Vec<Detail>,
    pub selected: usize,
    /// Which keys do what.
    pub hint: String,
    /// Whether the panel takes only the child's half of the screen, so that Max stays in view.
    pub is_small: bool,
}

/// What a panel says of one thing that it checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Good,
    /// Somebody should do something about it.
    Poor,
    /// It is not known, or not yet.
    Unknown,
}
