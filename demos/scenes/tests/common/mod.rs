#![allow(dead_code, reason = "each test file uses its own share")]

use lab::clock::NOMINAL_FRAME;
use lab::{Lab, View};
use plan::{Device, Plan};
use proptest::test_runner::{Config, RngSeed};

pub fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn lab(demo: &str, query: &str) -> Lab {
    let demo = scenes::named(demo).unwrap();
    let mut settings = demo.settings();
    assert_eq!(settings.set_query(query), []);
    Lab::new(demo, settings, library::book(), Device::default())
}

pub fn view() -> View {
    View::new(800.0, 450.0)
}

pub fn next(lab: &mut Lab) -> Plan {
    lab.frame(NOMINAL_FRAME, view()).plans.pop().unwrap()
}

/// A lab that has had its seeding frame, and one ordinary frame.
pub fn steady(demo: &str, query: &str) -> Lab {
    let mut lab = lab(demo, query);
    next(&mut lab);
    next(&mut lab);
    lab
}

pub fn reading(lab: &Lab, name: &str) -> String {
    lab.readings().reading(name).unwrap().to_string()
}
