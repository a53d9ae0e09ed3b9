//! Grades the squares that a learner taps.

use super::{Examiner, Feedback, Grade};
use crate::adviser::exercises::Exercise;
use crate::cards::{CardId, Claim, Spoken, Verdict, words};
use crate::chess::{Bitboard, Role, Square};

/// Whether the card's phrase names a file and no man on it.
fn is_about_a_file(card: CardId) -> bool {
    let say = &card.text().say;
    say.contains("{file}") && !say.contains("{man0}") && !say.contains("{0}")
}

/// The squares that the card's phrase names. The others of a claim only show why it holds, like an outpost's guard.
fn subjects(card: CardId, squares: &[Square]) -> Bitboard {
    let say = &card.text().say;
    let is_named = |place: &usize| ["", "man"].iter().any(|gap| say.contains(&format!("{{{gap}{place}}}")));
    let named: Bitboard = (0..squares.len()).filter(is_named).map(|place| squares[place]).collect();
    match squares.first() {
        Some(first) if is_about_a_file(card) => Bitboard::file(first.file()),
        Some(&first) if named.any() && !say.contains("{squares}") => named | first,
        _ => squares.iter().copied().collect(),
    }
}

/// What answers the exercise, in words that do not tell where it is.
pub fn what_to_tap(exercise: &Exercise) -> &'static str {
    let (position, all) = (exercise.position(), subjects(exercise.card, &exercise.squares));
    let pawns = position.by_role(Role::Pawn);
    match exercise.squares.first().and_then(|&first| position.role_at(first)) {
        _ if is_about_a_file(exercise.card) => "any square of the file",
        None => words::by_number(all - position.occupied(), "the square", "the squares"),
        Some(Role::Pawn) => words::by_number(all & pawns, "the pawn", "the pawns"),
        Some(_) => words::by_number((all & position.occupied()) - pawns, "the piece", "the pieces"),
    }
}

impl Examiner<'_> {
    /// One subject of any instance is enough. Other squares spoil it only if they are mistaken for subjects: whoever taps
    /// a hanging knight and its attacker is right, and whoever taps every pawn is not.
    pub fn taps(&mut self, squares: &[Square]) -> Option<Feedback> {
        let graded: Vec<_> = squares.iter().map(|&square| (square, self.tap(square))).collect();
        let has_subject = graded.iter().any(|(_, feedback)| feedback.grade == Grade::Right);
        let counts = |(square, feedback): &(Square, Feedback)| match feedback.grade {
            Grade::Right => true,
            Grade::Close => !has_subject,
            Grade::Unclear | Grade::Wrong => !has_subject || self.looks_like_subject(*square),
        };
        graded.into_iter().filter(counts).map(|(_, feedback)| feedback).min_by_key(|feedback| feedback.grade)
    }

    fn looks_like_subject(&self, square: Square) -> bool {
        let (position, first) = (self.exercise.position(), self.exercise.squares.first());
        let is_alike = |&subject: &Square| match position.piece_at(subject).zip(position.piece_at(square)) {
            Some((one, other)) => {
                (one.role() == Role::Pawn) == (other.role() == Role::Pawn)
                    && (one.color() == other.color() || self.exercise.side.is_none())
            }
            None => position.piece_at(subject) == position.piece_at(square),
        };
        is_about_a_file(self.exercise.card) || first.is_some_and(is_alike)
    }

    fn tap(&mut self, square: Square) -> Feedback {
        let Exercise { card, history, side, .. } = self.exercise;
        let whole = self.referee.judge(history, *card, &Spoken::default());
        let is_asked = |claim: &&Claim| claim.side == *side || claim.side.is_none();
        let holding = || whole.claims.iter().filter(|claim| claim.verdict != Verdict::Invalid);
        let has_it = |claim: &&Claim| subjects(*card, &claim.squares).contains(square);
        if let Some(claim) = holding().filter(is_asked).find(has_it) {
            let grade = if claim.verdict.is_valid() { Grade::Right } else { Grade::Unclear };
            return Feedback::on_claim(grade, &whole, claim);
        }
        if let Some((claim, side)) = holding().find(has_it).zip(*side) {
            let text = format!("That one is {}'s. Find {side}'s.", !side);
            return Feedback { text, ..Feedback::on_claim(Grade::Close, &whole, claim) };
        }
        let here = self.judge(Some(square));
        let man = words::man(history.position(), square);
        let is_part = |claim: &Claim| claim.verdict.is_valid() && claim.squares.contains(&square);
        if holding().filter(is_asked).any(is_part) {
            let text = format!("The {man} plays a part in it, but is not what the card names.");
            return Feedback::saying(Grade::Close, text);
        }
        let is_its_subject = |claim: &&Claim| claim.squares.first() == Some(&square);
        if let Some(near_miss) = here.claims.iter().find(is_its_subject).or_else(|| here.claims.iter().find(has_it)) {
            return Feedback::on_claim(Grade::Wrong, &here, near_miss);
        }
        let tapped = if is_about_a_file(*card) { words::file(square.file()).to_string() } else { man };
        Feedback::saying(Grade::Wrong, format!("The {tapped} does not fit the card."))
    }
}
