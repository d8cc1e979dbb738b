mod common;

use lab::Settings;
use lab::control::Kind;
use lab::standard::COUNT;
use proptest::prelude::*;
use scenes::catalogue;
use text::number::{self, NumberError};

fn flow() -> Settings {
    scenes::named("flow").unwrap().settings()
}

#[test]
fn counts_are_read_as_people_type_them() {
    for text in [
        "100000",
        " 100,000 ",
        "100 000",
        "100_000",
        "100'000",
        "100\u{202f}000",
        "1e5",
        "100k",
        "0.1M",
        "+100000",
        "100000.0",
    ] {
        assert_eq!(number::parse(text, true), Ok(100_000.0), "{text}");
    }
    assert_eq!(number::parse("1.000.000", true), Ok(1e6));
    assert_eq!(number::parse("1,5M", true), Ok(1.5e6));
}

#[test]
fn decimals_take_a_point_or_a_comma() {
    for (text, value) in [
        ("0,5", 0.5),
        ("0,992", 0.992),
        ("1.350", 1.35),
        ("−1,25", -1.25),
        (".5", 0.5),
    ] {
        assert_eq!(number::parse(text, false), Ok(value), "{text}");
    }
}

#[test]
fn what_could_be_misread_is_refused() {
    assert_eq!(number::parse("100.000", true), Err(NumberError::Ambiguous));
    assert_eq!(number::parse("1,350", false), Err(NumberError::Ambiguous));
    assert_eq!(number::parse("1,250M", true), Err(NumberError::Ambiguous));
    assert_eq!(number::parse("1,5", true), Err(NumberError::NotWhole));
    for text in [
        "", "k", "NaN", "inf", "1e999", "12abc", "1,00,0", "0x10", "1 2",
    ] {
        assert_eq!(
            number::parse(text, true),
            Err(NumberError::NotANumber),
            "{text}"
        );
    }
}

#[test]
fn a_bad_pair_in_a_link_does_not_spoil_the_good_ones() {
    let mut settings = flow();
    let errors = settings
        .set_query("?lab=x&utm_source=y&cuont=5&count=99e9&speed=fast&edge=Bounse&fade=0.5");
    let messages: Vec<String> = errors.iter().map(ToString::to_string).collect();
    assert_eq!(
        messages,
        [
            "there is no control `cuont`; the nearest is `count`",
            "count: 99000000000 is out of range (1 to 32000000); the nearest is 32000000",
            "speed: `fast` is not a number",
            "there is no edge `bounse`; the nearest is `bounce`",
        ]
    );
    assert_eq!(settings.query_from(&flow()), "count=32000000&fade=0.5");
}

#[test]
fn a_narrowed_range_clamps_and_hides_presets_outside_it() {
    let mut settings = scenes::named("workgroups").unwrap().settings();
    settings.narrow("count", "1..256").unwrap();
    assert!(settings.set("count", "300").is_err());
    assert_eq!(settings.whole(&COUNT), 256);
    assert_eq!(
        scenes::named("workgroups")
            .unwrap()
            .presets_within(&settings)
            .iter()
            .map(|preset| preset.label)
            .collect::<Vec<_>>(),
        ["Exact fit", "Groups of one"]
    );
    for range in ["5..5", "0..10", "10", "1..9e9"] {
        assert!(settings.narrow("count", range).is_err(), "{range}");
    }
}

#[test]
fn every_declaration_is_consistent() {
    for demo in catalogue() {
        let settings = demo.settings();
        assert_eq!(
            demo.presets_within(&settings).len(),
            demo.presets.len(),
            "{}",
            demo.name
        );
        for control in &demo.controls {
            assert_eq!(
                demo.controls
                    .iter()
                    .filter(|other| other.name == control.name)
                    .count(),
                1
            );
            assert_eq!(
                settings.clone().set(&control.name, &settings.text(control)),
                Ok(())
            );
        }
    }
}

#[test]
fn every_slider_reaches_both_ends_and_never_runs_backwards() {
    for (demo, control) in catalogue()
        .iter()
        .flat_map(|demo| demo.controls.iter().map(move |control| (demo, control)))
    {
        let Some(slider) = demo.settings().slider(control) else {
            continue;
        };
        let values: Vec<f64> = (0..=slider.last_notch() as u32)
            .map(|notch| slider.value(notch.into()))
            .collect();
        assert_eq!(
            [values[0], values[values.len() - 1]],
            [slider.range.min, slider.range.max],
            "{}",
            control.name
        );
        assert!(values.is_sorted(), "{}", control.name);
        assert!(!control.is_whole() || values.iter().all(|value| value.fract() == 0.0));
    }
}

proptest! {
    #![proptest_config(common::seeded())]

    #[test]
    fn a_printed_count_reads_back(count in 0..u64::from(u32::MAX)) {
        prop_assert_eq!(number::parse(&number::grouped(count), true), Ok(count as f64));
    }

    #[test]
    fn a_link_carries_any_settings(
        demo in 0..catalogue().len(),
        shares in prop::collection::vec(0.0..=1.0f64, 40),
    ) {
        let base = catalogue()[demo].settings();
        let mut settings = base.clone();
        for (control, share) in catalogue()[demo].controls.iter().zip(shares) {
            let value = control.range().min + share * (control.range().max - control.range().min);
            let fractional = matches!(control.kind, Kind::Number { .. }) && !control.is_whole();
            settings.set_nearest(control, if fractional { value } else { value.round() });
        }
        let mut followed = base.clone();
        prop_assert_eq!(followed.set_query(&settings.query_from(&base)), []);
        prop_assert_eq!(followed, settings);
    }

    #[test]
    fn any_text_leaves_the_count_in_range(text in "[0-9.,eEkM+ −'-]{0,12}|\\PC{0,12}") {
        let mut settings = flow();
        let _ = settings.set("count", &text);
        prop_assert!((1..=32_000_000).contains(&settings.whole(&COUNT)));
    }
}
