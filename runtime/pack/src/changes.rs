//! Stores a percept as its differences from the one before, since little changes in one step.
//!
//! The differences are a JSON Merge Patch (RFC 7396): an object with only the fields that have
//! changed, in which `null` takes a field away.

use serde_json::{Map, Value};

/// The patch that turns `before` into `after`. It is an empty object if they are equal objects.
pub(crate) fn difference(before: &Value, after: &Value) -> Value {
    let (Value::Object(before), Value::Object(after)) = (before, after) else {
        return after.clone();
    };
    let mut patch = Map::new();
    for (name, new) in after {
        let old = before.get(name).unwrap_or(&Value::Null);
        if old != new {
            patch.insert(name.clone(), difference(old, new));
        }
    }
    for name in before.keys() {
        if !after.contains_key(name) {
            patch.insert(name.clone(), Value::Null);
        }
    }
    patch.into()
}

/// Changes `value` as `patch` says.
pub(crate) fn apply(value: &mut Value, patch: Value) {
    let Value::Object(patch) = patch else {
        *value = patch;
        return;
    };
    let mut fields = match value.take() {
        Value::Object(fields) => fields,
        _ => Map::new(),
    };
    for (name, change) in patch {
        if change.is_null() {
            fields.remove(&name);
        } else {
            apply(fields.entry(name).or_insert(Value::Null), change);
        }
    }
    *value = fields.into();
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_patch_holds_only_what_changed_and_gives_the_new_value_back() {
        let before = json!({ "same": 1, "gone": { "a": 1 }, "inner": { "a": 1, "b": [1, null] } });
        let after = json!({ "same": 1, "new": { "a": 2 }, "inner": { "a": 1, "b": [2, null] } });
        let patch = difference(&before, &after);
        assert_eq!(
            patch,
            json!({ "gone": null, "new": { "a": 2 }, "inner": { "b": [2, null] } })
        );
        let mut patched = before;
        apply(&mut patched, patch);
        assert_eq!(patched, after);
    }
}
