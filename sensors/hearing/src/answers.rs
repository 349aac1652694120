//! The words that are being listened for.

/// The answers on offer, and what else is worth knowing when one is expected.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answers {
    /// The language's code, such as `en`.
    pub language: String,
    pub wanted: Vec<Answer>,
    /// Common words that are not on offer. They are scored too, so that one of them is not mistaken
    /// for the nearest word that is on offer.
    pub others: Vec<Answer>,
    /// Things that an adult beside the child may say, which contain an answer but are not one, such
    /// as "yes or no".
    pub prompts: Vec<Answer>,
    /// Those of the wanted words that stop the game. They are heard more readily than the others.
    pub stops: Vec<String>,
}

impl Answers {
    /// With fewer words than this to choose from, wanted or other, any chatter sounds like one of
    /// them.
    pub const FEWEST: usize = 6;

    pub(crate) fn is_stop(&self, word: &str) -> bool {
        self.stops.iter().any(|stop| stop == word)
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Answer> {
        self.wanted.iter().chain(&self.others).chain(&self.prompts)
    }
}

/// One answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub word: String,
    /// Other ways to say it or to spell it: "yeah", "yes please".
    pub variants: Vec<String>,
}
