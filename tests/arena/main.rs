//! Matches, run through the binary against itself and against a mock engine.

mod books;
mod export;
mod faults;
mod matches;
mod options;
mod outside;
mod records;
mod rivals;
mod statistics;
mod support;
