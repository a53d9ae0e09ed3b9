//! What takes the consent of the other side: a draw and, between two devices, a takeback.

use super::{Table, TableError, Viewer};
use crate::chess::Color;
use crate::game::{Phase, Refusal};
use crate::search::{Engine, Limits, Signals};

/// The engine agrees to a draw when it is this far behind, in centipawns,
const LOSING: i32 = -200;
/// or when it is no further ahead than this after `LEVEL_FROM_PLY`.
const LEVEL: i32 = 25;
const LEVEL_FROM_PLY: usize = 60;
const DRAW_NODES: u64 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Offer {
    Draw(Color),
    TakeBack(Color),
}

impl Offer {
    pub fn by(self) -> Color {
        let (Self::Draw(side) | Self::TakeBack(side)) = self;
        side
    }
}

impl Table {
    pub(super) fn draw_offer(&self) -> Option<Color> {
        self.offer.filter(|offer| matches!(offer, Offer::Draw(_))).map(Offer::by)
    }

    pub(super) fn take_back_offer(&self) -> Option<Color> {
        self.offer.filter(|offer| matches!(offer, Offer::TakeBack(_))).map(Offer::by)
    }

    pub(super) fn offer_draw(&mut self, side: Color) -> Result<(), Refusal> {
        match self.engine() {
            None if self.game.is_on_paper() => self.game.agree_draw()?,
            None => self.offer = Some(Offer::Draw(side)),
            Some(engine) if self.is_content_with_a_draw(engine) => self.game.agree_draw()?,
            Some(engine) => self.notice = Some(format!("{} would like to play on.", self.seats[engine].name)),
        }
        Ok(())
    }

    /// The engine looks at the position that stands, but does not give up a lead for a blow that is yet to be found.
    fn is_content_with_a_draw(&self, engine: Color) -> bool {
        let position = self.game.position();
        if matches!(self.game.phase(), Phase::Contest(_) | Phase::Return(_)) && self.game.attacker() == engine {
            return false;
        }
        let report =
            Engine::new().search(self.game.history(), &Limits::nodes(DRAW_NODES), &Signals::new(), &mut |_| {});
        let for_mover = report.lines.first().map_or(0, |line| line.score.cp());
        match if position.turn() == engine { for_mover } else { -for_mover } {
            ..=LOSING => position.material_lead(engine) <= 0,
            score => score <= LEVEL && self.game.turns().len() >= LEVEL_FROM_PLY,
        }
    }

    pub(super) fn take_back(&mut self, viewer: Viewer) -> Result<(), Refusal> {
        if self.game.is_on_paper() {
            return self.game.undo();
        }
        let plies = self.plies_to_take_back(viewer).ok_or(Refusal::NothingToTakeBack)?;
        match viewer {
            Viewer::Seat(side) => self.offer = Some(Offer::TakeBack(side)),
            _ => self.game.take_back(plies)?,
        }
        Ok(())
    }

    pub(super) fn can_take_back(&self, viewer: Viewer) -> bool {
        if self.game.is_on_paper() { self.game.can_undo() } else { self.plies_to_take_back(viewer).is_some() }
    }

    /// Back to just before the viewer's last move.
    fn plies_to_take_back(&self, viewer: Viewer) -> Option<usize> {
        let since = self.game.turns().iter().rev().position(|turn| self.acts_for(viewer, turn.mover))?;
        (self.game.phase() != Phase::Over).then_some(since + 1)
    }

    /// Grants or declines an offer that the other side has made.
    pub(super) fn answer_offer(&mut self, viewer: Viewer, offer: Offer, is_granted: bool) -> Result<(), TableError> {
        if !self.acts_for(viewer, !offer.by()) {
            return Err(TableError::illegal("it is for your opponent to answer"));
        }
        match (offer, is_granted) {
            (Offer::Draw(_), true) => self.game.agree_draw()?,
            (Offer::Draw(_), false) => self.notice = Some("The draw was declined.".to_owned()),
            (Offer::TakeBack(side), true) => {
                let plies = self.plies_to_take_back(Viewer::Seat(side)).ok_or(Refusal::NothingToTakeBack)?;
                self.game.take_back(plies)?;
                self.notice = Some("The move was taken back.".to_owned());
            }
            (Offer::TakeBack(_), false) => self.notice = Some("The move stays.".to_owned()),
        }
        Ok(())
    }
}
