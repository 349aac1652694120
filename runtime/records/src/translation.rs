//! Puts what the therapist reads into the wall's language.
//!
//! The English stays in the code, inside [`tr`], [`tr_format!`](crate::tr_format) or
//! [`tr_count!`](crate::tr_count). Each such text has a row in every
//! `content/languages/CODE/menu.csv`, and a test checks that. Whatever fills a place is never
//! translated, so a name stays as it was typed.
//!
//! The language belongs to a thread, and is English until the kiosk sets it. So the command line
//! and the logs stay in English.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::{Mutex, PoisonError};

use game::Phrasebook;

/// The translations of the menu into one language. The default is English.
#[derive(Clone, Copy, Default)]
pub struct Translations(Option<&'static Phrasebook>);

thread_local! {
    static IN_USE: Cell<Translations> = const { Cell::new(Translations(None)) };
    /// While [`in_language`] runs, the texts that were asked for and have no row.
    static LACKING: RefCell<Option<BTreeSet<String>>> = const { RefCell::new(None) };
}

impl Translations {
    /// `book` is never freed, so that [`tr`] can stand wherever a literal can. Each is kept only
    /// once, and a wall has only a few in its life.
    pub fn new(book: Phrasebook) -> Self {
        static KEPT: Mutex<Vec<&'static Phrasebook>> = Mutex::new(Vec::new());
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&same) = kept.iter().find(|kept| ***kept == book) {
            return Self(Some(same));
        }
        let book: &'static Phrasebook = Box::leak(Box::new(book));
        kept.push(book);
        Self(Some(book))
    }

    pub fn of_this_thread() -> Self {
        IN_USE.get()
    }

    pub fn use_on_this_thread(self) {
        IN_USE.set(self);
    }
}

/// `english` in this thread's language. A text that has no translation stays in English.
pub fn tr(english: &'static str) -> &'static str {
    row(english).unwrap_or_else(|| untranslated(english))
}

/// Gives `english` back, and tells [`in_language`] that it has no row.
pub(crate) fn untranslated(english: &str) -> &str {
    LACKING.with_borrow_mut(|lacking| {
        if let Some(lacking) = lacking {
            lacking.insert(english.into());
        }
    });
    english
}

/// The translation of just this text, if this thread's language has one.
pub(crate) fn row(english: &str) -> Option<&'static str> {
    let Translations(book) = IN_USE.get();
    book?.row(english)
}

/// Translates a message that was put together in English, such as an error that is also logged. Its
/// row must have a place whose label begins with `name` for each part that is somebody's own text.
/// A message that the rows do not wholly cover stays in English.
pub fn tr_message(english: &str) -> String {
    let Translations(book) = IN_USE.get();
    let translation = book.and_then(|book| book.translate_fully(english));
    translation.unwrap_or_else(|| english.into())
}

/// Like [`tr`], for a text with places. Each place is given by its name, as in
/// `tr_format!("Step {number} of {total}", number, total = steps.len())`.
#[macro_export]
macro_rules! tr_format {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($english:literal $(, $name:ident $(= $value:expr)?)+ $(,)?) => {{
        if false {
            // This has the compiler check that the places and the names agree.
            let _ = format_args!(concat!($english) $(, $name = "")+);
        }
        $crate::translation::fill(
            $crate::translation::tr($english),
            &[$((stringify!($name), &$crate::tr_format!(@value $name $($value)?))),+],
        )
    }};
}

/// The first text if the number is 1, or else the second with the number in `{count}`.
#[macro_export]
macro_rules! tr_count {
    ($count:expr, $one:literal, $several:literal $(,)?) => {
        match $count {
            0 => $crate::translation::none_of($several),
            1 => String::from($crate::translation::tr($one)),
            count => $crate::tr_format!($several, count = count),
        }
    };
}

/// `several` with 0 in `{count}`. A row such as "0 trials" wins over the one with the place, since
/// French says "0 essai", in the singular.
pub fn none_of(several: &'static str) -> String {
    let zero: &[(&str, &dyn Display)] = &[("count", &0)];
    match row(&fill(several, zero)) {
        Some(translation) => translation.into(),
        None => fill(tr(several), zero),
    }
}

/// Runs `work` in English. That is for whatever leaves the wall, such as a report.
pub fn in_english<T>(work: impl FnOnce() -> T) -> T {
    let before = IN_USE.take();
    let result = work();
    IN_USE.set(before);
    result
}

/// Runs `work` with the rows of `book`. Gives its result, and the texts that stayed in English.
pub(crate) fn in_language<T>(book: &Phrasebook, work: impl FnOnce() -> T) -> (T, BTreeSet<String>) {
    let before = IN_USE.replace(Translations::new(book.clone()));
    LACKING.set(Some(BTreeSet::new()));
    let result = work();
    IN_USE.set(before);
    (result, LACKING.take().unwrap_or_default())
}

/// Puts each of `values` into the place in `template` that has its name.
pub fn fill(template: &str, values: &[(&str, &dyn Display)]) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (label, following) = piece.split_once('}').unwrap_or_default();
        match values.iter().find(|(name, _)| acta::same_text(name, label)) {
            Some((_, value)) => text += &format!("{value}{following}"),
            None => text += &format!("{{{piece}"),
        }
    }
    text
}

/// A built-in posture's name in the wall's language. Any other name stays as it is.
pub fn posture(name: &str) -> &str {
    row(&format!("posture: {name}")).unwrap_or(name)
}

/// A number with the language's own decimal sign.
pub fn decimal(number: impl Display) -> String {
    let number = number.to_string();
    match number.split_once('.') {
        Some((whole, fraction)) => tr_format!("{whole}.{fraction}", whole, fraction),
        None => number,
    }
}

/// A number to one decimal place.
pub fn tenths(number: impl Into<f64>) -> String {
    decimal(format!("{:.1}", number.into()))
}

pub fn percentage(number: impl Display) -> String {
    tr_format!("{number}%", number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_may_change_their_order_and_what_fills_them_stays_as_it_is() {
        let mut book = Phrasebook::default();
        book.insert("Back", "Retour");
        book.insert("{photos} of {who}", "{Who} a {photos} {");
        Translations::new(book).use_on_this_thread();
        let line = |who: &str| tr_format!("{photos} of {who}", photos = 2, who);
        assert_eq!(line("Back"), "Back a 2 {");
        assert_eq!(line("{photos}"), "{photos} a 2 {");
        assert_eq!(in_english(|| line("Back")), "2 of Back");
        assert_eq!([tr("Back"), tr("Next")], ["Retour", "Next"]);
    }
}
