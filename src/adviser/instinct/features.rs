//! What a person sees of a position and of a move without calculating. Squares are seen from the mover's side.

use arrayvec::ArrayVec;

use crate::chess::{Bitboard, Color, History, Move, Position, Role, Square, attacks};
use crate::cpu::Portable;
use crate::facts::{Attacks, Pawns, king, material};
use crate::solvers::checks::{mate_in_one, mate_threat};

const MOST_FEATURES: usize = 28;
/// The ratings that were learnt from, in bands.
const LOWEST_BAND: u32 = 800;
const BAND_WIDTH: u32 = 200;
const BANDS: usize = 7;
const OPENING_MOVES: u32 = 8;

/// One of so many cases. A larger number counts as the last.
#[derive(Clone, Copy)]
struct Case(usize, usize);

fn flag(holds: bool) -> Case {
    Case(holds.into(), 2)
}

fn role(role: Role) -> Case {
    Case(role.index(), 6)
}

fn any_role(role: Option<Role>) -> Case {
    Case(role.map_or(6, Role::index), 7)
}

fn square(square: Square, side: Color) -> Case {
    Case(square.relative(side).index(), 64)
}

fn distance(from: Square, to: Option<Square>) -> Case {
    Case(to.map_or(6, |to| from.distance(to).min(5).into()), 7)
}

fn count(squares: Bitboard, cases: usize) -> Case {
    Case(squares.count() as usize, cases)
}

/// Which of the ranges between `limits` holds the number. A limit belongs to the range below it.
fn range(number: i32, limits: &[i32]) -> Case {
    Case(limits.partition_point(|&limit| limit < number), limits.len() + 1)
}

/// Nothing, a pawn, the exchange, a piece, a rook, or more.
fn stake(centipawns: i32) -> Case {
    range(centipawns, &[0, 100, 200, 300, 500])
}

/// The numbers of the features that hold. Each aspect has a block of numbers, one for each combination of its cases.
#[derive(Default)]
pub struct Features {
    list: ArrayVec<u16, MOST_FEATURES>,
    next_block: usize,
}

impl Features {
    /// How many features there are.
    pub fn kinds() -> usize {
        let start = History::default();
        Situation::new(&start, LOWEST_BAND).features_of(start.position().legal_moves()[0]).next_block
    }

    pub fn list(&self) -> &[u16] {
        &self.list
    }

    fn add<const N: usize>(&mut self, cases: [Case; N]) {
        let combine = |(index, size), Case(case, of): Case| (index * of + case.min(of - 1), size * of);
        let (index, size) = cases.into_iter().fold((0, 1), combine);
        self.list.push((self.next_block + index) as u16);
        self.next_block += size;
    }
}

/// What the side to move has before it.
pub struct Situation {
    position: Position,
    /// Where the opponent's last move went, and whether it took something.
    arrival: Option<Square>,
    was_capture: bool,
    /// The mover's own last move.
    own_last: Option<Move>,
    /// The most that the opponent threatens to win, and that the mover could win, by an exchange.
    danger: i32,
    chance: i32,
    faces_mate: bool,
    phase: Case,
    features: Features,
}

/// The most that `by` wins by an exchange on one of these squares.
fn most_to_win(position: &Position, squares: Bitboard, by: Color) -> i32 {
    (squares & position.by_color(!by)).iter().map(|square| position.exchange_on(square, by)).max().unwrap_or(0)
}

impl Situation {
    pub fn new(history: &History, elo: u32) -> Self {
        Self::imagined(history, *history.position(), elo)
    }

    /// With a board that is not quite the real one in place of the last.
    pub fn imagined(history: &History, position: Position, elo: u32) -> Self {
        let (us, mut moves) = (position.turn(), history.moves().rev());
        let (last, own_last) = (moves.next(), moves.next().map(|(_, mv)| mv));
        let arrival = last.map(|(_, mv)| mv.to());
        let was_capture = last.is_some_and(|(before, mv)| before.is_capture(mv));
        let (danger, chance) = (most_to_win(&position, Bitboard::ALL, !us), most_to_win(&position, Bitboard::ALL, us));
        let faces_mate = mate_threat(&position).is_some();
        let is_early = position.fullmoves() <= OPENING_MOVES;
        let phase = Case(if material::is_endgame(&position) { 2 } else { usize::from(!is_early) }, 3);

        let mut features = Features::default();
        features.add([Case(((elo.max(LOWEST_BAND) - LOWEST_BAND) / BAND_WIDTH) as usize, BANDS)]);
        features.add([range(position.fullmoves() as i32, &[1, 2, 3, 4, 6, 8, 11, 15, 20, 30])]);
        features.add([phase, range(position.material_lead(us), &[-6, -3, -1, 0, 2, 5])]);
        features.add([range(position.piece_material(!us), &[0, 3, 5, 9, 13, 20, 26])]);
        features.add([flag(position.is_check()), flag(faces_mate), stake(danger)]);
        features.add([flag(was_capture), stake(chance)]);
        features.add([flag(was_capture), any_role(last.map(|(before, mv)| before.mover(mv).role()))]);
        features.add([Case(arrival.map_or(64, |to| to.relative(us).index()), 65)]);
        features.add([Case(usize::from(position.king(us).file() / 2), 4), flag(position.has_castling_right(us))]);
        features.add([Case(usize::from(position.king(!us).file() / 2), 4)]);
        features.add([count(king::minors_at_home(&position, us), 5)]);
        Self { position, arrival, was_capture, own_last, danger, chance, faces_mate, phase, features }
    }

