//! The textures that a picture's light is gathered in. Each executor has its own kind of texture.

use glam::UVec2;

use crate::picture::{LightFormat, Paint, Picture};

pub struct Light<Texture> {
    pub size: UVec2,
    pub format: LightFormat,
    pair: [Texture; 2],
    /// Which of the two holds, or is about to hold, the newest picture.
    newest: usize,
    /// What each bloom pass writes, at a quarter of the size each way.
    pub blooms: Vec<Texture>,
}

impl<Texture> Light<Texture> {
    /// Textures that suit the picture: those in `light` if they do, or else new ones from `create`.
    pub fn fitting<'a>(
        light: &'a mut Option<Self>,
        picture: &Picture,
        create: impl Fn(UVec2, LightFormat) -> Texture,
    ) -> &'a mut Self {
        if light.as_ref().is_some_and(|light| !light.suits(picture)) {
            *light = None;
        }
        let bloom = |_| create(picture.bloom_pixels(), picture.format);
        light.get_or_insert_with(|| Self {
            size: picture.pixels,
            format: picture.format,
            pair: std::array::from_fn(|_| create(picture.pixels, picture.format)),
            newest: 0,
            blooms: (0..picture.bloom_passes).map(bloom).collect(),
        })
    }

    /// The same, and swapped if the picture paints anything, so that the last one can be read.
    pub fn advance<'a>(
        light: &'a mut Option<Self>,
        picture: &Picture,
        create: impl Fn(UVec2, LightFormat) -> Texture,
    ) -> &'a mut Self {
        let light = Self::fitting(light, picture, create);
        if picture.paint != Paint::Keep {
            light.swap();
        }
        light
    }

    pub fn suits(&self, picture: &Picture) -> bool {
        self.size == picture.pixels
            && self.format == picture.format
            && self.blooms.len() == picture.bloom_passes as usize
    }

    // ANCHOR: swap
    fn swap(&mut self) {
        self.newest = 1 - self.newest;
    }

    pub fn current(&self) -> &Texture {
        &self.pair[self.newest]
    }

    pub fn previous(&self) -> &Texture {
        &self.pair[1 - self.newest]
    }
    // ANCHOR_END: swap

    /// The current texture, and the previous one.
    pub fn pair_mut(&mut self) -> [&mut Texture; 2] {
        let [first, second] = &mut self.pair;
        if self.newest == 0 {
            [first, second]
        } else {
            [second, first]
        }
    }

    /// Tells apart the two ways round that the pair can be.
    pub fn parity(&self) -> usize {
        self.newest
    }
}
