mod common;

use glam::Vec2;
use lab::View;
use lab::clock::trail_alpha;
use plan::grid::MOST_GROUPS;
use plan::picture::{Paint, Shape};
use plan::{Cohort, Grid, Plan, with_headroom};
use proptest::prelude::*;
use scenes::flow::cohorts::{reference_draw_cohorts, reference_step_cohorts};
use scenes::flow::command::{COMMAND, Command, INITIALISE, LOOK, Look, RESIZE, Waves};

use common::{lab, next, reading, steady, view};

const REFERENCE: &str = "drawing=reference&step-cohorts=reference&draw-cohorts=reference";

fn command(plan: &Plan) -> Command {
    plan.uploaded(COMMAND).unwrap()
}

#[test]
fn a_hundred_thousand_in_groups_of_64() {
    for demo in ["attractor", "workgroups"] {
        let lab = steady(demo, "count=100000");
        assert_eq!(
            ["workgroups", "invocations", "idle"].map(|name| reading(&lab, name)),
            ["1,563", "100,032", "32"]
        );
    }
}

#[test]
fn groups_of_64_fold_at_4_194_241() {
    assert_eq!(
        reading(&steady("attractor", "count=4194240"), "grid"),
        "65,535 × 1"
    );
    assert_eq!(
        reading(&steady("attractor", "count=4194241"), "grid"),
        "32,768 × 2"
    );
    assert_eq!(
        reading(&steady("attractor", "count=4194305"), "idle"),
        "127"
    );
}

#[test]
fn a_steady_frame_uploads_one_uniform_at_any_count() {
    for (demo, count, bytes) in [
        ("attractor", 10, 32),
        ("attractor", 8_000_000, 32),
        ("flow", 10, 64),
        ("flow", 32_000_000, 64),
    ] {
        let plan = next(&mut steady(demo, &format!("count={count}")));
        assert_eq!(
            plan.uploads
                .iter()
                .map(|upload| upload.bytes.len())
                .collect::<Vec<_>>(),
            [bytes],
            "{demo} {count}"
        );
    }
}

#[test]
fn the_look_is_uploaded_when_it_changes() {
    let mut lab = steady("flow", "");
    lab.settings.set("spread", "1").unwrap();
    assert_eq!(next(&mut lab).uploaded::<Look>(LOOK).unwrap().spread, 1.0);
    assert_eq!(next(&mut lab).uploaded::<Look>(LOOK), None);
}

#[test]
fn each_cohort_threshold_is_strictly_above() {
    for (threshold, at, above) in [
        (450_000, 1, 2),
        (1_200_000, 2, 4),
        (2_400_000, 4, 8),
        (8_000_000, 8, 16),
        (16_000_000, 16, 32),
    ] {
        assert_eq!(
            [threshold, threshold + 1].map(reference_step_cohorts),
            [at, above]
        );
        let strides = [threshold, threshold + 1].map(|count| {
            command(&next(&mut steady(
                "flow",
                &format!("count={count}&{REFERENCE}"),
            )))
            .stride
        });
        assert_eq!(strides, [at, above]);
    }
    assert_eq!(
        [1, 1_050_000, 1_050_001, 2_100_000, 2_100_001].map(reference_draw_cohorts),
        [1, 1, 2, 2, 3]
    );
}

#[test]
fn the_reference_design_s_check_figures() {
    for (count, stepped, ranges, longest) in [
        (2_350_000, "587,500", 3, 783_334),
        (4_200_000, "525,000", 4, 1_050_000),
        (16_000_000, "1,000,000", 16, 1_000_000),
    ] {
        let mut lab = steady("flow", &format!("count={count}&{REFERENCE}"));
        let drawn: Vec<f64> = (0..ranges)
            .map(|_| {
                next(&mut lab);
                assert_eq!(reading(&lab, "stepped"), stepped);
                lab.readings().reading("drawn").unwrap().number().unwrap()
            })
            .collect();
        assert_eq!(drawn.iter().sum::<f64>(), f64::from(count));
        assert_eq!(drawn.into_iter().fold(0.0, f64::max), f64::from(longest));
    }
}

#[test]
fn reference_drawing_turns_to_points_at_pixel_ratio_one() {
    for (count, expected, width) in [
        (450_000, Shape::Triangles, 1600),
        (450_001, Shape::Points, 800),
    ] {
        let frame = lab("flow", &format!("count={count}&{REFERENCE}")).frame(
            0.01,
            View {
                pixel_ratio: 2.0,
                ..view()
            },
        );
        let paint = &frame.plans[0].picture.as_ref().unwrap().paint;
        assert!(matches!(paint, Paint::Raster { batches, .. } if batches[0].shape == expected));
        assert_eq!(frame.pixels.x, width);
    }
}

#[test]
fn by_default_sixteen_million_are_all_stepped_and_splatted() {
    let lab = steady("flow", "count=16000000");
    assert_eq!(
        ["stepped", "drawn", "method", "chunks"].map(|name| reading(&lab, name)),
        ["16,000,000", "16,000,000", "splat", "2"]
    );
}

