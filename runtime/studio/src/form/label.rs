//! Reads the comment that labels a setting or a list.

use game::content::Library;

use super::field::FormControl;

/// The label and the control in a comment such as "Time to freeze, 2 to 10 seconds".
pub fn number(comment: &str, value: f64) -> Option<(&str, FormControl)> {
    let (label, range) = comment.rsplit_once(", ")?;
    let words: Vec<&str> = range.trim_end_matches('.').split_whitespace().collect();
    let [low, "to", high, unit @ ..] = words.as_slice() else {
        return None;
    };
    let read = |word: &str| word.parse::<f64>().ok().filter(|it| it.is_finite());
    let control = FormControl::Number {
        value,
        low: read(low)?,
        high: read(high)?,
        is_whole: !low.contains('.') && !high.contains('.') && value.fract() == 0.0,
        unit: unit.join(" "),
    };
    Some((label, control))
}

/// The label and the choices in a comment such as "Which arms play: left, right or both".
pub fn choices(comment: &str) -> Option<(&str, Vec<String>)> {
    let (label, listed) = comment.rsplit_once(':')?;
    let (others, last) = listed.trim_end_matches('.').rsplit_once(" or ")?;
    let others = others.trim_end_matches(',').split(',');
    let choices: Vec<String> = others.chain([last]).map(|it| it.trim().into()).collect();
    let is_one_word = |choice: &String| choice.split_whitespace().count() == 1;
    choices.iter().all(is_one_word).then_some((label, choices))
}

/// A list's label, and the postures to which its comment limits it, if it does.
pub fn postures<'a>(comment: &'a str, library: &Library) -> (&'a str, Vec<String>) {
    for (ending, is_movement) in [(": any movement", true), (": any posture", false)] {
        if let Some(label) = comment.strip_suffix(ending) {
            let postures = library.postures();
            let of_kind = postures.filter(|posture| posture.is_movement() == is_movement);
            return (label, of_kind.map(|it| it.name.clone()).collect());
        }
    }
    match choices(comment) {
        Some((label, names)) if names.iter().all(|it| library.posture(it).is_some()) => {
            (label, names)
        }
        _ => (comment, Vec::new()),
    }
}
