//! Telling a client when its game changes: as a stream of events, or as one answer that waits.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::response::sse::{Event, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use tokio::sync::broadcast::Receiver;
use tokio::time::timeout;

use super::host::{Host, News};
use crate::routes::{Answer, Content, Fault, Request, Status};

/// How long a request with `after` waits for the game to change.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
/// A stream is never silent for longer, so that a client can tell when its connection has died.
const HEARTBEAT: Duration = Duration::from_secs(5);

/// Asks for the same game's state again and again, each time with the client's own keys.
struct Follower {
    host: Arc<Host>,
    request: Request,
    news: Receiver<News>,
    seen: Status,
}

fn status_of(answer: &Answer) -> Status {
    answer.status.clone().expect("a game's state comes with its status")
}

impl Follower {
    async fn start(host: Arc<Host>, request: Request) -> Result<(Self, Answer), Fault> {
        let news = host.listen();
        let answer = host.handle(request.clone()).await?;
        Ok((Self { host, request, news, seen: status_of(&answer) }, answer))
    }

    /// The state once it has changed or the time is up. Reading it lets a flag fall, and finds another process's move.
    async fn next(&mut self, patience: Duration) -> Result<Answer, Fault> {
        let patience = self.seen.flag_falls_in.map_or(patience, |time| time.min(patience));
        timeout(patience, self.changed()).await.unwrap_or(Ok(()))?;
        let answer = self.host.handle(self.request.clone()).await?;
        self.seen = status_of(&answer);
        Ok(answer)
    }

    async fn changed(&mut self) -> Result<(), Fault> {
        while let Ok((id, news)) = self.news.recv().await {
            if id == self.seen.id && news? > self.seen.revision {
                break;
            }
        }
        Ok(())
    }
}

pub async fn after(host: Arc<Host>, request: Request, revision: u64) -> Result<Answer, Fault> {
    let (mut follower, now) = Follower::start(host, request).await?;
    if follower.seen.revision == revision { follower.next(LONGEST_WAIT).await } else { Ok(now) }
}

pub async fn events(host: Arc<Host>, request: Request) -> Result<Response, Fault> {
    let (follower, now) = Follower::start(host, request).await?;
    let later = stream::unfold(Some(follower), |follower| async {
        let mut follower = follower?;
        let seen = follower.seen.revision;
        Some(match follower.next(HEARTBEAT).await {
            Ok(_) if follower.seen.revision == seen => (Event::default().event("beat").data("{}"), Some(follower)),
            Ok(answer) => (state_event(answer), Some(follower)),
            Err(fault) => (Event::default().event("fault").data(fault.to_json()), None),
        })
    });
    Ok(Sse::new(stream::iter([state_event(now)]).chain(later).map(Ok::<_, Infallible>)).into_response())
}

fn state_event(answer: Answer) -> Event {
    let (Content::Json(text) | Content::Created(text) | Content::Record { pgn: text, .. }) = answer.content;
    Event::default().event("state").data(text)
}