#[test]
fn seeding_and_resizing_touch_every_resident_particle() {
    let mut lab = lab("flow", "count=1000&step-cohorts=8");
    let first = command(&next(&mut lab));
    assert_eq!(
        (first.flags, first.stride, first.update_count),
        (INITIALISE, 1, 1000)
    );

    lab.settings.set("count", "100").unwrap();
    let resized = command(&lab.frame(0.01, View::new(400.0, 300.0)).plans[0]);
    assert_eq!(
        (
            resized.flags,
            resized.stride,
            resized.update_count,
            resized.active_count
        ),
        (RESIZE, 1, 1000, 100)
    );
    assert_eq!(resized.previous_size, view().size);
}

#[test]
fn long_frames_are_capped_and_short_ones_are_not_raised() {
    let mut lab = steady("flow", "speed=1");
    assert_eq!(
        command(&lab.frame(5.0, view()).plans[0]).time_step,
        1.0 / 24.0
    );
    assert_eq!(
        command(&lab.frame(1.0 / 360.0, view()).plans[0]).time_step,
        1.0 / 360.0
    );
    assert!((trail_alpha(0.2, 1.0 / 30.0) - 0.36).abs() < 1e-12);
}

#[test]
fn speed_is_clamped_and_never_jumps_the_phases() {
    let mut waves = Waves::default();
    assert_eq!(
        [100.0, 0.0, f64::NAN].map(|speed| waves.advance(1.0, speed)),
        [8.0, 0.1, 1.0]
    );
    let before = waves.phases();
    waves.advance(0.01, 8.0);
    assert!((waves.phases() - before).abs_diff_eq(Vec2::new(0.28, 0.22) * 0.08, 1e-6));
}

#[test]
fn non_finite_input_gives_a_finite_command() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let view = View {
            pressed: false,
            size: Vec2::splat(bad),
            pixel_ratio: bad,
            pointer: Some(Vec2::splat(bad)),
        };
        let command = command(&steady("flow", "").frame(bad.into(), view).plans[0]);
        let floats = [
            command.size,
            command.previous_size,
            command.pointer,
            command.phases,
            Vec2::new(command.time_step, command.trail_alpha),
        ];
        assert!(
            floats.iter().all(|pair| pair.is_finite()) && command.interaction == 0.0,
            "{command:?}"
        );
    }
}

#[test]
fn a_canvas_never_outgrows_the_device() {
    let pixels = lab("flow", "").pixels(View {
        pixel_ratio: 3.0,
        ..View::new(20_000.0, 9_000.0)
    });
    assert!(
        pixels.x <= 8192 && u64::from(pixels.x * pixels.y) * 8 <= 128 << 20,
        "{pixels}"
    );
}

#[test]
fn the_attractor_stops_at_one_binding() {
    assert_eq!(
        reading(&steady("attractor", "count=16000000"), "stepped"),
        "8,388,608"
    );
}

proptest! {
    #![proptest_config(common::seeded())]

    #[test]
    fn a_grid_covers_its_work_with_under_a_group_a_row_to_spare(
        work in 1..40_000_000u32,
        lanes in 1..=256u32,
    ) {
        let grid = Grid::covering(work, lanes);
        prop_assert!(grid.columns <= MOST_GROUPS && grid.rows <= MOST_GROUPS);
        let enough = u64::from(work)..u64::from(work + grid.rows * lanes);
        prop_assert!(enough.contains(&grid.invocations()));
    }

    #[test]
    fn a_rotation_reaches_each_particle_once(
        particles in 1..300u32,
        cohorts in 1..40u32,
        start in 0..100u64,
        contiguous: bool,
    ) {
        let cohort_of = if contiguous { Cohort::contiguous } else { Cohort::interleaved };
        let mut visits = vec![0; particles as usize];
        for frame in start..start + u64::from(cohorts) {
            let cohort = cohort_of(particles, cohorts, frame);
            let index_of = |member| member * cohort.stride + cohort.offset;
            let members: Vec<u32> = (0..cohort.count).map(index_of).collect();
            for &index in &members {
                visits[index as usize] += 1;
            }
            let within = members.iter().filter(|index| (7..50).contains(*index));
            prop_assert_eq!(cohort.within(7..50) as usize, within.count());
            let blocks = members.chunk_by(|a, b| a / 8 == b / 8);
            prop_assert_eq!(cohort.blocks() as usize, blocks.count());
        }
        prop_assert!(visits.iter().all(|&times| times == 1));
    }

    #[test]
    fn headroom_is_at_most_a_thirty_second(count in 1..100_000_000u32) {
        prop_assert!((count..=count + count / 32).contains(&with_headroom(count)));
    }
}

#[test]
fn what_the_cpu_sends_and_reads_in_a_steady_frame_does_not_grow_with_the_count() {
    for demo in scenes::catalogue() {
        let mut settings = demo.settings();
        settings.set_nearest(&lab::standard::COUNT, 1e6);
        let mut lab = lab::Lab::new(
            demo.clone(),
            settings,
            library::book(),
            plan::Device::default(),
        );
        for plan in (0..80)
            .map(|_| lab.frame(1.0 / 60.0, lab::View::new(750.0, 420.0)))
            .skip(1)
            .flat_map(|frame| frame.plans)
        {
            let sent: usize = plan.uploads.iter().map(|upload| upload.bytes.len()).sum();
            let read: u64 = plan
                .probes
                .iter()
                .flat_map(|probe| &probe.spans)
                .map(|span| span.size)
                .sum();
            assert!(
                sent < 1024 && read < 600_000 && plan.work.len() < 40,
                "{}: {sent} and {read}",
                demo.name
            );
        }
    }
}
