//! English words that have two sounds, told apart by the words round them.
//!
//! `espeak-ng` takes such a word for a noun unless it follows "to" or a pronoun. But most of what Max
//! says is a command, which begins with a verb.

use super::is_among;

/// Verbs that are spelt like another word, with their phonemes as `espeak-ng -x` writes them.
const VERBS: [(&str, &str); 33] = [
    ("alternate", "'O:lt3n,eIt"),
    ("bow", "b'aU"),
    ("close", "kl'oUz"),
    ("conduct", "k@nd'Vkt"),
    ("console", "k@ns'oUl"),
    ("construct", "k@nstr'Vkt"),
    ("contract", "k@ntr'akt"),
    ("contrast", "k@ntr'aast"),
    ("coordinate", "koU'O@dI2n,eIt"),
    ("decrease", "dI2kr'i:s"),
    ("escort", "Esk'O@t"),
    ("estimate", "'EstI2m,eIt"),
    ("excuse", "Ekskj'u:z"),
    ("extract", "Ekstr'akt"),
    ("house", "h'aUz"),
    ("increase", "INkr'i:s"),
    ("insert", "Ins'3:t"),
    ("live", "l'Iv"),
    ("mouth", "m'aUD"),
    ("perfect", "p3f'Ekt"),
    ("permit", "p3m'It"),
    ("present", "prIz'Ent"),
    ("project", "pr@dZ'Ekt"),
    ("recall", "rI2k'O:l"),
    ("record", "rI2k'o@d"),
    ("separate", "s'Ep3r,eIt"),
    ("survey", "s3v'eI"),
    ("tear", "t'e@"),
    ("transfer", "transf'3:"),
    ("transport", "transp'o@t"),
    ("update", "Vpd'eIt"),
    ("use", "j'u:z"),
    ("wind", "w'aInd"),
];
/// At the start of a clause, these are verbs unless the next word shows otherwise. The rest are
/// verbs only if it shows that they are.
const USUALLY_VERBS: &str = "alternate bow close excuse insert separate tear use";

/// Words after which a command may begin. So may it after an adverb in "-ly".
const BEFORE_A_COMMAND: &str = "again also always and but can don't first just let's must never \
    next now ok okay or please says should then will you";
/// Words that begin what a verb acts on.
const OBJECTS: &str = "a all an another both each every everything her him his it its me my one \
    our some something that the their them these this those three two us your yourself";
/// Words that finish a verb, as in "wind up".
const PARTICLES: &str = "around back down off round up";
/// Words that show that the one before them is no verb.
const NOT_AFTER_A_VERB: &str = "are call drop drops enough friend friends has is tie ties was";
/// Words after which comes a noun or an adjective.
const BEFORE_A_NOUN: &str =
    "a all are her his is its many more my nine no of our some the their three two whose your";
/// Words that say where or how something lives.
const AFTER_LIVING: &str = "alone among at by close deep far happily here in inside near next on \
    there together under underground underwater up with";

/// `clause`, with phonemes in place of each word that `espeak-ng` would say with its other sound.
pub(super) fn resolved(clause: &str) -> String {
    let written: Vec<&str> = clause.split_whitespace().collect();
    let lower_case = clause.to_lowercase();
    let words: Vec<&str> = lower_case.split_whitespace().collect();
    let spoken = written.iter().enumerate().map(|(at, written)| {
        let place = Place {
            before: &words[..at],
            after: &words[at + 1..],
        };
        match phonemes(written, words[at], &place) {
            Some(phonemes) => format!("[[{phonemes}]]"),
            None => String::from(*written),
        }
    });
    spoken.collect::<Vec<_>>().join(" ")
}

fn phonemes(written: &str, word: &str, place: &Place) -> Option<&'static str> {
    match word {
        "a" if written == "A" && place.is_of_a_letter() => Some("'eI"),
        "bow" if place.is_of_a_bend() => Some("b'aU"),
        "bows" if is_among(place.previous(), "he max she who") => Some("b'aUz"),
        // This has one sound only, but espeak-ng stresses it wrongly.
        "hooray" => Some("hUr'eI"),
        "live" if place.is_of_living() => Some("l'Iv"),
        "lives" if place.is_of_living() => Some("l'Ivz"),
        _ => {
            let (_, phonemes) = VERBS.iter().find(|(verb, _)| *verb == word)?;
            place.is_of_a_command(word).then_some(phonemes)
        }
    }
}

/// The rest of the clause on each side of a word, in small letters.
struct Place<'a> {
    before: &'a [&'a str],
    after: &'a [&'a str],
}

impl Place<'_> {
    fn previous(&self) -> &str {
        self.before.last().unwrap_or(&"")
    }

    fn next(&self) -> &str {
        self.after.first().unwrap_or(&"")
    }

    fn is_of_a_command(&self, verb: &str) -> bool {
        let (previous, next) = (self.previous(), self.next());
        let is_adverb = previous.ends_with("ly") && !is_among(previous, "fairly lovely really");
        if !self.before.is_empty() && !is_adverb && !is_among(previous, BEFORE_A_COMMAND) {
            return false;
        }
        if is_among(next, OBJECTS) || is_among(next, PARTICLES) {
            return true;
        }
        // "And" may just as well join two nouns, or "nice and close".
        if is_among(previous, "and but or") {
            return verb == "close" && self.before.contains(&"open");
        }
        let is_nearness = verb == "close" && is_among(next, "behind but by to together");
        is_among(verb, USUALLY_VERBS)
            && !is_among(next, NOT_AFTER_A_VERB)
            && !is_nearness
            && !self.is_with_arrows()
    }

    /// Whether a bow here is a bend, as in "take a big bow", and not a ribbon or a weapon.
    fn is_of_a_bend(&self) -> bool {
        let is_taking = |word: &&str| is_among(word, "take taken takes taking took do does doing");
        let is_filler = |word: &&&str| {
            is_among(
                word,
                "a another big deep final great last little low one our your",
            )
        };
        let verb = self.before.iter().rev().find(|word| !is_filler(word));
        let is_thing = is_among(self.next(), "from off out tie ties") || self.is_with_arrows();
        (verb.is_some_and(is_taking) && !is_thing) || self.next() == "wow"
    }

    fn is_with_arrows(&self) -> bool {
        matches!(self.after, ["and", "arrow" | "arrows", ..])
    }

    /// Whether "live" or "lives" is a verb here, as in "The turtle lives here".
    fn is_of_living(&self) -> bool {
        let asks_where = self.after.is_empty() && self.before.contains(&"where");
        (asks_where || is_among(self.next(), AFTER_LIVING))
            && !is_among(self.previous(), BEFORE_A_NOUN)
    }

    /// Whether a capital "A" here is the letter, and not the article.
    fn is_of_a_letter(&self) -> bool {
        let is_letter = |word: &str| word.len() == 1 && word.starts_with(char::is_alphabetic);
        is_among(self.previous(), "capital letter")
            || is_among(self.next(), "and as comes for in is makes on or says to")
            || is_letter(self.next())
    }
}
