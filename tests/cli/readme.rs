//! The README's commands run and print what it shows, and the manual's links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::run::{Run, run};
use crate::server::Server;

const README: &str = include_str!("../../README.md");
/// These build the project, which a test cannot do to itself; `.ci/run` runs the first and `.ci/install` the second.
const BUILDS: [&str; 2] = ["cargo test", "cargo install --locked --path ."];

/// The words of a command line, up to its comment or the file that takes its output.
fn words(line: &str) -> Vec<&str> {
    let command = line.split(" #").next().unwrap().split(" > ").next().unwrap();
    let words_of = |(index, part)| if index % 2 == 1 { vec![part] } else { str::split_whitespace(part).collect() };
    command.split('"').enumerate().flat_map(words_of).collect()
}

/// Adds only what keeps a command short, and out of the user's folders and browser.
fn tried(arguments: &[&str]) -> Option<Run> {
    let data = TempDir::new().unwrap();
    let extra = match arguments[0] {
        "serve" => {
            assert_eq!(Server::start_with(&arguments[1..]).get("/cards").status, 200);
            return None;
        }
        "play" => vec!["--data", data.path().to_str().unwrap()],
        "selfplay" | "match" => vec!["--games", "1", "--nodes", "50", "--level", "beginner"],
        "review" => vec!["--game", "5"],
        _ => Vec::new(),
    };
    Some(run(&[arguments, &extra].concat()))
}

#[test]
fn every_command_runs_and_prints_what_is_shown() {
    let (mut last, mut commands, mut shown) = (None, 0, 0);
    for block in README.split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        for line in text.lines().filter(|line| !BUILDS.contains(line) && *line != "…") {
            match (language, &words(line)[..]) {
                ("sh", ["cargo", "run", "--release", "--", arguments @ ..] | ["cardsharp", arguments @ ..]) => {
                    last = tried(arguments);
                    assert!(last.iter().all(|run| run.status == Some(0) && !run.out.is_empty()), "{line}: {last:?}");
                    commands += 1;
                }
                ("", _) => {
                    last.as_ref().unwrap().assert_shows(&[line]);
                    shown += 1;
                }
                _ => panic!("this test cannot run the README's line {line:?}"),
            }
        }
    }
    assert!(commands >= 5 && shown >= 4, "{commands} commands, {shown} lines of output");
}

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let anchor_of = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
    };
    prose(page).lines().any(|line| line.starts_with('#') && anchor_of(line) == anchor)
}

#[test]
fn every_link_of_the_manual_has_its_page_and_heading() {
    let pages = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let (mut links, mut broken) = (0, Vec::new());
    for page in pages.chain([PathBuf::from("README.md")]) {
        let text = prose(&page);
        for link in
            text.split("](").skip(1).filter_map(|rest| rest.split(')').next()).filter(|link| !link.contains("://"))
        {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            links += 1;
            if !target.exists() || !(anchor.is_empty() || has_heading(&target, anchor)) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(links > 100 && broken.is_empty(), "{links} links: {broken:#?}");
}
