//! Decides whether a file can join a game, and says what to do with one that cannot.

use game::{GameFiles, ONTOLOGY_ENDINGS, PICTURE_ENDINGS, SOUND_ENDINGS};
use tune::Tune;

const DOCUMENT_ENDINGS: [&str; 6] = ["txt", "doc", "docx", "odt", "pages", "rtf"];
const TABLE_ENDINGS: [&str; 6] = ["csv", "tsv", "xls", "xlsx", "ods", "numbers"];
const OTHER_PICTURE_ENDINGS: [&str; 10] = [
    "heic", "heif", "avif", "tif", "tiff", "psd", "dng", "ico", "wmf", "emf",
];
const OTHER_SOUND_ENDINGS: [&str; 7] = ["mid", "midi", "m4p", "m4r", "m4b", "au", "aup3"];
const FILM_ENDINGS: [&str; 7] = ["mp4", "mov", "m4v", "avi", "mkv", "wmv", "mpg"];
const OTHER_ARCHIVE_ENDINGS: [&str; 4] = ["7z", "rar", "tar", "gz"];

const SAVE_A_SOUND: &str = "save the sound as MP3, M4A or WAV";

/// Whether a file of this name is opened as a game, rather than added to the one that is open. A
/// document counts, because it may hold a script.
pub fn opens_as_game(name: &str) -> bool {
    let ending = ending_of(name);
    let is_document = ending.is_empty() || DOCUMENT_ENDINGS.contains(&ending.as_str());
    pack::is_script(name) || ending == "zip" || (is_document && !GameFiles::uses(name))
}

/// The name under which a file joins the game, or why it cannot. `recording` is the name that the
/// recording of one of Max's lines must have, without its ending.
pub fn admit(name: &str, bytes: &[u8], recording: Option<&str>) -> Result<String, String> {
    let ending = ending_of(name);
    let is_sound = SOUND_ENDINGS.contains(&ending.as_str()) && ending != "tune";
    if recording.is_some() && !is_sound {
        return Err(format!(
            "{name} is not a recording that the wall can play; choose a sound such as an MP3, M4A or WAV file"
        ));
    }
    if !GameFiles::uses(name) {
        return Err(format!("{name} {}", why_unusable(name)));
    }
    let problem = if PICTURE_ENDINGS.contains(&ending.as_str()) {
        picture_problem(name, bytes)
    } else if is_sound {
        sound_problem(name, bytes)
    } else if ONTOLOGY_ENDINGS.contains(&ending.as_str()) {
        // Only the wall reads ontologies.
        None
    } else {
        // A text with a mistake is let in, because it can be mended here.
        let mistake = acta::text::decode(name, bytes).err();
        mistake.map(|mistake| mistake.to_string())
    };
    if let Some(problem) = problem {
        return Err(problem);
    }
    Ok(match recording {
        Some(stem) => format!("{stem}.{ending}"),
        None => name_in_game(name),
    })
}

/// A warning for each of a game's pictures that the wall cannot show.
pub fn damaged_pictures(game: &GameFiles) -> Vec<String> {
    let pictures = game.with_endings(&PICTURE_ENDINGS);
    let problems = pictures.filter_map(|(name, bytes)| picture_problem(name, bytes));
    problems.collect()
}

/// A warning for each of a game's sounds and tunes that the wall cannot play.
pub fn damaged_sounds(game: &GameFiles) -> Vec<String> {
    let sounds = game.with_endings(&SOUND_ENDINGS);
    let problems = sounds.filter_map(|(name, bytes)| sound_problem(name, bytes));
    problems.collect()
}

/// `name` without the characters that Windows forbids, or a beginning that would hide the file.
pub fn portable(name: &str) -> String {
    let is_forbidden = |letter: char| letter.is_control() || r#"\/:*?"<>|"#.contains(letter);
    let allowed = name.replace(is_forbidden, "-");
    let hides = |letter: char| letter.is_whitespace() || ".~$".contains(letter);
    allowed.trim_start_matches(hides).trim_end().to_owned()
}

fn name_in_game(name: &str) -> String {
    let mut name = portable(name);
    // Of a name such as "~.png", only the ending is left.
    if !GameFiles::uses(&name) {
        name.insert_str(0, "file.");
    }
    acta::text::composed(&game::normalise_path(&name))
}

fn picture_problem(name: &str, bytes: &[u8]) -> Option<String> {
    let problem = picture::check(bytes).err()?;
    Some(format!("{name}: {problem}"))
}

/// The wall reads sounds with ffmpeg, which the page lacks. So this finds only a tune's mistakes,
/// and the files that are plainly something else.
fn sound_problem(name: &str, bytes: &[u8]) -> Option<String> {
    if ending_of(name) == "tune" {
        let mistake = Tune::read(bytes).err()?;
        return Some(format!("{name}: {mistake}"));
    }
    let what = if bytes.is_empty() {
        "empty"
    } else if picture::is_picture(bytes) {
        "a picture, not a sound"
    } else if str::from_utf8(bytes).is_ok() {
        "text, not a sound"
    } else {
        return None;
    };
    Some(format!("{name} is {what}; {SAVE_A_SOUND}"))
}

/// What a file that no game can hold is, and what to do about it.
fn why_unusable(name: &str) -> String {
    let ending = ending_of(name);
    let is_among = |endings: &[&str]| endings.contains(&ending.as_str());
    if pack::programme::is_programme(name) {
        "is a plan or a visit; open it with \"Open a file\"".into()
    } else if pack::is_script(name) || ending == "zip" {
        "is a game of its own; open it with \"Open a file\"".into()
    } else if is_among(&OTHER_PICTURE_ENDINGS) {
        "is a kind of picture that the wall cannot show; export it as JPEG or PNG".into()
    } else if is_among(&OTHER_SOUND_ENDINGS) {
        format!("is a kind of sound that the wall cannot play; {SAVE_A_SOUND}")
    } else if is_among(&FILM_ENDINGS) {
        format!("is a film, which a game cannot show; to use what is heard in it, {SAVE_A_SOUND}")
    } else if is_among(&TABLE_ENDINGS) {
        "is a table, which is not a game. A game's translations go in its folder or zip, as \
         languages/es/games.csv for Spanish"
            .into()
    } else if is_among(&OTHER_ARCHIVE_ENDINGS) {
        "is an archive that the wall cannot open; unpack it, and choose the files in it".into()
    } else if is_among(&DOCUMENT_ENDINGS) || ending == "pdf" {
        "is a document, which a game cannot show; save a page of it as a PNG or JPEG picture".into()
    } else {
        format!("is of no kind that a game uses; save a picture as PNG or JPEG, or {SAVE_A_SOUND}")
    }
}

/// What follows the last dot of a name, in lower case.
fn ending_of(name: &str) -> String {
    let (_, ending) = name.trim().rsplit_once('.').unwrap_or_default();
    ending.to_lowercase()
}
