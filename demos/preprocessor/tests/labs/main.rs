//! Holds the book's labs to its text, by using them as a reader would.
//! With no adapter these fail; they are never skipped.

mod book;
mod controls;
mod kernels;
mod paused;
mod promises;
mod reader;
mod replays;
