//! The commands that answer questions, run as a user runs them.

mod advice;
mod books;
mod cards;
mod fens;
mod games;
mod positions;
mod review;
mod run;
mod streams;
mod verdicts;
