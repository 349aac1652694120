//! Turns what an author typed into clauses that are safe and sensible to pronounce.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Words up to a punctuation mark. espeak-ng drops the mark, but the voice needs it for its tune.
pub(super) struct Clause {
    pub words: String,
    pub mark: char,
}

/// Text beyond this length is not read, since even the longest line has no room for it.
const MOST_CHARACTERS: usize = 5_000;
/// A clause without punctuation gets a breath after this many bytes, well within espeak-ng's own
/// buffer.
const LONGEST_CLAUSE_BYTES: usize = 300;
/// Nothing this long is a word, and espeak-ng would spell it out.
const LONGEST_WORD: usize = 60;
const MARKS: [char; 6] = ['?', '!', '.', ';', ':', ','];
/// The full stop after one of these titles does not end a sentence.
const TITLES: [&str; 7] = ["dr", "mr", "mrs", "ms", "prof", "st", "vs"];

/// The sentences of `text`, each a list of clauses.
pub(super) fn sentences(text: &str, english: bool) -> Vec<Vec<Clause>> {
    let mut sentences = Vec::new();
    let mut sentence = Vec::new();
    for clause in clauses(text, english) {
        let ends_sentence = matches!(clause.mark, '.' | '!' | '?');
        sentence.push(clause);
        if ends_sentence {
            sentences.push(std::mem::take(&mut sentence));
        }
    }
    if !sentence.is_empty() {
        sentences.push(sentence);
    }
    sentences
}

fn clauses(text: &str, english: bool) -> Vec<Clause> {
    let cleaned = with_counts_apart(&clean(text, english));
    let mut clauses = Vec::new();
    let mut words = String::new();
    for token in cleaned.split_whitespace().chain(["."]) {
        let word = token.trim_end_matches(|c| MARKS.contains(&c) || c == '\'' || c == '-');
        let ending = &token[word.len()..];
        let mut mark = MARKS.into_iter().find(|&mark| ending.contains(mark));
        if english && ending == "." && TITLES.contains(&word.to_lowercase().as_str()) {
            mark = None;
        }
        let is_spoken = |c: char| c.is_alphanumeric() || "&+=%$£€¢".contains(c);
        if word.chars().any(is_spoken) {
            words.extend(trim_start(word).chars().take(LONGEST_WORD));
            words.push(' ');
        } else if token.chars().all(|c| c == '-') {
            mark = Some(',');
        }
        if mark.is_none() && words.len() > LONGEST_CLAUSE_BYTES {
            mark = Some(',');
        }
        if let Some(mark) = mark {
            if words.chars().any(char::is_alphanumeric) {
                clauses.push(Clause {
                    words: words.trim_end().to_owned(),
                    mark,
                });
            }
            words.clear();
        }
    }
    clauses
}

/// Keeps only what is known to read well. That leaves out `[[`, which starts raw phonemes,
/// espeak-ng's control codes, and emoji and foreign scripts, for which it would recite the
/// characters' names.
fn clean(text: &str, english: bool) -> String {
    let mut cleaned = String::new();
    let mut previous = ' ';
    for c in text.nfkc().take(MOST_CHARACTERS) {
        // "Ready?Go" and "wait...now" are two clauses; "3.5", "10:30" and "e.g" are not.
        if (c.is_alphabetic() && "?!,;".contains(previous))
            || (c.is_alphanumeric() && cleaned.ends_with(".."))
            || (c.is_uppercase() && ends_with_word_and_stop(&cleaned))
        {
            cleaned.push(' ');
        }
        match c {
            '’' | '‘' | 'ʼ' => cleaned.push('\''),
            '—' | '–' | '(' | ')' | '\n' => cleaned.push_str(" , "),
            '。' | '।' => cleaned.push_str(". "),
            '؟' => cleaned.push_str("? "),
            '、' | '،' => cleaned.push_str(", "),
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' | '\u{20e3}' => {}
            _ if english && c > '\u{24f}' && !matches!(c, '\u{1e00}'..='\u{1eff}' | '€') => {
                cleaned.push(' ')
            }
            _ if c.is_alphanumeric() || is_combining_mark(c) || MARKS.contains(&c) => {
                cleaned.push(c)
            }
            '\'' | '-' | '&' | '+' | '=' | '%' | '$' | '£' | '€' | '¢' | '°' => {
                cleaned.push(c)
            }
            _ => cleaned.push(' '),
        }
        previous = c;
    }
    cleaned
}

fn ends_with_word_and_stop(text: &str) -> bool {
    text.strip_suffix('.')
        .is_some_and(|text| text.ends_with(char::is_lowercase))
}

/// Drops leading punctuation, except the sign or point of a number.
fn trim_start(word: &str) -> &str {
    let bare = word.trim_start_matches(|c| MARKS.contains(&c) || c == '\'' || c == '-');
    let lead = &word[..word.len() - bare.len()];
    if matches!(lead, "-" | ".") && bare.starts_with(|c: char| c.is_ascii_digit()) {
        word
    } else {
        bare
    }
}

/// Makes a clause of each number in a count, such as "3-2-1" or "1,2,3".
fn with_counts_apart(text: &str) -> String {
    let is_counted = |part: &&str| {
        let digits = part.trim_end_matches(MARKS);
        (1..=2).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let tokens = text.split_whitespace().map(|token| {
        let parts: Vec<&str> = token.split(['-', ',']).collect();
        if parts.iter().copied().filter(is_counted).count() > 2 {
            parts.join(", ")
        } else {
            token.to_owned()
        }
    });
    tokens.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, english: bool) -> String {
        let clauses = |s: &Vec<Clause>| {
            s.iter()
                .map(|c| format!("{}{}", c.words, c.mark))
                .collect::<String>()
        };
        sentences(text, english)
            .iter()
            .map(clauses)
            .collect::<Vec<_>>()
            .join("|")
    }

    #[test]
    fn text_becomes_clauses_that_read_well() {
        for (text, expected) in [
            ("belly button", "belly button."),
            ("", ""),
            ("..", ""),
            ("me!.", "me!"),
            ("🎉", ""),
            ("Well done 👍🏽❤️!", "Well done!"),
            ("[[x]]", "x."),
            ("[\u{200b}[x]]", "x."),
            ("\u{1}90S fast\0", "90S fast."),
            ("--help", "help."),
            ("- go", "go."),
            ("-5 degrees", "-5 degrees."),
            ("Hello, Dr. Lee! Ready?Go", "Hello,Dr Lee!|Ready?|Go."),
            ("It’s 3.5 at 10:30… ok", "It's 3.5 at 10:30.|ok."),
            ("Say \"stop.\" Then - wait", "Say stop.|Then,wait."),
            ("3-2-1! 1,000,000", "3,2,1!|1,000,000."),
            ("Zoë 你好", "Zoë."),
        ] {
            assert_eq!(read(text, true), expected, "{text:?}");
        }
    }

    #[test]
    fn another_language_keeps_its_script() {
        assert_eq!(read("Привет, Макс!", false), "Привет,Макс!");
    }

    #[test]
    fn no_clause_is_long_enough_to_fill_a_pipe() {
        for text in ["go ".repeat(100_000), "é".repeat(100_000)] {
            let clauses: Vec<_> = sentences(&text, true).into_iter().flatten().collect();
            assert!(!clauses.is_empty() && clauses.iter().all(|clause| clause.words.len() < 600));
        }
    }
}
