//! A server that listens beyond loopback, reached by this machine's own addresses.

use serde_json::{Value, json};

use crate::server::{Answer, Game, Server};

/// Where the machine has no address but loopback, another host name makes a guest just as well.
fn as_guest(server: &Server, line: &str, header: (&str, &str), body: &Value) -> Answer {
    let addresses = server.get("/host").ok()["addresses"].clone();
    let address = addresses[0].as_str().map(|url| url.trim_start_matches("http://").trim_end_matches('/'));
    // From the network, even a request that calls the server localhost is a guest's.
    let headers =
        [("Host", address.map_or("club.test", |_| "localhost")), ("Content-Type", "application/json"), header];
    Server::send_to(address.unwrap_or(&server.address), &line.replacen(' ', " /api/v1", 1), &headers, &body.to_string())
}

const NO_KEY: (&str, &str) = ("Accept", "*/*");

fn open_server() -> Server {
    Server::start_with(&["--listen", "0.0.0.0", "--allow-host", "club.test"])
}

#[test]
fn a_seats_link_opens_no_other_game() {
    let server = open_server();
    let (private, shared) = (server.new_game(&json!({})), server.new_game(&json!({"host": "white"})));
    let bearer = format!("Bearer {}", shared["keys"]["own"].as_str().unwrap());
    let ask = |line: String| as_guest(&server, &line, ("Authorization", &bearer), &json!({}));
    assert_eq!(ask(format!("GET /games/{}", shared["id"].as_str().unwrap())).ok()["you"], "white");
    let listed = ask("GET /games".to_owned()).ok()["games"].clone();
    assert_eq!((listed.as_array().unwrap().len(), &listed[0]["id"]), (1, &shared["id"]));
    for (method, route) in [("GET", ""), ("GET", "/events"), ("GET", "/hint"), ("POST", "/actions"), ("DELETE", "")] {
        ask(format!("{method} {}", private.path(route))).refused(403, "does not open");
    }
    assert_eq!(as_guest(&server, "GET /games", NO_KEY, &json!({})).ok()["games"], json!([]));
    assert_eq!(server.get("/games").ok()["games"].as_array().unwrap().len(), 2);
}

#[test]
fn a_guest_starts_a_game_that_only_its_key_and_the_owner_open() {
    let server = open_server();
    let ask = |line: &str, body| as_guest(&server, line, NO_KEY, &body);
    let game = Game(ask("POST /games", json!({})).ok());
    let bare = format!("/games/{}", game["id"].as_str().unwrap());
    ask(&format!("GET {bare}"), json!({})).refused(403, "its own link");
    server.get(&bare).ok();
    ask(&format!("DELETE {}", game.path("")), json!({})).ok();
    ask("POST /games", json!({"host": "white", "seed": 1})).refused(403, "seed");
}

#[test]
fn what_a_proxy_on_this_machine_passes_on_is_a_guests() {
    let server = open_server();
    let is_owner = |headers: &[_]| server.send("GET /api/v1/host", headers, "").ok()["owner"] == true;
    assert!(is_owner(&[("Host", "localhost")]));
    assert!(!is_owner(&[("Host", "club.test")]));
    assert!(!is_owner(&[("Host", "localhost"), ("X-Forwarded-For", "127.0.0.1")]));
}
