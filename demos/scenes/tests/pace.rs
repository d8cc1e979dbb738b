//! The governor, comparisons and timing, on a pretended device whose results come back late.

use std::collections::VecDeque;

use lab::diagram::Diagram;
use lab::pace::{Comparison, Pace};
use lab::{Lab, Settings, View};
use plan::picture::Paint;
use plan::timing::Timing;
use plan::{Device, Plan, Sample};

#[derive(Clone, Copy, PartialEq)]
enum Clock {
    True,
    Missing,
    Backwards,
}

struct Pretended {
    lab: Lab,
    /// Milliseconds for a million particles splatted, for a million rasterised,
    /// and for a million pixels.
    costs: [f32; 3],
    clock: Clock,
    /// In milliseconds.
    screen: f32,
    late: VecDeque<Sample>,
    last: f32,
    /// Each frame's time, and what it was made of: particles stepped, the width,
    /// and whether it splatted.
    history: Vec<(f32, (u32, u32, bool))>,
}

impl Pretended {
    fn new(demo: &str, query: &str, costs: [f32; 3]) -> Self {
        let demo = scenes::named(demo).unwrap();
        let mut settings = demo.settings();
        assert_eq!(settings.set_query(query), []);
        let mut lab = Lab::new(demo, settings, library::book(), Device::default());
        lab.pace = Some(Pace::default());
        Self {
            lab,
            costs,
            clock: Clock::True,
            screen: 1000.0 / 60.0,
            late: VecDeque::new(),
            last: 0.0,
            history: Vec::new(),
        }
    }

    fn run(&mut self, frames: usize) -> &mut Self {
        for _ in 0..frames {
            let elapsed = f64::from(self.last.max(self.screen)) / 1000.0;
            let frame = self.lab.frame(
                elapsed,
                View {
                    pixel_ratio: 2.0,
                    ..View::new(1000.0, 500.0)
                },
            );
            let plan: &Plan = frame.plans.last().unwrap();
            let stepped: u32 = plan
                .dispatches()
                .filter_map(|dispatch| dispatch.stepping)
                .sum();
            let paint = &plan.picture.as_ref().unwrap().paint;
            let splats = matches!(paint, Paint::Splat { .. } | Paint::Stamp { .. });
            let noise = 1.0 + 0.1 * (self.history.len() as f32 * 2.4).sin();
            let particles = noise * stepped as f32 / 1e6 * self.costs[usize::from(!splats)];
            let pixels = noise * frame.pixels.element_product() as f32 / 1e6 * self.costs[2];
            self.last = particles + pixels;
            self.history
                .push((self.last, (stepped, frame.pixels.x, splats)));
            let bytes = match self.clock {
                Clock::True => bytemuck::bytes_of(&Timing {
                    passes: [particles, 0.0, 0.0, pixels, 0.0],
                    total: self.last,
                })
                .to_vec(),
                Clock::Missing => Vec::new(),
                Clock::Backwards => {
                    bytemuck::bytes_of(&Timing::of([(plan::timing::Pass::Compute, [9.0, 4.0])]))
                        .to_vec()
                }
            };
            let probe = plan.timer.clone();
            self.late.extend(probe.map(|probe| Sample {
                pane: 0,
                probe,
                bytes,
            }));
            if self.late.len() > 6 {
                self.lab.observe(&self.late.pop_front().unwrap());
            }
        }
        self
    }

    /// What the last thousand frames were made of, which must not vary, and their mean time.
    fn settled(&mut self) -> (f32, (u32, u32, bool)) {
        let recent = self.run(2000).history.rchunks(1000).next().unwrap();
        assert!(
            recent.iter().all(|(_, made)| *made == recent[0].1),
            "it oscillates"
        );
        (
            recent.iter().map(|(time, _)| time).sum::<f32>() / 1000.0,
            recent[0].1,
        )
    }

    fn reading(&self, name: &str) -> String {
        self.lab.readings().reading(name).unwrap().to_string()
    }
}

const GOVERNED: &str = "count=4000000&step-cohorts=auto";

#[test]
fn it_settles_within_budget_at_every_load_and_never_oscillates() {
    for step in 0..24 {
        let cost = 0.5 * 1.2f32.powi(step);
        let mut device = Pretended::new("flow", GOVERNED, [cost, 3.0 * cost, 0.1 * cost + 1.0]);
        let (time, (stepped, width, _)) = device.settled();
        assert!(time < 14.5, "{cost}: {time}");
        let untouched = (stepped, width) == (4_000_000, 2000);
        assert!(
            untouched || time > 4.5,
            "{cost}: it gave up too much, for {time} ms"
        );
        assert_eq!(device.reading("governor") == "full quality", untouched);
    }
}

#[test]
fn it_takes_its_concessions_back_when_the_device_speeds_up() {
    let mut device = Pretended::new("flow", GOVERNED, [12.0, 40.0, 6.0]);
    assert_ne!(device.settled().1, (4_000_000, 2000, true));
    device.costs = [1.0, 3.0, 1.0];
    assert_eq!(device.settled().1, (4_000_000, 2000, true));
}

