//! Batches, pipes and full disks.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use crate::run::{BINARY, EXCHANGE_FEN, SKEWER, each_reader, fed, run};

fn spawn(arguments: &[&str], output: Stdio) -> Child {
    let mut command = Command::new(BINARY);
    command.args(arguments).env("RAYON_NUM_THREADS", "4");
    command.stdin(Stdio::piped()).stdout(output).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn a_bad_line_gets_its_number_and_the_rest_go_on() {
    let input = format!("{SKEWER}\n\nnonsense\n{EXCHANGE_FEN} moves Ke3\n{EXCHANGE_FEN}\n");
    for answer in each_reader(&["--positions", "-"], input.as_bytes()) {
        answer.assert_refuses(&["line 3", "line 4"]);
        let lines: Vec<_> = answer.objects().iter().map(|object| object["line"].as_u64()).collect();
        assert_eq!(lines, [None, Some(3), Some(4), None]);
        assert!(answer.objects()[2]["error"].as_str().unwrap().contains("Ke3"));
    }
}

#[test]
fn a_file_without_a_position_gets_a_warning() {
    let answer = fed(&["perft", "1", "--positions", "-"], "# nothing yet\n");
    assert!(answer.status == Some(0) && answer.out.is_empty() && answer.err.contains("no position"), "{answer:?}");
}

#[test]
fn answers_keep_the_order_of_the_input() {
    let fens: Vec<String> = (1..2000).map(|number| format!("8/8/8/q3k3/8/8/8/1K5R b - - 0 {number}")).collect();
    let answers = fed(&["verdict", "open-file", "--positions", "-", "--json"], fens.join("\n")).objects();
    assert_eq!(answers.iter().map(|answer| answer["fen"].as_str().unwrap()).collect::<Vec<_>>(), fens);
}

#[test]
fn a_pipe_can_converse() {
    let mut child = spawn(&["verdict", "open-file", "--positions", "-", "--json"], Stdio::piped());
    let (mut questions, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for fen in [SKEWER, EXCHANGE_FEN, SKEWER] {
        writeln!(questions, "{fen}").unwrap();
        assert!(answers.next().unwrap().unwrap().contains(fen));
    }
    drop(questions);
    assert!(child.wait().unwrap().success());
}

/// Commands of each way of printing, with their input.
const PRINTERS: [(&[&str], &str); 7] = [
    (&[], "uci\ngo infinite\n"),
    (&["perft", "1", "--positions", "-"], "4k3/8/8/8/8/8/8/4K3 w - -\n"),
    (&["perft", "1", "--pgn", "-"], "1. e4 *"),
    (&["review", "-", "--kind", "is"], "1. e4 *"),
    (&["cards"], ""),
    (&["completions", "bash"], ""),
    (&["man"], ""),
];

fn print_into(arguments: &[&str], input: &str, output: Stdio) -> (Option<i32>, String) {
    let mut child = spawn(arguments, output);
    // The command may have ended already.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let ended = child.wait_with_output().unwrap();
    (ended.status.code(), String::from_utf8(ended.stderr).unwrap())
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for (arguments, input) in PRINTERS {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(print_into(arguments, input, writer.into()), (Some(0), String::new()), "{arguments:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_a_failure_with_its_cause() {
    for (arguments, input) in PRINTERS {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let (status, message) = print_into(arguments, input, full.into());
        assert!(status == Some(1) && message.contains("No space"), "{arguments:?}: {status:?} {message}");
    }
}

#[test]
fn a_compressed_file_is_refused_as_such() {
    for arguments in [&["review", "-"][..], &["perft", "1", "--positions", "-"], &["perft", "1", "--pgn", "-"]] {
        fed(arguments, b"\x1f\x8b\x08\x00").assert_refuses(&["gzip"]);
    }
}

#[test]
fn completions_and_the_man_page_know_every_command() {
    run(&["completions", "bash"]).assert_shows(&["verdict", "--positions", "isolated-pawn", "beginner"]);
    for shell in ["zsh", "fish", "powershell", "elvish"] {
        run(&["completions", shell]).assert_shows(&["verdict"]);
    }
    run(&["man"]).assert_shows(&[".TH cardsharp 1", ".SH \"VERDICT\"", ".SH \"REVIEW\"", "\\-\\-positions"]);
}
