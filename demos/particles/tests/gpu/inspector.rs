use glam::Vec2;
use lab::clock::NOMINAL_FRAME;
use lab::inspector::{Inspector, PAGE, Sighting, Turn};
use plan::{Device, Particle};
use scenes::catalogue;
use scenes::fountain::Droplet;
use scenes::life::world::Neighbour;

use crate::catalogue::small;
use crate::rig::Rig;

fn inspector(rig: &mut Rig) -> &mut Inspector {
    rig.lab.inspector.get_or_insert_default()
}

fn sighting(rig: &mut Rig) -> Sighting {
    inspector(rig).following.sighting.clone().unwrap()
}

fn records<T: bytemuck::Pod>(sighting: &Sighting) -> [T; 2] {
    sighting
        .words
        .each_ref()
        .map(|words| bytemuck::pod_collect_to_vec(words)[0])
}

#[test]
fn a_click_on_a_particle_chooses_it_in_every_demo() {
    for demo in catalogue() {
        for mut rig in [small(demo), small(demo).interpreted()] {
            inspector(rig.run(20)).following.choose(3);
            let place = inspector(rig.run_at(2, 0.0))
                .following
                .place
                .unwrap_or_else(|| panic!("{}", demo.name));
            inspector(&mut rig).following.choose(0);
            let clicked = place.clamp(Vec2::ZERO, rig.view.size - 0.01);
            rig.run_at(1, 0.0).lab.click(clicked);
            let found = inspector(rig.run_at(1, 0.0)).following.place.unwrap();
            assert!(
                found.distance(clicked) <= place.distance(clicked) + 0.01,
                "{}: {found} {place}",
                demo.name
            );
            let stepped = sighting(rig.run(4));
            assert!(
                stepped.turn.is_some() && stepped.words[0] != stepped.words[1],
                "{}",
                demo.name
            );
        }
    }
}

#[test]
fn it_knows_the_cohort_chunk_and_invocation_and_reads_back_little() {
    let device = Device {
        largest_binding: 16 * 40_000,
        ..Device::default()
    };
    let mut rig = Rig::on(
        device,
        "flow",
        "count=100000&step-cohorts=4&workgroup-size=64",
        &[],
    );
    inspector(rig.run(2)).following.choose(81_003);
    let before = rig.particles()[81_003];
    let seen = sighting(rig.run(4));
    let turn = Some(Turn {
        invocation: 250,
        workgroup: 3,
        local: 58,
    });
    assert_eq!(
        (seen.index, seen.chunk, seen.cohort, seen.turn),
        (81_003, 2, 3, turn)
    );
    assert_eq!(
        records::<Particle>(&seen),
        [before, rig.particles()[81_003]]
    );

    let frame = rig.lab.frame(NOMINAL_FRAME, rig.view);
    assert!(
        frame.plans[0]
            .probes
            .iter()
            .flat_map(|probe| &probe.spans)
            .map(|span| span.size)
            .sum::<u64>()
            <= 64
    );
}

#[test]
fn a_particle_that_a_bug_never_steps_is_credited_to_no_invocation() {
    let mut rig = Rig::new("workgroups", "count=200&workgroup-size=64&local-id=on");
    inspector(rig.run(2)).following.choose(70);
    assert_eq!(sighting(rig.run_at(1, 0.0)).turn, None);
    let seen = sighting(rig.run(2));
    assert!(seen.turn.is_none() && seen.passed_over);

    inspector(&mut rig).following.choose(5);
    let seen = sighting(rig.run(2));
    assert!(seen.turn.is_some() && seen.altered);

    rig.set("local-id=off");
    inspector(&mut rig).following.choose(70);
    let seen = sighting(rig.run(2));
    assert!(
        seen.turn
            == Some(Turn {
                invocation: 70,
                workgroup: 1,
                local: 6
            })
            && !seen.altered
    );
}

#[test]
fn a_paused_lab_shows_the_uniforms_of_the_step_that_it_shows() {
    let mut rig = Rig::new("attractor", "count=100");
    inspector(rig.run(2)).following.choose(7);
    inspector(rig.run(1)).paging.chosen = Some(scenes::attractor::PARAMS);
    let page = inspector(rig.run_at(2, 0.0)).paging.shown.clone().unwrap();
    let time_step = page
        .record
        .columns
        .iter()
        .find(|column| column.name == "time_step")
        .unwrap();
    assert_eq!(
        f32::from_bits(page.words[time_step.offset]),
        NOMINAL_FRAME as f32
    );
}

