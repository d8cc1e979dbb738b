//! A replay shows only what has happened by its move.

use lab::readings::NO_READING;

use crate::book;
use crate::reader::{Machine, Motion, Reader};

#[test]
fn the_answers_come_with_the_last_move() {
    for (id, start, last, end) in [
        ("lost-updates", "0", 8, "8"),
        ("pairing-up", "0 0", 26, "10 18"),
        ("scan-steps", "1 0 1 1 0 0 1 1", 23, "0 1 1 2 3 3 3 4"),
    ] {
        for machine in Machine::BOTH {
            let mut reader = Reader::open(&book::lab(id), machine, Motion::Paused);
            let mut after = |moves: u32| {
                reader.press(&format!("moves={moves}"));
                ["interpreted", "on-device", "findings"].map(|name| reader.text(name))
            };
            assert_eq!(after(0), [start, NO_READING, NO_READING], "{id}");
            assert_eq!(after(last), [end, end, "0"], "{id}");
            let [so_far, on_device, findings] = after(last - 1);
            assert!(
                so_far != end && on_device == NO_READING && findings == NO_READING,
                "{id}"
            );
        }
    }
}
