//! How a child plays: every setting is a choice from a list, so that a clicker can set it.

use anyhow::Result;
use records::ChildId;
use records::report::words::spaced;
use serde_json::{Value, json};

use super::Menu;
use super::page::Page;

/// A field of the profile, what the wall calls it, its unit, and its choices.
struct Setting(&'static str, &'static str, &'static str, Value);

impl Menu {
    pub(super) fn profile(&mut self, id: &ChildId) -> Result<()> {
        let postures = json!(self.package.library.names().collect::<Vec<_>>());
        let settings = [
            Setting("seated", "Plays seated", "", json!([false, true])),
            Setting(
                "leave_out",
                "Limbs left out",
                "",
                json!(["left-arm", "right-arm", "left-leg", "right-leg", "trunk"]),
            ),
            Setting("forbid", "Never show", "", postures.clone()),
            Setting("postures", "Practise only", "", postures),
            Setting(
                "tolerance",
                "Tolerance",
                " × the usual",
                json!([0.5, 0.75, 1.0, 1.25, 1.5, 2.0]),
            ),
            Setting(
                "wait_s",
                "Time to answer",
                " s",
                json!([5.0, 8.0, 10.0, 15.0, 20.0, 30.0, 60.0, 120.0]),
            ),
            Setting(
                "hold_s",
                "Time to hold",
                " s",
                json!([0.25, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0]),
            ),
            Setting(
                "side",
                "Side that counts",
                "",
                json!(["either", "mirrored", "anatomical"]),
            ),
            Setting(
                "start_level",
                "Starting level of help",
                "",
                json!([1, 2, 3, 4]),
            ),
            Setting(
                "longest_min",
                "Longest session",
                " min",
                json!([null, 2.0, 5.0, 10.0, 15.0, 20.0, 30.0]),
            ),
            Setting("calm", "Calm mode", "", json!([false, true])),
            Setting(
                "volume",
                "Loudness",
                " × the wall's",
                json!([0.25, 0.5, 0.75, 1.0]),
            ),
        ];
        self.browse(|menu| {
            let mut page = Page::new("How they play", &[]);
            for setting @ Setting(field, label, unit, choices) in &settings {
                let now = menu.setting(id, field)?;
                page.row(*label, shown(&now, unit), move |menu| {
                    if now.is_array() {
                        return menu.tick(id, setting);
                    }
                    let options = choices
                        .as_array()
                        .into_iter()
                        .flatten()
                        .map(|it| (shown(it, unit), it.clone()))
                        .collect();
                    let value = menu
                        .prompter
                        .pick(label, advice(field), options, |it| *it == now)?;
                    menu.change_setting(id, field, |setting| *setting = value)
                });
            }
            Ok(page)
        })
    }

    /// A list in which each row goes in or out.
    fn tick(&mut self, id: &ChildId, Setting(field, label, _, choices): &Setting) -> Result<()> {
        self.browse(|menu| {
            let mut page = Page::new(label, &[]);
            let now = menu
                .setting(id, field)?
                .as_array()
                .cloned()
                .unwrap_or_default();
            let choices = choices.as_array().cloned().unwrap_or_default();
            for choice in choices
                .iter()
                .chain(now.iter().filter(|it| !choices.contains(it)))
            {
                let is_ticked = now.contains(choice);
                let choice = choice.clone();
                // Only this item changes. The rest of the list may have been changed since it was
                // shown.
                page.row(
                    shown(&choice, ""),
                    if is_ticked { "yes" } else { "" },
                    move |menu| {
                        menu.change_setting(id, field, |list| {
                            let Some(items) = list.as_array_mut() else {
                                return;
                            };
                            items.retain(|item| *item != choice);
                            if !is_ticked {
                                items.push(choice);
                            }
                        })
                    },
                );
            }
            Ok(page)
        })
    }

    fn setting(&self, id: &ChildId, field: &str) -> Result<Value> {
        Ok(json!(self.data.existing_child(id)?.profile)[field].take())
    }

    fn change_setting(
        &mut self,
        id: &ChildId,
        field: &str,
        change: impl FnOnce(&mut Value),
    ) -> Result<()> {
        self.change_child(id, |child| {
            let mut fields = json!(child.profile);
            change(&mut fields[field]);
            child.profile = serde_json::from_value(fields)?;
            Ok(())
        })
    }
}

fn advice(field: &str) -> &'static [&'static str] {
    match field {
        "start_level" => &["Above 1, no try is unprompted, so sessions do not count toward goals."],
        _ => &[],
    }
}

fn shown(value: &Value, unit: &str) -> String {
    match value {
        Value::Null => "no limit".into(),
        Value::Bool(truth) => if *truth { "yes" } else { "no" }.into(),
        Value::Number(number) => format!("{}{unit}", number.as_f64().unwrap_or(0.0) as f32),
        Value::Array(items) => items
            .iter()
            .map(|it| shown(it, ""))
            .collect::<Vec<_>>()
            .join(", "),
        other => spaced(other.as_str().unwrap_or_default()),
    }
}
