//! Particle Life's lines, ghosts and bloom.

use std::collections::BTreeSet;

use lab::View;
use plan::Particle;
use plan::picture::Paint;
use scenes::life::lines::{LineCounts, MOST_LINES};
use scenes::life::world::Neighbour;

use crate::rig::{Rig, assert_near};

/// The pairs that were drawn, and those that the rules allow.
fn lines(rig: &mut Rig) -> [BTreeSet<(u32, u32)>; 2] {
    let particles = rig.run(10).particles();
    let kept = rig.read::<LineCounts>(0.0, "line_counts")[0]
        .kept
        .min(MOST_LINES) as usize;
    let ends = rig.read::<Neighbour>(0.0, "line_ends");
    assert!(
        ends[..2 * kept]
            .iter()
            .all(|end| end.position == particles[end.id as usize].position)
    );
    let drawn: BTreeSet<_> = ends
        .chunks(2)
        .take(kept)
        .map(|line| (line[0].id.min(line[1].id), line[0].id.max(line[1].id)))
        .collect();
    assert_eq!(drawn.len(), kept, "a pair was drawn twice");

    let pairs =
        (0..particles.len() as u32).flat_map(|b| (b % 6..b).step_by(6).map(move |a| (a, b)));
    [
        drawn,
        pairs
            .filter(|&(a, b)| {
                particles[a as usize]
                    .position
                    .distance(particles[b as usize].position)
                    < 30.0
            })
            .collect(),
    ]
}

#[test]
fn lines_join_each_near_pair_of_one_species_once_whatever_the_force_radius() {
    for (radius, width) in [(10, 320.0), (36, 320.0), (120, 320.0), (12, 50.0)] {
        let mut rig = Rig::new("life", &format!("count=350&radius={radius}"));
        rig.view = View::new(width, 180.0);
        let [drawn, allowed] = lines(&mut rig);
        assert!(
            drawn == allowed && drawn.len() > 300,
            "radius {radius}: {} of {}",
            drawn.len(),
            allowed.len()
        );
    }
}

#[test]
fn past_the_cap_a_fair_share_is_drawn_and_the_readout_says_so() {
    let mut rig = Rig::measuring("life", "count=3000", &["lines"]);
    let [drawn, allowed] = lines(&mut rig);
    assert!(
        drawn.is_subset(&allowed) && (7500..=8192).contains(&drawn.len()) && allowed.len() > 20_000
    );
    assert!(
        rig.lab
            .readings()
            .reading("lines")
            .unwrap()
            .to_string()
            .ends_with("(capped)")
    );
}

#[test]
fn ghosts_are_the_three_frames_before_and_go_above_speed_one_and_a_half() {
    let mut rig = Rig::new("life", "count=100&lines=off&speed=1.5");
    let history: Vec<Vec<Particle>> = (0..5).map(|_| rig.step(1.0 / 60.0)).collect();
    let mut frame = rig.lab.frame(0.0, rig.view);
    let Paint::Raster { batches, .. } = frame.plans[0].picture.clone().unwrap().paint else {
        panic!()
    };
    let spans: Vec<_> = batches
        .iter()
        .map(|batch| {
            batch
                .wiring
                .buffer(plan::PARTICLES.name, |_| true)
                .bytes(0, 1600)
        })
        .collect();
    frame.plans[0].probe("test", 0, spans);
    assert!(
        rig.execute(&frame).pop().unwrap().values::<Particle>()
            == [3, 2, 1, 4].map(|frame| history[frame].clone()).concat()
    );

    rig.set("speed=1.6&layer=ghosts");
    assert!(
        rig.run(5)
            .pixels()
            .chunks(3)
            .all(|pixel| pixel == [5, 7, 13])
    );
}

#[test]
fn each_bloom_pass_spreads_one_particle_along_its_own_axis() {
    assert_bloom_spreads(|rig| rig);
    assert_bloom_spreads(Rig::interpreted);
}

fn assert_bloom_spreads(place: fn(Rig) -> Rig) {
    let extent = |layer: &str| {
        let mut rig = place(Rig::new(
            "life",
            &format!("count=1&size=6&ghosts=off&layer={layer}"),
        ));
        rig.run(1).step_from(
            &[Particle {
                position: [160.0, 90.0].into(),
                ..Particle::default()
            }],
            0.0,
        );
        let blues: Vec<u8> = match &rig.cpu {
            Some(cpu) => cpu
                .painter
                .pixels
                .iter()
                .map(|pixel| pixel.to_le_bytes()[2])
                .collect(),
            None => rig.pixels().chunks(3).map(|pixel| pixel[2]).collect(),
        };
        let lit: Vec<usize> = (0..blues.len()).filter(|&at| blues[at] > 16).collect();
        [|at| at % 320, |at| at / 320].map(|along: fn(usize) -> usize| {
            lit.iter()
                .map(|&at| along(at))
                .collect::<BTreeSet<_>>()
                .len() as f64
        })
    };
    let [reduced, across, both] = ["reduced", "blurred across", "bloom"].map(extent);
    assert!(
        across[0] > reduced[0] + 15.0 && across[1] <= reduced[1] && both[1] > across[1] + 15.0,
        "{reduced:?} {across:?} {both:?}"
    );
    assert_near(both[0], both[1], 3.0);
}

#[test]
fn stamps_give_the_rasteriser_s_picture() {
    for (demo, query, [raster, stamp]) in [
        (
            "life",
            "count=1500&head-start=1",
            ["drawing=triangles", "drawing=stamp"],
        ),
        (
            "life",
            "count=600&layer=lines&bloom=0",
            ["drawing=triangles", "drawing=stamp"],
        ),
        (
            "billboards",
            "count=3000&size=11",
            ["shape=billboard", "shape=stamp"],
        ),
    ] {
        let [a, b] =
            [raster, stamp].map(|way| Rig::new(demo, &format!("{query}&{way}")).run(4).pixels());
        let apart: u32 = a
            .iter()
            .zip(&b)
            .map(|(a, b)| u32::from(a.abs_diff(*b)))
            .sum();
        let light: u32 = a
            .iter()
            .map(|&level| u32::from(level.saturating_sub(13)))
            .sum();
        // Rasterisers have rules of their own for the pixels at the ends of a line.
        let share = if query.contains("lines") { 5 } else { 12 };
        assert!(
            apart > 0 && apart < light / share,
            "{query}: {apart} of {light}"
        );
    }
}
