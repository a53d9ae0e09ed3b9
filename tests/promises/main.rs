//! The two promises: what a release offered stays, and what it stored still opens.

mod library;
mod offered;
#[allow(dead_code)]
#[path = "../cli/run.rs"]
mod run;
#[allow(dead_code)]
#[path = "../web/server.rs"]
mod server;
mod stored;
