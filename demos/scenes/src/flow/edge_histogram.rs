//! Counts the particles in each column near the left edge, where a bad boundary shows.

use lab::diagram::{Axis, Chart, Diagram, Series, Trace};
use lab::readings::{Readings, Value};
use lab::scene::Input;
use plan::{BufferId, Dispatch, Op, Plan, Sample};
use wgsl::Shader;

use super::chunks::Storage;
use super::command::Command;
use super::controls::PADDING;

pub const PROBE: &str = "edge";
const BINS: BufferId = BufferId::named("edge_bins");
const COLUMNS: u32 = 96;

#[derive(Default)]
pub struct EdgeHistogram {
    /// What each column would hold if the particles were spread evenly.
    even_share: f64,
}

impl EdgeHistogram {
    pub fn plan(&mut self, input: &Input, command: &Command, plan: &mut Plan) {
        let bytes = u64::from(COLUMNS) * 4;
        plan.storage(BINS, bytes);
        if input.sampling {
            // The first chunk is a fair sample of the field.
            let counted = Storage::new(input).in_first_chunk(command.active_count);
            let shader = Shader::new("flow/measure-edge.wgsl", &[]);
            plan.inspect(Op::Clear(BINS));
            plan.inspect(Dispatch::new(shader, counted, 256));
            let width = command.size.x + 2.0 * input.settings.float(&PADDING);
            self.even_share = f64::from(counted) / f64::from(width);
            plan.probe(PROBE, 0, [BINS.bytes(0, bytes)]);
        }
    }

    pub fn observe(&self, sample: &Sample, readings: &mut Readings) {
        let share = |count: u32| f64::from(count) / self.even_share;
        let shares: Vec<f64> = sample.values().into_iter().map(share).collect();
        let fullest = shares.iter().copied().fold(0.0, f64::max);
        readings.report("crowding", Value::measure(fullest, 1, "×"));
        let width = f64::from(COLUMNS);
        let chart = Chart {
            x: Axis {
                label: "px from the world's left edge",
                max: width,
            },
            y: Axis::holding("× the even share", fullest.max(4.0)),
            series: vec![
                Series {
                    label: "counted",
                    trace: Trace::Bars(shares),
                },
                Series {
                    label: "even",
                    trace: Trace::Line(vec![[0.0, 1.0], [width, 1.0]]),
                },
            ],
        };
        readings.show("edge", Diagram::Chart(chart));
    }
}
