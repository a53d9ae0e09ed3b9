//! The page's files.

use axum::http::{Method, Uri, header};
use axum::response::{IntoResponse, Response};

use crate::routes::{Code, Fault};

macro_rules! compiled_in {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_str!(concat!("page/", $path)))),*]
    };
}

const FILES: &[(&str, &str)] = compiled_in![
    "api.js",
    "board/board.js",
    "board/drawing.js",
    "board/pieces.js",
    "board/position.js",
    "cards/card.js",
    "cards/catalogue.js",
    "cards/deck-file.js",
    "cards/deck.js",
    "cards/ruling.js",
    "dom.js",
    "forms.js",
    "game/hand.js",
    "game/moves.js",
    "game/page.js",
    "game/play-board.js",
    "game/prompt.js",
    "game/review.js",
    "game/seats.js",
    "game/session.js",
    "home/new-game.js",
    "home/page.js",
    "icons.svg",
    "index.html",
    "logo.svg",
    "main.js",
    "notices.js",
    "pieces.svg",
    "referee/answer.js",
    "referee/editor.js",
    "referee/page.js",
    "styles/base.css",
    "styles/board.css",
    "styles/cards.css",
    "styles/game.css",
    "styles/layout.css",
    "styles/pages.css",
    "styles/print.css",
    "styles/referee.css",
];

pub async fn file(method: Method, uri: Uri) -> Result<Response, Fault> {
    let wanted = if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') };
    let found = FILES.iter().find(|(path, _)| *path == wanted).filter(|_| matches!(method, Method::GET | Method::HEAD));
    let (path, content) =
        found.ok_or_else(|| Fault::new(Code::NotFound, format!("there is no route {method} {}", uri.path())))?;
    let media_type = match path.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, media_type)], *content).into_response())
}
