//! Tests through the real binary, with real compilers and interpreters.

#[macro_use]
mod rig;

mod add;
mod bench;
mod builds;
mod cache;
mod cases;
mod check;
mod checkers;
mod comparing;
mod conformance;
mod contest;
mod cover;
mod debugging;
mod everyday;
mod folders;
mod forking;
mod functions;
mod gate;
mod inputs;
mod judging;
mod layouts;
mod leetcode;
mod leetcode_languages;
mod limits;
mod overwriting;
mod packages;
mod polygon;
mod processes;
mod released;
mod reports;
mod sandbox;
mod scores;
mod sealing;
mod searching;
mod statements;
mod stored;
mod stress;
mod structures;
mod subtests;
mod text;
mod toolchains;
mod verdicts;