#[test]
fn each_preset_gives_up_only_what_it_says_and_a_lesson_s_control_is_left_alone() {
    let settle = |query: &str| Pretended::new("flow", query, [10.0, 40.0, 10.0]).settled();
    let (_, (stepped, width, _)) = settle(&format!("{GOVERNED}&quality=fidelity"));
    assert!(stepped < 4_000_000 && width == 2000);
    let (_, (stepped, width, _)) = settle(&format!("{GOVERNED}&quality=density"));
    assert!(stepped == 4_000_000 && width < 2000);
    assert!(settle(&format!("{GOVERNED}&quality=battery")).0 < 5.5);
    assert_eq!(
        settle(&format!("{GOVERNED}&quality=off")).1,
        (4_000_000, 2000, true)
    );
    let (_, (stepped, _, splats)) = settle("count=4000000&step-cohorts=2&drawing=points");
    assert_eq!((stepped, splats), (2_000_000, false));
    assert_eq!(
        Pretended::new(
            "millions",
            "quality=battery&pixel-ratio=2",
            [10.0, 40.0, 10.0]
        )
        .settled()
        .1
        .1,
        2000
    );
}

#[test]
fn it_draws_in_whichever_way_is_quicker_here() {
    for demo in ["flow", "attractor", "billboards"] {
        for (costs, splats) in [([4.0, 1.0, 0.1], false), ([1.0, 4.0, 0.1], true)] {
            let mut device = Pretended::new(demo, "count=1000000", costs);
            assert_eq!(device.settled().1.2, splats, "{demo}");
            assert!(!splats || device.history.iter().filter(|(_, made)| !made.2).count() <= 4);
        }
    }
}

#[test]
fn without_good_timestamps_it_says_so_and_goes_by_frame_time() {
    for (clock, words) in [
        (Clock::Missing, "no timestamps"),
        (Clock::Backwards, "faulty timestamps"),
    ] {
        let mut device = Pretended {
            clock,
            ..Pretended::new("flow", GOVERNED, [12.0, 40.0, 1.0])
        };
        assert!(device.settled().0 < 20.0 && device.reading("time").contains(words));

        // A screen that is held to 30 Hz is not the particles' fault.
        let mut device = Pretended {
            clock,
            screen: 33.3,
            ..Pretended::new("flow", GOVERNED, [0.1, 0.4, 0.1])
        };
        assert_eq!(device.settled().1, (4_000_000, 2000, true));
    }
}

#[test]
fn a_comparison_times_each_contender_and_leaves_the_settings_as_they_were() {
    let mut device = Pretended::new("millions", "count=2000000", [1.0, 5.0, 0.0]);
    let before = device.lab.settings.clone();
    let contenders = [
        "drawing=splat",
        "drawing=points",
        "drawing=splat&step-cohorts=4",
    ];
    let comparison = Comparison::new(
        contenders
            .map(|query| (query.to_owned(), query.to_owned()))
            .to_vec(),
    );
    device.lab.pace.as_mut().unwrap().comparison = Some(comparison);
    let Some(Diagram::Bars { bars, note }) = device.run(400).lab.readings().diagram("comparison")
    else {
        panic!()
    };
    for (bar, expected) in bars.iter().zip([2.0, 10.0, 0.5]) {
        let [value, least, most] = bar.values.unwrap();
        assert!(
            (value / expected - 1.0).abs() < 0.05 && least <= value && value <= most,
            "{bar:?}"
        );
    }
    assert!(note.contains("5 rounds") && device.lab.settings == before);
}

#[test]
fn timing_the_submit_call_claims_a_speed_that_is_not_true() {
    for (position, claimed) in [("off", 1.0), ("on", 40.0)] {
        let mut device = Pretended::new(
            "millions",
            &format!("count=2000000&time-submit={position}"),
            [2.0, 5.0, 0.0],
        );
        device.lab.pace.as_mut().unwrap().note_submission(0.1);
        let reading = device
            .run(60)
            .lab
            .readings()
            .reading("claimed")
            .unwrap()
            .number()
            .unwrap();
        assert!((reading / claimed - 1.0).abs() < 0.05, "{reading}");
    }
}

#[test]
fn a_count_stops_at_32_million_until_the_reader_asks_for_more() {
    let mut settings = scenes::named("flow").unwrap().settings();
    let count = |settings: &Settings| settings.whole(&lab::standard::COUNT);
    assert_eq!(
        (settings.set_query("count=256M").len(), count(&settings)),
        (1, 32_000_000)
    );
    assert_eq!(
        (
            settings.set_query("count=256M&beyond=on").len(),
            count(&settings)
        ),
        (0, 256_000_000)
    );
    assert_eq!(
        (settings.set_query("beyond=off").len(), count(&settings)),
        (0, 32_000_000)
    );
}
