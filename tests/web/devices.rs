//! Games between two devices: what each is sent, and what each may do.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::time::Duration;

use cardsharp::cards::CardId;
use cardsharp::chess::Color;
use serde_json::{Value, json};

use crate::server::{Game, KNIGHT_DOWN, Server};

const BENS_KEY: &str = "0123456789abcdef0123456789abcdef";

/// The same game through another key.
fn through(game: &Game, key: &Value) -> Game {
    Game(json!({"id": game["id"], "revision": game["revision"], "keys": {"own": key}}))
}

fn join(server: &Server, host: &Game) -> Game {
    let mut guest = through(host, &host["keys"]["invitation"]);
    guest.act(server, &json!({"type": "join", "key": BENS_KEY, "name": "Ben"}));
    guest
}

/// Ann plays White, and Ben Black.
fn seated(server: &Server, mut settings: Value) -> (Game, Game) {
    (settings["host"], settings["white"]["name"]) = (json!("white"), json!("Ann"));
    let ann = server.new_game(&settings);
    let ben = join(server, &ann);
    (ann.reloaded(server), ben)
}

/// A stream of events, in HTTP 1.0 so that it comes without chunks.
struct Events(BufReader<TcpStream>);

impl Events {
    fn open(server: &Server, game: &Game) -> Self {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        write!(stream, "GET /api/v1{} HTTP/1.0\r\nHost: localhost\r\n\r\n", game.path("/events")).unwrap();
        Self(BufReader::new(stream))
    }

    fn next(&mut self) -> Value {
        let mut data = (&mut self.0).lines().filter_map(|line| Some(line.unwrap().strip_prefix("data: ")?.to_owned()));
        serde_json::from_str(&data.find(|text| text != "{}").unwrap()).unwrap()
    }
}

/// Everything that one device is sent or can fetch, but the catalogue.
struct Device {
    game: Game,
    events: Events,
    sent: String,
}

impl Device {
    fn new(server: &Server, game: Game) -> Self {
        Self { events: Events::open(server, &game), sent: game.to_string(), game }
    }

    fn catch_up(&mut self, server: &Server) {
        self.sent += &self.events.next().to_string();
        for route in ["", "/hint", "/record", "/review"] {
            let answer = server.get(&self.game.path(route));
            // The patterns of a review are those of the whole deck, whoever holds their cards.
            if let (200, "/review") = (answer.status, route) {
                let moments = answer.json()["moments"].as_array().unwrap().clone();
                self.sent.extend(moments.iter().filter(|moment| moment["kind"] != "pattern").map(Value::to_string));
            } else {
                self.sent += &answer.body;
            }
        }
        self.game.0["revision"] = self.game.reloaded(server)["revision"].clone();
    }

    fn names(&self, card: CardId) -> bool {
        let mut words = self.sent.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
        words.any(|word| word == card.id()) || self.sent.contains(&*card.name())
    }
}

#[test]
fn between_two_devices_there_are_hints_only_if_both_are_told() {
    let mut server = Server::start();
    let [(plain, _), (agreed, ben)] = [json!({}), json!({"hints": true})].map(|settings| seated(&server, settings));
    assert_eq!([&plain["hints"], &agreed["hints"], &ben["hints"]], [false, true, true]);
    server.kill_and_restart();
    server.get(&plain.path("/hint")).refused(422, "without hints");
    assert_ne!(server.get(&agreed.path("/hint")).ok()["steps"], json!([]));
}

/// Cards whose ids are no everyday words, and that are valid for long after 1. Kd2.
const DECK: &str = "format = 1\ncards = ['open-file', 'isolated-pawn', 'doubled-pawns', 'extra-piece', 'pawn-islands', \
    'lost-castling', 'undeveloped-piece', 'hedgehog', 'stonewall', 'octopus-knight', 'alekhines-gun', 'tripled-pawns', \
    'luft', 'knight-fork', 'smothered-mate', 'fianchetto', 'pawn-chain', 'bishop-pair', 'rook-endgame', 'early-queen']";

#[test]
fn in_a_whole_game_no_device_is_sent_another_hand_or_the_order_of_the_deck() {
    let server = Server::start();
    let (ann, ben) = seated(&server, json!({"deck": DECK, "fen": KNIGHT_DOWN, "seed": 3, "hints": true}));
    let watcher = through(&ann, &ann["keys"]["watcher"]);
    let other_order = seated(&server, json!({"deck": DECK, "fen": KNIGHT_DOWN, "seed": 4})).0;
    for game in [&ann, &ben, &watcher] {
        assert_eq!(server.get(&game.path("/cards")).body, server.get(&other_order.path("/cards")).body);
    }
    let mut devices = [ann, ben, watcher].map(|game| Device::new(&server, game));
    for device in &mut devices {
        device.catch_up(&server);
    }
    let mut act = |who: usize, action: Value| {
        let answer = devices[who].game.attempt(&server, &action).ok();
        devices[who].sent += &answer.to_string();
        for device in &mut devices {
            device.catch_up(&server);
        }
        Game(answer)
    };
    let step = |mv| json!({"type": "move", "move": mv});
    let plain = |name| json!({"type": name});
    act(0, step("Kd2"));
    act(0, plain("pass"));
    act(1, step("Kd7"));
    let held = act(0, step("Kd3"));
    act(0, json!({"type": "card", "card": held.hand()[0]}));
    act(1, plain("contest"));
    act(1, plain("reject"));
    act(0, json!({"type": "card", "card": held.hand()[1]}));
    act(1, plain("accept"));
    act(1, json!({"type": "return", "return": "N@b1"}));
    act(0, plain("pass"));
    act(1, step("Kd6"));
    act(1, plain("pass"));
    act(0, step("Kd4"));
    let end = act(1, plain("resign"));
    assert_eq!(end["result"]["score"], "1-0");

    let file = fs::read_to_string(server.data().join(format!("{}.json", end["id"].as_str().unwrap()))).unwrap();
    let truth =
        cardsharp::game::Game::from_text(serde_json::from_str::<Value>(&file).unwrap()["record"].as_str().unwrap())
            .unwrap();
    assert!(truth.deck_cards() > 0 && truth.spent().len() == 2);
    for (device, side) in devices.iter().zip([Some(Color::White), Some(Color::Black), None]) {
        assert!(device.sent.contains("[%card"), "the record is among what was read");
        let own = side.map_or(&[][..], |side| truth.hand(side));
        for card in truth.pool() {
            assert_eq!(device.names(card), own.contains(&card) || truth.spent().contains(card), "{card} for {side:?}");
        }
    }
    let key = |device: &Device| device.game["keys"]["own"].as_str().unwrap().to_owned();
    for (holder, other) in [(0, 1), (1, 0), (0, 2), (1, 2)] {
        assert!(!devices[other].sent.contains(&key(&devices[holder])));
    }
    let reopened = server.post("/records", &json!({"pgn": server.get(&end.path("/record")).body})).ok();
    assert_eq!((&reopened["frames"], &reopened["result"]), (&end["frames"], &end["result"]));
}

