//! The player of the card game, on composed positions.

use std::time::Duration;

use cardsharp::adviser::player::{Player, Strength, Style, why_return};
use cardsharp::adviser::referee::Referee;
use cardsharp::cards::{CardId, CardSet};
use cardsharp::chess::{ByColor, Color, History, san};
use cardsharp::game::{CardRules, Deck, Game, Phase, Setup, View};
use cardsharp::search::{Limits, Signals};

const NODES: u64 = 40_000;

/// A game in which `me` holds `hand`, the opponent holds `other_hand`, and the deck is used up.
fn view(fen: &str, captured: &str, me: Color, hand: &str, other_hand: &str) -> View {
    let cards = |list: &str| if list.is_empty() { Vec::new() } else { Deck::full().find_all(list).unwrap() };
    let (hand, other_hand) = (cards(hand), cards(other_hand));
    let pool: CardSet = hand.iter().chain(&other_hand).copied().collect();
    let history = History::with_captured(fen.parse().unwrap(), captured.parse().unwrap());
    View { me, hand, pool, opponent_cards: other_hand.len(), draws: ByColor::new(2, 2), ..View::plain(history) }
}

fn chosen_move(style: Style, view: &View) -> String {
    let report = Player::new(style).choose_move(view, &Limits::nodes(NODES), &Signals::new(), &mut |_| {});
    san::write(view.history.position(), report.best_move().unwrap())
}

fn chosen_card(style: Style, view: &View) -> Option<CardId> {
    Player::new(style).choose_card(view, &view.hand, &Limits::nodes(NODES), &Signals::new())
}

#[test]
fn a_queen_is_given_for_a_rook_only_with_a_card_to_bring_her_back() {
    let fen = "3r2k1/pp2qppp/8/8/8/2P5/P1PQ1PPP/4N1K1 w - - 0 30";
    let holding = |hand| view(fen, "-", Color::White, hand, "");
    assert_eq!(chosen_move(Style::Aware, &holding("doubled-pawns")), "Qxd8+");
    assert_ne!(chosen_move(Style::Aware, &holding("tripled-pawns")), "Qxd8+");
    assert_ne!(chosen_move(Style::Blind, &holding("doubled-pawns")), "Qxd8+");
}

#[test]
fn a_card_is_held_back_when_the_piece_would_be_lost() {
    let under_fire = view("6k1/pp3ppp/8/8/6b1/2P3P1/P1P2PKP/8 b - - 0 30", "Q", Color::White, "open-file", "");
    assert_eq!(chosen_card(Style::Aware, &under_fire), None);
    assert_eq!(chosen_card(Style::Blind, &under_fire), Some(CardId::of("open-file")));
    let advice =
        Player::new(Style::Aware).advise(&under_fire, &Deck::full(), &mut Referee::new(), &Limits::nodes(NODES));
    assert!(advice.play.is_empty() && advice.reason.contains("can be taken"), "{}", advice.reason);
    let safe = view("6k1/pp3ppp/4b3/8/8/2P3P1/P1P2PKP/8 b - - 0 30", "Q", Color::White, "open-file", "");
    assert_eq!(chosen_card(Style::Aware, &safe), Some(CardId::of("open-file")));
}

#[test]
fn a_card_is_held_back_when_it_would_open_a_worse_attack() {
    let fen = "6k1/pp3ppp/4p3/8/8/2P3P1/P1P2PK1/8 b - - 0 30";
    assert_eq!(chosen_card(Style::Aware, &view(fen, "N,q", Color::White, "doubled-pawns", "isolated-pawn")), None);
    assert!(chosen_card(Style::Aware, &view(fen, "N,q", Color::White, "doubled-pawns", "tripled-pawns")).is_some());
}

#[test]
fn a_return_shuts_in_a_rook() {
    let defender = view("2rr2k1/pp3ppp/4b3/8/8/P4PP1/1P2PK1P/3N3R b - - 0 30", "N", Color::Black, "", "");
    let ranked = Player::new(Style::Aware).rank_returns(&defender, &Limits::nodes(NODES), &Signals::new());
    assert_eq!(ranked[0].placement.to_string(), "N@g1");
    let reason = why_return(&defender.history, &ranked);
    assert!(reason.contains("shuts in the rook on h1"), "{reason}");
}

#[test]
fn a_capture_is_declined_when_it_would_forbid_an_attack() {
    let fen = "6k1/2p2ppp/4pn2/p7/8/1NP5/P1P2PPP/6K1 w - - 0 30";
    let holding = |hand| view(fen, "Q", Color::White, hand, "");
    assert_eq!(chosen_move(Style::Blind, &holding("doubled-pawns")), "Nxa5");
    assert_ne!(chosen_move(Style::Aware, &holding("doubled-pawns")), "Nxa5");
}

