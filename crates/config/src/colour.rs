//! Colours as CSS writes them. Only `#rrggbb` reaches the page.

use serde_json::Value;

use super::reader::{Fault, Item, closest};

const MAX_CHARS: usize = 60;

pub fn read(item: &Item) -> Result<Value, Fault> {
    let text = item.text(MAX_CHARS)?;
    match csscolorparser::parse(text).map(|colour| colour.to_rgba8()) {
        Ok([red, green, blue, u8::MAX]) => Ok(format!("#{red:02x}{green:02x}{blue:02x}").into()),
        Ok(_) => Err(item.fault("is see-through, so no text colour is sure to be readable on it. Use a solid colour.")),
        Err(_) => {
            let names: Vec<&str> = csscolorparser::NAMED_COLORS.keys().map(|name| name.as_ref()).collect();
            let fix = closest(text, &names)
                .map_or("Use a CSS colour, such as \"pink\" or \"#ffc0cb\".".into(), |name| {
                    format!("Did you mean {name:?}?")
                });
            Err(item.fault(&format!("= {text:?} is not a colour. {fix}")))
        }
    }
}
