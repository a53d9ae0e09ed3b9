//! Matches, run through the binary against itself and against a mock engine.

mod books;
mod export;
mod faults;
mod matches;
mod outside;
mod records;
mod statistics;
mod support;
