//! The king and its shelter.

use crate::cards::words::{self, any_of, count, file, list, man, men};
use crate::cards::{Context, Entry};
use crate::chess::{Bitboard, Color, Role, Square};
use crate::facts::king;
use crate::facts::regions::{file_of, rank};
use crate::facts::shelter::{self, LAST_EARLY_MOVE, MIDDLE_FILES};

pub const DETECTORS: &[Entry] = detectors![
    check,
    king_in_the_centre,
    lost_castling,
    opposite_side_castling,
    pawn_shield,
    broken_pawn_shield,
    exposed_king,
    open_file_near_king,
    weak_back_rank,
    outnumbered_king,
];

/// By how many pieces the attackers of a king must outnumber its defenders.
const OUTNUMBERED_BY: u32 = 2;

fn check(cx: &mut Context) {
    let (side, king, checkers) = (cx.side, cx.position.king(cx.side), cx.position.checkers());
    if cx.position.turn() == side && checkers.any() {
        cx.valid(
            [king].into_iter().chain(checkers),
            why!(|p| "{side}'s king on {king} is attacked by the {}.", men(p, checkers)),
        );
    }
    cx.absent(why!("Nothing attacks {side}'s king on {king}."));
}

fn king_in_the_centre(cx: &mut Context) {
    let (side, enemy, king) = (cx.side, cx.enemy, cx.position.king(cx.side));
    if !MIDDLE_FILES.contains(king) {
        return cx.absent(why!("{side}'s king on {king} is not on the d- or e-file."));
    }
    let number = cx.position.fullmoves();
    let central = move || format!("{side}'s king is on {king} at move {number}");
    if number <= LAST_EARLY_MOVE {
        cx.near_miss([king], why!("{}, but that counts only after move 10.", central()));
    } else if cx.theirs(Role::Queen).is_empty() {
        cx.near_miss([king], why!("{}, but {enemy} has no queen.", central()));
    } else if cx.facts.is_endgame() {
        cx.near_miss([king], why!("{}, but this is an endgame, where a king belongs in the centre.", central()));
    } else {
        cx.valid([king], why!("{}, and {enemy} still has a queen.", central()));
    }
}

fn lost_castling(cx: &mut Context) {
    let (side, king) = (cx.side, cx.position.king(cx.side));
    if cx.position.has_castling_right(side) {
        cx.absent(why!("{side} still has a right to castle."));
    } else if king::is_castled(cx.position, side) {
        cx.absent(why!("{side}'s king on {king} stands castled."));
    } else if cx.facts.is_endgame() {
        cx.near_miss([king], why!("{side} can no longer castle, but this is an endgame, where that does not matter."));
    } else {
        cx.valid([king], why!("{side}'s king on {king} does not stand castled, and has no right to castle left."));
    }
}

/// The side's king if it is castled. Says so if it is not.
fn castled_king(cx: &mut Context, side: Color) -> Option<Square> {
    let king = cx.position.king(side);
    if king::is_castled(cx.position, side) {
        return Some(king);
    }
    match king::shut_in_rooks(cx.position, side).first() {
        Some(rook) => cx.absent(why!("{side}'s king on {king} is not castled: it shuts in the rook on {rook}.")),
        None => cx.absent(why!("{side}'s king on {king} is not castled.")),
    }
    None
}

fn opposite_side_castling(cx: &mut Context) {
    let Some((ours, theirs)) = castled_king(cx, cx.side).zip(castled_king(cx, cx.enemy)) else { return };
    let apart = move || format!("One king is castled on {ours} and the other on {theirs}, on opposite wings");
    let bare = [cx.side, cx.enemy].into_iter().find(|&side| king::cover(cx.position, side).is_empty());
    if king::wing(cx.position, cx.side) == king::wing(cx.position, cx.enemy) {
        cx.near_miss([ours, theirs], why!("Both kings are castled on the {}.", words::wing(ours)));
    } else if let Some(bare) = bare {
        cx.unclear([ours, theirs], why!("{}, but no pawn shelters {bare}'s.", apart()));
    } else {
        cx.valid([ours, theirs], why!("{}.", apart()));
    }
}

fn pawn_shield(cx: &mut Context) {
    let (side, Some(king)) = (cx.side, castled_king(cx, cx.side)) else { return };
    let shield = shelter::close_pawns(cx.position, side) & shelter::shield_files(cx.position, side);
    if let Some(gap) = shelter::gaps(cx.position, side).first() {
        let flaw = shield_flaw(cx, gap);
        cx.near_miss([king], why!("In front of {side}'s king on {king}, {}.", flaw()));
    } else {
        cx.valid(
            [king].into_iter().chain(words::by_file(shield)),
            why!("The castled king on {king} has its pawns on {}, none advanced more than one step.", list(shield)),
        );
    }
}

/// What is wrong with the side's pawns on the file of `square`.
fn shield_flaw(cx: &Context, square: Square) -> impl Fn() -> String + use<> {
    let pawns = cx.ours(Role::Pawn) & file_of(square);
    move || match pawns.count() {
        0 => format!("the pawn of the {} is missing", file(square.file())),
        1 => format!("a pawn has advanced to {}", list(pawns)),
        _ => format!("the pawns on {} are doubled", list(pawns)),
    }
}

