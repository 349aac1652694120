//! A row that has places for the parts that vary.

/// The two halves of such a row.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pattern {
    /// The English before the first place.
    pub opening: String,
    pub places: Vec<Place>,
    /// The translation before its first place.
    translated_opening: String,
    /// The translation's places: each one's index in `places`, and the text that follows it.
    translated_places: Vec<(usize, String)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Place {
    /// What stands between the braces. A place with nothing there has its number, from 1.
    label: String,
    /// The text from here to the next place, or to the end.
    pub following: String,
}

/// What fills a place.
#[derive(Clone, Debug)]
pub(super) struct Filling {
    pub text: String,
    pub is_translated: bool,
}

const SENTENCE_ENDS: [char; 3] = ['.', '!', '?'];

impl Pattern {
    /// `None` if the row has no places.
    pub fn new(english: &str, translation: &str) -> Result<Option<Self>, String> {
        let (opening, places) = split(english);
        let (translated_opening, used) = split(translation);
        let mut translated_places = Vec::new();
        for place in used {
            let Some(at) = places.iter().position(|known| known.label == place.label) else {
                return Err(format!(
                    "the translation has a place in braces that \"{english}\" does not have; copy the places from the English"
                ));
            };
            translated_places.push((at, place.following));
        }
        if (0..places.len()).any(|at| translated_places.iter().all(|(used, _)| *used != at)) {
            return Err(format!(
                "the translation lacks a place in braces that \"{english}\" has; put each one where its words belong"
            ));
        }
        if places.is_empty() {
            return Ok(None);
        }
        Ok(Some(Self {
            opening,
            places,
            translated_opening,
            translated_places,
        }))
    }

    /// The English apart from its places.
    fn own_texts(&self) -> impl Iterator<Item = &str> {
        let following = self.places.iter().map(|place| place.following.as_str());
        std::iter::once(self.opening.as_str()).chain(following)
    }

    /// How much of a line the row spells out. The more, the surer a match is.
    pub fn own_length(&self) -> usize {
        self.own_texts().map(str::len).sum()
    }

    /// Whether the row has more than punctuation round its places.
    pub fn has_words(&self) -> bool {
        self.own_texts()
            .any(|text| text.contains(char::is_alphabetic))
    }

    /// Whether `line` has all of the row's own English. This is a quick first test.
    pub fn may_match(&self, line: &str) -> bool {
        let ending = self.places.last().map_or("", |place| &place.following);
        line.starts_with(&self.opening)
            && line.ends_with(ending)
            && self.own_texts().all(|text| line.contains(text))
    }

    /// The translation, with one of `fillings` for each of the English places.
    pub fn fill(&self, fillings: &[Filling]) -> String {
        let is_sentence = self
            .translated_places
            .last()
            .is_some_and(|(_, following)| following.ends_with(SENTENCE_ENDS));
        let mut text = self.translated_opening.clone();
        for (at, following) in &self.translated_places {
            let filling = &fillings[*at];
            let before = text.trim_end_matches([' ', '¡', '¿']);
            let begins_sentence = before.is_empty() || before.ends_with(SENTENCE_ENDS);
            if is_sentence && begins_sentence && filling.is_translated {
                text += &capitalised(&filling.text);
            } else {
                text += &filling.text;
            }
            text += following;
        }
        text
    }
}

impl Place {
    /// Whether the place is for somebody's own text, such as a child's name.
    pub fn is_for_a_name(&self) -> bool {
        self.label.starts_with("name")
    }
}

/// The text before the first place, and the places. Braces round anything but one word are text.
fn split(text: &str) -> (String, Vec<Place>) {
    let mut pieces = text.split('{');
    let mut opening = pieces.next().unwrap_or_default().to_owned();
    let mut places: Vec<Place> = Vec::new();
    for piece in pieces {
        let place = piece
            .split_once('}')
            .map(|(label, following)| (acta::fold(label), following))
            .filter(|(label, _)| label.chars().all(|c| c.is_alphanumeric() || c == '_'));
        let Some((mut label, following)) = place else {
            let last = places.last_mut();
            *last.map_or(&mut opening, |place| &mut place.following) += &format!("{{{piece}");
            continue;
        };
        if label.is_empty() {
            let is_numbered = |place: &&Place| place.label.parse::<usize>().is_ok();
            label = (places.iter().filter(is_numbered).count() + 1).to_string();
        }
        places.push(Place {
            label,
            following: following.into(),
        });
    }
    (opening, places)
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