#[test]
fn nothing_is_given_up_against_a_defender_in_time_trouble() {
    let untimed = view("3r2k1/pp2qppp/8/8/8/2P5/P1PQ1PPP/4N1K1 w - - 0 30", "-", Color::White, "doubled-pawns", "");
    let clocks = Some(ByColor::new(Duration::from_secs(60), Duration::from_secs(20)));
    assert_ne!(chosen_move(Style::Aware, &View { clocks, ..untimed }), "Qxd8+");
}

#[test]
fn advice_names_the_move_the_card_and_the_piece() {
    let holder = view("1r4k1/pp3ppp/8/8/8/2P3P1/P1P2PKP/8 w - - 0 30", "Q", Color::White, "fork, doubled-pawns", "");
    let advice = Player::new(Style::Aware).advise(&holder, &Deck::full(), &mut Referee::new(), &Limits::nodes(NODES));
    assert_eq!(advice.play, [CardId::of("doubled-pawns")]);
    assert!(
        advice.mv.is_some() && advice.reason.contains("Doubled pawns: it brings your queen back"),
        "{}",
        advice.reason
    );
}

#[test]
fn the_hidden_hand_and_the_order_of_the_deck_change_no_decision() {
    let decisions = |hidden_seed: u64| {
        let mut rules = CardRules::shuffled(&Deck::full(), 1);
        // White draws the first two of every four cards, and the moves below draw 22.
        let hidden: Vec<usize> = (0..rules.deck.len()).filter(|&place| place >= 22 || place % 4 >= 2).collect();
        let mut cards: Vec<CardId> = hidden.iter().map(|&place| rules.deck[place]).collect();
        cards.rotate_left(hidden_seed as usize * 37);
        hidden.iter().zip(cards).for_each(|(&place, card)| rules.deck[place] = card);
        let mut game = Game::new(Setup { cards: Some(rules), ..Setup::default() }).unwrap();
        for text in "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 d3 Bd6".split(' ') {
            game.play_move(san::parse(game.position(), text).unwrap()).unwrap();
            if game.phase() == Phase::Attack {
                game.pass().unwrap();
            }
        }
        let advice = Player::new(Style::Aware).advise(
            &game.view(Color::White),
            &Deck::full(),
            &mut Referee::new(),
            &Limits::nodes(5000),
        );
        let weakened = |seed| {
            let (mut player, mut game, signals) = (Player::new(Style::Aware), game.clone(), Signals::new());
            player.set_strength(Strength::new(Some(1500), seed));
            let mut decide = |game: &Game| {
                player.decide(game.phase(), &game.view(Color::White), &mut Referee::new(), &Limits::default(), &signals)
            };
            let mv = decide(&game);
            game.play_move(san::parse(game.position(), "O-O").unwrap()).unwrap();
            (mv, decide(&game))
        };
        let weak: Vec<_> = (0..8).map(weakened).collect();
        (game.hand(Color::Black).to_vec(), (advice.mv, advice.score, advice.play, advice.reason, weak))
    };
    let (first, second) = (decisions(0), decisions(1));
    assert_ne!(first.0, second.0);
    assert_eq!(first.1, second.1);
}

#[test]
fn a_wrong_option_is_refused_by_name() {
    let mut player = Player::new(Style::Aware);
    assert!(player.set_option("cardtiming", "False").is_ok());
    assert!(player.set_option("Hsah", "1").unwrap_err().to_string().contains("\"Hsah\""));
    assert!(player.set_option("UCI_Elo", "9").unwrap_err().to_string().contains("from 400"));
}

#[test]
fn the_search_counts_on_an_own_card_where_its_pattern_holds() {
    let chosen = |pattern: &str| {
        let keys = "id = 'own'\nname = 'Own'\nlevel = 'expert'\nphrase = 'P'\ndefinition = 'D'";
        let deck = Deck::parse(&format!("format = 2\n[[card]]\n{keys}\npattern = '{pattern}'")).unwrap();
        let plain = view("3r2k1/pp2qppp/8/8/8/2P5/P1PQ1PPP/4N1K1 w - - 0 30", "-", Color::White, "", "");
        chosen_move(Style::Aware, &View { hand: deck.cards().iter().collect(), pool: deck.cards(), ..plain })
    };
    assert_eq!(chosen("at least 2 my pawns on c2..c3"), "Qxd8+");
    assert_ne!(chosen("at least 3 my pawns on c2..c4"), "Qxd8+");
}
