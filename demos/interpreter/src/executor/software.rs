//! Draws with no graphics hardware at all, into pixels for a 2D canvas.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;
use std::mem::take;

use glam::{UVec2, Vec2};
use scenes::picture::{GUTTER_COLOUR, LightFormat, Picture, Shape};
use scenes::plan::{BufferId, Dispatch};
use scenes::shader::Shader;
use scenes::shaders;

use super::{Kernels, Layer, Mark, Painter, Pane, Result, Shares, bloom, pixel_grid};

/// Light this faint is dropped. Fading would otherwise reach subnormal floats, which many CPUs handle slowly.
const FAINTEST: f32 = 1e-12;

#[derive(Default)]
pub struct Software {
    lights: BTreeMap<u32, Light>,
    /// The last frame: red, green, blue and alpha bytes, row by row.
    pub pixels: Vec<u32>,
}

/// A pair of textures, each as four floats a pixel.
#[derive(Default)]
struct Light {
    size: UVec2,
    eight_bit: bool,
    current: Vec<u32>,
    previous: Vec<u32>,
}

fn to_eight_bits(light: f32) -> f32 {
    (light.clamp(0.0, 1.0) * 255.0).round_ties_even() / 255.0
}

impl Light {
    fn suit(&mut self, picture: &Picture) {
        let eight_bit = picture.format == LightFormat::EightBit;
        if (self.size, self.eight_bit) != (picture.pixels, eight_bit) {
            let dark = vec![0; 4 * picture.pixels.element_product() as usize];
            *self = Self {
                size: picture.pixels,
                eight_bit,
                current: dark.clone(),
                previous: dark,
            };
        }
    }

    fn fade(&mut self, kept: f32) {
        std::mem::swap(&mut self.current, &mut self.previous);
        for (new, &old) in self.current.iter_mut().zip(&self.previous) {
            let light = f32::from_bits(old) * kept;
            *new = if self.eight_bit {
                to_eight_bits(light)
            } else if light > FAINTEST {
                light
            } else {
                0.0
            }
            .to_bits();
        }
    }

    fn add(&mut self, x: u32, y: u32, ink: [f32; 3], amount: f32) {
        for (word, ink) in self.current[4 * (y * self.size.x + x) as usize..]
            .iter_mut()
            .zip(ink)
        {
            let light = f32::from_bits(*word) + ink * amount;
            *word = if self.eight_bit {
                to_eight_bits(light)
            } else {
                light
            }
            .to_bits();
        }
    }

    fn point(&mut self, at: Vec2, ink: [f32; 3], amount: f32) {
        if at.cmpge(Vec2::ZERO).all() && at.cmplt(self.size.as_vec2()).all() {
            self.add(at.x as u32, at.y as u32, ink, amount);
        }
    }

    /// One pixel in each row or column, whichever the line crosses more of, as a rasteriser lights it.
    fn line(&mut self, from: &Mark, to: &Mark, deposit: f32) {
        let offset = to.centre - from.centre;
        let axis = usize::from(offset.y.abs() > offset.x.abs());
        let ends = [from.centre[axis], to.centre[axis]];
        for step in ends[0].min(ends[1]).round() as u32
            ..(ends[0].max(ends[1]).round() as u32).min(self.size[axis])
        {
            self.point(
                from.centre + offset * (step as f32 + 0.5 - ends[0]) / offset[axis],
                from.ink,
                deposit,
            );
        }
    }

    /// Adds `ink` times `amount(offset)` to each pixel within `reach` radii, where the offset is in radii too.
    fn around(&mut self, mark: &Mark, reach: f32, ink: [f32; 3], amount: impl Fn(Vec2) -> f32) {
        let radius = mark.radius.max(1.0);
        let (low, high) = (
            (mark.centre - reach * radius + 0.5).as_uvec2(),
            (mark.centre + reach * radius + 0.5)
                .as_uvec2()
                .min(self.size),
        );
        for y in low.y..high.y {
            for x in low.x..high.x {
                self.add(
                    x,
                    y,
                    ink,
                    amount((Vec2::new(x as f32, y as f32) + 0.5 - mark.centre) / radius),
                );
            }
        }
    }

    /// The spot of `draw/disc.wgsl`.
    fn disc(&mut self, mark: &Mark, deposit: f32) {
        let peak = deposit / (FRAC_PI_2 * mark.radius.max(1.0).powi(2));
        self.around(mark, 1.0, mark.ink, |offset| {
            (1.0 - offset.length_squared()).max(0.0) * peak
        });
    }

