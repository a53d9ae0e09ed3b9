//! One thing that a pattern cannot do without, and how far a game is from it.

use super::reach;
use crate::cards::words;
use crate::chess::{Bitboard, Color, History, Move, Role, Square};
use crate::facts::Facts;
use crate::facts::material::{self, ENDGAME_POINTS, LAST_OPENING_MOVE};

/// An endgame is near when trading this many points each would make one.
const POINTS_TO_TRADE: i32 = 6;
/// A kind of ending is near when at most this many pieces must go.
const PIECES_TO_GO: u32 = 2;
/// A formation is near when at most this many of its pawns are missing.
const PAWNS_TO_PLACE: u32 = 2;

/// How far a need is from being met. Only `Never` is a promise; the others are estimates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    None,
    Near,
    Far,
    Never,
}

impl Gap {
    fn from(is_met: bool, is_near: bool, is_possible: bool) -> Self {
        match (is_possible, is_met, is_near) {
            (false, ..) => Self::Never,
            (true, true, _) => Self::None,
            (true, false, true) => Self::Near,
            (true, false, false) => Self::Far,
        }
    }

    fn for_good(is_met: bool) -> Self {
        if is_met { Self::None } else { Self::Never }
    }
}

/// Whose men are needed: those of the side that has the pattern, or its enemy's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Whose {
    Own,
    Enemy,
}

impl Whose {
    fn of(self, side: Color) -> Color {
        if self == Self::Own { side } else { !side }
    }
}