fn broken_pawn_shield(cx: &mut Context) {
    let (side, Some(king)) = (cx.side, castled_king(cx, cx.side)) else { return };
    let (breaches, gaps) = (shelter::breaches(cx.position, side), shelter::gaps(cx.position, side));
    let shown = |files: Bitboard| {
        let pawns = cx.ours(Role::Pawn) & files;
        [king].into_iter().chain(pawns | ((files & rank(side, 2)) - pawns.whole_files()))
    };
    let worst = breaches.iter().min_by_key(|square| square.file().abs_diff(king.file()));
    if let Some(breach) = worst {
        let (squares, flaw) = (shown(breaches), shield_flaw(cx, breach));
        cx.valid(squares, why!("In front of {side}'s castled king on {king}, {}.", flaw()));
    } else if let Some(gap) = gaps.first() {
        let (squares, flaw) = (shown(gaps), shield_flaw(cx, gap));
        cx.unclear(
            squares,
            why!("In front of the king on {king}, {}, but that is not far, and no pawn is missing or doubled.", flaw()),
        );
    } else {
        cx.near_miss([king], why!("The three pawns in front of {side}'s king on {king} are all in place."));
    }
}

fn exposed_king(cx: &mut Context) {
    let (side, enemy, king) = (cx.side, cx.enemy, cx.position.king(cx.side));
    let (cover, hunters) = (king::cover(cx.position, side), cx.position.heavies(enemy));
    let distant = shelter::distant_cover(cx.position, side);
    let bare = move || format!("No pawn of its own stands beside the king on {king} or close in front of it");
    if cover.any() {
        cx.absent(why!(|p| "{side}'s king on {king} is covered by the {}.", men(p, cover)));
    } else if !shelter::can_hunt_a_king(cx.position, enemy) {
        cx.near_miss([king], why!("{}, but {enemy} has neither a queen nor two rooks.", bare()));
    } else if distant.any() {
        cx.unclear([king], why!("{}, but the pawns on {} still screen it from afar.", bare(), list(distant)));
    } else {
        cx.valid([king], why!(|p| "{}, and {enemy} has the {}.", bare(), men(p, hunters)));
    }
}

fn open_file_near_king(cx: &mut Context) {
    let (side, enemy, king) = (cx.side, cx.enemy, cx.position.king(cx.side));
    let raiders = shelter::file_raiders(cx.position, side);
    for raider in raiders | cx.doubtful(cx.position.heavies(enemy) & king::near_files(cx.position, side)) {
        let place = if raider.file() == king.file() { "the file of" } else { "the file next to" };
        let near = move |p: &_| format!("{enemy}'s {} is on {place} the king on {king}", man(p, raider));
        if raiders.contains(raider) {
            cx.valid([king, raider], why!(|p| "{}, and {enemy} has no pawn on it.", near(p)));
        } else {
            let own = cx.theirs(Role::Pawn) & file_of(raider);
            cx.near_miss([king, raider], why!(|p| "{}, but that file has {enemy}'s own {}.", near(p), men(p, own)));
        }
    }
    cx.absent(why!("{enemy} has no rook or queen on a file at or beside {side}'s king on {king}."));
}

fn weak_back_rank(cx: &mut Context) {
    let (side, enemy, position, king) = (cx.side, cx.enemy, cx.position, cx.position.king(cx.side));
    let raiders = shelter::back_rank_raiders(position, side);
    let stuck = move || format!("The king on {king} cannot step off its back rank");
    if shelter::has_weak_back_rank(position, side) {
        cx.valid(
            [king].into_iter().chain(raiders),
            why!(|p| "{}, and {enemy} has an open file for the {}.", stuck(), men(p, raiders)),
        );
    } else if !rank(side, 1).contains(king) {
        cx.absent(why!("{side}'s king on {king} is not on its back rank."));
    } else if cx.explains() {
        let (flights, guards) = (shelter::flights(position, side), position.heavies(side) & rank(side, 1));
        if flights.any() {
            cx.near_miss([king], why!("The king on {king} can step off its back rank, to {}.", any_of(flights)))
                .rank(raiders.any().into());
        } else if guards.more_than_one() {
            cx.near_miss([king], why!(|p| "{}, but the {} guard that rank.", stuck(), men(p, guards)))
                .rank(raiders.any().into());
        } else {
            cx.near_miss([king], why!("{}, but {enemy} has no rook or queen on an open file.", stuck()));
        }
    }
}

fn outnumbered_king(cx: &mut Context) {
    let (side, position, king) = (cx.side, cx.position, cx.position.king(cx.side));
    let zone = king::zone(position, side);
    let attackers = king::bearing_on(position, cx.enemy, zone);
    if attackers.count() < OUTNUMBERED_BY {
        return cx.absent(why!(
            "The squares around {side}'s king are attacked by {}.",
            count(attackers.count(), "enemy piece")
        ));
    }
    let defenders = king::bearing_on(position, side, zone) | (position.pieces(side) & zone);
    let tally = move |p: &_| {
        let defence = if defenders.any() { format!("the {}", men(p, defenders)) } else { "no piece".to_owned() };
        format!(
            "The squares around the king on {king} are attacked by the {}, and defended by {defence}",
            men(p, attackers)
        )
    };
    let squares = [king].into_iter().chain(attackers);
    if attackers.count() >= defenders.count() + OUTNUMBERED_BY {
        cx.valid(squares, why!(|p| "{}.", tally(p)));
    } else {
        cx.near_miss(squares, why!(|p| "{}: that is not two more.", tally(p)));
    }
}
