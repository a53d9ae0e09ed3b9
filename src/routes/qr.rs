//! A link as a QR code, for the page to draw.

use qrcodegen::{QrCode, QrCodeEcc};
use serde::Deserialize;
use serde_json::json;

use super::{Answer, Fault, Request};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Link {
    text: String,
}

pub fn code(request: &Request) -> Result<Answer, Fault> {
    let code = QrCode::encode_text(&request.read::<Link>()?.text, QrCodeEcc::Medium).map_err(Fault::bad_input)?;
    let row = |y| (0..code.size()).map(|x| if code.get_module(x, y) { '1' } else { '0' }).collect::<String>();
    Answer::json(&json!({"rows": (0..code.size()).map(row).collect::<Vec<_>>()}))
}
