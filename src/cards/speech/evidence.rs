//! Holds the details of a sentence against the claims that a detector found.

use super::details::{Details, Mention, PLACES};
use crate::cards::{CardText, Claim, Kind, words};
use crate::chess::{Bitboard, Color, History, Move, Piece, Position, Role, Square};

/// The men and squares that take part in a claim.
struct Evidence<'a> {
    claim: &'a Claim,
    /// Each square with a man that stands or arrives there.
    men: Vec<(Square, Piece)>,
    squares: Bitboard,
    /// The squares at which it happens. "Fork your king and rook on c7" does not put the rook there.
    scene: Bitboard,
    won: Vec<Role>,
    /// The side's moves in the line.
    own_moves: Vec<(Move, Piece)>,
    mates: bool,
}

impl<'a> Evidence<'a> {
    fn of(claim: &'a Claim, history: &History) -> Self {
        let (position, mut squares) = (claim.position(), claim.squares.iter().copied().collect::<Bitboard>());
        let (mut men, mut scene, mut won) = (Vec::new(), squares - position.occupied(), Vec::new());
        let mut own_moves = Vec::new();
        let mut now = claim.line_start();
        for &mv in &claim.line {
            if Some(now.turn()) == claim.side {
                own_moves.push((mv, now.mover(mv)));
                won.extend(now.victim(mv));
            }
            now = now.after(mv);
        }
        let mates = !claim.line.is_empty() && now.is_checkmate();
        let first = own_moves.first().filter(|_| !claim.standing);
        let last = own_moves.last().filter(|_| mates && claim.card.family() == "checkmates");
        for &(mv, mover) in first.into_iter().chain(last) {
            men.extend(
                [(mv.to(), mover)].into_iter().chain(mv.promotion().map(|role| (mv.to(), role.of(mover.color())))),
            );
            (squares, scene) = (squares | mv.from() | mv.to(), scene | mv.to());
        }
        if claim.standing {
            scene |= squares & claim.side.map_or(Bitboard::EMPTY, |side| position.by_color(side));
        }
        men.extend(squares.iter().filter_map(|square| Some((square, position.piece_at(square)?))));
        if claim.card.kind() == Kind::Past {
            // A named opening is all of its moves.
            let played = history.moves().filter(|(_, mv)| claim.side.is_none() || claim.squares.contains(&mv.to()));
            men.extend(played.map(|(before, mv)| (mv.to(), before.mover(mv))));
            squares |= men.iter().map(|man| man.0).collect::<Bitboard>();
        }
        Self { claim, men, squares, scene, won, own_moves, mates }
    }

    fn has_man(&self, mention: &Mention, place: Bitboard) -> bool {
        self.men.iter().any(|&(square, man)| place.contains(square) && is_such(mention, man))
    }

    fn shows(&self, mention: &Mention) -> bool {
        let first = self.claim.line.first().filter(|_| !self.claim.standing);
        if let (Some(written), Some(&first)) = (&mention.written, first) {
            // "With d5" may also speak of the man that stands there.
            let is_square = || written.len() == 2 && self.squares.intersects(mention.place);
            return mention.move_in(&self.claim.line_start()).map_or_else(is_square, |mv| {
                mv == first || (mv.to() == first.to() && written.len() == 2 && first.promotion().is_some())
            });
        }
        let Some(role) = mention.role else { return self.squares.intersects(mention.place) };
        self.has_man(mention, mention.place)
            || (self.scene.intersects(mention.place) && self.has_man(mention, Bitboard::ALL))
            || (mention.is_prize && self.won.contains(&role))
    }

    /// Whether the man or square that the sentence is about is the pattern's subject, and not just a part of it.
    fn has_subject(&self, mentions: &[Mention]) -> bool {
        let Some(&subject) = self.claim.squares.first() else { return true };
        let (text, man) = (self.claim.card.text(), self.claim.position().piece_at(subject));
        let is_its = |mention: &&Mention| man.is_some_and(|man| mention.owner.is_none_or(|owner| owner == man.color()));
        let men = || mentions.iter().filter(|mention| mention.role.is_some()).filter(is_its);
        let about: Vec<&Mention> = match Subject::of(&text) {
            None => return true,
            Some(Subject::Square) => {
                let mut squares = mentions.iter().filter_map(|mention| mention.place.single()).peekable();
                return squares.peek().is_none() || squares.any(|square| square == subject);
            }
            Some(Subject::Man(role)) => men().filter(|mention| mention.role == Some(role)).collect(),
            Some(Subject::Victim) => {
                let mut victims = men().filter(|mention| mention.owner.is_some() && !mention.is_prize);
                victims.next().into_iter().collect()
            }
            Some(Subject::AnyMan) => {
                let first_owned = men().find(|mention| mention.owner.is_some());
                men().filter(|mention| first_owned.is_none_or(|first| first.list == mention.list)).collect()
            }
        };
        let is_subject =
            |mention: &&Mention| mention.place.contains(subject) && man.is_some_and(|man| is_such(mention, man));
        about.is_empty() || about.iter().any(is_subject)
    }

