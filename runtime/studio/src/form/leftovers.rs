//! Finds the picture or the music that a change leaves unused, so that a photo which has been taken
//! out of the form does not stay in the game.

use game::{GameFiles, PICTURE_ENDINGS, SOUND_ENDINGS};

use super::field::{FormControl, FormField};
use super::script::Script;
use super::uses::Role;

const SHOWN: &[Role] = &[Role::Picture, Role::Backdrop, Role::Answer];
/// A sound that is named after a line or an answer is its recording.
const HEARD: &[Role] = &[Role::Music, Role::Sound, Role::Said, Role::Answer];

/// The path of the file that `field` stood for, if the `changed` script has no use for it.
pub fn unused(field: &FormField, changed: &Script, files: &GameFiles) -> Option<String> {
    let (name, endings, roles) = match &field.control {
        FormControl::Picture { value } | FormControl::Answer { value } => {
            (value, PICTURE_ENDINGS.as_slice(), SHOWN)
        }
        FormControl::Music { value } => (value, SOUND_ENDINGS.as_slice(), HEARD),
        _ => return None,
    };
    let (path, _) = files.find(name, endings)?;
    let means_it = |name: &str| files.find(name, endings).is_some_and(|it| it.0 == path);

    let uses = &changed.uses;
    let mut texts = roles.iter().flat_map(|it| uses.texts_used_as(it.clone()));
    let is_in_script = texts.any(|quoted| means_it(&quoted.text));
    let can_be_joined = roles.iter().any(|role| uses.can_join(path, role));
    let is_in_world = files.worlds().chain(files.tasks()).any(|(_, bytes)| {
        let text = String::from_utf8_lossy(bytes);
        text.split('"').any(means_it)
    });
    let is_used = is_in_script || can_be_joined || is_in_world || means_it("cover");
    (!is_used).then(|| path.into())
}
