//! Every exercise in the book is sound, on the interpreter and on a GPU.

use std::fs;
use std::path::{Path, PathBuf};

use coursework::exercise::{Case, Exercise, Verdict};
use grader::{Buffer, Inputs, first_difference, grade};
use interpreter::{Options, Program, Run, Schedule, Source, Watch};
use particles::wgpu::util::{BufferInitDescriptor, DeviceExt};
use particles::wgpu::{self, BufferUsages as Usage};
use preprocessor::audit;
use wgsl::listing::RemarkKind;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[test]
fn right_answers_pass_and_starters_and_wrong_answers_fail() {
    audit::run(&root(), &[]).unwrap();
}

#[test]
fn every_teaching_chapter_has_exercises_and_a_question_and_no_folder_is_spare() {
    let summary = fs::read_to_string(root().join("book/SUMMARY.md")).unwrap();
    let teaching = summary
        .split_once("# Foundations")
        .unwrap()
        .1
        .split_once("# Reference")
        .unwrap()
        .0;
    for chapter in teaching
        .lines()
        .filter_map(|line| line.split_once("](")?.1.strip_suffix(')'))
    {
        let text = fs::read_to_string(root().join("book").join(chapter)).unwrap();
        assert!(
            text.matches("```exercise").count() >= 2 && text.contains("```question"),
            "{chapter}"
        );
    }
    let used = audit::exercises(&root()).unwrap().len();
    assert!(
        used >= 36
            && used
                == fs::read_dir(root().join("shaders/exercises"))
                    .unwrap()
                    .count()
    );
}

/// This one declares names that the book's library, from which it is given `random`, has too.
#[test]
fn an_answer_that_passed_in_an_earlier_release_still_passes() {
    let export = include_str!("../../coursework/tests/fixtures/export-2-labs.json");
    let export: serde_json::Value = serde_json::from_str(export).unwrap();
    let blocks = audit::exercises(&root()).unwrap();
    let block = blocks.iter().find(|block| block.id == "sand-that-slides");
    let answer = &export["entries"]["sand-that-slides"]["draft"]["answer"];
    let verdict = grade(&block.unwrap().exercise, answer.as_str().unwrap()).unwrap();
    assert!(matches!(verdict, Verdict::Passed { .. }), "{verdict:?}");
}

#[test]
fn a_failure_comes_with_a_small_counterexample() {
    let drift = audit::exercises(&root())
        .unwrap()
        .into_iter()
        .find(|block| block.id == "drift")
        .unwrap();
    let verdict = |file: &str| {
        grade(
            &drift.exercise,
            &fs::read_to_string(drift.folder.join(file)).unwrap(),
        )
        .unwrap()
    };
    let Verdict::Failed(found) = verdict("wrong-old-velocity.wgsl") else {
        panic!()
    };
    let output = found.output.unwrap();
    assert_eq!((found.input.len(), output.got.length), (2, 1));
    assert_eq!(output.wrong, [[false], [true], [false], [false]]);
    assert!(found.remarks[0].message.contains("lane 0 of workgroup 0"));

    let Verdict::Failed(found) = verdict("wrong-unguarded.wgsl") else {
        panic!()
    };
    assert!(found.headline.contains("right this time"));
    assert_eq!(found.remarks[0].kind, RemarkKind::labelled("out of bounds"));

    for (from, to, words) in [
        ("(64)", "(1)", "@workgroup_size(64)"),
        (
            "@compute",
            "@group(0) @binding(7) var<uniform> spy: u32; @compute",
            "nothing is bound",
        ),
    ] {
        let refused = grade(&drift.exercise, &drift.exercise.answer.replace(from, to)).unwrap();
        assert!(
            matches!(&refused, Verdict::Refused(remarks) if remarks[0].message.contains(words)),
            "{refused:?}"
        );
    }
}

#[test]
fn a_right_answer_with_a_barrier_deleted_or_of_the_wrong_kind_is_told_why_it_fails() {
    let damaged = |text: &str| {
        let barriers = text.match_indices("workgroupBarrier();");
        let versions = barriers.flat_map(|(at, barrier)| {
            ["", "storageBarrier();"]
                .map(|instead| [&text[..at], instead, &text[at + barrier.len()..]].concat())
        });
        versions.collect::<Vec<_>>()
    };
    let mut kinds = Vec::new();
    for block in audit::exercises(&root()).unwrap() {
        let exercise = &block.exercise;
        let right = audit::answers(&block)
            .unwrap()
            .into_iter()
            .filter(|(.., expected)| *expected == audit::Expected::Pass);
        for text in right.flat_map(|(_, text, _)| damaged(&text)) {
            let Verdict::Failed(found) = grade(exercise, &text).unwrap() else {
                panic!("{}\n{text}", block.id)
            };
            let found_as = |label: &&str| {
                let first = found.remarks.first();
                first.is_some_and(|remark| remark.kind == RemarkKind::labelled(label))
            };
            let Some(kind) = ["race", "order"].into_iter().find(found_as) else {
                panic!("{}: {found:?}\n{text}", block.id)
            };
            kinds.push((block.id.clone(), kind.to_owned()));
        }
        // The answer runs on the given code too, and is blamed first.
        for given in damaged(&exercise.given) {
            let broken = grade(
                &Exercise {
                    given,
                    ..exercise.clone()
                },
                &exercise.answer,
            )
            .unwrap_err();
            assert!(
                broken.to_string().contains("race"),
                "{}: {broken}",
                block.id
            );
        }
    }
    assert!(kinds.contains(&("speed-histogram".to_owned(), "order".to_owned())));
}

