//! How a child plays: every setting is a choice from a list, so that a clicker can set it.

use anyhow::Result;
use records::report::words::{self, spaced};
use records::translation::{decimal, tr};
use records::{ChildId, tr_format};
use serde_json::{Value, json};
use stage::Detail;

use super::Menu;
use super::page::Page;
use super::teaching::{self, Explained};

/// One row of the page. A setting is read and written as JSON, so that one page serves them all.
struct Setting {
    /// The field's name in the stored profile.
    field: &'static str,
    label: &'static str,
    /// Puts one value into words.
    describe: fn(&Value) -> String,
    /// Does that in its place, for a setting whose values need a sentence each.
    explain: Option<fn(&Value) -> Explained>,
    /// An array of the values on offer.
    choices: Value,
}

impl Setting {
    fn new(field: &'static str, label: &'static str, choices: Value) -> Self {
        Self {
            field,
            label,
            describe: plainly,
            explain: None,
            choices,
        }
    }

    fn described_by(self, describe: fn(&Value) -> String) -> Self {
        Self { describe, ..self }
    }

    fn explained_by(self, explain: fn(&Value) -> Explained) -> Self {
        Self {
            explain: Some(explain),
            ..self
        }
    }

    /// What a value of this setting means, if that needs saying.
    fn detail(&self, value: &Value) -> Detail {
        match self.explain {
            Some(explain) => Detail::explained(explain(value).meaning),
            None => Detail::default(),
        }
    }

    /// A value of this setting, as the therapist reads it.
    fn shown(&self, value: &Value) -> String {
        if let Some(explain) = self.explain {
            return explain(value).name;
        }
        let Value::Array(items) = value else {
            return (self.describe)(value);
        };
        let items: Vec<_> = items.iter().map(self.describe).collect();
        items.join(", ")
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
        Setting::new("seated", tr("Plays seated"), json!([false, true])),
        Setting::new("leave_out", tr("Limbs left out"), limbs).described_by(limb),
        Setting::new("forbid", tr("Never show"), postures.clone()).described_by(posture),
        Setting::new("postures", tr("Practise only"), postures).described_by(posture),
        Setting::new("tolerance", tr("Tolerance"), tolerances)
            .described_by(|value| tr_format!("{number} × the usual", number = plainly(value))),
        Setting::new("wait_s", tr("Time to answer"), waits).described_by(seconds),
        Setting::new("hold_s", tr("Time to hold"), holds).described_by(seconds),
        Setting::new("side", tr("Side that counts"), sides).described_by(side),
        Setting::new(
            "start_level",
            tr("Starting level of help"),
            json!([1, 2, 3, 4]),
        ),
        Setting::new("longest_min", tr("Longest session"), lengths).described_by(minutes),
        Setting::new("calm", tr("Calm mode"), json!([false, true])),
        Setting::new("volume", tr("Loudness"), volumes)
            .described_by(|value| tr_format!("{number} × the wall's", number = plainly(value))),
    ]
}

fn teaching_settings() -> Vec<Setting> {
    let promptings = json!(["least-to-most", "most-to-least", "time-delay"]);
    let praises = json!(["usual", "full", "quiet", "none"]);
    let shares = json!([null, 0.0, 0.25, 0.5, 0.6, 0.7, 0.8, 0.9]);
    let arms = json!([null, "left", "right", "both"]);
    vec![
        Setting::new("prompting", tr("Prompting"), promptings).explained_by(teaching::prompting),
        Setting::new("praise", tr("Praise"), praises).explained_by(teaching::praise),
        Setting::new("mix", tr("Mastered postures"), shares).explained_by(teaching::mix),
        Setting::new(
            "invite",
            tr("Max asks before playing"),
            json!([true, false]),
        )
        .explained_by(teaching::invitation),
        Setting::new("work_arm", tr("Arm to work"), arms).explained_by(teaching::work_arm),
    ]
}

impl Menu {
    pub(super) fn show_teaching(&mut self, id: &ChildId) -> Result<()> {
        let settings = teaching_settings();
        self.show_page(|menu| menu.settings_of_child(tr("How Max teaches"), id, &settings))
    }

