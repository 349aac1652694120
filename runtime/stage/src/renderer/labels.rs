//! Draws labels on the GPU.

use compose::Label;
use glam::UVec2;
use glyphon::{
    Cache, Color, ColorMode, Resolution, SwashCache, TextArea, TextAtlas, TextRenderer, Viewport,
};

use crate::{
    gpu::{FORMAT, Gpu},
    typeset::{self, Fonts},
};

/// The labels behind the figures and those in front.
pub struct LabelRenderer {
    atlas: TextAtlas,
    viewport: Viewport,
    rasteriser: SwashCache,
    /// For each [`Layer`], its renderer and the labels that were last prepared for it.
    layers: [(TextRenderer, Vec<Label>); 2],
}

/// Whether labels are behind the figures or in front of them.
pub enum Layer {
    Behind,
    Front,
}

impl LabelRenderer {
    /// A renderer with no labels yet.
    pub fn new(gpu: &Gpu) -> Self {
        let cache = Cache::new(&gpu.device);
        let mut atlas =
            TextAtlas::with_color_mode(&gpu.device, &gpu.queue, &cache, FORMAT, ColorMode::Web);
        let layers = [(); 2].map(|()| {
            (
                TextRenderer::new(&mut atlas, &gpu.device, Default::default(), None),
                Vec::new(),
            )
        });
        Self {
            atlas,
            viewport: Viewport::new(&gpu.device, &cache),
            rasteriser: SwashCache::new(),
            layers,
        }
    }

    /// Makes the labels of each [`Layer`] ready to draw, unless they already are.
    pub fn write(&mut self, gpu: &Gpu, fonts: &mut Fonts, size: UVec2, labels: [&[Label]; 2]) {
        let resolution = Resolution {
            width: size.x,
            height: size.y,
        };
        let previous = self.layers.iter().map(|(_, previous)| &previous[..]);
        if self.viewport.resolution() == resolution && previous.eq(labels) {
            return;
        }
        self.viewport.update(&gpu.queue, resolution);
        // The layers share the atlas, so both must claim their glyphs again.
        self.atlas.trim();
        for ((renderer, previous), labels) in self.layers.iter_mut().zip(labels) {
            let areas = labels.iter().map(|label| {
                let [red, green, blue, alpha] = (label.colour * 255.0)
                    .to_array()
                    .map(|channel| channel as u8);
                TextArea {
                    buffer: typeset::buffer(&label.block),
                    left: label.at.x,
                    top: label.at.y,
                    scale: 1.0,
                    bounds: Default::default(),
                    default_color: Color::rgba(red, green, blue, alpha),
                    custom_glyphs: &[],
                }
            });
            let outcome = renderer.prepare(
                &gpu.device,
                &gpu.queue,
                &mut fonts.system,
                &mut self.atlas,
                &self.viewport,
                areas,
                &mut self.rasteriser,
            );
            if let Err(error) = outcome {
                log::debug!("some text is left out: {error}");
            }
            labels.clone_into(previous);
        }
    }

    /// Draws the labels of one layer.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, layer: Layer) {
        let (renderer, _) = &self.layers[layer as usize];
        if let Err(error) = renderer.render(&self.atlas, &self.viewport, pass) {
            log::debug!("some text is left out: {error}");
        }
    }
}