    /// Whether a man that is no part of the pattern is only spoken of on the side, and truly: "…in front of my rook".
    fn is_aside(&self, mention: &Mention, mentions: &[Mention]) -> bool {
        if mention.role.is_none() || mention.written.is_some() || !is_on_board(mention, self.claim.position()) {
            return false;
        }
        let is_helper = self.mates && mention.owner.is_none_or(|owner| Some(owner) == self.claim.side);
        let is_named = |&(square, man): &(Square, Piece)| {
            mentions.iter().any(|other| other.role.is_some() && other.place.contains(square) && is_such(other, man))
        };
        let mut theirs = self.men.iter().filter(|(_, man)| mention.owner.is_none_or(|owner| owner == man.color()));
        let is_list_shown = mentions.iter().any(|other| other.list == mention.list && self.shows(other));
        if is_list_shown {
            return is_helper;
        }
        let is_enemys =
            mention.owner.is_some() && mention.owner != self.claim.side && self.claim.card.kind() != Kind::Could;
        (mention.list != mentions[0].list || is_enemys) && theirs.all(is_named)
    }

    fn bears_out(&self, mention: &Mention, mentions: &[Mention]) -> bool {
        self.shows(mention) || self.is_aside(mention, mentions) || self.is_follow_up(mention, mentions)
    }

    /// "With Qg8+ and Nf7#": a later move of the line, after its first was named.
    fn is_follow_up(&self, mention: &Mention, mentions: &[Mention]) -> bool {
        let is_played = |&(mv, man): &(Move, Piece)| mention.place.contains(mv.to()) && is_such(mention, man);
        mention.written.is_some()
            && self.own_moves.iter().skip(1).any(is_played)
            && mentions.iter().any(|other| other.written.is_some() && self.shows(other))
    }

    /// Whether it is one of several instances that the sentence lists. Two targets of two forks are no fork.
    fn is_listed(&self, mentions: &[Mention]) -> bool {
        let shows_each_list = mentions
            .iter()
            .all(|mention| mentions.iter().any(|other| other.list == mention.list && self.bears_out(other, mentions)));
        let enemy = self.claim.side.map(|side| !side).filter(|_| self.claim.card.kind() == Kind::Could);
        let targets = self.men.iter().filter(|(_, man)| Some(man.color()) == enemy).count();
        let named = || {
            mentions.iter().filter(|mention| {
                mention.written.is_none() && mention.role.is_some() && mention.owner != self.claim.side
            })
        };
        let least = targets.min(named().count()).min(2);
        shows_each_list && named().filter(|mention| self.shows(mention)).count() >= least
    }
}

/// What a card's template says of its first square.
enum Subject {
    /// "An outpost on {0}".
    Square,
    /// "Pawn on {0}".
    Man(Role),
    /// "{man0} is pinned".
    AnyMan,
    /// "Pin {your} {man0} to".
    Victim,
}

impl Subject {
    fn of(card: &CardText) -> Option<Self> {
        let template = &card.say;
        if card.kind != Kind::Is {
            return template.contains("{your} {man0} to ").then_some(Self::Victim);
        }
        if template.contains("{man0} is ") || template.contains("{man0} has ") {
            return Some(Self::AnyMan);
        }
        let (before, after) = template.split_once(" on {0}")?;
        let role = Role::ALL.into_iter().find(|role| before.ends_with(role.name()));
        let is_one_of_several = after.starts_with(" and {1}") || after.starts_with(", {1}");
        (!is_one_of_several).then_some(role.map_or(Self::Square, Self::Man))
    }
}

fn is_such(mention: &Mention, man: Piece) -> bool {
    mention.role.is_none_or(|role| role == man.role()) && mention.owner.is_none_or(|owner| owner == man.color())
}

