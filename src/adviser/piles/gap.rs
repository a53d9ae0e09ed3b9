//! How far a game is from one thing that a card cannot do without.

use super::reach;
use crate::cards::need::{Need, Roles, Whose};
use crate::cards::words;
use crate::chess::{Bitboard, Color, History, Role};
use crate::facts::Facts;
use crate::facts::material::{self, ENDGAME_POINTS};

/// An endgame is near when trading this many points each would make one.
const POINTS_TO_TRADE: i32 = 6;
/// A kind of ending is near when at most this many pieces must go.
const PIECES_TO_GO: u32 = 2;
/// A formation is near when at most this many of its pawns are missing.
const PAWNS_TO_PLACE: u32 = 2;
const NAMED_SQUARES: usize = 4;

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

impl Need {
    pub(super) fn gap(self, history: &History, facts: &Facts, side: Color) -> Gap {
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
            Self::PawnsIn(whose, least, region) => {
                let owner = whose.of(side);
                let (pawns, goals) = (position.pawns(owner), region.relative(owner));
                let has = |squares: Bitboard| (pawns & squares).count() >= least;
                Gap::from(has(goals), has(goals | goals.forward(!owner)), has(reach::approaches(owner, goals)))
            }
            Self::PawnsFacing => Gap::for_good(reach::pawns_can_meet(history)),
            Self::Pieces(whose, least, roles) => pieces_gap(history, whose.of(side), least, roles),
            Self::CastlingRight(whose) => Gap::for_good(position.has_castling_right(whose.of(side))),
            Self::ThroughMove(last) => Gap::for_good(position.fullmoves() <= last),
            Self::AfterMove(number) => Gap::from(position.fullmoves() > number, true, true),
            Self::UndecidedUntil(_) if !history.is_whole_game() => Gap::Near,
            Self::UndecidedUntil(plies) => Gap::for_good(history.moves().nth(plies - 1).is_none()),
            Self::FirstMove(wanted) => {
                let first = history.moves().next().filter(|_| history.is_whole_game());
                Gap::for_good(first.is_none_or(|(_, mv)| mv == wanted))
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
    pub(super) fn lack(self, gap: Gap, history: &History, side: Option<Color>) -> String {
        let is_final = gap == Gap::Never;
        let has_no = |whose: Whose, what: String| match side.map(|side| whose.of(side)) {
            Some(owner) if is_final => format!("{owner} can no longer have {what}"),
            Some(owner) => format!("{owner} does not have {what}"),
            None if is_final => format!("Neither side can still have {what}"),
            None => format!("It needs {what}"),
        };
        let place = |whose: Whose, squares: Bitboard, say: fn(Bitboard) -> String| match side {
            Some(side) => say(squares.relative(whose.of(side))),
            None => format!("{} (for Black, {})", say(squares), say(squares.mirrored())),
        };
        let number = history.position().fullmoves();
        match self {
            Self::AnyPawn => "It needs a pawn, and pawns never return.".to_owned(),
            Self::Pawns(whose, least) => {
                format!("{}, as pawns never return.", has_no(whose, words::count(least, "pawn")))
            }
            Self::PawnsOn(whose, squares) => {
                let pawns = words::by_number(squares, "a pawn", "pawns");
                format!("{}.", has_no(whose, format!("{pawns} on {}", place(whose, squares, words::list))))
            }
            Self::PawnsIn(whose, least, region) => {
                format!(
                    "{}.",
                    has_no(whose, format!("{} on {}", words::count(least, "pawn"), place(whose, region, area)))
                )
            }
            Self::PawnsFacing => "No white pawn can meet a black one any more.".to_owned(),
            Self::Pieces(whose, least, roles) => {
                let ending = if is_final {
                    "not even by a return or a promotion"
                } else {
                    "so a piece must come back or a pawn promote"
                };
                format!("{}, {ending}.", has_no(whose, roles.in_words(least)))
            }
            Self::CastlingRight(whose) => {
                format!("{}: a return restores none.", has_no(whose, "a castling right".to_owned()))
            }
            Self::ThroughMove(last) => format!("It holds only through move {last}, and this is move {number}."),
            Self::AfterMove(last) => format!("It counts only after move {last}, and this is move {number}."),
            Self::UndecidedUntil(_) if !is_final => "It depends on the first moves, which are not given.".to_owned(),
            Self::UndecidedUntil(_) | Self::FirstMove(_) => "The game began in another way.".to_owned(),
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
fn strangers(history: &History, roles: Roles) -> Bitboard {
    (Roles::PIECES - roles).each().map(|role| history.position().by_role(role)).collect()
}

/// A defender returns the cheapest piece as a rule, so only one of that worth is likely to come back soon.
fn pieces_gap(history: &History, owner: Color, least: u32, roles: Roles) -> Gap {
    let present = roles.on_board(history.position(), owner);
    let cheapest = history.captured().kinds(owner).next().map(|kind| kind.role().points());
    let is_next =
        |role: Role| Some(role.points()) == cheapest && reach::captured(history, owner, Roles::of(&[role])) > 0;
    let is_near = present + 1 >= least && roles.each().any(is_next);
    Gap::from(present >= least, is_near, reach::most_pieces(history, owner, roles) >= least)
}

/// A few squares by name, and many by the ranks and files that they span.
fn area(region: Bitboard) -> String {
    let region = region - Bitboard::BACK_RANKS;
    let (squares, ranks) = (words::by_file(region), words::ranks(region));
    match squares[..] {
        [] => "a square that no pawn can reach".to_owned(),
        _ if squares.len() <= NAMED_SQUARES => words::any_of(region),
        [first, .., last] if last.file() - first.file() < 7 => {
            format!("{ranks}, files {} to {}", first.file_letter(), last.file_letter())
        }
        _ => ranks,
    }
}
