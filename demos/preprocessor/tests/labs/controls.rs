//! Every control that a lab shows changes what it runs or what it reports.

use interpreter::executor::trace;
use lab::control::{Control, Kind};
use lab::pace::{Clock, Measured, Pace, Policy};
use lab::standard::{COUNT, HEAD_START};
use lab::{Settings, View};
use plan::timing::Timing;
use preprocessor::lab_block::LabBlock;

use crate::book;
use crate::reader::{Machine, start};

/// Everything that the reader could come to see: the frames, the instruments, the budget and the
/// count's range.
fn outcome(block: &LabBlock, machine: Machine, settings: &Settings) -> (Vec<u8>, String) {
    let mut lab = start(block, machine.device());
    lab.settings.copy_values(settings);
    lab.pace = Some(Pace::default());
    let view = View {
        pointer: Some([100.0, 100.0].into()),
        ..View::new(750.0, 422.0)
    };
    let mut frames = Vec::new();
    for _ in 0..3 {
        frames.extend(protocol::encode(&lab.frame(1.0 / 30.0, view)));
        if let Some(request) = lab.take_trace_request() {
            frames.extend(protocol::encode(&request.refused));
            lab.traced(trace(request));
        }
        let timing = Timing {
            passes: [1.0; 5],
            total: 5.0,
        };
        lab.pace.as_mut().unwrap().latest = Some(Measured {
            timing,
            clock: Clock::Device,
            submitting: 0.1,
        });
    }
    let readings = lab.readings();
    let shown: Vec<_> = lab
        .instruments
        .iter()
        .map(|name| (readings.reading(name), readings.diagram(name)))
        .collect();
    let shown = format!(
        "{shown:?} {:?} {:?}",
        Policy::of(settings),
        settings.range(&COUNT)
    );
    // A pulse of light lasts a second.
    lab.wind_on(1.0, view);
    frames.extend(protocol::encode(&lab.frame(1.0 / 30.0, view)));
    (frames, shown)
}

/// The same settings with that control moved elsewhere.
fn moved(settings: &Settings, control: &Control) -> Vec<Settings> {
    let range = settings.range(control);
    let now = settings.number(control);
    let values = match control.kind {
        Kind::Number { .. } => vec![range.min, range.max.min(1e5)],
        _ => (0..=range.max as u32).map(f64::from).collect(),
    };
    let set = |value| {
        let mut other = settings.clone();
        other.set_nearest(control, value);
        other
    };
    values
        .into_iter()
        .filter(|&value| value != now)
        .map(set)
        .collect()
}

#[test]
fn no_control_drives_nothing() {
    let mut idle = Vec::new();
    for block in book::labs() {
        for machine in Machine::BOTH {
            let mut first = start(&block, machine.device()).settings;
            first.set_nearest(&HEAD_START, 0.0);
            // The page disables those that are fixed.
            for control in block
                .controls
                .iter()
                .filter(|control| !first.is_fixed(control))
            {
                let acts_from = |settings: &Settings| {
                    let before = outcome(&block, machine, settings);
                    moved(settings, control)
                        .iter()
                        .any(|other| outcome(&block, machine, other) != before)
                };
                // One control may wait on another, as ghosts at high speed do on the speed.
                let mut with_another = block.controls.iter().flat_map(|other| moved(&first, other));
                if !acts_from(&first) && !with_another.any(|settings| acts_from(&settings)) {
                    idle.push(format!("{} in {} on {machine:?}", control.name, block.id));
                }
            }
        }
    }
    assert_eq!(idle, [""; 0]);
}
