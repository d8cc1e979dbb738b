//! Reduction, scan and sort against plain CPU answers.

use plan::{BufferId, Plan};
use scenes::parallel::{self, STARTS};

use crate::rig::Rig;

/// Nothing, and each side of every boundary between blocks and between levels.
const SMALL: [u32; 13] = [
    0, 1, 2, 255, 256, 257, 511, 512, 513, 1000, 65_535, 65_536, 65_537,
];

/// Each length on the GPU and on the interpreter, then the large ones on the GPU alone.
fn for_each_length(large: &[u32], check: impl Fn(&mut Rig, u32)) {
    let mut gpu = Rig::new("flow", "");
    let mut cpu = Rig::new("flow", "").interpreted();
    for length in SMALL {
        check(&mut cpu, length);
    }
    for &length in SMALL.iter().chain(large) {
        check(&mut gpu, length);
    }
}

/// With one more than was asked for, which must be left alone.
fn numbers(length: u32, below: u32) -> Vec<u32> {
    (0..=length)
        .map(|index| (index.wrapping_mul(2_654_435_761) >> 9) % below)
        .collect()
}

#[test]
fn a_scan_gives_the_sum_of_all_before() {
    // The last needs a fourth level, and a dispatch folded into two rows.
    for_each_length(&[3_000_001, 16_777_217], |rig, length| {
        let mut plan = Plan::default();
        let values = BufferId::named("values");
        let mut expected = numbers(length, 100);
        plan.filled(values, &expected);
        plan.work = parallel::scan(&mut plan, values, length, &[]);
        expected[..length as usize]
            .iter_mut()
            .fold(0, |sum, value| sum + std::mem::replace(value, sum));
        assert!(
            rig.run_plan::<u32>(plan, values, expected.len()) == expected,
            "{length}"
        );
    });
}

#[test]
fn a_reduction_gives_the_total() {
    for_each_length(&[3_000_001], |rig, length| {
        let terms: Vec<[f32; 4]> = numbers(length, 5)
            .into_iter()
            .map(|term| [term as f32, -(term as f32), 0.5, 1.0])
            .collect();
        let mut plan = Plan::default();
        plan.filled(BufferId::named("terms"), &terms);
        let sums;
        (plan.work, sums) = parallel::reduce(&mut plan, length, "parallel/reduce.wgsl", &[]);
        let expected = [0, 1, 2, 3].map(|part| {
            terms[..length as usize]
                .iter()
                .map(|term| f64::from(term[part]))
                .sum::<f64>() as f32
        });
        assert_eq!(
            rig.run_plan::<[f32; 4]>(plan, sums, 1),
            [expected],
            "{length}"
        );
    });
}

#[test]
fn a_counting_sort_orders_every_item_once() {
    for_each_length(&[2_000_003], |rig, length| {
        for kinds in [1, length / 3 + 2] {
            let mut plan = Plan::default();
            let order = BufferId::named("order");
            let keys = numbers(length, kinds);
            plan.filled(BufferId::named("keys"), &keys);
            plan.storage(order, 4 * keys.len() as u64);
            plan.work = parallel::sort(&mut plan, length, kinds, &[]);
            let mut expected: Vec<u32> = (0..length).collect();
            expected.sort_by_key(|&index| keys[index as usize]);

            let mut sorted: Vec<u32> = rig.run_plan(plan.clone(), order, length as usize);
            for tied in sorted.chunk_by_mut(|&a, &b| keys[a as usize] == keys[b as usize]) {
                tied.sort();
            }
            assert!(sorted == expected, "{length} items of {kinds} kinds");
            let starts: Vec<u32> = (0..=kinds)
                .map(|key| expected.partition_point(|&index| keys[index as usize] < key) as u32)
                .collect();
            plan.work.clear();
            assert!(
                rig.run_plan::<u32>(plan, STARTS, starts.len()) == starts,
                "{length} items of {kinds} kinds"
            );
        }
    });
}
