//! Reads a script's lists of postures.

use acta::same_text;
use game::content::Library;

use super::field::{FormControl, FormField, IN_ORDER, PostureList, Reading, SHUFFLE, Site};
use super::script::Script;
use super::uses::{Command, text_of};
use super::{label, settings};

/// The form makes no list longer than this. One that was written longer may stay so.
const MOST_POSTURES: usize = 12;

/// Reads the lists that have a comment as their label, or all of them if none has. Returns whether
/// any has.
pub fn read(script: &Script, library: &Library, reading: &mut Reading) -> bool {
    let commands = script.uses.commands.iter();
    let lists: Vec<&Command> = commands.filter(|command| is_list(command)).collect();
    let comment_of = |list: &Command| script.comment_after(list.span);
    let has_labelled_list = lists.iter().any(|list| comment_of(list).is_some());
    for (index, list) in lists.iter().enumerate() {
        let unlabelled = format!("The postures in “{}”", list.part);
        let comment = match comment_of(list) {
            Some(comment) => comment,
            None if has_labelled_list => continue,
            None => &unlabelled,
        };
        let (label, allowed) = label::postures(comment, library);
        let names = list.call.arguments.iter().map(text_of);
        let names: Option<Vec<String>> = names.map(|name| name.map(String::from)).collect();
        let Some(names) = names else {
            let why = format!("{label}: the script works out this list during play.");
            reading.leave_out(why, list.span);
            continue;
        };
        let Some(arguments) = script.arguments_of(list.span) else {
            let why = format!("{label}: this list has a note in it, which a change would lose.");
            reading.leave_out(why, list.span);
            continue;
        };
        let control = FormControl::Postures {
            most: MOST_POSTURES.max(names.len()),
            allowed,
            value: PostureList {
                names,
                is_shuffled: same_text(&list.call.name.text, SHUFFLE),
            },
        };
        let sites = vec![Site::at(list.call.name.span), Site::at(arguments)];
        reading.fields.push(FormField {
            is_setting: true,
            needs: list.guard.as_deref().map(settings::id_of),
            ..FormField::new(format!("list-{index}"), label, control, sites)
        });
    }
    has_labelled_list
}

fn is_list(command: &Command) -> bool {
    let name = &command.call.name.text;
    same_text(name, SHUFFLE) || same_text(name, IN_ORDER)
}
