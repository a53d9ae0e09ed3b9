//! Tries an engine before the first game, for what would spoil a match without a word.

use std::time::Duration;

use super::commands;
use crate::cards::CardSet;
use crate::chess::History;
use crate::game::View;
use crate::uci::client::{Client, Silence, Wanted};

/// A quiet position that no opening book has, with no move so obvious that a search would end early.
const POSITION: &str = "position fen r2q1rk1/1pp1bpp1/p1np1n1p/4p3/4P3/P1NP1N1P/1PP1BPP1/R2Q1RK1 w - - 0 12";
const NODES: u64 = 10_000;
/// An engine that keeps to a node limit comes within this factor of it.
const TOLERANCE: u64 = 10;
const TIME: Duration = Duration::from_secs(3);

/// An engine that does not know `go nodes` either searches without end or answers without searching.
pub fn ignores_node_limit(client: &mut Client) -> Result<bool, Silence> {
    let too_many = |nodes: Option<u64>| nodes > Some(NODES * TOLERANCE);
    let mut reported = None;
    client.send(&format!("{POSITION}\ngo nodes {NODES}"));
    match client.reply(TIME, |info| reported = info.nodes.or(reported)).map(|reply| reply.nodes) {
        Ok(Some(nodes)) if nodes < NODES / TOLERANCE => {
            // One that searches no more when it is given time is only quick.
            Ok(client.ask(&format!("{POSITION}\ngo movetime 100"), TIME)?.nodes > Some(nodes.max(1) * TOLERANCE))
        }
        Ok(nodes) => Ok(too_many(nodes)),
        Err(Silence::TimedOut) if too_many(reported) => Ok(true),
        Err(Silence::TimedOut) => {
            // An engine that reports few nodes is only slow.
            let nodes = client.ask("stop", TIME)?.nodes.or(reported);
            Ok(nodes.is_none() || too_many(nodes))
        }
        Err(silence) => Err(silence),
    }
}

/// Why an engine cannot play its own cards with this pool, if it cannot.
pub fn fault_with_cards(client: &mut Client, pool: CardSet, timeout: Duration) -> Result<Option<String>, Silence> {
    let view = View { pool, deck_cards: pool.len(), ..View::plain(History::default()) };
    let mut refusal = None;
    client.send(&format!("{}\ngo attack movetime 10", commands::card_game(&view)));
    let reply = client.reply(timeout, |info| {
        refusal = refusal.take().or_else(|| info.remark.strip_prefix("cards:").map(|why| why.trim().to_owned()));
    });
    Ok(match (reply.map(|reply| reply.kind), refusal) {
        (Err(Silence::Stopped), _) => return Err(Silence::Stopped),
        (_, Some(why)) => Some(format!("it refuses the cards of this match ({why}); give --deck a deck that it knows")),
        (Ok(Wanted::Card), None) => None,
        (Ok(_), None) => {
            Some("it does not answer `go attack` with `bestcard`; without cards: it plays blind".to_owned())
        }
        (Err(silence), None) => Some(format!("after `cards` and `go attack` it {silence}")),
    })
}
