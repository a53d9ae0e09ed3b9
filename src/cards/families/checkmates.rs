//! Forced mates, by their length and by the picture in which they end.

mod net;
mod pictures;

use self::net::Net;
use self::pictures::Picture;
use crate::cards::proof::{LONGEST_MATE, MateLine};
use crate::cards::tactical::Turn;
use crate::cards::{Context, Entry, words};
use crate::chess::{Bitboard, Move, Position, san};
use crate::facts::regions;

/// Makes a detector of each picture, and lists them after the three cards that count moves.
macro_rules! named_mates {
    ($($detector:ident: $picture:ident,)*) => {
        pub const DETECTORS: &[Entry] = detectors![mate_in_one, mate_in_two, mate_in_three, $($detector),*];

        $(fn $detector(cx: &mut Context) {
            named_mate(cx, &pictures::$picture);
        })*
    };
}

named_mates! {
    back_rank_mate: BACK_RANK,
    smothered_mate: SMOTHERED,
    ladder_mate: LADDER,
    king_and_rook_mate: KING_AND_ROOK,
    kiss_of_death: KISS_OF_DEATH,
    scholars_mate: SCHOLARS,
    anastasias_mate: ANASTASIAS,
    arabian_mate: ARABIAN,
    bodens_mate: BODENS,
    double_bishop_mate: DOUBLE_BISHOP,
    dovetail_mate: DOVETAIL,
    swallowtail_mate: SWALLOWTAIL,
    epaulette_mate: EPAULETTE,
    hook_mate: HOOK,
    opera_mate: OPERA,
    pillsburys_mate: PILLSBURYS,
    morphys_mate: MORPHYS,
    corner_mate: CORNER,
    kill_box_mate: KILL_BOX,
    vukovic_mate: VUKOVIC,
    blind_swine_mate: BLIND_SWINE,
    lollis_mate: LOLLIS,
    grecos_mate: GRECOS,
}

fn mate_in_one(cx: &mut Context) {
    mate_in(cx, 1);
}

fn mate_in_two(cx: &mut Context) {
    mate_in(cx, 2);
}

fn mate_in_three(cx: &mut Context) {
    mate_in(cx, 3);
}

/// How many moves of the mating side a line has.
fn length(line: &[Move]) -> u8 {
    line.len().div_ceil(2) as u8
}

fn mate_in(cx: &mut Context, moves: u8) {
    let Some(turn) = Turn::of(cx) else { return };
    let (start, side, king) = (turn.position, cx.side, cx.position.king(cx.enemy));
    let horizon = if cx.explains() { LONGEST_MATE } else { moves };
    let Some(shortest) = cx.prover.mate_within(&start, horizon) else {
        cx.absent(why!("{side} cannot force mate within {}.", words::count(moves, "move")));
        return explain_tries(cx, &start, moves);
    };
    let needed = length(&shortest);
    if needed != moves {
        let (shown, only) = (shortest.clone(), if needed < moves { "only " } else { "" });
        let reason =
            why!("{side}'s shortest mate takes {only}{}: {}.", words::count(needed, "move"), san::line(&start, &shown));
        cx.near_miss([king], reason).line(shortest);
        return;
    }
    let mut keys = vec![shortest[0]];
    report_mate(cx, &start, &shortest);
    if cx.done() {
        return;
    }
    for MateLine { line, .. } in &cx.prover.mates(&start).lines {
        if length(line) == moves && !keys.contains(&line[0]) {
            keys.push(line[0]);
            report_mate(cx, &start, line);
        }
    }
}

fn report_mate(cx: &mut Context, start: &Position, line: &[Move]) {
    let (start, shown, king) = (*start, line.to_vec(), cx.position.king(cx.enemy));
    let reason = move |_: &Position| {
        let (first, moves) = (san::write(&start, shown[0]), words::count(length(&shown), "move"));
        if shown.len() == 1 {
            format!("{first} checks the king on {king}, and no capture, block or king move ends the check.")
        } else {
            format!("{first} forces mate in {moves} against every defence, for example {}.", san::line(&start, &shown))
        }
    };
    cx.valid([king, line[0].from(), line[0].to()], reason).line(line.iter().copied());
}

/// Shows the way out of each check that leaves only one, as these are the moves mistaken for mates.
fn explain_tries(cx: &mut Context, start: &Position, moves: u8) {
    if !cx.explains() || moves > 1 {
        return;
    }
    let (start, king) = (*start, cx.position.king(cx.enemy));
    for check in start.legal_moves().into_iter().filter(|&mv| start.gives_check(mv)) {
        let checked = start.after(check);
        if let [escape] = checked.legal_moves()[..] {
            let reason =
                why!("{} is not mate: {} ends the check.", san::write(&start, check), san::write(&checked, escape));
            cx.near_miss([king], reason).line([check, escape]);
        }
    }
}

fn named_mate(cx: &mut Context, picture: &'static Picture) {
    let Some(turn) = Turn::of(cx) else { return };
    let (start, side, king) = (turn.position, cx.side, cx.position.king(cx.enemy));
    let mates = cx.prover.mates(&start);
    let mut keys = Vec::new();
    let mut nearest = None;
    for mate in &mates.lines {
        for net in Net::all(&mate.end).filter(|net| is_given_by(net, picture)) {
            match (picture.cast)(&net) {
                Ok(cast) if !keys.contains(&mate.line[0]) => {
                    keys.push(mate.line[0]);
                    report_picture(cx, &start, mate, &net, cast, picture.detail);
                }
                Ok(_) => {}
                Err(lack) => nearest = nearest.or(Some((mate, lack))),
            }
        }
        if cx.done() {
            return;
        }
    }
    if !keys.is_empty() || !cx.explains() {
        return;
    }
    let Some(mate) = nearest.map(|(mate, _)| mate).or(mates.lines.first()) else {
        return cx.absent(why!("{side} cannot force mate within three moves, nor within five checks."));
    };
    let (line, lack) = (mate.line.clone(), nearest.map(|(_, lack)| lack));
    let reason = move |_: &Position| {
        let roles: Vec<_> = picture.by.iter().map(|role| role.name()).collect();
        let lack =
            lack.map_or_else(|| format!("that mate is not given by a {}", words::join(&roles, "or")), str::to_owned);
        format!("{side} can mate by {}, but {lack}.", san::line(&start, &line))
    };
    cx.near_miss([king], reason).line(mate.line.iter().copied());
}

fn is_given_by(net: &Net, picture: &Picture) -> bool {
    net.position.role_at(net.checker).is_some_and(|role| picture.by.contains(&role))
}

fn report_picture(
    cx: &mut Context,
    start: &Position,
    mate: &MateLine,
    net: &Net,
    cast: Bitboard,
    detail: &'static str,
) {
    let (start, end, line, side) = (*start, mate.end, mate.line.clone(), cx.side);
    let (king, checker) = (net.king, net.checker);
    let reason = move |_: &Position| {
        let detail = detail
            .replace("{helpers}", &words::men(&end, cast & end.by_color(side)))
            .replace("{walls}", &words::men(&end, cast & end.by_color(!side)));
        let (line, checker) = (san::line(&start, &line), words::man(&end, checker));
        format!("After {line} the {checker} mates the king on {king}{detail}.")
    };
    let squares = [start.king(!side), king, checker].into_iter().chain(regions::from_home(side, cast));
    cx.valid(squares, reason).line(mate.line.iter().copied()).rank(-i32::from(length(&mate.line)));
}