#[test]
fn a_long_array_of_fixed_size_is_compared_too() {
    let mut drift = audit::exercises(&root())
        .unwrap()
        .into_iter()
        .find(|block| block.id == "drift")
        .unwrap();
    let exercise = &mut drift.exercise;
    exercise.given += "\n@group(0) @binding(9) var<storage, read_write> table: array<u32, 2048>;";
    let writing = |value: u32| {
        format!(
            "@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {{ if \
             id.x == 0u {{ table[2000] = {value}u; }} }}"
        )
    };
    exercise.answer = writing(1);
    assert!(matches!(
        grade(exercise, &writing(2)).unwrap(),
        Verdict::Failed(_)
    ));
    assert!(!matches!(
        grade(exercise, &writing(1)).unwrap(),
        Verdict::Failed(_) | Verdict::Refused(_)
    ));
}

#[test]
fn right_answers_give_the_expected_output_on_the_gpu() {
    let adapter =
        pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default())).unwrap();
    let gpu = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    for block in audit::exercises(&root()).unwrap() {
        let exercise = &block.exercise;
        let inputs = Inputs::new(exercise).unwrap();
        let cases: Vec<_> = exercise
            .cases
            .iter()
            .map(|case| (case, inputs.make(case, 7).unwrap()))
            .collect();
        let model = Source::parse(&exercise.listing(&exercise.answer).source()).unwrap();
        for (name, text, _) in audit::answers(&block)
            .unwrap()
            .into_iter()
            .filter(|(.., expected)| *expected == audit::Expected::Pass)
        {
            let run = on_gpu(&gpu, &exercise.listing(&text).source(), &cases[0]);
            for (case, input) in &cases {
                let difference = first_difference(
                    exercise,
                    &interpreted(&model, case, input),
                    &run(case, input),
                );
                assert!(
                    difference.is_none(),
                    "{}/{name}, n = {}: {difference:?}",
                    block.id,
                    case.n
                );
            }
        }
    }
}

/// The buffers are declared in the same order by every entry point.
fn interpreted(source: &Source, case: &Case, input: &[Buffer]) -> Vec<Buffer> {
    let mut words: Vec<_> = input.iter().map(|buffer| buffer.words.clone()).collect();
    for (entry_point, groups) in case.dispatches.clone() {
        let program = Program::compile(
            source,
            &Options {
                entry_point,
                ..Options::default()
            },
        )
        .unwrap();
        Run::new(
            &program,
            &mut words,
            groups,
            Schedule::Fastest,
            Watch::Nothing,
        )
        .finish();
    }
    input
        .iter()
        .zip(words)
        .map(|(buffer, words)| Buffer {
            words,
            ..buffer.clone()
        })
        .collect()
}

fn on_gpu(
    (device, queue): &(wgpu::Device, wgpu::Queue),
    source: &str,
    (case, input): &(&Case, Vec<Buffer>),
) -> impl Fn(&Case, &[Buffer]) -> Vec<Buffer> + use<> {
    let entry = |Buffer { declared, .. }: &Buffer| {
        let storage = wgpu::BufferBindingType::Storage {
            read_only: !declared.writable,
        };
        let ty = if declared.uniform {
            wgpu::BufferBindingType::Uniform
        } else {
            storage
        };
        wgpu::BindGroupLayoutEntry {
            binding: declared.place[1],
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer {
                ty,
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            count: None,
        }
    };
    let entries: Vec<_> = input.iter().map(entry).collect();
    let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    });
    let descriptor = wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(&layout)],
        ..Default::default()
    };
    let source = wgpu::ShaderSource::Wgsl(source.into());
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source,
    });
    let pipeline = |(entry, _): &(String, _)| {
        device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&device.create_pipeline_layout(&descriptor)),
            module: &module,
            entry_point: Some(entry),
            compilation_options: Default::default(),
            cache: None,
        })
    };
    let pipelines: Vec<_> = case.dispatches.iter().map(pipeline).collect();

    let device = device.clone();
    let queue = queue.clone();
    move |case, input| {
        let upload = |usage| -> Vec<_> {
            let one = |buffer: &Buffer| {
                let contents = bytemuck::cast_slice(&buffer.words);
                device.create_buffer_init(&BufferInitDescriptor {
                    label: None,
                    contents,
                    usage,
                })
            };
            input.iter().map(one).collect()
        };
        let bound = upload(Usage::STORAGE | Usage::UNIFORM | Usage::COPY_SRC);
        let copies = upload(Usage::MAP_READ | Usage::COPY_DST);
        let entries = input
            .iter()
            .zip(&bound)
            .map(|(own, buffer)| wgpu::BindGroupEntry {
                binding: own.declared.place[1],
                resource: buffer.as_entire_binding(),
            });
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &layout,
            entries: &entries.collect::<Vec<_>>(),
        });
        let mut encoder = device.create_command_encoder(&Default::default());
        for (pipeline, &(_, [x, y, z])) in pipelines.iter().zip(&case.dispatches) {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &group, &[]);
            pass.dispatch_workgroups(x, y, z);
        }
        for (buffer, copy) in bound.iter().zip(&copies) {
            encoder.copy_buffer_to_buffer(buffer, 0, copy, 0, None);
            encoder.map_buffer_on_submit(copy, wgpu::MapMode::Read, .., |_| {});
        }
        queue.submit([encoder.finish()]);
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let words = copies
            .iter()
            .map(|copy| bytemuck::pod_collect_to_vec(&copy.get_mapped_range(..).unwrap()));
        input
            .iter()
            .zip(words)
            .map(|(buffer, words)| Buffer {
                words,
                ..buffer.clone()
            })
            .collect()
    }
}
