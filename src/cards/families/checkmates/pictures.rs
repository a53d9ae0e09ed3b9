//! What each named mate looks like once it is on the board.

use super::net::Net;
use crate::chess::Role::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Role, Square, attacks};
use crate::facts::{king, regions};

/// The men of both sides that make the picture beside king and checker, or what it lacks.
pub(super) type Cast = Result<Bitboard, &'static str>;

/// One named mate.
pub(super) struct Picture {
    /// The kinds of man that may give it.
    pub by: &'static [Role],
    pub cast: fn(&Net) -> Cast,
    /// What follows "the rook on d8 mates the king on e8", with `{helpers}` and `{walls}` for each side's men.
    pub detail: &'static str,
}

const HEAVY: &[Role] = &[Rook, Queen];
const NOT_CORNERED: &str = "the king is not in a corner";
const NOT_IN_CONTACT: &str = "the mating piece does not stand next to the king";
const NOT_ALONG_EDGE: &str = "the check is not given along the edge of the board";
const NOT_ALONG_EDGE_FILE: &str = "the check is not given along the a- or h-file";
const NOT_FACE_TO_FACE: &str = "the mating piece does not stand directly in front of a king on the edge";

fn require(condition: bool, lack: &'static str) -> Result<(), &'static str> {
    if condition { Ok(()) } else { Err(lack) }
}

fn some(men: Bitboard, lack: &'static str) -> Cast {
    require(men.any(), lack).map(|()| men)
}

/// The squares next to the king that are off the line of the check.
fn off_line(net: &Net) -> Bitboard {
    net.ring() - net.check_line()
}

fn is_along_edge_file(net: &Net) -> bool {
    net.is_along_edge() && net.king.file() == net.checker.file()
}

pub(super) const BACK_RANK: Picture = Picture {
    by: HEAVY,
    cast: |net| {
        let back_rank = regions::rank(net.side, 8);
        require(net.check_line() == back_rank, "the check is not given along the king's back rank")?;
        require(net.walls().contains_all(off_line(net)), "the king's own men do not fill every square in front of it")?;
        Ok(off_line(net))
    },
    detail: " along the back rank, behind its own {walls}",
};

pub(super) const SMOTHERED: Picture = Picture {
    by: &[Knight],
    cast: |net| {
        require(net.walls() == net.ring(), "the king's own men do not fill every square around it")?;
        Ok(net.walls())
    },
    detail: ", which is walled in by its own {walls}",
};

pub(super) const LADDER: Picture = Picture {
    by: HEAVY,
    cast: |net| {
        require(net.is_along_edge(), NOT_ALONG_EDGE)?;
        let way_out = off_line(net);
        let (Some(first), Some(last)) = (way_out.first(), way_out.last()) else { return Err(NOT_ALONG_EDGE) };
        require(!net.walls().contains_all(way_out), "it is the king's own men that close the next line")?;
        let on_next_line = net.other_heavies() & attacks::line(first, last);
        let sealers = on_next_line.iter().filter(|&heavy| (net.covered_by(heavy) | heavy).contains_all(way_out));
        some(sealers.collect(), "no second rook or queen seals the next line")
    },
    detail: " along the edge, with the next line sealed by the {helpers}",
};

pub(super) const KING_AND_ROOK: Picture = Picture {
    by: &[Rook],
    cast: |net| {
        require(net.is_along_edge(), NOT_ALONG_EDGE)?;
        let (flights, king) = (off_line(net) - net.walls(), net.others(King));
        let covered = flights.any() && net.cover_of(king).contains_all(flights);
        require(covered, "it is not the other king that covers every flight off the edge")?;
        Ok(king)
    },
    detail: " along the edge, and the {helpers} covers every way off it",
};

pub(super) const KISS_OF_DEATH: Picture = Picture {
    by: &[Queen],
    cast: |net| require(net.is_face_to_face(), NOT_FACE_TO_FACE).map(|()| net.all_backers()),
    detail: " face to face, defended by the {helpers}",
};

pub(super) const SCHOLARS: Picture = Picture {
    by: &[Queen],
    cast: |net| {
        let on_weak_square = net.checker == Square::F7.relative(net.side) && net.is_contact();
        require(
            on_weak_square,
            net.side.pick(
                "the queen does not stand next to the king on f7",
                "the queen does not stand next to the king on f2",
            ),
        )?;
        require(regions::ranks(net.side, 7, 8).contains(net.king), "the king has left its first two ranks")?;
        require(!king::is_castled(net.position, !net.side), "the king is castled")?;
        some(net.backers(Bishop), "no bishop backs the queen")
    },
    detail: " before it has castled, backed by the {helpers}",
};

pub(super) const ANASTASIAS: Picture = Picture {
    by: HEAVY,
    cast: |net| {
        require(is_along_edge_file(net), NOT_ALONG_EDGE_FILE)?;
        let knights = some(net.covering(net.others(Knight), net.flights()), "no knight covers a flight")?;
        require(net.cover_of(knights).contains_all(net.flights()), "the knight does not cover every flight")?;
        Ok(knights | some(net.walls() & off_line(net), "no man of the king's own closes the next file")?)
    },
    detail: " on the edge file, with the flights closed by the {helpers} and by its own {walls}",
};

pub(super) const ARABIAN: Picture = Picture {
    by: &[Rook],
    cast: |net| {
        require(net.is_cornered(), NOT_CORNERED)?;
        require(net.is_contact(), NOT_IN_CONTACT)?;
        let knights = some(net.backers(Knight), "no knight defends the rook")?;
        let flight = (net.ring() & attacks::orthogonals(net.king)) - net.checker;
        some(net.covering(knights, flight), "the knight that defends the rook does not cover the flight")
    },
    detail: " in the corner, with the {helpers} both defending the rook and covering the flight",
};

/// The other bishops that cover a flight, on a diagonal parallel to the check or across it.
fn second_bishops(net: &Net, parallel: bool) -> Bitboard {
    let rises = |a: Square, b: Square| (a.file() < b.file()) == (a.rank() < b.rank());
    let fits = |&bishop: &Square| {
        let mut flights = (net.covered_by(bishop) & net.flights()).iter();
        flights.any(|flight| (rises(bishop, flight) == rises(net.checker, net.king)) == parallel)
    };
    (net.others(Bishop) - Bitboard::shade_of(net.checker)).iter().filter(fits).collect()
}

pub(super) const BODENS: Picture = Picture {
    by: &[Bishop],
    cast: |net| some(second_bishops(net, false), "no second bishop covers a flight on a crossing diagonal"),
    detail: ", with the {helpers} barring its flight on a crossing diagonal",
};

pub(super) const DOUBLE_BISHOP: Picture = Picture {
    by: &[Bishop],
    cast: |net| some(second_bishops(net, true), "no second bishop covers a flight on the neighbouring diagonal"),
    detail: ", with the {helpers} barring its flight on the neighbouring diagonal",
};

pub(super) const DOVETAIL: Picture = Picture {
    by: &[Queen],
    cast: |net| {
        require(net.is_contact() && !net.is_straight(), "the queen does not touch the king diagonally")?;
        let (files, ranks) = net.direction();
        let tail = net.walled_pair([(files, 0), (0, ranks)]);
        Ok(net.all_backers() | tail.ok_or("the king does not have two of its own men on the far side")?)
    },
    detail: ", defended by the {helpers}, and the last two flights are filled by its own {walls}",
};

pub(super) const SWALLOWTAIL: Picture = Picture {
    by: &[Queen],
    cast: |net| {
        require(net.is_contact() && net.is_straight(), "the queen does not touch the king on a rank or file")?;
        let (files, ranks) = net.direction();
        let tail = net.walled_pair([(files + ranks, ranks + files), (files - ranks, ranks - files)]);
        Ok(net.all_backers() | tail.ok_or("the king does not have its own men on both diagonals behind it")?)
    },
    detail: ", defended by the {helpers}, and the diagonals behind it are filled by its own {walls}",
};

pub(super) const EPAULETTE: Picture = Picture {
    by: &[Queen],
    cast: |net| {
        require(net.is_straight(), "the queen checks along a diagonal, not head-on")?;
        let (files, ranks) = net.direction();
        net.walled_pair([(ranks, files), (-ranks, -files)]).ok_or("the king does not have its own men on both sides")
    },
    detail: " head-on, between its own {walls}",
};

pub(super) const HOOK: Picture = Picture {
    by: &[Rook],
    cast: |net| {
        require(net.is_contact(), NOT_IN_CONTACT)?;
        let knights = some(net.backers(Knight), "no knight defends the rook")?;
        let pawns = some(net.covering(net.others(Pawn), knights), "no pawn defends the knight")?;
        Ok(pawns | (knights & net.cover_of(pawns)))
    },
    detail: ", held by the hook of the {helpers}",
};

pub(super) const OPERA: Picture = Picture {
    by: &[Rook],
    cast: |net| {
        require(net.is_on_edge(), "the king is not on the edge")?;
        require(net.is_contact(), NOT_IN_CONTACT)?;
        some(net.backers(Bishop), "no bishop defends the rook")
    },
    detail: " on the edge, defended by the {helpers}",
};

pub(super) const PILLSBURYS: Picture = Picture {
    by: &[Rook],
    cast: |net| {
        let corner = net.ring() & Bitboard::CORNERS;
        require(net.is_on_edge() && corner.any(), "the king is not on the edge next to a corner")?;
        require(!net.is_contact(), "the rook stands next to the king, not at a distance")?;
        some(net.covering(net.others(Bishop), corner), "no bishop covers the corner")
    },
    detail: " from a distance, with the corner covered by the {helpers}",
};

pub(super) const MORPHYS: Picture = Picture {
    by: &[Bishop],
    cast: |net| {
        require(net.is_cornered(), NOT_CORNERED)?;
        let wall = some(net.walls(), "no man of the king's own fills a flight")?;
        let off_edges = net.others(Rook) - attacks::orthogonals(net.king);
        Ok(wall | some(net.covering(off_edges, net.flights()), "no rook seals the next file or rank")?)
    },
    detail: " on the long diagonal, with one flight sealed by the {helpers} and the other filled by its own {walls}",
};

pub(super) const CORNER: Picture = Picture {
    by: &[Knight],
    cast: |net| {
        require(net.is_cornered(), NOT_CORNERED)?;
        some(net.covering(net.other_heavies(), net.flights()), "no rook or queen confines the king")
    },
    detail: ", which is kept in the corner by the {helpers}",
};

pub(super) const KILL_BOX: Picture = Picture {
    by: &[Rook],
    cast: |net| {
        require(net.is_contact(), NOT_IN_CONTACT)?;
        let queens = net.backers(Queen) & attacks::diagonals(net.checker);
        let across = queens.iter().filter(|queen| queen.distance(net.checker) == 2);
        some(across.collect(), "no queen defends the rook from two squares away on a diagonal")
    },
    detail: ", with the {helpers} defending it from the opposite corner of the box",
};

pub(super) const VUKOVIC: Picture = Picture {
    by: &[Rook],
    cast: |net| {
        require(net.is_face_to_face(), NOT_FACE_TO_FACE)?;
        let knights = some(net.covering(net.others(Knight), net.flights()), "no knight covers a flight")?;
        require(net.cover_of(knights).contains_all(net.flights()), "the knight does not cover every flight")?;
        Ok(knights)
    },
    detail: " face to face, with the flights covered by the {helpers}",
};

pub(super) const BLIND_SWINE: Picture = Picture {
    by: &[Rook],
    cast: |net| {
        let seventh = regions::rank(net.side, 7);
        require(seventh.contains(net.checker), "the mating rook is not on the seventh rank")?;
        let partners = net.covering(net.others(Rook) & seventh, net.ring() - net.walls());
        some(partners, "no second rook on the seventh rank takes part")
    },
    detail: ", together with the {helpers} on the same rank",
};

pub(super) const LOLLIS: Picture = Picture {
    by: &[Queen],
    cast: |net| {
        let on_square = [Square::G7, Square::B7].contains(&net.checker.relative(net.side)) && net.is_contact();
        let lack = net.side.pick(
            "the queen does not stand next to the king on g7 or b7",
            "the queen does not stand next to the king on g2 or b2",
        );
        require(on_square, lack)?;
        some(net.backers(Pawn), "no pawn defends the queen")
    },
    detail: ", defended by the {helpers}",
};

pub(super) const GRECOS: Picture = Picture {
    by: HEAVY,
    cast: |net| {
        require(net.is_cornered(), NOT_CORNERED)?;
        require(is_along_edge_file(net), NOT_ALONG_EDGE_FILE)?;
        let beside = Bitboard::of(net.king).beside() - net.walls();
        let bishops = some(net.covering(net.others(Bishop), beside), "no bishop covers a flight beside the king")?;
        let pawn = net.walls() & attacks::diagonals(net.king) & net.position.by_role(Pawn);
        Ok(bishops | some(pawn, "no pawn of the king's own fills the diagonal flight")?)
    },
    detail: " along the edge file, with one flight covered by the {helpers} and the other filled by its own {walls}",
};
