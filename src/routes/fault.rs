//! Every failure is answered as `{"code", "error"}`.

use std::fmt::Display;

use serde::Serialize;

use crate::table::TableError;

pub const MAX_BODY_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, Serialize)]
pub struct Fault {
    pub code: Code,
    pub error: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    BadInput,
    #[serde(rename = "bad-input")]
    WrongVerb,
    #[serde(rename = "bad-input")]
    NotJson,
    Forbidden,
    NotFound,
    Stale,
    TooLarge,
    Illegal,
    Storage,
    Internal,
    Full,
}

impl Fault {
    pub fn new(code: Code, error: impl Display) -> Self {
        Self { code, error: error.to_string() }
    }

    pub fn bad_input(error: impl Display) -> Self {
        Self::new(Code::BadInput, error)
    }

    pub fn too_large() -> Self {
        Self::new(Code::TooLarge, format!("the request is larger than the limit of {MAX_BODY_BYTES} bytes"))
    }

    pub fn internal(error: impl Display) -> Self {
        Self::new(Code::Internal, error)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("two strings are JSON")
    }
}

impl From<TableError> for Fault {
    fn from(error: TableError) -> Self {
        let code = match error {
            TableError::BadInput(_) => Code::BadInput,
            TableError::Illegal(_) => Code::Illegal,
            TableError::Forbidden(_) => Code::Forbidden,
            TableError::Stale => Code::Stale,
            TableError::NotFound(_) => Code::NotFound,
            TableError::Full => Code::Full,
            TableError::Storage(_) => Code::Storage,
        };
        Self::new(code, error)
    }
}
