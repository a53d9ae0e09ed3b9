//! Links as QR codes, for the page to draw.

use qrcodegen::{QrCode, QrCodeEcc};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, Fault, Request};
use crate::cards::{CardId, MAX_OWN_CARDS};

/// One for each card of the largest deck.
const MOST_TEXTS: usize = CardId::COUNT + MAX_OWN_CARDS;
/// A code's cost grows with its text, and these come by the hundred.
const MOST_BYTES_IN_A_LIST: usize = 300;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Links {
    text: Option<String>,
    texts: Option<Vec<String>>,
}

pub fn code(request: &Request) -> Result<Answer, Fault> {
    match request.read()? {
        Links { text: Some(text), texts: None } => Answer::json(&code_of(&text)?),
        Links { text: None, texts: Some(texts) } => {
            if texts.len() > MOST_TEXTS || texts.iter().any(|text| text.len() > MOST_BYTES_IN_A_LIST) {
                return Err(Fault::bad_input(format!(
                    "the limit is {MOST_TEXTS} texts of {MOST_BYTES_IN_A_LIST} bytes"
                )));
            }
            Answer::json(&json!({"codes": texts.iter().map(|text| code_of(text)).collect::<Result<Vec<_>, _>>()?}))
        }
        _ => Err(Fault::bad_input("give either `text` or `texts`")),
    }
}

fn code_of(text: &str) -> Result<Value, Fault> {
    let code = QrCode::encode_text(text, QrCodeEcc::Medium).map_err(Fault::bad_input)?;
    let row = |y| (0..code.size()).map(|x| if code.get_module(x, y) { '1' } else { '0' }).collect::<String>();
    Ok(json!({"rows": (0..code.size()).map(row).collect::<Vec<_>>()}))
}
