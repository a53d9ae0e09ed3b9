//! Forced mates by their length. The named mates are patterns.

use crate::cards::proof::{LONGEST_MATE, MateLine};
use crate::cards::tactical::Turn;
use crate::cards::{Context, Entry, words};
use crate::chess::{Move, Position, san};

pub const DETECTORS: &[Entry] = detectors![mate_in_one, mate_in_two, mate_in_three];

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
