//! The shape of the source: imports point only down, and lower layers never print.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// From the top down. A module may use those below it; `BESIDE` lists what it may use on its own level.
const LAYERS: &[&[&str]] = &[
    &["cli", "api"],
    &["arena", "web", "site", "train"],
    &["routes"],
    &["table"],
    &["uci"],
    &["adviser"],
    &["search"],
    &["game"],
    &["cards", "eval"],
    &["solvers"],
    &["facts"],
    &["formats"],
    &["chess", "cpu", "platform"],
];
const BESIDE: &[(&str, &str)] = &[("eval", "cards"), ("chess", "cpu"), ("train", "arena")];

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn depth(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

fn may_use(module: &str, used: &str) -> bool {
    module == used || depth(module) < depth(used) || BESIDE.contains(&(module, used))
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(rust_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

/// Each file's module, path and text without comments.
fn code() -> impl Iterator<Item = (&'static str, PathBuf, String)> {
    LAYERS.iter().copied().flatten().flat_map(|&module| {
        rust_files(&source().join(module)).into_iter().map(move |path| {
            let text = fs::read_to_string(&path).unwrap();
            let lines: Vec<&str> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            (module, path, lines.join("\n"))
        })
    })
}

fn first_name(text: &str) -> &str {
    text.trim_start().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap()
}

/// The names that follow `root`, also inside a group of imports.
fn names_after<'a>(root: &str, text: &'a str) -> Vec<&'a str> {
    let mut names = Vec::new();
    for (at, _) in text.match_indices(root) {
        let rest = &text[at + root.len()..];
        names.push(first_name(rest));
        let mut nesting = 0;
        for (offset, letter) in rest.char_indices() {
            nesting += i32::from(letter == '{') - i32::from(letter == '}');
            if nesting <= 0 {
                break;
            }
            if nesting == 1 && matches!(letter, '{' | ',') {
                names.push(first_name(&rest[offset + 1..]));
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

#[test]
fn grouped_imports_are_seen() {
    let text = "use crate::{cli, chess::{Move, web}, uci::run};\nlet x = crate::eval::of(y, z);";
    assert_eq!(names_after("crate::", text), ["cli", "chess", "uci", "eval"]);
}

#[test]
fn every_module_has_a_layer() {
    for entry in fs::read_dir(source()).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(depth(&name).is_some() || ["lib.rs", "main.rs"].contains(&name.as_str()), "src/{name} has no layer");
    }
}

#[test]
fn imports_point_only_down() {
    let mut faults = Vec::new();
    for (module, path, text) in code() {
        let below_root = path.strip_prefix(source()).unwrap().iter().count() - usize::from(path.ends_with("mod.rs"));
        for root in ["crate::".to_owned(), "super::".repeat(below_root)] {
            let upward =
                names_after(&root, &text).into_iter().filter(|used| depth(used).is_some() && !may_use(module, used));
            faults.extend(upward.map(|used| format!("{} uses {used}", path.display())));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn only_the_command_line_prints() {
    for (module, path, text) in code().filter(|(module, ..)| *module != "cli") {
        for call in ["println!", "print!", "dbg!", "io::stdout", "io::stderr"] {
            assert!(!text.contains(call), "{module} prints: {call} in {}", path.display());
        }
    }
}

/// In a browser, the standard library's clocks panic and `rand` has no source.
#[test]
fn the_portable_core_asks_the_platform_for_time_and_chance() {
    let is_portable =
        |module| module == "site" || (depth(module) >= depth("routes") && !["uci", "platform"].contains(&module));
    for (_, path, text) in code().filter(|(module, ..)| is_portable(*module)) {
        assert!(!names_after("std::time::", &text).contains(&"Instant"), "std's Instant in {}", path.display());
        for call in ["SystemTime::now", "Timestamp::now", "rand::random", "rand::rng", "thread::spawn"] {
            assert!(!text.contains(call), "{call} in {}", path.display());
        }
    }
}

/// What each part of a module uses of the others. A name that is no part comes from the module's own `mod.rs`.
fn parts_used(module: &str) -> BTreeMap<String, Vec<String>> {
    let mut uses = BTreeMap::<String, Vec<String>>::new();
    for (_, path, text) in code().filter(|(name, ..)| *name == module) {
        let inside = path.strip_prefix(source().join(module)).unwrap();
        let part = first_name(inside.to_str().unwrap()).to_owned();
        let below_root = inside.iter().count() - usize::from(inside.ends_with("mod.rs"));
        let roots = [format!("crate::{module}::"), "super::".repeat(below_root.max(1))];
        uses.entry(part).or_default().extend(roots.iter().flat_map(|root| names_after(root, &text)).map(str::to_owned));
    }
    let parts: Vec<String> = uses.keys().filter(|part| *part != "mod").cloned().collect();
    for name in uses.values_mut().flatten().filter(|name| !parts.contains(name)) {
        "mod".clone_into(name);
    }
    uses.insert("mod".to_owned(), parts);
    uses
}

/// Takes away the parts that use none of those left. Whatever stays is in a circle, or leads to one.
fn in_circles(mut uses: BTreeMap<String, Vec<String>>) -> Vec<String> {
    while let Some(part) =
        uses.keys().find(|&part| uses[part].iter().all(|used| used == part || !uses.contains_key(used)))
    {
        uses.remove(&part.clone());
    }
    uses.into_keys().collect()
}

#[test]
fn uci_has_no_circle_of_imports() {
    let mut uses = parts_used("uci");
    assert_eq!(in_circles(uses.clone()), [""; 0]);
    uses.get_mut("jobs").unwrap().push("session".to_owned());
    assert_eq!(in_circles(uses), ["jobs", "mod", "session"]);
}
