//! The cards that depend on where the pieces stand, and need no map of attacks.

use crate::cards::CardSet;
use crate::chess::{Bitboard, Color, Position, Role, attacks};
use crate::facts::endings::{self, RookAndPawn};
use crate::facts::material::{LAST_OPENING_MOVE, is_pawn_endgame};
use crate::facts::regions::{CENTRAL_FILES, EDGE_FILES, rank, ranks};
use crate::facts::shelter::{self, LAST_EARLY_MOVE, MIDDLE_FILES};
use crate::facts::{Pawns, advances, king, posts, race, squares};

pub(super) const CARDS: CardSet =
    ALWAYS.union(CASTLED).union(BEFORE_ENDGAME).union(ENDGAME).union(PAWN_ENDGAME).union(OF_BOTH);

#[inline(always)]
pub(super) fn valid(position: &Position, is_endgame: bool, wanted: CardSet) -> CardSet {
    of_a_side(position, Color::White, is_endgame, wanted)
        | of_a_side(position, Color::Black, is_endgame, wanted)
        | of_both(position, wanted)
}

#[inline(always)]
fn of_a_side(position: &Position, side: Color, is_endgame: bool, wanted: CardSet) -> CardSet {
    let (pawns, is_castled) = (Pawns::of(position, side), king::is_castled(position, side));
    let mut valid = always(position, side, pawns, wanted);
    if is_castled {
        valid |= castled(position, side, wanted);
    }
    if !is_endgame {
        return valid | before_endgame(position, side, is_castled, wanted);
    }
    if is_pawn_endgame(position) {
        valid |= pawn_endgame(position, side, pawns, wanted);
    }
    valid | endgame(position, side, wanted)
}

forms! {
    const ALWAYS;
    fn always(position: &Position, side: Color, pawns: Pawns, wanted: CardSet) if wanted;
    "blockaded-passed-pawn" => pawns.passed().forward(side).intersects(position.by_color(!side)),
    "minority-attack" => advances::has_minority_attack(position, pawns),
    "unstoppable-pawn" => race::unstoppable(position, side).any(),
    "rook-behind-passed-pawn" => has_rook_behind_passer(position, pawns),
    "long-diagonal" => posts::long_diagonal_bishops(position, side).any(),
    "weak-colour-complex" =>
        is_weak_on(position, side, Bitboard::LIGHT) || is_weak_on(position, side, Bitboard::DARK),
    "knight-on-the-rim" => position.men(side, Role::Knight).intersects(EDGE_FILES),
    "centralised-knight" => position.men(side, Role::Knight).intersects(Bitboard::CENTRE),
    "knight-outpost" => posts::outpost_knights(position, side).any(),
    "octopus-knight" => posts::outpost_knights(position, side).intersects(posts::octopus_squares(side)),
    "fianchetto" => posts::fianchettoed(position, side).any(),
    "bad-bishop" => has_bad_bishop(position, pawns),
    "good-bishop" => squares::good_bishops(position, side).any(),
    "rook-on-open-file" => position.men(side, Role::Rook).intersects(pawns.open_files()),
    "rook-on-half-open-file" => position.men(side, Role::Rook).intersects(pawns.half_open_files()),
    "rook-on-seventh" => position.men(side, Role::Rook).intersects(rank(side, 7)),
    "two-rooks-on-seventh" => (position.men(side, Role::Rook) & rank(side, 7)).more_than_one(),
    "doubled-rooks" => posts::doubled_rooks(position, side).any(),
    "connected-rooks" => posts::connected_rooks(position, side).any(),
    "alekhines-gun" => posts::gun_queens(position, side).any(),
    "boxed-in-rook" => posts::boxed_in_rooks(position, side).any(),
    "queen-bishop-battery" => has_battery(position, side),
    "exposed-king" => (king::cover(position, side) | shelter::distant_cover(position, side)).is_empty()
        & shelter::can_hunt_a_king(position, !side),
    "open-file-near-king" => shelter::file_raiders(position, side).any(),
}

forms! {
    const CASTLED;
    fn castled(position: &Position, side: Color, wanted: CardSet) if wanted;
    "pawn-shield" => shelter::gaps(position, side).is_empty(),
    "broken-pawn-shield" => shelter::breaches(position, side).any(),
}

forms! {
    const BEFORE_ENDGAME;
    fn before_endgame(position: &Position, side: Color, is_castled: bool, wanted: CardSet) if wanted;
    "king-in-the-centre" => MIDDLE_FILES.contains(position.king(side))
        & (position.fullmoves() > LAST_EARLY_MOVE)
        & position.men(!side, Role::Queen).any(),
    "pawn-storm" => is_castled && advances::storming(position, !side).more_than_one(),
    "lost-castling" => !is_castled & !position.has_castling_right(side),
    "undeveloped-piece" => (position.fullmoves() > LAST_EARLY_MOVE) & king::minors_at_home(position, side).any(),
    "development-complete" => is_castled && king::minors_at_home(position, side).is_empty() && rooks_meet(position, side),
    "early-queen" => position.fullmoves() <= LAST_OPENING_MOVE
        && position.men(side, Role::Queen).intersects(ranks(side, 3, 8))
        && king::minors_at_home(position, side).more_than_one(),
    "lead-in-development" => position.fullmoves() <= LAST_OPENING_MOVE
        && developing_moves(position, side) > developing_moves(position, !side) + 1,
}

