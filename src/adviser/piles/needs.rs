//! What each card cannot do without, and how often it arises.
//!
//! A need must hold whenever the card is valid, as Not Anymore rests on it. For a `could` card a pawn that promotes
//! along the way counts as the piece that it becomes.

use super::need::Need::{
    self, AfterMove, AnyPawn, CastlingRight, EarlyMove, Endgame, KingsPawnFirst, NoEndgame, Only, Pawns, PawnsFacing,
    PawnsIn, PawnsOn, Pieces, UndecidedUntil,
};
use super::need::Whose::{Enemy, Own};
use crate::cards::{CardId, CardSet};
use crate::chess::Bitboard;
use crate::chess::Role::{self, Bishop, Knight, Queen, Rook};
use crate::facts::regions::squares;

const PAWN: Need = Pawns(Own, 1);
const TWO_PAWNS: Need = Pawns(Own, 2);
const ENEMY_PAWN: Need = Pawns(Enemy, 1);
const KNIGHT: Need = Pieces(Own, 1, &[Knight]);
const BISHOP: Need = Pieces(Own, 1, &[Bishop]);
const ROOK: Need = Pieces(Own, 1, &[Rook]);
const QUEEN: Need = Pieces(Own, 1, &[Queen]);
const MINOR: Need = Pieces(Own, 1, &[Knight, Bishop]);
const HEAVY: Need = Pieces(Own, 1, &[Rook, Queen]);
const LINE_PIECE: Need = Pieces(Own, 1, &[Bishop, Rook, Queen]);
const PIECE: Need = Pieces(Own, 1, &Role::PIECES);
const TWO_BISHOPS: Need = Pieces(Own, 2, &[Bishop]);
const TWO_ROOKS: Need = Pieces(Own, 2, &[Rook]);
const ENEMY_KNIGHT: Need = Pieces(Enemy, 1, &[Knight]);
const ENEMY_BISHOP: Need = Pieces(Enemy, 1, &[Bishop]);
const ENEMY_ROOK: Need = Pieces(Enemy, 1, &[Rook]);
const ENEMY_QUEEN: Need = Pieces(Enemy, 1, &[Queen]);
const ENEMY_MINOR: Need = Pieces(Enemy, 1, &[Knight, Bishop]);
const ENEMY_HEAVY: Need = Pieces(Enemy, 1, &[Rook, Queen]);
const ENEMY_LINE_PIECE: Need = Pieces(Enemy, 1, &[Bishop, Rook, Queen]);
const ENEMY_PIECE: Need = Pieces(Enemy, 1, &Role::PIECES);
const NO_PIECES: Need = Only(&[]);
const FAR_PAWN: Need = PawnsIn(Own, 1, Bitboard::ranks(5, 6), "on its sixth or seventh rank");
const OUTPOST_GUARD: Need = PawnsIn(Own, 1, Bitboard::ranks(2, 4), "on ranks 3 to 5 to guard an outpost");

