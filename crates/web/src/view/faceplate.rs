//! The keys of a model, for the page to draw.

use hp67_machine::{Model, PhysicalKey, Place, Shift};
use serde::Serialize;

use crate::request::ModelName;

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Faceplate {
    model: ModelName,
    keys: Vec<Keycap>,
}

/// Its place is in tenths of a millimetre.
#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
struct Keycap {
    code: i8,
    x: u16,
    y: u16,
    width: u16,
    height: u16,
    colour: &'static str,
    face: &'static str,
    f: Option<&'static str>,
    g: Option<&'static str>,
    h: Option<&'static str>,
}

impl Faceplate {
    pub fn of(model: Model) -> Self {
        let keycap = |key: PhysicalKey| {
            let Place { x, y, width, height, .. } = key.place();
            let [f, g, h] = Shift::ALL.map(|shift| key.legend(shift));
            Keycap { code: key.code(), x, y, width, height, colour: key.colour().name(), face: key.face(), f, g, h }
        };
        Self { model: model.into(), keys: PhysicalKey::all(model).map(keycap).collect() }
    }
}
