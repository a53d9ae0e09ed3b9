//! This program as a contestant.

use super::contestant::{Allowance, Budget, CardSense, ChosenMove, Contestant, Mishap};
use super::{ArenaError, EngineOption, Stop};
use crate::adviser::player::{Player, Style};
use crate::adviser::referee::Referee;
use crate::cards::CardId;
use crate::chess::Return;
use crate::game::{Cause, Game};
use crate::search::{Clock, Limits};

pub struct Own {
    player: Player,
    style: Style,
    stop: Stop,
}

impl Own {
    pub fn new<'a>(
        style: Style,
        options: impl Iterator<Item = &'a EngineOption>,
        stop: Stop,
    ) -> Result<Self, ArenaError> {
        let mut own = Self { player: Player::new(style), style, stop };
        for option in options {
            let outcome = own.player.set_option(&option.name, option.value.as_deref().unwrap_or_default());
            outcome.map_err(|error| ArenaError::Engine { engine: own.name().to_owned(), fault: error.to_string() })?;
        }
        Ok(own)
    }
}

fn limits(budget: Budget) -> Limits {
    match budget {
        Budget::Nodes(nodes) => Limits::nodes(nodes),
        Budget::Time(time) => Limits::movetime(time),
    }
}

fn no_answer(what: &str) -> Mishap {
    Mishap::Forfeit { cause: Cause::RulesInfraction, reason: format!("gave no {what}") }
}

impl Contestant for Own {
    fn name(&self) -> &'static str {
        if matches!(self.style, Style::Aware) { "cardsharp" } else { "cardsharp blind" }
    }

    fn new_game(&mut self, seed: u64) -> Result<(), Mishap> {
        self.player.reseed(seed);
        self.player.engine().clear();
        Ok(())
    }

    fn choose_move(&mut self, game: &Game, allowance: Allowance) -> Result<ChosenMove, Mishap> {
        let limits = match allowance {
            Allowance::Fixed(budget) => limits(budget),
            Allowance::Clocks { remaining, increment, moves_to_go } => {
                let clock = Clock { remaining: remaining[game.actor()], increment, moves_to_go };
                Limits { clock: Some(clock), ..Limits::default() }
            }
        };
        let report = self.player.choose_move(&game.view(game.actor()), &limits, &self.stop.signals(), &mut |_| {});
        let mv = report.best_move().ok_or_else(|| no_answer("move"))?;
        Ok(ChosenMove { mv, score: Some(report.score().cp()), note: None })
    }

    fn choose_return(&mut self, game: &Game, budget: Budget) -> Result<Return, Mishap> {
        let best = self.player.choose_return(&game.view(game.actor()), &limits(budget), &self.stop.signals());
        best.ok_or_else(|| no_answer("return"))
    }

    fn card_sense(&self) -> CardSense {
        if matches!(self.style, Style::Aware) { CardSense::Chooses } else { CardSense::Blind }
    }

    fn find_cards(&mut self, game: &Game, referee: &mut Referee) -> Vec<CardId> {
        self.player.find_cards(&game.view(game.actor()), referee, &|| true).cards
    }

    fn choose_card(&mut self, game: &Game, offered: &[CardId], budget: Budget) -> Result<Option<CardId>, Mishap> {
        Ok(self.player.choose_card(&game.view(game.actor()), offered, &limits(budget), &self.stop.signals()))
    }
}