/// The cards that share a list of needs. A card that is not here needs nothing that a game can run out of.
const NEEDS: &[(CardSet, &[Need])] = &[
    (
        CardSet::of(&[
            "doubled-pawns",
            "pawn-phalanx",
            "protected-passed-pawn",
            "connected-passed-pawns",
            "pawn-storm",
            "space-advantage",
            "weak-colour-complex",
            "backward-pawn",
            "crippled-majority",
        ]),
        &[TWO_PAWNS],
    ),
    (CardSet::of(&["tripled-pawns", "pawn-chain", "pawn-islands"]), &[Pawns(Own, 3)]),
    (
        CardSet::of(&[
            "isolated-pawn",
            "overextended-pawn",
            "pawn-majority",
            "passed-pawn",
            "extra-pawn",
            "pawn-fork",
            "luft",
            "blockaded-passed-pawn",
        ]),
        &[PAWN],
    ),
    (CardSet::of(&["isolated-queen-pawn"]), &[PawnsIn(Own, 1, squares("d4 d5"), "on the d-file in the centre")]),
    (CardSet::of(&["hanging-pawns"]), &[PawnsIn(Own, 2, squares("c4 d4 e4 f4"), "on its fourth rank, files c to f")]),
    (CardSet::of(&["blocked-pawns", "pawn-tension", "candidate-passed-pawn", "en-passant"]), &[PawnsFacing]),
    (CardSet::of(&["outside-passed-pawn"]), &[TWO_PAWNS, ENEMY_PAWN]),
    (CardSet::of(&["unstoppable-pawn"]), &[PAWN, Endgame]),
    (CardSet::of(&["pawn-on-seventh", "promotion", "underpromotion"]), &[FAR_PAWN]),
    (CardSet::of(&["rook-behind-passed-pawn"]), &[AnyPawn, ROOK]),
    (CardSet::of(&["pawn-break"]), &[TWO_PAWNS, PawnsFacing]),
    (CardSet::of(&["pawn-breakthrough"]), &[TWO_PAWNS, PawnsFacing, Endgame]),
    (CardSet::of(&["attack-the-base", "closed-centre"]), &[TWO_PAWNS, Pawns(Enemy, 2), PawnsFacing]),
    (CardSet::of(&["minority-attack"]), &[PAWN, Pawns(Enemy, 2)]),
    (CardSet::of(&["spare-tempo", "key-square", "triangulation"]), &[PAWN, NO_PIECES]),
    (CardSet::of(&["pawn-endgame", "opposition", "distant-opposition", "square-of-the-pawn"]), &[AnyPawn, NO_PIECES]),
    (CardSet::of(&["pawn-race"]), &[PAWN, ENEMY_PAWN, NO_PIECES]),
    (CardSet::of(&["knight-endgame"]), &[Only(&[Knight]), KNIGHT, ENEMY_KNIGHT]),
    (CardSet::of(&["bishop-endgame", "opposite-bishops-endgame"]), &[Only(&[Bishop]), BISHOP, ENEMY_BISHOP]),
    (CardSet::of(&["rook-endgame"]), &[Only(&[Rook]), ROOK, ENEMY_ROOK]),
    (CardSet::of(&["queen-endgame"]), &[Only(&[Queen]), QUEEN, ENEMY_QUEEN]),
    (CardSet::of(&["bishop-vs-knight-endgame"]), &[Only(&[Knight, Bishop]), BISHOP, ENEMY_KNIGHT]),
    (CardSet::of(&["lucena-position", "philidor-position"]), &[AnyPawn, Only(&[Rook]), ROOK, ENEMY_ROOK]),
    (CardSet::of(&["wrong-bishop"]), &[PAWN, Only(&[Bishop]), BISHOP]),
    (CardSet::of(&["open-game", "semi-open-game"]), &[EarlyMove, KingsPawnFirst, UndecidedUntil(2)]),
    (CardSet::of(&["closed-game", "indian-defence"]), &[EarlyMove, UndecidedUntil(7)]),
    (CardSet::of(&["gambit"]), &[EarlyMove, UndecidedUntil(24)]),
    (CardSet::of(&["carlsbad-structure"]), &[PawnsOn(Own, squares("d4 e3")), PawnsOn(Enemy, squares("c3 d4"))]),
    (
        CardSet::of(&["maroczy-bind"]),
        &[
            PawnsOn(Own, squares("c4 e4")),
            PawnsIn(Enemy, 1, squares("d2 d3"), "on the d-file, one step from home at most"),
        ],
    ),
    (CardSet::of(&["hedgehog"]), &[PawnsOn(Own, squares("a3 b3 d3 e3")), PawnsOn(Enemy, squares("c4"))]),
    (CardSet::of(&["stonewall"]), &[PawnsOn(Own, squares("c3 d4 e3 f4"))]),
    (CardSet::of(&["half-open-file"]), &[ENEMY_PAWN]),
    (CardSet::of(&["open-file-control", "back-rank-mate"]), &[HEAVY]),
    (CardSet::of(&["long-diagonal", "bishop-sacrifice"]), &[BISHOP]),
    (CardSet::of(&["hole"]), &[NoEndgame, ENEMY_MINOR]),
    (CardSet::of(&["outpost"]), &[OUTPOST_GUARD, MINOR]),
    (CardSet::of(&["weak-f-pawn"]), &[PawnsOn(Own, squares("f2"))]),
    (CardSet::of(&["classical-centre"]), &[PawnsOn(Own, squares("d4 e4"))]),
    (CardSet::of(&["cramped-position"]), &[AfterMove(15), Pieces(Own, 2, &Role::PIECES)]),
    (
        CardSet::of(&[
            "knight-on-the-rim",
            "centralised-knight",
            "dominated-knight",
            "knight-fork",
            "knight-sacrifice",
            "smothered-mate",
        ]),
        &[KNIGHT],
    ),
    (CardSet::of(&["knight-outpost", "knight-reroute"]), &[OUTPOST_GUARD, KNIGHT]),
    (CardSet::of(&["octopus-knight"]), &[PawnsIn(Own, 1, Bitboard::rank(4), "on its fifth rank"), KNIGHT]),
    (CardSet::of(&["good-knight-vs-bad-bishop"]), &[OUTPOST_GUARD, Pawns(Enemy, 2), KNIGHT, ENEMY_BISHOP]),
    (CardSet::of(&["fianchetto"]), &[PAWN, BISHOP]),
    (CardSet::of(&["bad-bishop", "good-bishop"]), &[TWO_PAWNS, PawnsFacing, BISHOP]),
    (CardSet::of(&["raking-bishops", "bishop-pair", "bodens-mate", "double-bishop-mate"]), &[TWO_BISHOPS]),
    (
        CardSet::of(&[
            "rook-on-open-file",
            "rook-on-seventh",
            "rook-lift",
            "seize-open-file",
            "invade-seventh",
            "rook-sacrifice",
            "king-and-rook-mate",
        ]),
        &[ROOK],
    ),
    (CardSet::of(&["rook-on-half-open-file"]), &[ENEMY_PAWN, ROOK]),
    (CardSet::of(&["two-rooks-on-seventh", "doubled-rooks", "connected-rooks", "blind-swine-mate"]), &[TWO_ROOKS]),
    (CardSet::of(&["boxed-in-rook"]), &[PawnsIn(Own, 1, Bitboard::ranks(1, 2), "on its second or third rank"), ROOK]),
    (CardSet::of(&["alekhines-gun"]), &[TWO_ROOKS, QUEEN]),
    (CardSet::of(&["queen-bishop-battery", "scholars-mate"]), &[QUEEN, BISHOP]),
    (
        CardSet::of(&[
            "centralised-queen",
            "queen-sacrifice",
            "kiss-of-death",
            "dovetail-mate",
            "swallowtail-mate",
            "epaulette-mate",
        ]),
        &[QUEEN],
    ),
    (CardSet::of(&["extra-piece", "hanging-piece", "overloaded-piece", "sacrifice", "desperado"]), &[PIECE]),
    (CardSet::of(&["exchange-up", "exchange-sacrifice"]), &[ROOK, ENEMY_MINOR]),
    (CardSet::of(&["bishop-vs-knight"]), &[BISHOP, ENEMY_KNIGHT]),
    (CardSet::of(&["opposite-coloured-bishops"]), &[BISHOP, ENEMY_BISHOP]),
    (CardSet::of(&["queen-vs-two-rooks"]), &[QUEEN, Pieces(Enemy, 2, &[Rook])]),
    (CardSet::of(&["rook-vs-two-minors"]), &[ROOK, Pieces(Enemy, 2, &[Knight, Bishop])]),
    (CardSet::of(&["piece-vs-pawns"]), &[Pawns(Enemy, 2), MINOR]),
    (
        CardSet::of(&["queenless-middlegame"]),
        &[Pieces(Own, 4, &[Knight, Bishop, Rook]), Pieces(Enemy, 4, &[Knight, Bishop, Rook])],
    ),
    (CardSet::of(&["king-in-the-centre"]), &[AfterMove(10), NoEndgame, ENEMY_QUEEN]),
    (CardSet::of(&["lost-castling"]), &[NoEndgame]),
    (CardSet::of(&["opposite-side-castling"]), &[PAWN, ENEMY_PAWN]),
    (CardSet::of(&["pawn-shield"]), &[PawnsIn(Own, 3, Bitboard::ranks(1, 2), "on its second or third rank")]),
    (CardSet::of(&["exposed-king", "open-file-near-king", "weak-back-rank"]), &[ENEMY_HEAVY]),
    (CardSet::of(&["outnumbered-king"]), &[Pieces(Enemy, 2, &Role::PIECES)]),
    (CardSet::of(&["lead-in-development"]), &[EarlyMove, NoEndgame]),
    (CardSet::of(&["undeveloped-piece"]), &[AfterMove(10), NoEndgame, MINOR]),
    (CardSet::of(&["development-complete"]), &[NoEndgame, TWO_ROOKS]),
    (CardSet::of(&["early-queen"]), &[EarlyMove, NoEndgame, QUEEN, Pieces(Own, 2, &[Knight, Bishop])]),
    (CardSet::of(&["same-piece-twice"]), &[EarlyMove]),
    (CardSet::of(&["develop-with-tempo"]), &[MINOR]),
    (CardSet::of(&["castling"]), &[CastlingRight]),
    (CardSet::of(&["cut-off-king"]), &[AnyPawn, Endgame, ROOK]),
    (CardSet::of(&["blockade"]), &[ENEMY_PAWN, MINOR]),
    (CardSet::of(&["simplification"]), &[PIECE, ENEMY_PIECE]),
    (CardSet::of(&["active-king", "zugzwang", "stalemate-trick"]), &[Endgame]),
    (CardSet::of(&["shouldering"]), &[AnyPawn, Endgame]),
    (CardSet::of(&["loose-piece"]), &[NoEndgame, Pieces(Own, 1, &[Knight, Bishop, Rook])]),
    (CardSet::of(&["absolute-pin"]), &[ENEMY_LINE_PIECE]),
    (CardSet::of(&["relative-pin"]), &[PIECE, ENEMY_LINE_PIECE]),
    (CardSet::of(&["king-queen-aligned"]), &[QUEEN, Pieces(Enemy, 1, &[Bishop, Rook])]),
    (
        CardSet::of(&[
            "discovered-attack-threat",
            "skewer",
            "pin",
            "winning-pin",
            "pile-on-the-pin",
            "discovered-attack",
            "discovered-check",
            "double-check",
            "x-ray",
            "windmill",
        ]),
        &[LINE_PIECE],
    ),
    (CardSet::of(&["fork", "trapped-piece"]), &[ENEMY_PIECE]),
    (CardSet::of(&["royal-fork"]), &[ENEMY_QUEEN]),
    (CardSet::of(&["greek-gift"]), &[PawnsOn(Enemy, squares("h2")), BISHOP, KNIGHT, QUEEN]),
    (CardSet::of(&["demolition"]), &[ENEMY_PAWN, PIECE]),
    (CardSet::of(&["ladder-mate"]), &[Pieces(Own, 2, &[Rook, Queen])]),
    (CardSet::of(&["anastasias-mate", "corner-mate"]), &[HEAVY, KNIGHT]),
    (CardSet::of(&["arabian-mate", "vukovic-mate"]), &[ROOK, KNIGHT]),
    (CardSet::of(&["hook-mate"]), &[PAWN, ROOK, KNIGHT]),
    (CardSet::of(&["opera-mate", "pillsburys-mate", "morphys-mate"]), &[ROOK, BISHOP]),
    (CardSet::of(&["kill-box-mate"]), &[ROOK, QUEEN]),
    (
        CardSet::of(&["lollis-mate"]),
        &[PawnsIn(Own, 1, squares("a6 c6 f6 h6"), "on its sixth rank beside the b- or g-file"), QUEEN],
    ),
    (CardSet::of(&["grecos-mate"]), &[ENEMY_PAWN, HEAVY, BISHOP]),
];

