//! The little games in which Max speaks between a visit's activities. Each is a script in
//! `content/visit`, which ends with a reason that says what the child has answered.

use std::sync::Arc;

use game::{GameFiles, Package, Words};

use super::art::file;

/// The words that the choice's script has for its games. Each is also the reason that it ends with.
pub(super) const CHOICE_WORDS: [&str; 3] = ["one", "two", "three"];
const SCRIPTS: [&str; 9] = [
    "invite", "hello", "next", "choice", "break", "rest", "sticker", "reward", "goodbye",
];
/// The files besides its script that an interlude may use.
const PROPS: [&str; 2] = ["evening.svg", "lullaby.tune"];

/// Every interlude, for whoever checks them or makes their lines ahead.
pub fn interlude_games() -> Vec<GameFiles> {
    let mut games: Vec<GameFiles> = SCRIPTS.into_iter().map(files).collect();
    let names = String::from_utf8_lossy(&file("names.txt")).into_owned();
    let named: Vec<&str> = rows(&names).map(|(game, _)| game).collect();
    for three in named.chunks(CHOICE_WORDS.len()) {
        games.push(choice(&words_for(three)));
    }
    games
}

/// A game for the runner to hold until a visit has begun.
pub fn greeting() -> GameFiles {
    files("hello")
}

/// The interlude whose script is called `name`.
pub(super) fn files(name: &str) -> GameFiles {
    let path = format!("{name}.acta");
    let mut files = GameFiles::new(name, &path, &file(&path));
    for prop in PROPS {
        let stem = prop.split('.').next().unwrap_or(prop);
        if String::from_utf8_lossy(&files.script).contains(&format!("\"{stem}\"")) {
            files.add(prop, file(prop));
        }
    }
    files
}

/// What the child says to choose each of `games`: its name if it is built in, or else a number.
pub(super) fn words_for(games: &[&str]) -> Vec<String> {
    let names = String::from_utf8_lossy(&file("names.txt")).into_owned();
    let word = |(game, number): (&&str, &str)| {
        let named = rows(&names).find(|(known, _)| known == game);
        named.map_or(number, |(_, word)| word).to_owned()
    };
    games.iter().zip(CHOICE_WORDS).map(word).collect()
}

/// As [`words_for`], but a clinic's own game goes by its name too, and a copy such as `my-paint` by
/// the word for its original. It keeps its number if the name is more than letters, or if it has a
/// word that could be taken for another answer.
pub fn own_words_for(games: &[&str]) -> Vec<String> {
    let usual = Words::usual();
    let mut words = words_for(games);
    for (place, game) in games.iter().enumerate() {
        let bare = game.strip_prefix("my-").unwrap_or(game);
        let mut name = words_for(&[bare]).concat();
        if name == CHOICE_WORDS[0] {
            name = bare.replace(['-', '_'], " ");
        }
        let answers = words.join(" ").to_lowercase();
        let is_clear = |word: &str| {
            let is_taken = answers.split(' ').any(|it| it == word)
                || CHOICE_WORDS.contains(&word)
                || usual.is_stop(word)
                || word == usual.take_a_break;
            !word.is_empty() && word.chars().all(char::is_alphabetic) && !is_taken
        };
        if name.to_lowercase().split(' ').all(is_clear)
            && let Some(word) = words.get_mut(place)
        {
            *word = name;
        }
    }
    words
}

/// The interlude that offers a choice between these `words`.
pub(super) fn choice(words: &[String]) -> GameFiles {
    let template = String::from_utf8_lossy(&file("choice.acta")).into_owned();
    let mut script = String::new();
    for line in template.lines() {
        let is_about = |number: &&str| line.contains(&format!("\"{number}\""));
        match CHOICE_WORDS.iter().position(is_about) {
            None => script += line,
            Some(place) if place < words.len() => {
                let [number, word] = [CHOICE_WORDS[place], &words[place]];
                script += &line.replacen(&format!("\"{number}\""), &format!("\"{word}\""), 1);
            }
            Some(_) => {}
        }
        script.push('\n');
    }
    GameFiles::new("choice", "choice.acta", script.as_bytes())
}

/// Gives an interlude a picture or a sound after it has been checked and translated, which would be
/// slow with a large file in it. Nothing else may hold the package yet.
pub(super) fn add_file(package: &mut Arc<Package>, path: &str, bytes: Arc<[u8]>) {
    if let Some(package) = Arc::get_mut(package) {
        Arc::make_mut(&mut package.files).add(path, bytes);
    }
}

/// Each game of `names.txt`, with its word.
fn rows(names: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = names.lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once(": "))
}
