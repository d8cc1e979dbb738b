//! Draws with no graphics hardware at all, into pixels for a 2D canvas.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;
use std::mem::take;

use glam::{UVec2, Vec2};
use plan::light::Light;
use plan::picture::{GUTTER_COLOUR, LightFormat, Shape};
use plan::{BufferId, Dispatch, Grid};
use wgsl::{Library, Shader};

use super::{Kernels, Layer, Mark, Painter, Pane, Result, Shares, bloom};

/// Light this faint is dropped. Fading would otherwise reach subnormal floats, which many CPUs
/// handle slowly.
const FAINTEST: f32 = 1e-12;

/// Four floats for each pixel, as their bits, so that a kernel can be lent them.
type Texels = Vec<u32>;

#[derive(Default)]
pub struct Software {
    lights: BTreeMap<u32, Option<Light<Texels>>>,
    /// The last frame: red, green, blue and alpha bytes, row by row.
    pub pixels: Vec<u32>,
}

fn dark(size: UVec2, _: LightFormat) -> Texels {
    vec![0; 4 * size.element_product() as usize]
}

/// The texture that is being drawn to.
struct Target<'a> {
    size: UVec2,
    eight_bit: bool,
    current: &'a mut Texels,
}

fn to_eight_bits(light: f32) -> f32 {
    (light.clamp(0.0, 1.0) * 255.0).round_ties_even() / 255.0
}

impl Target<'_> {
    fn fade(&mut self, previous: &Texels, kept: f32) {
        for (new, &old) in self.current.iter_mut().zip(previous) {
            let light = f32::from_bits(old) * kept;
            let light = if self.eight_bit {
                to_eight_bits(light)
            } else if light > FAINTEST {
                light
            } else {
                0.0
            };
            *new = light.to_bits();
        }
    }

    fn add(&mut self, x: u32, y: u32, ink: [f32; 3], amount: f32) {
        for (word, ink) in self.current[4 * (y * self.size.x + x) as usize..]
            .iter_mut()
            .zip(ink)
        {
            let light = f32::from_bits(*word) + ink * amount;
            let light = if self.eight_bit {
                to_eight_bits(light)
            } else {
                light
            };
            *word = light.to_bits();
        }
    }

    fn point(&mut self, at: Vec2, ink: [f32; 3], amount: f32) {
        if at.cmpge(Vec2::ZERO).all() && at.cmplt(self.size.as_vec2()).all() {
            self.add(at.x as u32, at.y as u32, ink, amount);
        }
    }

    /// One pixel in each row or column, whichever the line crosses more of, as a rasteriser lights
    /// it.
    fn line(&mut self, from: &Mark, to: &Mark, deposit: f32) {
        let offset = to.centre - from.centre;
        let axis = usize::from(offset.y.abs() > offset.x.abs());
        let ends = [from.centre[axis], to.centre[axis]];
        let first = ends[0].min(ends[1]).round() as u32;
        let end = (ends[0].max(ends[1]).round() as u32).min(self.size[axis]);
        for step in first..end {
            let at = from.centre + offset * (step as f32 + 0.5 - ends[0]) / offset[axis];
            self.point(at, from.ink, deposit);
        }
    }

    /// Adds `ink` times `amount(offset)` to each pixel within `reach` radii, where the offset is in
    /// radii too.
    fn around(&mut self, mark: &Mark, reach: f32, ink: [f32; 3], amount: impl Fn(Vec2) -> f32) {
        let radius = mark.radius.max(1.0);
        let low = (mark.centre - reach * radius + 0.5).as_uvec2();
        let high = (mark.centre + reach * radius + 0.5)
            .as_uvec2()
            .min(self.size);
        for y in low.y..high.y {
            for x in low.x..high.x {
                let offset = (Vec2::new(x as f32, y as f32) + 0.5 - mark.centre) / radius;
                self.add(x, y, ink, amount(offset));
            }
        }
    }

    /// The spot of `draw/shapes.wgsl`.
    fn disc(&mut self, mark: &Mark, deposit: f32) {
        let peak = deposit / (FRAC_PI_2 * mark.radius.max(1.0).powi(2));
        self.around(mark, 1.0, mark.ink, |offset| {
            (1.0 - offset.length_squared()).max(0.0) * peak
        });
    }

    /// What `draw/overdraw.wgsl` does: one for every pixel of the shape.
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
    fn paint(
        &mut self,
        number: u32,
        pane: &Pane,
        _: &Library,
        trails: bool,
        shares: Shares,
        layers: &[Layer],
    ) {
        let Some(picture) = &pane.picture else { return };
        let light = Light::advance(self.lights.entry(number).or_default(), picture, dark);
        let [current, previous] = light.pair_mut();
        let mut light = Target {
            size: picture.pixels,
            eight_bit: picture.format == LightFormat::EightBit,
            current,
        };
        light.fade(previous, if trails { shares.kept } else { 0.0 });

        for Layer { shape, marks } in layers {
            match shape {
                _ if picture.counts_fragments => {
                    for mark in marks {
                        light.count_fragments(*shape, mark);
                    }
                }
                Shape::Points => {
                    for mark in marks {
                        light.point(mark.centre, mark.ink, shares.deposit);
                    }
                }
                Shape::Lines => {
                    for ends in marks.chunks_exact(2) {
                        light.line(&ends[0], &ends[1], shares.deposit);
                    }
                }
                Shape::Sprites | Shape::Triangles | Shape::Billboards => {
                    for mark in marks {
                        light.disc(mark, shares.deposit);
                    }
                }
            }
        }
    }

    fn row_light(&mut self, number: u32) -> Vec<f32> {
        let Some(Some(light)) = self.lights.get(&number) else {
            return Vec::new();
        };
        let rows = light.current().chunks(4 * light.size.x.max(1) as usize);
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
            let light = Light::fitting(self.lights.entry(*number).or_default(), picture, dark);
            let [current, previous] = light.pair_mut();
            let [bloom, bloom_size] = bloom::run(picture, current, memory, kernels)?;
            let composite = Dispatch::new(
                Shader::new("fallback/composite.wgsl", &[]).with_parts(&picture.parts),
                0,
                1,
            );
            let mut lent = [
                (BufferId::named("light"), take(current)),
                (BufferId::named("previous_light"), take(previous)),
                (
                    BufferId::named("canvas"),
                    vec![0; picture.pixels.element_product() as usize],
                ),
                bloom,
                bloom_size,
            ];
            let outcome = kernels.dispatch(
                &Dispatch {
                    grid: Grid::tiling(picture.pixels, [128, 1]),
                    ..composite
                },
                memory,
                &mut lent,
            );
            let [(_, light), (_, previous_light), (_, canvas), ..] = lent;
            *current = light;
            *previous = previous_light;
            outcome?;

            let rows = self
                .pixels
                .chunks_mut(size.x as usize)
                .skip(picture.origin.y as usize);
            for (row, own) in rows.zip(canvas.chunks(picture.pixels.x as usize)) {
                for (pixel, own) in row.iter_mut().skip(picture.origin.x as usize).zip(own) {
                    *pixel = *own;
                }
            }
        }
        Ok(())
    }
}
