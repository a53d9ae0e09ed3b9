//! Every failure is answered as `{"code", "error"}`.

use std::fmt::Display;

use axum::Json;
use axum::extract::rejection::{JsonRejection, PathRejection, QueryRejection};
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use serde_json::json;

use super::MAX_BODY_BYTES;
use crate::table::TableError;

#[derive(Debug)]
pub struct ApiError {
    status: StatusCode,
    code: &'static str,
    message: String,
}

impl ApiError {
    fn new(status: StatusCode, code: &'static str, message: impl Display) -> Self {
        Self { status, code, message: message.to_string() }
    }

    pub fn bad_input(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "bad-input", message)
    }

    pub fn forbidden(message: impl Display) -> Self {
        Self::new(StatusCode::FORBIDDEN, "forbidden", message)
    }

    pub fn not_found(message: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, "not-found", message)
    }

    pub fn internal(message: impl Display) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", message)
    }
}

pub async fn wrong_method(method: Method) -> ApiError {
    ApiError::new(StatusCode::METHOD_NOT_ALLOWED, "bad-input", format!("this route does not take {method}"))
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        (self.status, Json(json!({"code": self.code, "error": self.message}))).into_response()
    }
}

impl From<TableError> for ApiError {
    fn from(error: TableError) -> Self {
        match error {
            TableError::BadInput(_) => Self::bad_input(error),
            TableError::Illegal(_) => Self::new(StatusCode::UNPROCESSABLE_ENTITY, "illegal", error),
            TableError::Stale => Self::new(StatusCode::CONFLICT, "stale", error),
            TableError::NotFound(_) => Self::not_found(error),
            TableError::Full => Self::new(StatusCode::INSUFFICIENT_STORAGE, "full", error),
            TableError::Storage(_) => Self::new(StatusCode::INTERNAL_SERVER_ERROR, "storage", error),
        }
    }
}

impl From<JsonRejection> for ApiError {
    fn from(rejection: JsonRejection) -> Self {
        match rejection.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => Self::new(
                status,
                "too-large",
                format!("the request is larger than the limit of {MAX_BODY_BYTES} bytes"),
            ),
            status @ StatusCode::UNSUPPORTED_MEDIA_TYPE => Self::new(status, "bad-input", rejection.body_text()),
            _ => Self::bad_input(rejection.body_text()),
        }
    }
}

impl From<QueryRejection> for ApiError {
    fn from(rejection: QueryRejection) -> Self {
        Self::bad_input(rejection.body_text())
    }
}

impl From<PathRejection> for ApiError {
    fn from(rejection: PathRejection) -> Self {
        Self::bad_input(rejection.body_text())
    }
}