#[test]
fn a_wrong_or_missing_key_is_refused_on_every_route() {
    let server = Server::start();
    let (ann, _) = seated(&server, json!({}));
    let other_game = server.new_game(&json!({"host": "white"}));
    for key in [&Value::Null, &json!("f".repeat(32)), &json!("short"), &other_game["keys"]["own"]] {
        let stranger = through(&ann, key);
        for route in ["", "?after=0", "/events", "/cards", "/hint", "/review", "/record"] {
            assert_eq!(server.get(&stranger.path(route)).status, 403, "{route} with {key}");
        }
        assert_eq!(server.post(&stranger.path("/referee"), &json!({})).status, 403);
        assert_eq!(stranger.attempt(&server, &json!({"type": "resign"})).status, 403);
    }
    assert_eq!(ann.reloaded(&server), ann);
}

#[test]
fn an_invitation_works_once_and_the_game_waits_for_it() {
    let server = Server::start();
    let ann = server.new_game(&json!({"host": "white"}));
    ann.attempt(&server, &json!({"type": "move", "move": "e4"})).refused(422, "not joined");
    let (invited, watcher) = (through(&ann, &ann["keys"]["invitation"]), through(&ann, &ann["keys"]["watcher"]));
    watcher.attempt(&server, &json!({"type": "join", "key": BENS_KEY})).refused(403, "only an invitation");
    invited.attempt(&server, &json!({"type": "join", "key": ann["keys"]["watcher"]})).refused(400, "nobody else");
    let ben = join(&server, &ann);
    assert_eq!((&ben["you"], &ben["players"]["black"]["name"]), (&json!("black"), &json!("Ben")));
    server.get(&invited.path("")).refused(403, "only once");
    assert_eq!(ann.reloaded(&server)["keys"]["invitation"], Value::Null);
}

#[test]
fn each_device_acts_only_for_its_own_side() {
    let server = Server::start();
    let (mut ann, ben) = seated(&server, json!({}));
    assert_eq!(ben["moves"], json!([]));
    ben.attempt(&server, &json!({"type": "move", "move": "e4"})).refused(422, "not your turn");
    ben.attempt(&server, &json!({"type": "resign", "side": "white"})).refused(422, "you do not play White");
    through(&ann, &ann["keys"]["watcher"]).attempt(&server, &json!({"type": "resign"})).refused(403, "watching");
    ann.press(&server, "offer-draw");
    ann.attempt(&server, &json!({"type": "accept-draw"})).refused(422, "your opponent");
    ann.play(&server, "e4");
    let mut ben = ben.reloaded(&server);
    ben.press(&server, "accept-draw");
    assert_eq!(ben["result"]["score"], "1/2-1/2");
}

#[test]
fn a_takeback_needs_the_other_players_consent() {
    let mut server = Server::start();
    let (mut ann, ben) = seated(&server, json!({}));
    ann.play(&server, "e4");
    ann.press(&server, "take-back");
    ann.attempt(&server, &json!({"type": "accept-take-back"})).refused(422, "your opponent");
    server.kill_and_restart();
    let mut ben = ben.reloaded(&server);
    assert_eq!((&ben["take_back_offer"], &ben.last_frame()["text"]), (&json!("white"), &json!("e4")));
    ben.press(&server, "accept-take-back");
    assert_eq!(ben.last_frame()["kind"], "start");
}

#[test]
fn a_fallen_flag_and_a_deletion_are_pushed_unasked() {
    let server = Server::start();
    let (mut ann, ben) = seated(&server, json!({"clock": {"seconds": 0.3}}));
    let mut events = Events::open(&server, &ben);
    events.next();
    ann.play(&server, "e4");
    while events.next()["result"]["text"] != "White wins on time" {}
    server.request("DELETE", &ann.path(""), "").ok();
    assert_eq!(events.next()["code"], "not-found");
}

#[test]
fn a_game_saved_in_format_3_opens_with_its_keys() {
    let server = Server::start();
    fs::write(server.data().join("00000000cc.json"), include_str!("saved-format-3.json")).unwrap();
    server.get("/games/00000000cc").refused(403, "its own link");
    let ben = Game(server.get(&format!("/games/00000000cc?key={BENS_KEY}")).ok());
    assert_eq!(
        (&ben["you"], &ben["phase"], &ben["claim"]["card"]),
        (&json!("black"), &json!("answer"), &json!("open-file"))
    );
}