    /// Those that all moves share.
    pub fn features(&self) -> &[u16] {
        self.features.list()
    }

    pub fn features_of(&self, mv: Move) -> Features {
        let mut features = Features { list: ArrayVec::new(), next_block: self.features.next_block };
        let after = self.position.after(mv);
        self.add_path(mv, &after, &mut features);
        self.add_safety(mv, &after, &mut features);
        self.add_threats(mv, &after, &mut features);
        features
    }

    fn add_path(&self, mv: Move, after: &Position, features: &mut Features) {
        let (before, from, to) = (&self.position, mv.from(), mv.to());
        let (us, man) = (before.turn(), role(before.mover(mv).role()));
        let advance = i32::from(to.relative_rank(us)) - i32::from(from.relative_rank(us));
        let (prey, file) = (before.king(!us), Bitboard::file(to.file()));
        let approach = i32::from(from.distance(prey)) - i32::from(to.distance(prey));
        let is_same_man = self.own_last.is_some_and(|last| last.to() == from);
        let goes_back = is_same_man && self.own_last.is_some_and(|last| last.from() == to);
        let (reach, reach_before) = (after.attacks_from(to), before.attacks_from(from));
        let freedom = |reach: Bitboard| (reach - before.by_color(us)).count() as i32;
        let passed = Pawns::of(after, us).passed();
        let to_pawn = before.pawns(!us).iter().map(|pawn| to.distance(pawn).cmp(&from.distance(pawn))).min();

        features.add([self.phase, man, square(to, us)]);
        features.add([man, square(from, us)]);
        features.add([flag(mv.is_castle()), any_role(mv.promotion())]);
        features.add([man, range(advance, &[-2, -1, 0, 1]), Case(usize::from(from.distance(to)) / 2, 3)]);
        features.add([man, distance(to, Some(prey)), range(approach, &[-1, 0])]);
        features.add([man, distance(to, Some(before.king(us)))]);
        features.add([flag(self.was_capture), flag(before.is_capture(mv)), distance(to, self.arrival)]);
        features.add([man, Case(usize::from(is_same_man) + usize::from(goes_back), 3)]);
        features.add([distance(to, self.own_last.map(Move::to))]);
        features.add([man, range(freedom(reach) - freedom(reach_before), &[-4, -1, 0, 2, 5])]);
        features.add([man, flag(file.intersects(before.pawns(us))), flag(file.intersects(before.pawns(!us)))]);
        features.add([man, flag(passed.contains(to)), flag(to_pawn.is_some_and(std::cmp::Ordering::is_lt))]);
    }

    fn add_safety(&self, mv: Move, after: &Position, features: &mut Features) {
        let (before, from, to) = (&self.position, mv.from(), mv.to());
        let (us, man) = (before.turn(), role(before.mover(mv).role()));
        let cheapest =
            |position: &Position, men: Bitboard| Role::ALL.into_iter().find(|&r| men.intersects(position.by_role(r)));
        let (takers, chasers) = (after.attackers(to, !us), before.attackers(from, !us));
        let is_chased = self.arrival.is_some_and(|arrival| chasers.contains(arrival));
        let (gain, victim) = (before.see(mv), before.victim(mv));
        let left_hanging = most_to_win(after, Attacks::of(Portable, after, !us).all - to, !us);
        let attacked_friends = (after.attacks_from(to) & after.by_color(us)) - after.king(us);
        let guards = attacked_friends.iter().any(|friend| after.attackers(friend, !us).any());

        features.add([man, any_role(victim)]);
        features.add([flag(victim.is_some()), range(gain, &[-500, -300, -200, -100, 0, 100, 200, 300, 500])]);
        features.add([man, any_role(cheapest(after, takers)), flag(after.attackers(to, us).any())]);
        features.add([man, any_role(cheapest(before, chasers)), flag(is_chased)]);
        features.add([stake(before.exchange_on(from, !us)), flag(gain < 0)]);
        features.add([stake(self.danger), stake(left_hanging), flag(guards)]);
        features.add([flag(self.faces_mate), flag(mate_in_one(after).is_some())]);
    }

    fn add_threats(&self, mv: Move, after: &Position, features: &mut Features) {
        let (before, to) = (&self.position, mv.to());
        let (us, mover) = (before.turn(), before.mover(mv).role());
        let (reach, enemies) = (after.attacks_from(to), after.by_color(!us));
        let fresh = (reach & enemies) - before.attacks_from(mv.from());
        let dearest = |men: Bitboard| Role::ALL.into_iter().rfind(|&role| men.intersects(after.by_role(role)));
        let is_safe = flag(before.see(mv) >= 0);
        let ending = if after.has_legal_move() { 0 } else { 1 + usize::from(after.is_check()) };
        let attacked = Attacks::of(Portable, after, us).all;
        let behind = (attacks::of(mover.of(us), to, after.occupied() - (reach & enemies)) - reach) & enemies;
        let hits_arrival = self.arrival.is_some_and(|arrival| reach.contains(arrival));
        let ring = attacks::king(after.king(!us));

        features.add([Case(ending, 3), flag(after.is_check()), flag(mate_threat(after).is_some()), is_safe]);
        features.add([role(mover), any_role(dearest(fresh)), is_safe]);
        features.add([stake(most_to_win(after, fresh, us)), count(fresh - after.pawns(!us), 3), is_safe]);
        features.add([stake(self.chance), stake(most_to_win(after, attacked - fresh, us))]);
        features.add([any_role(dearest(behind)), flag(hits_arrival)]);
        features.add([count(reach & ring, 4), count(ring - attacked - enemies, 6)]);
    }
}
