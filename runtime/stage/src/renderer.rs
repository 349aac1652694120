//! Draws a frame in two passes. The first draws the figures, multisampled, on a layer of their own.
//! The second draws everything flat, and lays the figures between the back and the front.
//!
//! The scenery is drawn once for each size and copied. Only the tiles that a figure touches are
//! resolved. Both matter when the processor does the drawing.

mod flat;
mod labels;
mod picture_cache;
mod solid;

use compose::{Composer, DrawList};
use game::scene::Scene;
use glam::{UVec2, Vec2};
use wgpu::TextureUsages as Usage;

use self::{
    flat::{CanvasBuffers, FlatRenderer},
    labels::{LabelRenderer, Layer},
    picture_cache::PictureCache,
    solid::SolidRenderer,
};
use crate::{
    Pictures, View,
    gpu::{FORMAT, Gpu},
    typeset::Fonts,
};

/// Draws views into a texture of its own.
pub struct Renderer {
    composer: Composer,
    fonts: Fonts,
    flat: FlatRenderer,
    solid: SolidRenderer,
    labels: LabelRenderer,
    picture_cache: PictureCache,
    /// The triangles of the composer's three canvases, on the device.
    behind: CanvasBuffers,
    tiles: CanvasBuffers,
    front: CanvasBuffers,
    targets: Targets,
}

/// The textures that depend on the frame's size.
struct Targets {
    size: UVec2,
    frame: wgpu::TextureView,
    backdrop: wgpu::TextureView,
    figures: wgpu::TextureView,
    depth: wgpu::TextureView,
    figures_binding: wgpu::BindGroup,
}

impl Renderer {
    /// A renderer for frames of `size`.
    pub fn new(gpu: &Gpu, size: UVec2, pictures: Pictures) -> Self {
        let flat = FlatRenderer::new(gpu);
        Self {
            composer: Composer::default(),
            fonts: Fonts::new(),
            solid: SolidRenderer::new(gpu),
            labels: LabelRenderer::new(gpu),
            picture_cache: PictureCache::new(gpu, pictures),
            behind: CanvasBuffers::new(gpu),
            tiles: CanvasBuffers::new(gpu),
            front: CanvasBuffers::new(gpu),
            targets: Targets::new(gpu, &flat, size),
            flat,
        }
    }

    /// Changes the size of the frames to come.
    pub fn resize(&mut self, gpu: &Gpu, size: UVec2) {
        if size != self.targets.size {
            self.targets = Targets::new(gpu, &self.flat, size);
        }
    }

    /// Takes another game's pictures.
    pub fn set_pictures(&mut self, gpu: &Gpu, pictures: Pictures) {
        self.picture_cache = PictureCache::new(gpu, pictures);
    }

    /// Records the drawing of `view`, or of the empty meadow, and returns the texture that will
    /// hold it.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        view: Option<&View>,
    ) -> &wgpu::TextureView {
        let Self {
            composer,
            fonts,
            flat,
            solid,
            labels,
            picture_cache,
            behind,
            tiles,
            front,
            targets,
        } = self;
        let backdrop = targets.backdrop.texture();
        let frame = targets.frame.texture();
        encoder.copy_texture_to_texture(
            backdrop.as_image_copy(),
            frame.as_image_copy(),
            frame.size(),
        );
        let Some(view) = view else {
            return &targets.frame;
        };

        picture_cache.set_photo(view.photo.as_ref());
        picture_cache.set_loose(&view.loose_pictures());
        picture_cache.set_views_own(&view.pictures);
        picture_cache.begin_frame();
        composer.compose(view, targets.size.as_vec2(), fonts, &mut |name| {
            picture_cache.load(gpu, flat, name)
        });
        let list = &composer.list;
        behind.write(gpu, &list.behind);
        tiles.write(gpu, &composer.tiles);
        front.write(gpu, &list.front);
        solid.write(gpu, &list.models, targets.size.as_vec2());
        labels.write(
            gpu,
            fonts,
            targets.size,
            [&list.behind.labels, &list.front.labels],
        );

        let clear = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);
        solid.draw(&mut begin_pass(
            encoder,
            &targets.figures,
            clear,
            Some(&targets.depth),
        ));
        let mut pass = begin_pass(encoder, &targets.frame, wgpu::LoadOp::Load, None);
        let picture = |name: &str| picture_cache.binding(name);
        flat.draw(&mut pass, behind, &list.behind, picture);
        labels.draw(&mut pass, Layer::Behind);
        flat.resolve(&mut pass, tiles, &composer.tiles, &targets.figures_binding);
        flat.draw(&mut pass, front, &list.front, picture);
        labels.draw(&mut pass, Layer::Front);
        &targets.frame
    }

    /// The word of the bubble, or the name of the thing, that was last drawn at a point. `share`
    /// gives the point as shares of the frame's width and height.
    pub fn bubble_at<'a>(&self, scene: &'a Scene, share: Vec2) -> Option<&'a str> {
        let size = self.targets.size.as_vec2();
        self.composer.choice_at(scene, size, share * size)
    }
}

impl Targets {
    fn new(gpu: &Gpu, flat: &FlatRenderer, size: UVec2) -> Self {
        let drawn = Usage::RENDER_ATTACHMENT;
        let frame = gpu.texture(
            size,
            FORMAT,
            1,
            drawn | Usage::COPY_DST | Usage::COPY_SRC | Usage::TEXTURE_BINDING,
        );
        let backdrop = gpu.texture(size, FORMAT, 1, drawn | Usage::COPY_SRC);
        let figures = gpu.texture(size, FORMAT, solid::SAMPLES, drawn | Usage::TEXTURE_BINDING);
        let depth = gpu.texture(size, solid::DEPTH, solid::SAMPLES, drawn);

        flat.resize(gpu, size.as_vec2());
        let canvas = DrawList::meadow(size.as_vec2()).behind;
        let mut buffers = CanvasBuffers::new(gpu);
        buffers.write(gpu, &canvas);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let clear = wgpu::LoadOp::Clear(wgpu::Color::WHITE);
        flat.draw(
            &mut begin_pass(&mut encoder, &backdrop, clear, None),
            &buffers,
            &canvas,
            |_| None,
        );
        gpu.queue.submit([encoder.finish()]);
        Self {
            size,
            frame,
            backdrop,
            figures_binding: flat.bind_figures(gpu, &figures),
            figures,
            depth,
        }
    }
}

fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
    depth: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations {
        load,
        store: wgpu::StoreOp::Store,
    };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(1.0),
                store: wgpu::StoreOp::Discard,
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
