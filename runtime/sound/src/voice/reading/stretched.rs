//! Words that are drawn out, as in "Gooo", and noises such as "Shh".

use unicode_normalization::UnicodeNormalization;

use super::Language;

/// No word of these languages has one letter this many times in a row.
const STRETCHED: usize = 3;

/// Everyday English words that keep two of a stretched letter, where the rule would keep one.
const DOUBLED_IN_ENGLISH: &str = "\
    achoo baa balloon bamboo bedroom bloom boo book boom boot broom cartoon choo choose coo \
    cook cookie cool cuckoo doo door droop floor food fool foot good goodbye goodnight \
    goose hoo hood hook hoop hooray hoot kaboom kangaroo look loop loose moo moon moose noodle \
    noon ooh oops oopsy ooze peekaboo poo poof pooh pool poor roof room root school scoop \
    shampoo shoo shoot smooth snooze soon spooky spoon swoop swoosh too took toot tooth vroom \
    wahoo whoo whoop whoops whoosh woo wood woof woohoo wool woosh yahoo zoo zoom \
    agree asleep bee beep between cheek cheep cheer cheese creep deep eek feed feel feet free \
    freeze geese green hee jeep keep knee meet need peek peep queen screech see seed sheep \
    sleep sleepy sneeze speed squeeze steep street sweep sweet teeny teeth three tree tweet \
    wee week whee wheel whoopee yee yippee \
    across bless boss class cross dress glass grass guess hiss kiss less mess miss pass press \
    princess toss apple bubble giggle little middle wiggle wobble";
/// The same for the few that French has taken from English.
const DOUBLED_IN_FRENCH: &str = "cool foot zoo zoom";
/// Everyday English words that keep one of a stretched letter, where the rule would keep two.
const SINGLE_IN_ENGLISH: &str = "again amazing baby if lazy of over super tiny very";

/// A spelling that can be said, for a noise that `espeak-ng` would read out letter by letter.
pub(super) fn noise(word: &str, language: Language) -> Option<&'static str> {
    let mut letters: Vec<char> = word.to_lowercase().chars().collect();
    // "mm" is also millimetres.
    let is_drawn_out = letters.len() >= STRETCHED;
    letters.dedup();
    let [english, spanish, french] = match String::from_iter(letters).as_str() {
        "sh" => ["shush", "chis", "chute"],
        "chut" if language == Language::French => return Some("chute"),
        _ if !is_drawn_out => return None,
        "m" | "hm" | "mh" | "mhm" => ["hmm", "um", "hmm"],
        "gr" => ["gurr", "gurr", "greu"],
        "br" => ["burr", "burr", "breu"],
        "s" => ["hiss", "sis", "sisse"],
        "z" | "bz" => ["buzz", "zum", "zeu"],
        "a" => ["ah", "ah", "ah"],
        "e" => ["ee", "eh", "euh"],
        "o" => ["ooh", "oh", "oh"],
        _ => return None,
    };
    Some(match language {
        Language::English => english,
        Language::Spanish => spanish,
        Language::French => french,
    })
}

/// The usual spelling of `word`, if it is stretched.
pub(super) fn shortened(word: &str, language: Language) -> Option<String> {
    let letters: Vec<char> = word.to_lowercase().chars().collect();
    let runs: Vec<&[char]> = letters.chunk_by(|a, b| bare(*a) == bare(*b)).collect();
    // One letter alone, as in "III" or "www", is no stretched word.
    if runs.len() < 2 || !runs.iter().any(|run| is_stretched(run)) {
        return None;
    }
    let (doubled, single) = match language {
        Language::English => (DOUBLED_IN_ENGLISH, SINGLE_IN_ENGLISH),
        Language::Spanish => ("", ""),
        Language::French => (DOUBLED_IN_FRENCH, ""),
    };
    let mut known = doubled.split_whitespace().chain(single.split_whitespace());
    if let Some(word) = known.find(|word| is_stretching_of(word, &runs)) {
        return Some(word.into());
    }
    let mut usual = String::new();
    for (at, run) in runs.iter().enumerate() {
        if !is_stretched(run) {
            usual.extend(*run);
            continue;
        }
        // "Siiií" keeps its accent.
        let letter = run.iter().find(|c| !c.is_ascii()).unwrap_or(&run[0]);
        usual.push(*letter);
        if is_usually_double(&runs, at, language) {
            usual.push(*letter);
        }
    }
    Some(usual)
}

fn is_stretched(run: &[char]) -> bool {
    // The French "créée" is not stretched.
    run.len() >= STRETCHED && run != ['é', 'é', 'e']
}

/// Whether `runs` are the letters of `word`, with some of them stretched.
fn is_stretching_of(word: &str, runs: &[&[char]]) -> bool {
    let letters: Vec<char> = word.chars().collect();
    let usual: Vec<&[char]> = letters.chunk_by(char::eq).collect();
    let fits = |(usual, run): (&&[char], &&[char])| {
        usual[0] == run[0] && (usual.len() == run.len() || is_stretched(run))
    };
    usual.len() == runs.len() && usual.iter().zip(runs).all(fits)
}

/// Whether the letter of the run `at` is likely to be double in the usual spelling.
fn is_usually_double(runs: &[&[char]], at: usize, language: Language) -> bool {
    let is_vowel = |run: &&[char]| "aeiouy".contains(bare(run[0]));
    let (before, after) = (&runs[..at], &runs[at + 1..]);
    // A "y" that begins a word is a consonant.
    let before = match before {
        [['y', ..], rest @ ..] => rest,
        _ => before,
    };
    let vowels_before = before.iter().rev().take_while(|run| is_vowel(run)).count();
    let is_between_vowels = vowels_before > 0 && after.first().is_some_and(is_vowel);
    let letter = runs[at][0];
    match language {
        // A double consonant marks a short vowel, as in "yummy" and "small". One that comes before
        // a silent "e", as in "smile", follows a long vowel.
        Language::English if vowels_before != 1 => false,
        Language::English if after.is_empty() => "flz".contains(letter),
        Language::English => {
            let is_before_silent_e = after.len() == 1 && after[0][0] == 'e';
            is_between_vowels && !is_before_silent_e && "bdfglmnprstz".contains(letter)
        }
        Language::Spanish => is_between_vowels && "lr".contains(letter),
        Language::French => is_between_vowels && "lmnrst".contains(letter),
    }
}

/// A letter without its accent.
fn bare(letter: char) -> char {
    letter.nfd().next().unwrap_or(letter)
}
