use std::fs;
use std::path::Path;

use serde_json::json;

use crate::server::Server;

#[test]
fn it_listens_on_loopback() {
    assert!(Server::start().address.starts_with("127.0.0.1:"));
}

#[test]
fn only_its_own_host_names_are_answered() {
    let server = Server::start_with(&["--allow-host", "club.test"]);
    for host in ["localhost:8164", "LOCALHOST", "127.0.0.1", "[::1]:80", "club.test:8164"] {
        assert_eq!(server.send("GET /", &[("Host", host)], "").status, 200, "{host}");
    }
    for host in ["other.test", "localhost.other.test", "127.0.0.1.other.test", "other.test@localhost", "192.0.2.1", ""]
    {
        server.send("GET /api/v1/games", &[("Host", host)], "").refused(403, "host");
    }
    server.send("GET /", &[], "").refused(403, "host");
}

#[test]
fn other_sites_cannot_start_a_game() {
    let server = Server::start();
    let post = |header| {
        server.send(
            "POST /api/v1/games",
            &[("Host", &server.address), ("Content-Type", "application/json"), header],
            "{}",
        )
    };
    for header in [
        ("Origin", "http://other.test"),
        ("Origin", "null"),
        ("Origin", "http://127.0.0.1"),
        ("Sec-Fetch-Site", "cross-site"),
    ] {
        post(header).refused(403, "other sites");
    }
    let form = server.send("POST /api/v1/games", &[("Host", &server.address), ("Content-Type", "text/plain")], "{}");
    form.refused(415, "application/json");
    assert_eq!(server.get("/games").ok()["games"], json!([]));
    post(("Origin", &format!("http://{}", server.address))).ok();
}

#[test]
fn malformed_json_is_named_and_changes_nothing() {
    let server = Server::start();
    let game = server.new_game(&json!({}));
    let deep = format!("{{\"revision\":0,\"action\":{{\"x\":{}", "[".repeat(100_000));
    for (body, words) in
        [("{\"revision\": 0,", "line 1"), ("", "EOF"), ("7", "invalid type"), (&deep, "recursion limit")]
    {
        server.request("POST", &game.path("/actions"), body).refused(400, words);
    }
    assert_eq!(game.reloaded(&server), game);
}

#[test]
fn a_body_over_the_limit_is_refused() {
    Server::start().request("POST", "/records", &" ".repeat((1 << 20) + 1)).refused(413, "1048576 bytes");
}

#[test]
fn unknown_routes_and_games_get_json_errors() {
    let server = Server::start();
    server.get("/nothing").refused(404, "no route");
    server.request("PUT", "/games", "{}").refused(405, "PUT");
    server.get("/games/0123456789").refused(404, "0123456789");
    server.get("/games/..%2Fsecret").refused(404, "no saved game");
    server.request("DELETE", "/games/..%2Fsecret", "").refused(404, "no saved game");
    server.get(&server.new_game(&json!({})).path("?after=soon")).refused(400, "after");
}

#[test]
fn the_number_of_saved_games_is_bounded() {
    let server = Server::start();
    for number in 0..1000 {
        fs::write(server.data().join(format!("{number:010}.json")), "").unwrap();
    }
    server.post("/games", &json!({})).refused(507, "delete one");
    server.request("DELETE", "/games/0000000007", "").ok();
    server.new_game(&json!({}));
}

#[test]
fn every_file_of_the_page_is_compiled_in_and_may_load_nothing_from_outside() {
    let server = Server::start();
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/web/page");
    let mut waiting = vec![page.clone()];
    while let Some(path) = waiting.pop() {
        if path == page.join("site") {
            assert!(server.send("GET /site/start.js", &[("Host", &server.address)], "").status == 404);
        } else if path.is_dir() {
            waiting.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if !path.ends_with("types.js") {
            let name = path.strip_prefix(&page).unwrap().to_str().unwrap().replace('\\', "/");
            let answer = server.send(&format!("GET /{name}"), &[("Host", &server.address)], "");
            assert!(answer.body == fs::read_to_string(&path).unwrap(), "{name}");
            assert!(answer.head.contains("content-security-policy: default-src 'self';"), "{name}");
        }
    }
}