/// Squares are given as if their pawns were White's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Need {
    AnyPawn,
    Pawns(Whose, u32),
    /// A pawn on each of these squares.
    PawnsOn(Whose, Bitboard),
    /// So many pawns in a part of the board, with its name.
    PawnsIn(Whose, u32, Bitboard, &'static str),
    /// A white and a black pawn that have not passed each other.
    PawnsFacing,
    /// So many pieces of these kinds.
    Pieces(Whose, u32, &'static [Role]),
    CastlingRight,
    /// Move 15 at the latest.
    EarlyMove,
    AfterMove(u32),
    /// The game is not yet so many plies old, after which the card is decided.
    UndecidedUntil(usize),
    KingsPawnFirst,
    NoEndgame,
    Endgame,
    /// No piece of any other kind on the board.
    Only(&'static [Role]),
}

impl Need {
    pub fn gap(self, history: &History, facts: &Facts, side: Color) -> Gap {
        let position = history.position();
        let most_points = |of: &dyn Fn(Color) -> i32| of(Color::White).max(of(Color::Black));
        match self {
            Self::AnyPawn => Gap::for_good(position.by_role(Role::Pawn).any()),
            Self::Pawns(whose, least) => Gap::for_good(position.pawns(whose.of(side)).count() >= least),
            Self::PawnsOn(whose, squares) => {
                let owner = whose.of(side);
                let (pawns, goals) = (position.pawns(owner), squares.relative(owner));
                let missing = (goals - pawns).count();
                Gap::from(missing == 0, missing <= PAWNS_TO_PLACE, reach::can_fill(owner, pawns, goals))
            }
            Self::PawnsIn(whose, least, region, _) => {
                let owner = whose.of(side);
                let (pawns, goals) = (position.pawns(owner), region.relative(owner));
                let has = |squares: Bitboard| (pawns & squares).count() >= least;
                Gap::from(has(goals), has(goals | goals.forward(!owner)), has(reach::approaches(owner, goals)))
            }
            Self::PawnsFacing => Gap::for_good(reach::pawns_can_meet(history)),
            Self::Pieces(whose, least, roles) => pieces_gap(history, whose.of(side), least, roles),
            Self::CastlingRight => Gap::for_good(position.has_castling_right(side)),
            Self::EarlyMove => Gap::for_good(position.fullmoves() <= LAST_OPENING_MOVE),
            Self::AfterMove(number) => Gap::from(position.fullmoves() > number, true, true),
            Self::UndecidedUntil(_) if !history.is_whole_game() => Gap::Near,
            Self::UndecidedUntil(plies) => Gap::for_good(history.moves().nth(plies - 1).is_none()),
            Self::KingsPawnFirst => {
                let first = history.moves().next().filter(|_| history.is_whole_game());
                Gap::for_good(first.is_none_or(|(_, mv)| mv == Move::new(Square::E2, Square::E4)))
            }
            Self::NoEndgame => {
                let is_possible = most_points(&|side| reach::most_points(history, side)) > ENDGAME_POINTS;
                let is_near = most_points(&|side| position.piece_material(side)) > ENDGAME_POINTS - POINTS_TO_TRADE;
                Gap::from(!facts.is_endgame(), is_near, is_possible)
            }
            Self::Endgame => {
                let is_near = most_points(&|side| position.piece_material(side)) <= ENDGAME_POINTS + POINTS_TO_TRADE;
                Gap::from(material::is_endgame(position), is_near, true)
            }
            Self::Only(roles) => {
                let others = strangers(history, roles).count();
                Gap::from(others == 0, others <= PIECES_TO_GO, true)
            }
        }
    }

    /// What is lacking, for one side's pattern or for both alike.
    pub fn lack(self, gap: Gap, history: &History, side: Option<Color>) -> String {
        let is_final = gap == Gap::Never;
        let has_no = |whose: Whose, what: String| match side.map(|side| whose.of(side)) {
            Some(owner) if is_final => format!("{owner} can no longer have {what}"),
            Some(owner) => format!("{owner} does not have {what}"),
            None if is_final => format!("Neither side can still have {what}"),
            None => format!("It needs {what}"),
        };
        let number = history.position().fullmoves();
        match self {
            Self::AnyPawn => "It needs a pawn, and pawns never return.".to_owned(),
            Self::Pawns(whose, least) => {
                format!("{}, as pawns never return.", has_no(whose, words::count(least, "pawn")))
            }
            Self::PawnsOn(whose, squares) => {
                let seen = side.map_or(squares, |side| squares.relative(whose.of(side)));
                let what = format!("{} on {}", words::by_number(seen, "a pawn", "pawns"), words::list(seen));
                let colours = if side.is_none() {
                    format!(" (for Black, {})", words::list(seen.mirrored()))
                } else {
                    String::new()
                };
                format!("{}{colours}.", has_no(whose, what))
            }
            Self::PawnsIn(whose, least, _, name) => {
                format!("{}.", has_no(whose, format!("{} {name}", words::count(least, "pawn"))))
            }
            Self::PawnsFacing => "No white pawn can meet a black one any more.".to_owned(),
            Self::Pieces(whose, least, roles) => {
                let ending = if is_final {
                    "not even by a return or a promotion"
                } else {
                    "so a piece must come back or a pawn promote"
                };
                format!("{}, {ending}.", has_no(whose, pieces_in_words(least, roles)))
            }
            Self::CastlingRight => {
                format!("{}: a return restores none.", has_no(Whose::Own, "a castling right".to_owned()))
            }
            Self::EarlyMove => format!("It holds only through move {LAST_OPENING_MOVE}, and this is move {number}."),
            Self::AfterMove(last) => format!("It counts only after move {last}, and this is move {number}."),
            Self::UndecidedUntil(_) if !is_final => "It depends on the first moves, which are not given.".to_owned(),
            Self::UndecidedUntil(_) | Self::KingsPawnFirst => "The game began in another way.".to_owned(),
            Self::NoEndgame if is_final => {
                "Too few men are left for this endgame ever to become a middlegame.".to_owned()
            }
            Self::NoEndgame => "It does not count in an endgame, so pieces must come back first.".to_owned(),
            Self::Endgame => "It needs an endgame, so more pieces must be traded.".to_owned(),
            Self::Only(roles) => {
                format!(
                    "It needs {} to leave the board first.",
                    words::count(strangers(history, roles).count(), "piece")
                )
            }
        }
    }
}

/// The pieces on the board that are of none of these kinds.
fn strangers(history: &History, roles: &[Role]) -> Bitboard {
    let others = Role::PIECES.into_iter().filter(|role| !roles.contains(role));
    others.map(|role| history.position().by_role(role)).collect()
}

/// A defender returns the cheapest piece as a rule, so only one of that worth is likely to come back soon.
fn pieces_gap(history: &History, owner: Color, least: u32, roles: &[Role]) -> Gap {
    let present = reach::on_board(history, owner, roles);
    let cheapest = history.captured().kinds(owner).next().map(|kind| kind.role().points());
    let is_next = |role: &Role| Some(role.points()) == cheapest && reach::captured(history, owner, &[*role]) > 0;
    let is_near = present + 1 >= least && roles.iter().any(is_next);
    Gap::from(present >= least, is_near, reach::most_pieces(history, owner, roles) >= least)
}

/// "two rooks", or "one knight or bishop".
fn pieces_in_words(least: u32, roles: &[Role]) -> String {
    let Some((first, rest)) = roles.split_first().filter(|_| roles.len() < Role::PIECES.len()) else {
        return words::count(least, "piece");
    };
    let plural = if least > 1 { "s" } else { "" };
    let names =
        std::iter::once(words::count(least, first.name())).chain(rest.iter().map(|role| format!("{role}{plural}")));
    words::join(&names.collect::<Vec<_>>(), "or")
}
