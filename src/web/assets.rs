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
    "address.js",
    "api.js",
    "board/board.js",
    "board/drawing.js",
    "board/pieces.js",
    "board/position.js",
    "board/returns.js",
    "cards/card.js",
    "cards/catalogue.js",
    "cards/codes.js",
    "cards/deck-file.js",
    "cards/deck.js",
    "cards/ruling.js",
    "dictation.js",
    "dom.js",
    "forms.js",
    "game/guide.js",
    "game/hand.js",
    "game/links.js",
    "game/menu.js",
    "game/moves.js",
    "game/opening.js",
    "game/page.js",
    "game/picked.js",
    "game/play-board.js",
    "game/prompt.js",
    "game/review.js",
    "game/seats.js",
    "game/session.js",
    "game/story.js",
    "home/new-game.js",
    "home/page.js",
    "icons.svg",
    "index.html",
    "keys.js",
    "learn/card-page.js",
    "learn/chances.js",
    "learn/drill.js",
    "learn/known.js",
    "learn/learners.js",
    "learn/page.js",
    "learn/progress.js",
    "learn/sitting.js",
    "learn/stage.js",
    "learn/store.js",
    "logo.svg",
    "main.js",
    "memory.js",
    "notices.js",
    "panel.js",
    "pieces.svg",
    "qr.js",
    "referee/answer.js",
    "referee/draft.js",
    "referee/editor.js",
    "referee/finder.js",
    "referee/inquiry.js",
    "referee/names.js",
    "referee/palette.js",
    "referee/paper.js",
    "referee/setup-form.js",
    "referee/setup.js",
    "sprites.js",
    "steps.js",
    "styles/base.css",
    "styles/board.css",
    "styles/cards.css",
    "styles/game.css",
    "styles/layout.css",
    "styles/learn.css",
    "styles/pages.css",
    "styles/print.css",
    "styles/referee.css",
    "taps.js",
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
