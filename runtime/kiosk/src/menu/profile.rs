//! How a child plays: every setting is a choice from a list, so that a clicker can set it.

use anyhow::Result;
use records::ChildId;
use records::report::words::spaced;
use serde_json::{Value, json};

use super::Menu;
use super::page::Page;

/// One row of the page. A setting is read and written as JSON, so that one page serves them all.
struct Setting {
    /// The field's name in the stored profile.
    field: &'static str,
    label: &'static str,
    /// What follows a number, with its leading space.
    unit: &'static str,
    /// An array of the values on offer.
    choices: Value,
}

impl Setting {
    fn new(field: &'static str, label: &'static str, choices: Value) -> Self {
        Self {
            field,
            label,
            unit: "",
            choices,
        }
    }

    fn with_unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }
}

fn all_settings(postures: Value) -> Vec<Setting> {
    let limbs = json!(["left-arm", "right-arm", "left-leg", "right-leg", "trunk"]);
    let tolerances = json!([0.5, 0.75, 1.0, 1.25, 1.5, 2.0]);
    let waits = json!([5.0, 8.0, 10.0, 15.0, 20.0, 30.0, 60.0, 120.0]);
    let holds = json!([0.25, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0]);
    let sides = json!(["either", "mirrored", "anatomical"]);
    let lengths = json!([null, 2.0, 5.0, 10.0, 15.0, 20.0, 30.0]);
    let volumes = json!([0.25, 0.5, 0.75, 1.0]);
    vec![
        Setting::new("seated", "Plays seated", json!([false, true])),
        Setting::new("leave_out", "Limbs left out", limbs),
        Setting::new("forbid", "Never show", postures.clone()),
        Setting::new("postures", "Practise only", postures),
        Setting::new("tolerance", "Tolerance", tolerances).with_unit(" × the usual"),
        Setting::new("wait_s", "Time to answer", waits).with_unit(" s"),
        Setting::new("hold_s", "Time to hold", holds).with_unit(" s"),
        Setting::new("side", "Side that counts", sides),
        Setting::new("start_level", "Starting level of help", json!([1, 2, 3, 4])),
        Setting::new("longest_min", "Longest session", lengths).with_unit(" min"),
        Setting::new("calm", "Calm mode", json!([false, true])),
        Setting::new("volume", "Loudness", volumes).with_unit(" × the wall's"),
    ]
}

impl Menu {
    pub(super) fn show_profile(&mut self, id: &ChildId) -> Result<()> {
        let postures: Vec<_> = self.package.library.names().collect();
        let settings = all_settings(json!(postures));
        self.show_page(|menu| menu.profile_page(id, &settings))
    }

    fn profile_page<'a>(&self, id: &'a ChildId, settings: &'a [Setting]) -> Result<Page<'a>> {
        let mut page = Page::new("How they play", &[]);
        for setting in settings {
            let current = self.read_setting(id, setting.field)?;
            page.row(setting.label, shown(&current, setting.unit), move |menu| {
                if current.is_array() {
                    menu.show_page(|menu| menu.checklist_page(id, setting))
                } else {
                    menu.choose_setting(id, setting, &current)
                }
            });
        }
        Ok(page)
    }

    fn choose_setting(&mut self, id: &ChildId, setting: &Setting, current: &Value) -> Result<()> {
        let options = items(&setting.choices)
            .iter()
            .map(|choice| (shown(choice, setting.unit), choice.clone()))
            .collect();
        let lines = advice(setting.field);
        let chosen = self
            .prompter
            .pick(setting.label, lines, options, |option| option == current)?;
        self.change_setting(id, setting.field, |value| *value = chosen)
    }

    /// The page for a setting that is a list. Choosing a row adds its item or takes it away.
    fn checklist_page<'a>(&self, id: &'a ChildId, setting: &'a Setting) -> Result<Page<'a>> {
        let current = self.read_setting(id, setting.field)?;
        let ticked = items(&current);
        let offered = items(&setting.choices);
        // The profile may name postures of another game. They are listed too, so that they can be
        // taken away.
        let others = ticked.iter().filter(|item| !offered.contains(item));

        let mut page = Page::new(setting.label, &[]);
        for item in offered.iter().chain(others).cloned() {
            let is_ticked = ticked.contains(&item);
            let mark = if is_ticked { "yes" } else { "" };
            page.row(shown(&item, ""), mark, move |menu| {
                menu.set_ticked(id, setting.field, item, !is_ticked)
            });
        }
        Ok(page)
    }

    /// Changes only this item, since a command may have changed the others after they were shown.
    fn set_ticked(
        &mut self,
        id: &ChildId,
        field: &str,
        item: Value,
        is_ticked: bool,
    ) -> Result<()> {
        self.change_setting(id, field, |list| {
            let Some(items) = list.as_array_mut() else {
                return;
            };
            items.retain(|other| *other != item);
            if is_ticked {
                items.push(item);
            }
        })
    }

    fn read_setting(&self, id: &ChildId, field: &str) -> Result<Value> {
        let child = self.data.existing_child(id)?;
        let mut fields = json!(child.profile);
        Ok(fields[field].take())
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

/// The items of a JSON array. Any other value has none.
fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn advice(field: &str) -> &'static [&'static str] {
    match field {
        "start_level" => &["Above 1, no try is unprompted, so sessions do not count toward goals."],
        _ => &[],
    }
}

/// A setting's value as the therapist reads it.
fn shown(value: &Value, unit: &str) -> String {
    match value {
        Value::Null => "no limit".into(),
        Value::Bool(true) => "yes".into(),
        Value::Bool(false) => "no".into(),
        Value::Number(number) => format!("{}{unit}", number.as_f64().unwrap_or(0.0) as f32),
        Value::Array(items) => items
            .iter()
            .map(|item| shown(item, ""))
            .collect::<Vec<_>>()
            .join(", "),
        other => spaced(other.as_str().unwrap_or_default()),
    }
}
