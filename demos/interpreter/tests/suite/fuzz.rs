//! Damaged kernels may be refused, and must not panic.

use interpreter::{Kind, Request, Schedule};

use crate::{cases, check, generator, seeds};

const STRAYS: &str = "0 -1 1u 0u 65536 2147483647 4294967295u 1e38 0.5 1h 1li true & * - ! ( ) [ \
                      ] { } < > , ; . _ = @ é /* u32 i32 f32 bool vec3f vec2 mat2x2 array atomic \
                      ptr let var const override break continue return discard loop workgroup \
                      storage private uniform function sampler workgroupBarrier() arrayLength \
                      bitcast select";

/// Words and single marks, with the spaces between them.
fn pieces(text: &str) -> Vec<&str> {
    let mut rest = text;
    let next = || {
        let word = rest
            .find(|next: char| !next.is_alphanumeric() && next != '_')
            .unwrap_or(rest.len());
        rest.split_at_checked(word.max(1)).map(|(piece, after)| {
            rest = after;
            piece
        })
    };
    std::iter::from_fn(next).collect()
}

fn mutate(text: &str, donor: &str, random: &mut fastrand::Rng) -> String {
    let mut own = pieces(text);
    let donor = pieces(donor);
    let strays: Vec<_> = STRAYS.split(' ').collect();
    let class = |piece: &str| {
        piece.chars().next().map(|first| {
            (
                first.is_alphabetic(),
                first.is_numeric(),
                first.is_whitespace(),
            )
        })
    };
    for _ in 0..random.u8(1..=2) {
        let at = random.usize(..own.len());
        match random.u8(..8) {
            0 => own[at] = "",
            1 => own.insert(at, random.choice(&strays).unwrap()),
            // Like for like gets past the parser more often.
            choice => {
                let pool = [&strays, &donor, &own][choice as usize % 3];
                let alike: Vec<_> = pool
                    .iter()
                    .copied()
                    .filter(|piece| class(piece) == class(own[at]))
                    .collect();
                own[at] = random.choice(alike).unwrap_or("");
            }
        }
    }
    own.concat()
}

#[test]
fn damaged_kernels_never_panic() {
    let files = [
        include_str!("../cases/sound.wgsl"),
        include_str!("../cases/faulty.wgsl"),
        include_str!("../../../analysis/tests/uniformity.wgsl"),
    ];
    let mut kernels: Vec<String> = files
        .into_iter()
        .flat_map(cases)
        .map(|(_, text)| text)
        .collect();
    kernels.extend((0..4).map(|seed| generator::kernel(seed).text));
    let mut ran = 0;
    for seed in seeds(1000) {
        let mut random = fastrand::Rng::with_seed(seed);
        let [text, donor] = [(); 2].map(|()| &kernels[random.usize(..kernels.len())]);
        let text = mutate(text, donor, &mut random);
        let request = Request {
            schedule: Schedule::from_seed(seed),
            budget: 5000,
            ..Request::new([2, 1, 1], random.u32(1..200))
        };
        let Ok(report) = std::panic::catch_unwind(|| check(&text, &request))
            .unwrap_or_else(|_| panic!("seed {seed}\n{text}"))
        else {
            continue;
        };
        for finding in &report.findings {
            assert!(
                !finding.message.contains("parser failed"),
                "seed {seed}\n{text}"
            );
            assert!(
                (1..=text.split('\n').count() as u32).contains(&finding.line),
                "seed {seed}: {finding}"
            );
        }
        ran += u32::from(
            report
                .findings
                .iter()
                .all(|finding| finding.kind != Kind::Compile),
        );
    }
    assert!(ran > 50, "only {ran} kernels compiled");
}