/// How often a card comes true within five moves in self-play, when its needs are met and nothing else points to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Frequency {
    Often,
    Sometimes,
    Seldom,
}

/// Three times in ten, or more.
const OFTEN: CardSet = CardSet::of(&[
    "pawn-majority",
    "half-open-file",
    "open-file-control",
    "hole",
    "centre-control",
    "queen-bishop-battery",
    "extra-pawn",
    "extra-piece",
    "bishop-pair",
    "check",
    "open-file-near-king",
    "same-piece-twice",
    "develop-with-tempo",
    "castling",
    "initiative",
    "rook-lift",
    "knight-reroute",
    "seize-open-file",
    "invade-seventh",
    "blockade",
    "simplification",
    "loose-piece",
    "hanging-piece",
    "underdefended-piece",
    "absolute-pin",
    "relative-pin",
    "discovered-attack-threat",
    "mate-threat",
    "skewer",
    "pin",
    "winning-pin",
    "pile-on-the-pin",
    "discovered-attack",
    "clearance",
    "fork",
    "double-attack",
    "capture-the-defender",
    "deflection",
    "attraction",
    "intermezzo",
    "counterattack",
    "quiet-move",
]);
/// Hardly ever. The named mates are among these.
const SELDOM: CardSet =
    CardSet::of(&["tripled-pawns", "underpromotion", "octopus-knight", "alekhines-gun", "windmill", "greek-gift"]);
/// The mates that are not rare.
const COMMON_MATES: CardSet =
    CardSet::of(&["mate-in-one", "mate-in-two", "mate-in-three", "back-rank-mate", "kiss-of-death"]);

pub(super) fn of(card: CardId) -> &'static [Need] {
    NEEDS.iter().find(|(cards, _)| cards.contains(card)).map_or(&[], |(_, needs)| needs)
}

pub(super) fn frequency(card: CardId) -> Frequency {
    if OFTEN.contains(card) {
        Frequency::Often
    } else if SELDOM.contains(card) || (card.family() == "checkmates" && !COMMON_MATES.contains(card)) {
        Frequency::Seldom
    } else {
        Frequency::Sometimes
    }
}
