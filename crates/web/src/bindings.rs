//! What the page's JavaScript can call: the desk, its trials and its tables.

use std::time::Duration;

use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::desk::Desk;
use crate::examples::Trial;

/// The calculator with all that lies around it.
#[wasm_bindgen]
#[derive(Default)]
pub struct Calculator(Desk);

#[wasm_bindgen]
impl Calculator {
    /// An HP-67 just switched on.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes a request. `date` is in milliseconds since 1970.
    pub fn handle(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Request")] request: JsValue,
        date: f64,
    ) -> Result<(), JsValue> {
        self.0.handle(serde_wasm_bindgen::from_value(request)?, date as u64);
        Ok(())
    }

    /// Does a little of what is due, and says in how many milliseconds more will be, if ever.
    pub fn tick(&mut self, milliseconds: f64) -> Option<f64> {
        let now = Duration::try_from_secs_f64(milliseconds / 1e3).unwrap_or_default();
        self.0.tick(now).map(|wait| wait.as_secs_f64() * 1e3)
    }

    /// How things stand, and what has happened since the last update.
    #[wasm_bindgen(unchecked_return_type = "Update")]
    pub fn update(&mut self) -> Result<JsValue, JsValue> {
        to_page(&self.0.update())
    }
}

/// A run of examples, or a search for their repair. It has a worker of its own, which the page ends to cancel it.
#[wasm_bindgen]
pub struct Examiner(Trial);

#[wasm_bindgen]
impl Examiner {
    /// Prepares the work that an update has ordered.
    #[wasm_bindgen(constructor)]
    pub fn new(#[wasm_bindgen(unchecked_param_type = "Order")] order: JsValue) -> Result<Self, JsValue> {
        Ok(Self(Trial::new(serde_wasm_bindgen::from_value(order)?)))
    }

    /// Does a slice of it.
    #[wasm_bindgen(unchecked_return_type = "Finding")]
    pub fn advance(&mut self) -> Result<JsValue, JsValue> {
        to_page(&self.0.advance())
    }
}

#[wasm_bindgen]
extern "C" {
    /// Is told what share of some work is done.
    #[wasm_bindgen(typescript_type = "{ tell(share: number): void }")]
    pub type ProgressListener;

    #[wasm_bindgen(method)]
    fn tell(this: &ProgressListener, share: f64);
}

/// Makes the table that an update has ordered.
#[wasm_bindgen(unchecked_return_type = "TableAnswer")]
pub fn tabulate(
    #[wasm_bindgen(unchecked_param_type = "TableOrder")] order: JsValue,
    progress: &ProgressListener,
) -> Result<JsValue, JsValue> {
    to_page(&crate::table::tabulate(&serde_wasm_bindgen::from_value(order)?, &mut |share| progress.tell(share)))
}

fn to_page(value: &impl Serialize) -> Result<JsValue, JsValue> {
    Ok(serde_wasm_bindgen::to_value(value)?)
}
