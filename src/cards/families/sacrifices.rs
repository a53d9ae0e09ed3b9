//! The sacrifices family: material given for an advantage.

mod advantage;
mod king_hunt;
mod offer;
mod pawns;

use self::advantage::{Hope, gains_advantage, sequel, shortfall, shown};
use self::king_hunt::king_hunt;
use self::offer::Offer;
use self::pawns::pawn_sacrifice;
use crate::cards::proof::{Effort, PAWN, Proof, Terms, Thought};
use crate::cards::tactical::{ADVANTAGE, Finding, Shot, each_move, end_of, later, line_text};
use crate::cards::words::man;
use crate::cards::{Context, Entry, Verdict};
use crate::chess::{Bitboard, Move, Role, Square, attacks};

pub const DETECTORS: &[Entry] = detectors![
    sacrifice,
    queen_sacrifice,
    rook_sacrifice,
    exchange_sacrifice,
    bishop_sacrifice,
    knight_sacrifice,
    greek_gift,
    demolition,
    pawn_sacrifice,
    king_hunt,
];

/// An offer on a square this near the enemy king may start an attack.
const NEAR_THE_KING: u8 = 2;

/// The knight's check that follows, if a bishop takes the h-pawn with check and the queen is ready to join.
fn greek_jump(shot: &Shot, offer: Offer) -> Option<Move> {
    let side = shot.side;
    let [pawn, jump] = [Square::H7, Square::G5].map(|square| square.relative(side));
    let takes_pawn = offer.mv.to() == pawn && shot.start.victim(offer.mv) == Some(Role::Pawn);
    let by_king = shot.after.mover(offer.acceptance).role() == Role::King;
    if !(takes_pawn && by_king && offer.is_active() && offer.role == Role::Bishop && shot.after.is_check()) {
        return None;
    }
    let accepted = shot.after.after(offer.acceptance);
    let knights = accepted.men(side, Role::Knight) & attacks::knight(jump);
    // The knight's jump may be what opens the queen's way to the h-file or to the king's diagonal.
    let ways = (Bitboard::file(pawn.file()) | attacks::diagonals(pawn)) - accepted.by_color(side);
    let follows = |queen: Square| attacks::queen(queen, accepted.occupied() - knights).intersects(ways);
    let mut jumps = crate::facts::regions::from_home(side, knights).map(|knight| Move::new(knight, jump));
    jumps.find(|&mv| accepted.is_legal(mv)).filter(|_| accepted.men(side, Role::Queen).iter().any(follows))
}

/// How long an offer is searched, unless it is not worth a search at all.
fn hope_for(cx: &mut Context, shot: &Shot, offer: Offer) -> Option<Hope> {
    let is_sharp = shot.is_forcing() && offer.is_active() && !offer.is_trade;
    let is_near = offer.mv.to().distance(shot.start.king(cx.enemy)) <= NEAR_THE_KING;
    if greek_jump(shot, offer).is_some() {
        Some(Hope::High)
    } else if is_sharp {
        Some(if is_near && shot.after.men(cx.side, Role::Queen).any() { Hope::Fair } else { Hope::Slight })
    } else {
        let pays = shot.reaches(cx.prover, shot.lead() + PAWN, Effort::Glance, Terms::CHESS)
            || (!offer.is_merely_left(shot)
                && !offer.is_trade
                && shot.reaches(cx.prover, shot.lead() + PAWN, Effort::Look, Terms::CHESS));
        let is_favourite = shot.is_favourite(cx.prover) || shot.mate_by_checks(cx.prover).is_some();
        (is_favourite || (pays && !offer.is_merely_left(shot))).then_some(Hope::Slight)
    }
}

/// Whether the move is so much better than any other that leaving the piece to be taken is part of it.
fn stands_out(cx: &mut Context, shot: &Shot, offer: Offer, best_play: &Proof) -> bool {
    let other = cx.prover.forecast(&shot.start, Thought::Normal, &[offer.mv]);
    if best_play.mates() { other.value < best_play.value } else { other.value + PAWN <= best_play.value }
}