    /// What `draw/overdraw/blend.wgsl` does: one for every pixel of the shape.
    fn count_fragments(&mut self, shape: Shape, mark: &Mark) {
        const ONE: [f32; 3] = [1.0, 0.0, 0.0];
        match shape {
            Shape::Points | Shape::Lines => self.point(mark.centre, ONE, 1.0),
            Shape::Triangles => self.around(mark, 2.0, ONE, |at| {
                f32::from(at.y > -1.0 && at.y + 3f32.sqrt() * at.x.abs() < 2.0)
            }),
            Shape::Sprites | Shape::Billboards => self.around(mark, 1.0, ONE, |_| 1.0),
        }
    }
}

impl Painter for Software {
    fn paint(&mut self, number: u32, pane: &Pane, trails: bool, shares: Shares, layers: &[Layer]) {
        let light = self.lights.entry(number).or_default();
        pane.picture.iter().for_each(|picture| light.suit(picture));
        light.fade(if trails { shares.kept } else { 0.0 });
        let counting = pane
            .picture
            .as_ref()
            .is_some_and(|picture| picture.parts.contains(&&shaders::DRAW_OVERDRAW_BLEND));
        for Layer { shape, marks } in layers {
            match shape {
                _ if counting => marks
                    .iter()
                    .for_each(|mark| light.count_fragments(*shape, mark)),
                Shape::Points => marks
                    .iter()
                    .for_each(|mark| light.point(mark.centre, mark.ink, shares.deposit)),
                Shape::Lines => marks
                    .chunks_exact(2)
                    .for_each(|ends| light.line(&ends[0], &ends[1], shares.deposit)),
                Shape::Sprites | Shape::Triangles | Shape::Billboards => marks
                    .iter()
                    .for_each(|mark| light.disc(mark, shares.deposit)),
            }
        }
    }

    fn row_light(&mut self, number: u32) -> Vec<f32> {
        let light = self.lights.entry(number).or_default();
        let rows = light.current.chunks(4 * light.size.x.max(1) as usize);
        rows.map(|row| row.iter().copied().map(f32::from_bits).sum::<f32>() / light.size.x as f32)
            .collect()
    }

    fn show(
        &mut self,
        size: UVec2,
        panes: &mut BTreeMap<u32, Pane>,
        kernels: &mut Kernels,
    ) -> Result<()> {
        self.pixels.clear();
        self.pixels.resize(
            size.element_product() as usize,
            u32::from_le_bytes(GUTTER_COLOUR),
        );
        for (number, Pane { memory, picture }) in panes {
            let Some(picture) = picture else { continue };
            let light = self.lights.entry(*number).or_default();
            light.suit(picture);
            let [bloom, bloom_size] = bloom::run(picture, &mut light.current, memory, kernels)?;
            let mut parts = [
                &picture.parts[..],
                &[&shaders::FALLBACK_LIGHT, &shaders::FALLBACK_FADED],
            ]
            .concat();
            parts.extend((picture.bloom_passes > 0).then_some(&shaders::FALLBACK_BLOOM));
            let composite = Dispatch::new(Shader::new(&shaders::FALLBACK_COMPOSITE, &parts), 0, 1);
            let mut lent = [
                (BufferId::named("light"), take(&mut light.current)),
                (BufferId::named("previous_light"), take(&mut light.previous)),
                (
                    BufferId::named("developed"),
                    vec![0; picture.pixels.element_product() as usize],
                ),
                bloom,
                bloom_size,
            ];
            let outcome = kernels.dispatch(
                &Dispatch {
                    grid: pixel_grid(picture.pixels, 128),
                    ..composite
                },
                memory,
                &mut lent,
            );
            let developed;
            [light.current, light.previous, developed, ..] = lent.map(|(_, words)| words);
            outcome?;

            let rows = self
                .pixels
                .chunks_mut(size.x as usize)
                .skip(picture.origin.y as usize);
            for (row, own) in rows.zip(developed.chunks(picture.pixels.x as usize)) {
                row.iter_mut()
                    .skip(picture.origin.x as usize)
                    .zip(own)
                    .for_each(|(pixel, own)| *pixel = *own);
            }
        }
        Ok(())
    }
}
