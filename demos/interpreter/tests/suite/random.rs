//! Random kernels give the same words here as on a GPU.

use interpreter::{Options, Program, Run, Schedule, Source, Watch};

use crate::generator::{Kernel, kernel};
use crate::{gpu, seeds};

/// WGSL lets a float zero lose its sign, and only buffer 2 has floats.
fn agrees(buffer: usize, ours: u32, theirs: u32) -> bool {
    ours == theirs || (buffer == 2 && (ours | theirs) << 1 == 0)
}

#[test]
fn random_kernels_match_the_gpu() {
    let mut failures = Vec::new();
    for seed in seeds(12) {
        let Kernel { text, groups } = kernel(seed);
        let source =
            Source::parse(&text).unwrap_or_else(|finding| panic!("seed {seed}: {finding}\n{text}"));
        assert_eq!(source.divergent_barriers(), [], "seed {seed}\n{text}");
        let options = Options {
            overrides: vec![("KNOB".into(), 5.0)],
            ..Options::default()
        };
        let program = Program::compile(&source, &options)
            .unwrap_or_else(|finding| panic!("seed {seed}: {finding}"));

        let invocations = program.lanes() * groups.iter().product::<u32>();
        let mut random = fastrand::Rng::with_seed(seed);
        let words = invocations * program.buffers().nth(2).unwrap().least_words();
        let mut floats = || {
            (0..words)
                .map(|_| f32::from(random.i8(-9..=9)).to_bits())
                .collect()
        };
        let start = [
            vec![0; invocations as usize],
            vec![0; 4],
            floats(),
            floats(),
            vec![77, 1234, 0, 0],
        ];
        // naga's own handling of overrides folds too eagerly, so the GPU gets constants.
        let fixed = text.replace("override KNOB = 3u; override", "const KNOB = 5u; const");
        let expected = gpu::run(&fixed, &start, groups);

        for schedule in [
            Schedule::Fastest,
            Schedule::from_seed(seed),
            Schedule::Seeded { seed, width: 1 },
        ] {
            let mut buffers = start.clone();
            let findings =
                Run::new(&program, &mut buffers, groups, schedule, Watch::Faults).finish();
            assert_eq!(findings, [], "seed {seed}\n{text}");
            let differs = |&buffer: &usize| {
                !buffers[buffer]
                    .iter()
                    .zip(&expected[buffer])
                    .all(|(&ours, &theirs)| agrees(buffer, ours, theirs))
            };
            if let Some(buffer) = (0..start.len()).find(differs) {
                failures.push((seed, schedule, buffer));
            }
        }
    }
    assert_eq!(failures, [], "seed, schedule and buffer");
}