#[test]
fn in_life_the_invocation_is_the_place_in_the_sort() {
    let mut rig = Rig::new("life", "count=900");
    inspector(rig.run(3)).following.choose(500);
    let sorted = rig.read::<Neighbour>(0.0, "sorted");
    assert_eq!(
        sorted[sighting(rig.run(1)).turn.unwrap().invocation as usize].id,
        500
    );
}

#[test]
fn a_droplet_is_followed_through_compaction_until_it_dies() {
    let mut rig = Rig::new("fountain", "count=300&lifetime=0.5");
    inspector(rig.run(40)).following.choose(400);
    let first = sighting(rig.run(1));
    let mut last = first.clone();
    while !inspector(&mut rig).following.lost {
        let next = sighting(rig.run(1));
        assert_eq!(
            records::<Droplet>(&next)[0].position,
            records::<Droplet>(&last)[1].position
        );
        last = next;
    }
    let droplet = records::<Droplet>(&last)[1];
    assert!(last.index < first.index && droplet.age >= droplet.lifetime);
}

#[test]
fn the_table_reaches_the_last_page_of_every_buffer() {
    for demo in catalogue() {
        let mut rig = small(demo);
        inspector(&mut rig);
        for buffer in inspector(rig.run_at(2, 0.0)).paging.buffers.clone() {
            let paging = &mut inspector(&mut rig).paging;
            paging.chosen = Some(buffer);
            paging.first = u64::MAX;
            let paging = &inspector(rig.run_at(1, 0.0)).paging;
            let Some(page) = &paging.shown else { continue };
            let shown = (page.words.len() / page.record.words) as u64;
            assert!(
                shown <= PAGE && page.first + shown == page.length,
                "{} {buffer:?}",
                demo.name
            );
        }
    }
    let mut rig = Rig::new("attractor", "count=100");
    let paging = &mut inspector(&mut rig).paging;
    paging.chosen = Some(plan::PARTICLES);
    paging.first = 40;
    let page = inspector(rig.run(2).run_at(1, 0.0))
        .paging
        .shown
        .clone()
        .unwrap();
    assert_eq!(page.record.columns.get(3).unwrap().name, "velocity.y");
    assert_eq!(
        bytemuck::pod_collect_to_vec::<u32, Particle>(&page.words),
        rig.particles()[40..48]
    );
}

/// Each frame adds 1 to every value, which starts at 100 times its index.
const COUNTING: &str = r#"//! sizes = { now = 8, next = 8 }
//! start = [{ run = "fill", over = 8 }]
//! frame = [{ run = "add", over = 8 }, { swap = ["now", "next"] }]
//! show = { particles = "look", count = 8 }
struct List { length: u32, values: array<f32> }
struct Look { position: vec2f, radius: f32, colour: vec3f }
@group(0) @binding(0) var<storage, read_write> now: List;
@group(0) @binding(1) var<storage, read_write> next: List;
@compute @workgroup_size(8)
fn fill(@builtin(local_invocation_index) at: u32) { now.values[at] = 100.0 * f32(at); }
@compute @workgroup_size(8)
fn add(@builtin(local_invocation_index) at: u32) { next.values[at] = now.values[at] + 1.0; }
fn look(index: u32) -> Look { return Look(vec2f(now.values[index], 9.0), 1.0, vec3f(1.0)); }"#;

#[test]
fn a_programs_particle_is_shown_on_either_side_of_its_latest_frame() {
    for (from, to, invocation) in [
        ("", "", Some(3)),
        (r#""add", over = 8"#, r#""add", workgroups = 1"#, None),
        // No array is as long as the count, so the record is the spot, which starts with its x.
        ("count = 8", "count = 7", None),
    ] {
        let text = COUNTING.replacen(from, to, 1);
        for mut rig in [Rig::program(&text), Rig::program(&text).interpreted()] {
            inspector(rig.run(2)).following.choose(3);
            let seen = sighting(rig.run(3).run_at(1, 0.0));
            assert_eq!(records::<f32>(&seen), [304.0, 305.0], "{to}");
            assert_eq!(seen.turn.map(|turn| turn.invocation), invocation);
        }
    }
}