forms! {
    const ENDGAME;
    fn endgame(position: &Position, side: Color, wanted: CardSet) if wanted;
    "lucena-position" => RookAndPawn::of(position, side).is_some_and(|ending| ending.lucena_flaw().is_none()),
    "philidor-position" => RookAndPawn::of(position, side).is_some_and(|ending| ending.philidor_flaw(position, 0).is_none()),
    "wrong-bishop" => endings::has_wrong_bishop(position, side),
    "active-king" => has_active_king(position, side),
}

forms! {
    const PAWN_ENDGAME;
    fn pawn_endgame(position: &Position, side: Color, pawns: Pawns, wanted: CardSet) if wanted;
    "pawn-race" => race::unstoppable(position, side).any() && race::unstoppable(position, !side).any(),
    "opposition" => kings_gap(position) == 1 && kings_are_square(position),
    "distant-opposition" => kings_gap(position) % 2 == 1 && (kings_gap(position) > 1 || !kings_are_square(position)),
    "square-of-the-pawn" => pawns.passed().iter().any(|pawn| race::king_is_in_square(position, side, pawn, 0)),
}

forms! {
    const OF_BOTH;
    fn of_both(position: &Position, wanted: CardSet) if wanted;
    "check" => position.is_check(),
    "opposite-side-castling" => king::wing(position, Color::White) != king::wing(position, Color::Black)
        && is_sheltered(position, Color::White)
        && is_sheltered(position, Color::Black),
}

#[inline(always)]
fn has_rook_behind_passer(position: &Position, pawns: Pawns) -> bool {
    let (side, rooks) = (pawns.side, position.men(pawns.side, Role::Rook));
    posts::sight_ahead(position, side, rooks).intersects(pawns.passed())
        | posts::sight_ahead(position, !side, rooks).intersects(pawns.enemy().passed())
}

#[inline(always)]
fn is_weak_on(position: &Position, side: Color, colour: Bitboard) -> bool {
    shelter::has_lost_colour(position, side, colour)
        && shelter::colour_holes(position, side, colour).any()
        && shelter::may_be_attacked(position, side)
}

#[inline(always)]
fn has_bad_bishop(position: &Position, pawns: Pawns) -> bool {
    if pawns.fixed_centre().more_than_one() {
        for bishop in position.men(pawns.side, Role::Bishop) {
            if squares::is_bad_bishop(position, pawns.side, bishop) {
                return true;
            }
        }
    }
    false
}

#[inline(always)]
fn has_battery(position: &Position, side: Color) -> bool {
    for queen in position.men(side, Role::Queen) {
        if attacks::diagonals(queen).intersects(position.men(side, Role::Bishop))
            && posts::battery_bishops(position, side, queen).any()
        {
            return true;
        }
    }
    false
}

#[inline(always)]
fn rooks_meet(position: &Position, side: Color) -> bool {
    let rooks = position.men(side, Role::Rook);
    rooks.more_than_one() && rooks.iter().any(|rook| attacks::rook(rook, position.occupied()).intersects(rooks))
}

/// Castling is one move, and brings one rook to the centre with it.
#[inline(always)]
fn developing_moves(position: &Position, side: Color) -> u32 {
    let rooks = position.men(side, Role::Rook);
    let out = (king::developed(position, side) - rooks) | (rooks & CENTRAL_FILES);
    out.count() + u32::from(king::is_castled(position, side) && !rooks.intersects(CENTRAL_FILES))
}

/// The king is two steps nearer the centre than the other, and nearer the pawns.
#[inline(always)]
fn has_active_king(position: &Position, side: Color) -> bool {
    let kings = [position.king(side), position.king(!side)];
    let off_centre = |line: u8| line.max(7 - line);
    let [near, far] = kings.map(|king| off_centre(king.file()).max(off_centre(king.rank())));
    let pawns = position.by_role(Role::Pawn);
    let walk = |king| pawns.iter().map(|pawn| u32::from(pawn.distance(king))).sum::<u32>();
    far > near + 1 && (pawns.is_empty() || walk(kings[0]) < walk(kings[1]))
}

#[inline(always)]
fn kings_gap(position: &Position) -> u32 {
    attacks::between(position.king(Color::White), position.king(Color::Black)).count()
}

/// The kings share a file or a rank.
#[inline(always)]
fn kings_are_square(position: &Position) -> bool {
    attacks::orthogonals(position.king(Color::White)).contains(position.king(Color::Black))
}

#[inline(always)]
fn is_sheltered(position: &Position, side: Color) -> bool {
    king::is_castled(position, side) && king::cover(position, side).any()
}