    pub(super) fn show_profile(&mut self, id: &ChildId) -> Result<()> {
        let postures: Vec<_> = self.package.library.names().collect();
        let settings = all_settings(json!(postures));
        self.show_page(|menu| menu.profile_page(id, &settings))
    }

    fn settings_of_child<'a>(
        &self,
        title: &str,
        id: &'a ChildId,
        settings: &'a [Setting],
    ) -> Result<Page<'a>> {
        let mut page = Page::new(title, &[]);
        for setting in settings {
            let current = self.read_setting(id, setting.field)?;
            let detail = setting.detail(&current);
            page.row(setting.label, setting.shown(&current), move |menu| {
                if current.is_array() {
                    menu.show_page(|menu| menu.checklist_page(id, setting))
                } else {
                    menu.choose_setting(id, setting, &current)
                }
            });
            page.detail(detail);
        }
        Ok(page)
    }

    fn profile_page<'a>(&self, id: &'a ChildId, settings: &'a [Setting]) -> Result<Page<'a>> {
        let mut page = self.settings_of_child(tr("How they play"), id, settings)?;
        let language = self.data.existing_child(id)?.profile.language;
        let name = match &language {
            Some(code) => self.language_name(code),
            None => tr("the wall's").into(),
        };
        page.row(tr("Language"), name, |menu| {
            menu.choose_childs_language(id, language)
        });
        Ok(page)
    }

    fn choose_childs_language(&mut self, id: &ChildId, current: Option<String>) -> Result<()> {
        let mut options = vec![(tr("The wall's language").into(), None)];
        for (name, code) in self.language_options() {
            options.push((name, Some(code)));
        }
        let lines = [tr(
            "Max speaks and hears this language with them. The menu stays in the wall's.",
        )];
        let chosen = self
            .prompter
            .pick(tr("Language"), &lines, options, |option| *option == current)?;
        self.change_child(id, |child| {
            child.profile.language = chosen;
            Ok(())
        })
    }

    fn choose_setting(&mut self, id: &ChildId, setting: &Setting, current: &Value) -> Result<()> {
        let choices = items(&setting.choices);
        let details = choices.iter().map(|it| setting.detail(it)).collect();
        let options = choices
            .iter()
            .map(|choice| (setting.shown(choice), choice.clone()))
            .collect();
        let lines = advice(setting.field);
        let chosen = self.prompter.pick_with_details(
            setting.label,
            lines.as_slice(),
            options,
            details,
            |option| option == current,
        )?;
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
            let mark = if is_ticked { tr("yes") } else { "" };
            page.row(setting.shown(&item), mark, move |menu| {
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

fn advice(field: &str) -> Option<&'static str> {
    match field {
        "start_level" => Some(tr(
            "Above 1, no try is unprompted, so sessions do not count toward goals with no help.",
        )),
        _ => None,
    }
}

/// Yes or no, a number, or a name.
fn plainly(value: &Value) -> String {
    match value {
        Value::Bool(true) => tr("yes").into(),
        Value::Bool(false) => tr("no").into(),
        Value::Number(number) => decimal(number.as_f64().unwrap_or(0.0) as f32),
        other => spaced(other.as_str().unwrap_or_default()),
    }
}

fn seconds(value: &Value) -> String {
    tr_format!("{seconds} s", seconds = plainly(value))
}

fn minutes(value: &Value) -> String {
    if value.is_null() {
        return tr("no limit").into();
    }
    tr_format!("{minutes} min", minutes = plainly(value))
}

fn posture(value: &Value) -> String {
    spaced(words::posture(value.as_str().unwrap_or_default()))
}

fn limb(value: &Value) -> String {
    match serde_json::from_value(value.clone()) {
        Ok(limb) => words::limb(limb).into(),
        Err(_) => plainly(value),
    }
}

fn side(value: &Value) -> String {
    match value.as_str() {
        Some("either") => tr("either").into(),
        Some("mirrored") => tr("mirrored").into(),
        Some("anatomical") => tr("anatomical").into(),
        _ => plainly(value),
    }
}
