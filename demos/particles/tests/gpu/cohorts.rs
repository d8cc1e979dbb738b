use plan::Device;

use crate::rig::{Rig, assert_near};

/// How many frames of one rotation changed each particle.
fn visits(rig: &mut Rig, cohorts: u32) -> Vec<u32> {
    let mut before = rig.step(0.01);
    let mut visits = vec![0; before.len()];
    for _ in 0..cohorts {
        let after = rig.step(0.01);
        let changed: Vec<bool> = before
            .iter()
            .zip(&after)
            .map(|(then, now)| then != now)
            .collect();
        assert_eq!(
            changed.iter().filter(|&&changed| changed).count() as f64,
            rig.reading("stepped")
        );
        for (times, changed) in visits.iter_mut().zip(changed) {
            *times += u32::from(changed);
        }
        before = after;
    }
    visits
}

#[test]
fn a_rotation_steps_each_particle_once_at_awkward_counts() {
    for (count, cohorts) in [(1, 4), (5, 32), (255, 2), (257, 3), (1021, 8), (8193, 32)] {
        for order in ["interleaved", "contiguous"] {
            let device = Device {
                largest_binding: 16 * 1000,
                ..Device::default()
            };
            let mut rig = Rig::on(
                device,
                "flow",
                &format!("count={count}&step-cohorts={cohorts}&cohort-order={order}"),
                &[],
            );
            assert_eq!(
                visits(&mut rig, cohorts),
                vec![1; count],
                "{count} in {cohorts}, {order}"
            );
        }
    }
}

#[test]
fn the_first_reference_threshold_holds_on_the_device() {
    for (count, cohorts) in [(450_000, 1), (450_001, 2)] {
        let mut rig = Rig::new(
            "flow",
            &format!("count={count}&step-cohorts=reference&drawing=splat"),
        );
        assert!(visits(&mut rig, cohorts).iter().all(|&times| times == 1));
    }
}

#[test]
fn draw_cohorts_keep_the_brightness() {
    let brightness = |cohorts: u32| {
        Rig::new(
            "flow",
            &format!("count=150000&drawing=points&fade=0.05&draw-cohorts={cohorts}&speed=0.5"),
        )
        .run(40)
        .brightness()
    };
    assert_near(brightness(4) / brightness(1), 1.0, 0.03);
}

#[test]
fn the_error_is_nothing_at_stride_one_and_grows_with_the_stride() {
    let errors = [1, 4, 16].map(|cohorts| {
        Rig::measuring(
            "flow",
            &format!("count=2000&head-start=2&step-cohorts={cohorts}"),
            &["error"],
        )
        .run(34)
        .reading("error")
    });
    assert!(
        errors[0] == 0.0 && errors[1] > 0.5 && errors[2] > 2.0 * errors[1],
        "{errors:?}"
    );
}