fn is_on_board(mention: &Mention, position: &Position) -> bool {
    mention.place.iter().filter_map(|square| position.piece_at(square)).any(|man| is_such(mention, man))
}

impl Details {
    fn evidence<'a>(&self, claim: &'a Claim, history: &History) -> Option<Evidence<'a>> {
        Some(Evidence::of(claim, history))
            .filter(|evidence| evidence.has_subject(&self.mentions) && (claim.standing || !self.stands))
    }

    /// Whether the sentence is about this one claim.
    pub fn describe(&self, claim: &Claim, history: &History) -> bool {
        let all = &self.mentions;
        (all.is_empty() && !self.stands)
            || self
                .evidence(claim, history)
                .is_some_and(|evidence| all.iter().all(|mention| evidence.bears_out(mention, all)))
    }

    /// Whether the claim is one of several that the sentence lists.
    pub fn list(&self, claim: &Claim, history: &History) -> bool {
        self.evidence(claim, history).is_some_and(|evidence| evidence.is_listed(&self.mentions))
    }

    /// Whether these claims together bear out every detail.
    pub fn are_borne_out(&self, claims: &[&Claim], history: &History) -> bool {
        self.first_false(claims, history).is_none()
    }

    /// What is wrong if these claims have fewer men than were counted.
    pub fn shortfall(&self, claims: &[Claim]) -> Option<String> {
        let (said, role) = self.count?;
        let valid = claims.iter().filter(|claim| claim.verdict.is_valid());
        let men: Bitboard = valid
            .map(|claim| claim.squares.iter().copied().collect::<Bitboard>() & claim.position().by_role(role))
            .collect();
        let found = words::count(men.count(), role.name());
        (men.any() && (men.count() as usize) < said)
            .then(|| format!("That is true of only {found}, on {}.", words::list(men)))
    }

    fn first_false(&self, claims: &[&Claim], history: &History) -> Option<&Mention> {
        let evidence: Vec<_> = claims.iter().map(|claim| Evidence::of(claim, history)).collect();
        self.mentions.iter().find(|mention| !evidence.iter().any(|each| each.bears_out(mention, &self.mentions)))
    }

    /// What is wrong with a sentence that describes none of these claims, the best first.
    pub fn objection(&self, claims: &[Claim], side: Option<Color>, history: &History) -> Option<String> {
        let (position, best) = (history.position(), claims.first()?);
        let valid: Vec<&Claim> = claims.iter().filter(|claim| claim.verdict.is_valid()).collect();
        let Some(wrong) = self.first_false(&valid, history) else {
            return best.verdict.is_valid().then(|| {
                let fault = if self.stands && !best.standing {
                    "It is not on the board yet"
                } else {
                    "That is not how it stands"
                };
                format!("{fault}. {}", best.reason())
            });
        };
        let is_about = |claim: &&Claim| !claim.verdict.is_valid() && Evidence::of(claim, history).shows(wrong);
        if let Some(near_miss) = claims.iter().find(is_about).filter(|_| wrong.place != Bitboard::ALL) {
            return Some(near_miss.reason());
        }
        let place = wrong.place.single().map_or(String::new(), |square| format!(" on {square}"));
        let is_misplaced =
            !is_on_board(wrong, position) && (best.card.kind() == Kind::Is || wrong.place == Bitboard::ALL);
        let fault = match (&wrong.written, wrong.role) {
            (Some(written), _) if side.and_then(|side| wrong.move_in(&position.with_turn(side)?)).is_none() => {
                format!(
                    "{written} is not a move that {} could make",
                    side.map_or("either side".to_owned(), |side| side.to_string())
                )
            }
            (Some(written), _) => format!("{written} does not do it"),
            (None, Some(role)) if is_misplaced => {
                let there = if place.is_empty() && wrong.place != Bitboard::ALL { " there" } else { &place };
                wrong.owner.map_or_else(
                    || format!("There is no {role}{there}"),
                    |owner| format!("{owner} has no {role}{there}"),
                )
            }
            (None, Some(role)) => {
                let whose = wrong.owner.map_or("a".to_owned(), |owner| format!("{owner}'s"));
                format!("The pattern does not involve {whose} {role}{place}")
            }
            (None, None) if wrong.list == PLACES && place.is_empty() => "The pattern is not there".to_owned(),
            (None, None) => format!("The pattern is not{place}"),
        };
        Some(format!("{}. {}", words::sentence(&fault), best.reason()))
    }
}
