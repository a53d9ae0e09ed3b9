//! A queen or rook against one piece, solved backwards for when the tables of distances are missing.
//!
//! The win can be thirty moves away, which is too far for a quick search. One bitboard holds all squares of the
//! defender's king for a placing of the three other men, which makes solving a matter of some tenths of a second.

use super::bishop_knight::around;
use crate::chess::{Bitboard, Color, Move, Position, Role, Square, attacks};

/// The attacker's king is mirrored into one quarter of the board.
const PLACINGS: usize = 16 * 64 * 64;

#[derive(Clone, Copy)]
struct Placing {
    king: Square,
    attacker: Square,
    defender: Square,
}

impl Placing {
    fn at(index: usize) -> Self {
        let king = Square::at((index >> 12 & 3) as u8, (index >> 14) as u8);
        Self { king, attacker: Square::new((index >> 6 & 63) as u8), defender: Square::new((index & 63) as u8) }
    }

    fn men(self) -> Bitboard {
        Bitboard::of(self.king) | Bitboard::of(self.attacker) | Bitboard::of(self.defender)
    }

    /// What a list has for this placing.
    fn look_up(self, list: &[Bitboard]) -> Bitboard {
        let (across, upwards) = (self.king.file() > 3, self.king.rank() > 3);
        let mirror = (7 * usize::from(across)) | (56 * usize::from(upwards));
        let [king, attacker, defender] = [self.king, self.attacker, self.defender].map(|man| man.index() ^ mirror);
        let found = list[(king / 8 * 4 + king % 8) << 12 | attacker << 6 | defender];
        let turned = if across { Bitboard(found.0.reverse_bits()) } else { found };
        if across == upwards { turned } else { turned.mirrored() }
    }
}

/// Each list has, for each placing, squares of the defender's king.
pub struct Duel {
    /// The attacker's piece and the defender's.
    roles: [Role; 2],
    /// Where that king stands in no check.
    free: Vec<Bitboard>,
    /// The attacker is to move, and mates or wins the piece.
    won: Vec<Bitboard>,
    /// The defender is to move, and that happens within as many moves as the list's number.
    lost: Vec<Vec<Bitboard>>,
}

impl Duel {
    /// Those of the winning `moves` that mate or win the piece soonest. None in another ending, or if the time ran out
    /// first. The work so far is kept in `kept`.
    pub fn quickest(
        kept: &mut Option<Self>,
        position: &Position,
        moves: &[Move],
        has_time: impl Fn() -> bool,
    ) -> Option<Vec<Move>> {
        let strong = position.turn();
        let piece = |position: &Position, side| (position.by_color(side) - position.by_role(Role::King)).single();
        let roles = [position.role_at(piece(position, strong)?)?, position.role_at(piece(position, !strong)?)?];
        let is_duel = matches!(roles[0], Role::Queen | Role::Rook) && roles[1] != Role::Pawn;
        // The search sees a capture that wins.
        let ends_of = |mv: &Move| {
            let after = position.after(*mv);
            let placing = Placing {
                king: after.king(strong),
                attacker: piece(&after, strong)?,
                defender: piece(&after, !strong)?,
            };
            Some((*mv, placing, after.king(!strong)))
        };
        let ends = moves.iter().map(ends_of).collect::<Option<Vec<_>>>().filter(|_| is_duel)?;
        kept.take_if(|duel| duel.roles != roles);
        for distance in 0.. {
            while kept.as_ref().is_none_or(|duel| duel.lost.len() <= distance) {
                match kept {
                    _ if !has_time() => return None,
                    None => *kept = Some(Self::new(roles)),
                    Some(Self { lost, .. }) if matches!(&lost[..], [.., one, next] if one == next) => return None,
                    Some(duel) => duel.advance(),
                }
            }
            let lost = &kept.as_ref()?.lost[distance];
            let quickest = ends.iter().filter(|(_, placing, prey)| placing.look_up(lost).contains(*prey));
            if let moves @ [_, ..] = &quickest.map(|&(mv, ..)| mv).collect::<Vec<_>>()[..] {
                return Some(moves.to_vec());
            }
        }
        None
    }

    fn new(roles: [Role; 2]) -> Self {
        let mut duel = Self { roles, free: Vec::new(), won: vec![Bitboard::EMPTY; PLACINGS], lost: Vec::new() };
        duel.free = each_placing(|placing| !(duel.attacked(placing, placing.men()) | placing.men()));
        duel.lost.push(each_placing(|placing| duel.losses(placing)));
        duel
    }

    fn advance(&mut self) {
        let lost = &self.lost[self.lost.len() - 1];
        self.won = each_placing(|placing| self.wins(placing, lost));
        self.lost.push(each_placing(|placing| self.losses(placing)));
    }

    fn reach(&self, side: usize, from: Square, men: Bitboard) -> Bitboard {
        attacks::of(self.roles[side].of(Color::White), from, men)
    }

    fn attacked(&self, placing: Placing, men: Bitboard) -> Bitboard {
        attacks::king(placing.king) | self.reach(0, placing.attacker, men)
    }

    /// A defending king in the piece's way would be in check, so it is not among the free squares.
    fn wins(&self, placing: Placing, lost: &[Bitboard]) -> Bitboard {
        let Placing { king, attacker, defender } = placing;
        let kings = (attacks::king(king) - Bitboard::of(attacker)).iter().map(|king| Placing { king, ..placing });
        let reach = self.reach(0, attacker, placing.men()) - Bitboard::of(king);
        let afters = kings.chain(reach.iter().map(|attacker| Placing { attacker, ..placing }));
        let worth = |after: Placing| {
            if after.king == defender || after.attacker == defender {
                self.bare_king_loses(after)
            } else {
                after.look_up(lost)
            }
        };
        afters.map(worth).fold(Bitboard::EMPTY, |all, more| all | more) & placing.look_up(&self.free)
    }

    /// After the capture, unless it is stalemate or the king takes back.
    fn bare_king_loses(&self, placing: Placing) -> Bitboard {
        let (men, guarded) = (placing.men(), attacks::king(placing.king));
        let attacked = self.attacked(placing, men);
        let takes_back = around(Bitboard::of(placing.attacker) - guarded);
        (attacked | around(!(attacked | men))) - men - guarded - takes_back
    }

    fn losses(&self, placing: Placing) -> Bitboard {
        let Placing { king, attacker, defender } = placing;
        let (men, reach) = (placing.men(), self.reach(1, defender, placing.men()));
        let attacked = self.attacked(placing, men);
        let steps = !(attacked | Bitboard::of(king) | Bitboard::of(defender));
        let (mut can_move, mut escapes) = (around(steps), around(steps - placing.look_up(&self.won)));
        for to in reach - Bitboard::of(king) {
            let (after, is_clear) = (Placing { defender: to, ..placing }, !attacks::between(defender, to));
            let (free, won) = if to == attacker {
                (Bitboard::ALL, Bitboard::EMPTY)
            } else {
                (after.look_up(&self.free), after.look_up(&self.won))
            };
            can_move |= is_clear & free;
            escapes |= (is_clear & free) - won;
        }
        let gives_no_check = if reach.contains(king) { attacks::between(defender, king) } else { Bitboard::ALL };
        ((can_move | attacked) & gives_no_check) - escapes - men - attacks::king(king)
    }
}

/// A placing with two men on one square gets no squares.
fn each_placing(squares: impl Fn(Placing) -> Bitboard) -> Vec<Bitboard> {
    let of = |placing: Placing| if placing.men().count() == 3 { squares(placing) } else { Bitboard::EMPTY };
    (0..PLACINGS).map(Placing::at).map(of).collect()
}
