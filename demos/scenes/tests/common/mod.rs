#![allow(dead_code, reason = "each test file uses its own share")]

use proptest::test_runner::{Config, RngSeed};
use scenes::clock::NOMINAL_FRAME;
use scenes::plan::Plan;
use scenes::{Demo, Device, Lab, Settings, View};

pub fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn lab(demo: &str, query: &str) -> Lab {
    let mut settings = Settings::new(Demo::named(demo).unwrap());
    assert_eq!(settings.set_query(query), []);
    Lab::new(settings, Device::default(), Vec::new())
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
