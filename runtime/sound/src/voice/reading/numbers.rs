//! Times, money and ranges. The figures themselves are left for `espeak-ng` to say.

use super::{Language, is_among};

/// `clause` with its signs turned into words, in the order in which they are said.
pub(super) fn in_words(clause: &str, language: Language) -> String {
    let words = with_signs_joined(clause);
    let mut spoken = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let next = words.get(at + 1).map(|next| next.to_lowercase());
        let next = next.as_deref().unwrap_or("");
        let mut other = time(word, next, language).or_else(|| money(word, language));
        if other.is_none() && language == Language::English {
            other = english_pair(word, next, clause.contains('='));
        }
        spoken.push(other.unwrap_or_else(|| word.clone()));
    }
    spoken.join(" ")
}

const CURRENCY_SIGNS: [char; 3] = ['$', '£', '€'];

/// The words of `clause`. A currency's sign that stands apart, as in "2 €", is joined to its amount.
fn with_signs_joined(clause: &str) -> Vec<String> {
    let is_sign = |word: &str| word.strip_prefix(CURRENCY_SIGNS) == Some("");
    let mut words = Vec::<String>::new();
    for word in clause.split_whitespace() {
        match words.last_mut() {
            Some(last) if is_amount(last) && is_sign(word) => last.push_str(word),
            Some(last) if is_sign(last) && is_amount(word) => last.push_str(word),
            _ => words.push(word.into()),
        }
    }
    words
}

/// A time such as "3:05", "3:00pm" or the French "3h30". `next` is the word after it.
fn time(word: &str, next: &str, language: Language) -> Option<String> {
    let is_french = language == Language::French;
    let (hours, rest) = word.split_once(|c| c == ':' || (c == 'h' && is_french))?;
    let half_of_day = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let minutes = match &rest[..rest.len() - half_of_day.len()] {
        "" if is_french => 0,
        minutes if minutes.len() == 2 => number(minutes).filter(|minutes| *minutes < 60)?,
        _ => return None,
    };
    let hours = number(hours).filter(|hours| *hours <= 24)?;
    let is_half_of_day = |word: &str| is_among(&word.to_lowercase(), "am pm a.m p.m");
    if !half_of_day.is_empty() && !is_half_of_day(half_of_day) {
        return None;
    }
    let is_complete = !half_of_day.is_empty()
        || is_half_of_day(next)
        || is_among(next, "o'clock en horas heure heures");
    let hour = match (language, hours) {
        (Language::Spanish, 1) => "una".into(),
        (Language::French, 1) => "une".into(),
        (Language::French, 21) => "vingt et une".into(),
        _ => hours.to_string(),
    };
    let time = match (language, minutes) {
        (_, 0) if is_complete => hour,
        (Language::English, 0) if hours > 12 => format!("{hour} hundred"),
        (Language::English, 0) => format!("{hour} o'clock"),
        (Language::English, 1..10) => format!("{hour} oh {minutes}"),
        (Language::English, _) => format!("{hour} {minutes}"),
        (Language::Spanish, 0) => format!("{hour} en punto"),
        (Language::Spanish, _) => format!("{hour} y {minutes}"),
        (Language::French, 0) => format!("{hour} heures"),
        (Language::French, _) => format!("{hour} heures {minutes}"),
    };
    Some(format!("{time} {half_of_day}").trim_end().into())
}

/// A sum such as "$2", "£1.50" or "2,50€".
fn money(word: &str, language: Language) -> Option<String> {
    let amount = word
        .strip_prefix(CURRENCY_SIGNS)
        .or_else(|| word.strip_suffix(CURRENCY_SIGNS))
        .filter(|amount| is_amount(amount))?;
    let sign = word.chars().find(|c| CURRENCY_SIGNS.contains(c))?;
    // Whichever mark is used, three digits after it are thousands, and fewer are cents.
    let (whole, cents) = match amount.rsplit_once(['.', ',']) {
        Some((whole, cents)) if cents.len() < 3 => (whole, number(&format!("{cents:0<2}"))?),
        _ => (amount, 0),
    };
    let whole = number(&format!("0{}", whole.replace(['.', ','], "")))?;
    let [one, many, one_cent, many_cents] = units(sign, language);
    let count = |count: u64, one: &str, many: &str| match count {
        1 => one.to_owned(),
        _ => format!("{count} {many}"),
    };
    let (large, small) = (count(whole, one, many), count(cents, one_cent, many_cents));
    Some(match (whole, cents, language) {
        (_, 0, _) => large,
        (0, _, _) => small,
        (_, _, Language::English) => format!("{large} and {small}"),
        (_, _, Language::Spanish) => format!("{large} con {cents}"),
        (_, _, Language::French) => format!("{large} {cents}"),
    })
}

/// What one and many of a currency are called, and then one and many of its hundredths.
fn units(sign: char, language: Language) -> [&'static str; 4] {
    match (language, sign) {
        (Language::English, '$') => ["one dollar", "dollars", "one cent", "cents"],
        (Language::English, '£') => ["one pound", "pounds", "one penny", "pence"],
        (Language::English, _) => ["one euro", "euros", "one cent", "cents"],
        (Language::Spanish, '$') => ["un dólar", "dólares", "un centavo", "centavos"],
        (Language::Spanish, '£') => ["una libra", "libras", "un penique", "peniques"],
        (Language::Spanish, _) => ["un euro", "euros", "un céntimo", "céntimos"],
        (Language::French, '$') => ["un dollar", "dollars", "un centime", "centimes"],
        (Language::French, '£') => ["une livre", "livres", "un penny", "pence"],
        (Language::French, _) => ["un euro", "euros", "un centime", "centimes"],
    }
}

/// Figures with a hyphen between them, for which the English of `espeak-ng` says "dash". They are
/// part of a sum, a range as in "3-5 times", or else only numbers in a row.
fn english_pair(word: &str, next: &str, is_in_sum: bool) -> Option<String> {
    let (first, second) = word.split_once('-')?;
    let is_digit = |c: char| c.is_ascii_digit();
    if !first.ends_with(is_digit) || !second.starts_with(is_digit) {
        return None;
    }
    let rises = matches!((number(first), number(second)), (Some(low), Some(high)) if low < high);
    let link = if is_in_sum {
        " minus "
    } else if rises && next.starts_with(char::is_alphabetic) {
        " to "
    } else {
        " "
    };
    Some(word.replace('-', link))
}

fn is_amount(text: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    text.ends_with(is_digit) && text.chars().all(|c| is_digit(c) || c == '.' || c == ',')
}

fn number(digits: &str) -> Option<u64> {
    digits.parse().ok()
}
