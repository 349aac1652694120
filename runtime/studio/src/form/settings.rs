//! Reads the variables under a script's heading "// Settings".

use acta::syntax::{Expr, ExprKind, ItemKind};
use acta::{Span, Value, fold, same_text};

use super::field::{FormControl, FormField, Reading, Site};
use super::label;
use super::script::Script;
use super::uses::Role;

/// The settings run from their heading to the first empty line after one of them.
pub fn read(script: &Script, reading: &mut Reading) {
    let Some((heading, _)) = script.comments().find(|(_, words)| is_heading(words)) else {
        return;
    };
    let mut last_end = None;
    let items = script.items.iter();
    for item in items.skip_while(|item| item.span.end <= heading.start) {
        let ItemKind::Variable { name, value } = &item.kind else {
            return;
        };
        if last_end.is_some_and(|end| has_empty_line(&script.source[end..item.span.start])) {
            return;
        }
        last_end = Some(item.span.end);
        let name = &name.text;
        match setting(script, item.span, name, value) {
            Ok((label, control)) => {
                let sites = vec![Site::at(value.span)];
                let is_text = !matches!(
                    control,
                    FormControl::Number { .. }
                        | FormControl::Switch { .. }
                        | FormControl::Choice { .. }
                );
                let roles = script.uses.ends_of(&Role::Stored(fold(name)));
                reading.fields.push(FormField {
                    is_backdrop: roles.contains(&Role::Backdrop),
                    is_setting: true,
                    is_optional: is_text && script.uses.is_tested(name),
                    ..FormField::new(id_of(name), label, control, sites)
                });
            }
            Err(why) => {
                let comment = script.comment_after(item.span).unwrap_or(name);
                reading.leave_out(format!("The setting “{comment}” {why}."), item.span);
            }
        }
    }
}

/// The id of the field for the variable `name`.
pub fn id_of(name: &str) -> String {
    format!("setting-{}", fold(name))
}

fn is_heading(comment: &str) -> bool {
    same_text(comment.trim_end_matches(['-', '=', ':', ' ']), "Settings")
}

/// Whether the text between two statements has an empty line.
fn has_empty_line(gap: &str) -> bool {
    let mut lines = gap.split('\n').skip(1).collect::<Vec<_>>();
    // The last is the margin of the second statement.
    lines.pop();
    lines.iter().any(|line| line.trim().is_empty())
}

/// A setting's label and control, or the end of a sentence that says why it has none.
fn setting<'a>(
    script: &'a Script,
    statement: Span,
    name: &str,
    value: &Expr,
) -> Result<(&'a str, FormControl), &'static str> {
    let comment = script.comment_after(statement);
    let comment = comment.ok_or("has no comment beside it to say what it is for")?;
    if script.uses.assigned.contains(&fold(name)) {
        return Err("is changed by the script during play");
    }
    match plain_value(value) {
        Some(Value::Truth(value)) => Ok((comment, FormControl::Switch { value })),
        Some(Value::Number(value)) => number(comment, value),
        Some(Value::Text(value)) => {
            let roles = script.uses.ends_of(&Role::Stored(fold(name)));
            text(comment, &value, &roles)
        }
        Some(Value::Null) | None => Err("is worked out by the script, and is not a plain value"),
    }
}

fn plain_value(expr: &Expr) -> Option<Value> {
    match &expr.bare().kind {
        ExprKind::Literal(value) => Some(value.clone()),
        ExprKind::Negate(inner) => Some(Value::Number(-plain_value(inner)?.as_number()?)),
        _ => None,
    }
}

fn number(comment: &str, value: f64) -> Result<(&str, FormControl), &'static str> {
    let found = label::number(comment, value);
    let (label, control) = found.ok_or("does not end with its range, as in “Rounds, 1 to 20”")?;
    if matches!(control, FormControl::Number { low, high, .. } if !(low..=high).contains(&value)) {
        return Err("has a value outside that range in the script");
    }
    Ok((label, control))
}

fn text<'a>(
    comment: &'a str,
    value: &str,
    roles: &[Role],
) -> Result<(&'a str, FormControl), &'static str> {
    if let Some((label, choices)) = label::choices(comment) {
        let chosen = choices.iter().find(|choice| same_text(choice, value));
        let value = chosen.cloned();
        let value = value.ok_or("has a value in the script that is not among those")?;
        return Ok((label, FormControl::Choice { value, choices }));
    }
    let value = value.to_owned();
    let is = |role| roles.contains(&role);
    let control = if is(Role::Answer) {
        FormControl::Answer { value }
    } else if is(Role::Picture) || is(Role::Backdrop) {
        FormControl::Picture { value }
    } else if is(Role::Music) || is(Role::Sound) {
        FormControl::Music { value }
    } else if is(Role::Posture) {
        FormControl::Posture { value }
    } else if is(Role::Said) {
        FormControl::line(&value)
    } else {
        FormControl::Text { value }
    };
    Ok((comment, control))
}
