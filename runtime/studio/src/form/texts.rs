//! Reads the lines, the music and the single postures that a script has in quotation marks. What is
//! written in several places is one field, which changes them all.

use acta::{fold, same_text};

use super::field::{FormControl, FormField, Reading, Site, has_words};
use super::script::Script;
use super::uses::{Quoted, Role, VARIES};

/// One place that holds a value.
struct Found<'a> {
    part: &'a str,
    control: FormControl,
    site: Site,
}

pub fn read_lines(script: &Script, reading: &mut Reading) {
    let mut found = Vec::new();
    for quoted in &script.uses.texts {
        if !has_words(&quoted.text) || reading.covers(quoted.span) {
            continue;
        }
        let roles = script.uses.ends_of(&quoted.role);
        let [before, after] = match (roles.as_slice(), &quoted.context) {
            (_, Some(context)) => context.clone(),
            ([Role::Said], _) => Default::default(),
            ([Role::SaidInPart] | [Role::Said, Role::SaidInPart], _) => {
                [String::new(), VARIES.into()]
            }
            ([Role::Said, ..], _) => {
                let line = &quoted.text;
                let why = format!("The script uses the line “{line}” for something else too.");
                reading.leave_out(why, quoted.span);
                continue;
            }
            _ => continue,
        };
        let text = &quoted.text;
        let left = &text[..text.len() - text.trim_start().len()];
        let right = &text[text.trim_end().len()..];
        found.push(Found {
            part: &quoted.part,
            control: FormControl::Line {
                value: text.trim().into(),
                before,
                after,
            },
            site: Site {
                margins: [left.into(), right.into()],
                ..Site::at(quoted.span)
            },
        });
    }
    add_together("line", found, reading);
}

pub fn read_music(script: &Script, reading: &mut Reading) {
    let mut found = Vec::new();
    for quoted in script.uses.texts_used_as(Role::Music) {
        if reading.covers(quoted.span) {
            continue;
        }
        if script.uses.ends_of(&quoted.role) != [Role::Music] {
            let why = "The script uses the names of some of its tunes for something else too.";
            reading.leave_out(why, quoted.span);
            continue;
        }
        found.push(Found {
            part: &quoted.part,
            control: FormControl::Music {
                value: quoted.text.clone(),
            },
            site: Site::at(quoted.span),
        });
    }
    for command in &script.uses.commands {
        if same_text(&command.call.name.text, "PlayMusic")
            && command.call.arguments.is_empty()
            && let Some(span) = script.arguments_of(command.span)
        {
            found.push(Found {
                part: &command.part,
                control: FormControl::Music {
                    value: String::new(),
                },
                site: Site::at(span),
            });
        }
    }
    found.sort_by_key(|it| it.site.span);
    add_together("music", found, reading);
}

/// A posture is offered only if every mention of it can change with it. So one that is also in a
/// list, or that the script picks during play, is not. Nor is one that the child is never to do.
pub fn read_postures(script: &Script, reading: &mut Reading) {
    let can_change = |quoted: &Quoted| {
        let is_fixed = quoted.role == Role::Posture || quoted.is_initial;
        let is_only_posture = script.uses.ends_of(&quoted.role) == [Role::Posture];
        is_fixed && is_only_posture && !reading.covers(quoted.span)
    };
    let postures = script.uses.texts_used_as(Role::Posture);
    let (free, tied): (Vec<&Quoted>, Vec<&Quoted>) = postures.partition(|it| can_change(it));
    let mut found = Vec::new();
    for quoted in &free {
        let is_same = |other: &&Quoted| same_text(&other.text, &quoted.text);
        let is_asked = |other: &&Quoted| is_same(other) && !other.is_aside;
        if free.iter().any(is_asked) && !tied.iter().any(is_same) {
            found.push(Found {
                part: &quoted.part,
                control: FormControl::Posture {
                    value: fold(&quoted.text),
                },
                site: Site::at(quoted.span),
            });
        }
    }
    if let Some(picked) = tied.iter().find(|quoted| !reading.covers(quoted.span)) {
        let why = format!(
            "The script picks some postures during play, such as “{}”.",
            picked.text
        );
        reading.leave_out(why, picked.span);
    }
    add_together("posture", found, reading);
}

/// Adds one field for each value. Its id counts the places before its first, and not the fields, so
/// it stays the same when two other fields become one.
fn add_together(kind: &str, found: Vec<Found>, reading: &mut Reading) {
    let first = reading.fields.len();
    for (index, it) in found.into_iter().enumerate() {
        let mut fields = reading.fields[first..].iter_mut();
        match fields.find(|field| field.control == it.control) {
            Some(field) => field.sites.push(it.site),
            None => {
                let id = format!("{kind}-{index}");
                let field = FormField::new(id, it.part, it.control, vec![it.site]);
                reading.fields.push(field);
            }
        }
    }
}