/// The finding on a move with these offers, and the one that it is about.
fn judge(cx: &mut Context, shot: &Shot, offers: &[Offer]) -> Option<(Offer, Finding)> {
    let first = *offers.iter().find(|&&offer| greek_jump(shot, offer).is_some()).or(offers.first())?;
    // Most moves that hang a piece are not worth a word, unless they were asked about.
    let is_notable =
        (shot.is_forcing() && first.is_active() && !first.is_trade) || cx.asked(first.mv.to().into()).any();
    let Some(hope) = hope_for(cx, shot, first) else {
        let best_play = cx.aside(|prover| {
            let accepted = shot.after.after(first.acceptance);
            let mut is_poisoned = || prover.reaches(&accepted, shot.lead() + PAWN, Effort::Glance, Terms::CHESS);
            (is_notable || (first.is_active() && !first.is_trade && is_poisoned()))
                .then(|| shot.forecast(prover, Thought::Brief))
        })??;
        return Some((first, shortfall(cx, shot, &[first.mv, first.acceptance], &best_play, Verdict::Invalid)));
    };
    if !is_notable && offers.iter().all(|offer| offer.is_trade && offer.sham(cx.prover, shot, &[]).is_some()) {
        return None;
    }
    let (verdict, best_play, rival) = gains_advantage(cx.prover, shot, first.mv, hope);
    if let Some(words) = rival {
        return is_notable.then(|| (first, Finding::refuted(vec![first.mv], -PAWN, words)));
    }
    if verdict != Verdict::Valid {
        let opening: Vec<_> = [first.mv, first.acceptance].into_iter().chain(greek_jump(shot, first)).collect();
        let is_close = first.is_active() && !first.is_trade && best_play.value >= 0;
        return (is_notable || is_close).then(|| (first, shortfall(cx, shot, &opening, &best_play, verdict)));
    }
    let mut ranked = offers.to_vec();
    ranked.sort_by_key(|offer| shot.reply_in(&best_play.line) != Some(offer.acceptance));
    let mut objection = None;
    for offer in ranked {
        let is_left = offer.is_merely_left(shot) && !stands_out(cx, shot, offer, &best_play);
        match if is_left {
            Some("it was attacked already, and another move does as well")
        } else {
            offer.sham(cx.prover, shot, &best_play.line)
        } {
            None => return Some((offer, shown(cx.prover, shot, &[offer.mv, offer.acceptance], &best_play))),
            Some(words) => objection = objection.or(Some((offer, Finding::refuted(vec![offer.mv], 0, words)))),
        }
    }
    objection
}

fn report(cx: &mut Context, shot: &Shot, offer: Offer, finding: Finding) {
    let (origin, square) = (offer.origin(), offer.acceptance.to());
    let (start, mv) = (shot.start, offer.mv);
    finding.report(cx, &start, [origin, square], move |p: &crate::chess::Position| {
        let written = line_text(p, &[mv]);
        match (offer.is_active(), p.victim(mv)) {
            (true, Some(victim)) => format!("{written} offers the {} for a {victim}", offer.role),
            (true, None) => format!("{written} offers the {}", offer.role),
            (false, _) => format!("{written} leaves the {} to be taken", man(p, square)),
        }
    });
}

/// Judges every move whose offer `fits`.
fn sacrifices(cx: &mut Context, fits: impl Fn(&Shot, Offer) -> bool) {
    let fitting = |shot: &Shot, mv: Move| {
        let mut offers = Offer::all(shot, mv);
        offers.retain(|&offer| fits(shot, offer));
        offers
    };
    each_move(cx, |cx, shot, mv| {
        if let Some((offer, finding)) = judge(cx, shot, &fitting(shot, mv)) {
            report(cx, shot, offer, finding);
        }
    });
    later(cx, "the sacrifice", None, |shot, rest| {
        let is_accepted =
            |offer: &Offer| !offer.is_trade && offer.is_active() && rest.first() == Some(&offer.acceptance);
        fitting(shot, shot.mv?).into_iter().find(is_accepted).map(|offer| offer.mv.to())
    });
}

fn sacrifice(cx: &mut Context) {
    cx.lacks("{side} has no way to give up material that gains an advantage.");
    sacrifices(cx, |_, _| true);
}

