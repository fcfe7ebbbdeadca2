//! The part of a calculator's state that a setup's other fields cannot say.

use std::fmt;
use std::str::FromStr;

use hp67_compiler::text::printable;
use hp67_machine::{Calculator, Model, Snapshot};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// A setup has a field for the model, and starts with no key half pressed.
const NOT_PATCHED: [&str; 4] = ["model", "print_switch", "prefix", "held"];

/// Fields of a [`Snapshot`] that take the place of a fresh calculator's, such as `{"counter":4,"returns":[2]}`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Map<String, Value>")]
pub struct StatePatch(Map<String, Value>);

impl StatePatch {
    /// What `fresh` lacks to be like `wanted`. It can hold the flags and modes even where those are the same.
    pub(crate) fn between(fresh: &Calculator, wanted: &Calculator, holds_settings: bool) -> Self {
        let (fresh, mut patch) = (fields(fresh), fields(wanted));
        patch.retain(|name, value| fresh.get(name) != Some(value) || holds_settings && name == "settings");
        patch.retain(|name, _| !NOT_PATCHED.contains(&name.as_str()));
        Self(patch)
    }

    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn apply(&self, calculator: &mut Calculator) {
        // A patch is tried when it is made, and no field of it is right or wrong by those of the calculator.
        if !self.is_empty()
            && let Ok(snapshot) = self.laid_over(calculator)
        {
            *calculator = snapshot.restore();
        }
    }

    fn laid_over(&self, calculator: &Calculator) -> Result<Snapshot, serde_json::Error> {
        let mut fields = fields(calculator);
        fields.extend(self.0.clone());
        serde_json::from_value(fields.into())
    }
}

fn fields(calculator: &Calculator) -> Map<String, Value> {
    match serde_json::to_value(calculator.snapshot()) {
        Ok(Value::Object(fields)) => fields,
        _ => unreachable!("a snapshot is a struct of plain values"),
    }
}

impl TryFrom<Map<String, Value>> for StatePatch {
    type Error = String;

    fn try_from(patch: Map<String, Value>) -> Result<Self, String> {
        let (patch, fresh) = (Self(patch), Calculator::new(Model::Hp97));
        let known = fields(&fresh);
        if let Some(name) =
            patch.0.keys().find(|name| !known.contains_key(*name) || NOT_PATCHED.contains(&name.as_str()))
        {
            return Err(format!("it cannot set `{name:.20}`"));
        }
        patch.laid_over(&fresh).map_err(|why| why.to_string())?;
        Ok(patch)
    }
}

impl FromStr for StatePatch {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        serde_json::from_str(text).map_err(|why| format!("the state is damaged: {:.200}", printable(&why.to_string())))
    }
}

impl fmt::Display for StatePatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Value::from(self.0.clone()).fmt(f)
    }
}