fn sacrifice_of(cx: &mut Context, role: Role, price_fits: impl Fn(Option<Role>) -> bool) {
    let side = cx.side;
    if cx.position.men(side, role).is_empty() {
        return cx.absent(why!("{side} has no {role}."));
    }
    cx.absent(why!("{side} has no way to give up a {role} that fits the card and gains an advantage."));
    sacrifices(cx, |shot, offer| {
        (!offer.is_trade || (offer.is_active() && shot.is_forcing()))
            && shot.start.role_at(offer.origin()) == Some(role)
            && offer.role == role
            && price_fits(offer.price)
    });
}

fn queen_sacrifice(cx: &mut Context) {
    sacrifice_of(cx, Role::Queen, |_| true);
}

fn rook_sacrifice(cx: &mut Context) {
    sacrifice_of(cx, Role::Rook, |price| price.is_none_or(|role| role == Role::Pawn));
}

fn exchange_sacrifice(cx: &mut Context) {
    sacrifice_of(cx, Role::Rook, |price| price.is_some_and(Role::is_minor));
}

fn bishop_sacrifice(cx: &mut Context) {
    sacrifice_of(cx, Role::Bishop, |_| true);
}

fn knight_sacrifice(cx: &mut Context) {
    sacrifice_of(cx, Role::Knight, |_| true);
}

fn greek_gift(cx: &mut Context) {
    let side = cx.side;
    let [pawn, jump] = [Square::H7, Square::G5].map(|square| square.relative(side));
    cx.absent(why!("{side} has no bishop that takes a pawn on {pawn} with check while a knight can follow to {jump} and the queen to the attack."));
    each_move(cx, |cx, shot, mv| {
        let gift = Offer::all(shot, mv).into_iter().find_map(|offer| Some((offer, greek_jump(shot, offer)?)));
        let Some((offer, jump)) = gift else { return };
        let Some((_, mut finding)) = judge(cx, shot, &[offer]) else { return };
        if finding.holds() {
            finding = by_knight_and_queen(cx, shot, [mv, offer.acceptance, jump], finding);
        }
        report(cx, shot, offer, finding);
    });
}

/// Whether the knight's check keeps the advantage, with a line for each way that the king can go.
fn by_knight_and_queen(cx: &mut Context, shot: &Shot, opening: [Move; 3], sacrifice: Finding) -> Finding {
    let jump = Shot::new(&end_of(&shot.start, &opening[..2]), opening[2]);
    let thoughts = [Thought::Normal, Thought::Long, Thought::Longer].into_iter();
    let forecast =
        thoughts.map(|thought| jump.forecast(cx.prover, thought)).find(|forecast| forecast.value >= ADVANTAGE);
    let Some(best_play) = forecast.map(|forecast| forecast.after(opening[1]).after(opening[0])) else {
        let words = format!("it does not work by the knight's check, {}", line_text(&jump.start, &opening[2..]));
        return sacrifice.denied(words);
    };
    let mut replies = crate::cards::tactical::moves_of(&jump.after, crate::chess::movegen::Moves::All).to_vec();
    // The king's step back is the line that every book shows.
    replies.sort_by_key(|&reply| (reply.to() != shot.start.king(cx.enemy), best_play.line.get(3) != Some(&reply)));
    let opened = |reply: Move| opening.into_iter().chain([reply]).collect::<Vec<_>>();
    let mut lines: Vec<_> =
        replies.into_iter().take(3).map(|reply| sequel(cx.prover, shot, &opened(reply), &best_play)).collect();
    if lines.is_empty() {
        return sacrifice;
    }
    let main = lines.remove(0);
    lines.extend(sacrifice.variations);
    Finding { variations: lines, ..Finding::proved(main.line, sacrifice.gain, main.about) }
}

fn demolition(cx: &mut Context) {
    let enemy = cx.enemy;
    let king = Bitboard::of(cx.position.king(enemy));
    let front = (king | king.beside()).forward(enemy);
    let is_home = cx.position.king(enemy).relative_rank(enemy) <= 1;
    let shield = (front | front.forward(enemy) | king.beside()) & cx.position.pawns(enemy);
    if !is_home || shield.is_empty() {
        return cx.absent(why!("The {enemy} king has no pawn shield."));
    }
    cx.lacks("No {side} piece can give itself up for a pawn that shields the enemy king.");
    sacrifices(cx, |_, offer| offer.is_active() && shield.contains(offer.mv.to()));
}
