//! Draws canvases on the GPU.

use std::ops::Range;

use glam::Vec2;
use wgpu::BufferUsages as Usage;

use crate::{
    canvas::{Canvas, Vertex},
    gpu::{FORMAT, Gpu, Stream},
};

/// The pipelines for everything flat.
pub struct Flat {
    frame_size: wgpu::Buffer,
    plain: Painter,
    pictured: Painter,
    resolved: Painter,
}

/// A canvas's triangles on the device.
pub struct Sheet {
    vertices: Stream,
    indices: Stream,
}

/// A render pipeline, with its binding of the frame's size.
struct Painter {
    pipeline: wgpu::RenderPipeline,
    frame_size: wgpu::BindGroup,
}

impl Flat {
    /// Builds the pipelines.
    pub fn new(gpu: &Gpu) -> Self {
        let module = gpu.shader(include_str!("flat.wgsl"));
        let frame_size = gpu.constant(Usage::UNIFORM | Usage::COPY_DST, &[1.0_f32; 4]);
        Self {
            plain: Painter::new(gpu, &module, &frame_size, "plain"),
            pictured: Painter::new(gpu, &module, &frame_size, "pictured"),
            resolved: Painter::new(gpu, &module, &frame_size, "resolved"),
            frame_size,
        }
    }

    /// Sets how many pixels the frame has.
    pub fn resize(&self, gpu: &Gpu, size: Vec2) {
        gpu.queue
            .write_buffer(&self.frame_size, 0, bytemuck::bytes_of(&size));
    }

    /// Makes a picture ready for [`Flat::draw`].
    pub fn bind_picture(
        &self,
        gpu: &Gpu,
        picture: &wgpu::TextureView,
        sampler: &wgpu::Sampler,
    ) -> wgpu::BindGroup {
        let resources = [
            wgpu::BindingResource::TextureView(picture),
            wgpu::BindingResource::Sampler(sampler),
        ];
        gpu.bind(&self.pictured.pipeline.get_bind_group_layout(1), &resources)
    }

    /// Makes the figures' layer ready for [`Flat::resolve`].
    pub fn bind_figures(&self, gpu: &Gpu, figures: &wgpu::TextureView) -> wgpu::BindGroup {
        gpu.bind(
            &self.resolved.pipeline.get_bind_group_layout(1),
            &[wgpu::BindingResource::TextureView(figures)],
        )
    }

    /// Draws `canvas`, whose triangles are in `sheet`. This takes one draw call, and two more for
    /// each picture.
    pub fn draw<'a>(
        &self,
        pass: &mut wgpu::RenderPass,
        sheet: &Sheet,
        canvas: &Canvas,
        picture: impl Fn(&str) -> Option<&'a wgpu::BindGroup>,
    ) {
        let mut drawn = 0;
        for (indices, name) in &canvas.pictures {
            self.plain.paint(pass, sheet, drawn..indices.start, None);
            if let Some(picture) = picture(name) {
                self.pictured
                    .paint(pass, sheet, indices.clone(), Some(picture));
            }
            drawn = indices.end;
        }
        self.plain
            .paint(pass, sheet, drawn..canvas.indices.len() as u32, None);
    }

    /// Lays the figures over the frame, wherever `tiles` covers it.
    pub fn resolve(
        &self,
        pass: &mut wgpu::RenderPass,
        sheet: &Sheet,
        tiles: &Canvas,
        figures: &wgpu::BindGroup,
    ) {
        self.resolved
            .paint(pass, sheet, 0..tiles.indices.len() as u32, Some(figures));
    }
}

impl Sheet {
    /// Empty buffers.
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            vertices: Stream::new(gpu, Usage::VERTEX),
            indices: Stream::new(gpu, Usage::INDEX),
        }
    }

    /// Brings the buffers up to date with `canvas`.
    pub fn write(&mut self, gpu: &Gpu, canvas: &Canvas) {
        self.vertices.write(gpu, &canvas.vertices);
        self.indices.write(gpu, &canvas.indices);
    }
}

impl Painter {
    /// Builds the pipeline whose fragment shader is called `entry`.
    fn new(gpu: &Gpu, module: &wgpu::ShaderModule, frame_size: &wgpu::Buffer, entry: &str) -> Self {
        let vertices = wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
        };
        let target = wgpu::ColorTargetState {
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..FORMAT.into()
        };
        let descriptor = wgpu::RenderPipelineDescriptor {
            label: Some(entry),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("place"),
                compilation_options: Default::default(),
                buffers: &[Some(vertices)],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: &[Some(target)],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        };
        let pipeline = gpu.device.create_render_pipeline(&descriptor);
        let layout = pipeline.get_bind_group_layout(0);
        Self {
            frame_size: gpu.bind(&layout, &[frame_size.as_entire_binding()]),
            pipeline,
        }
    }

    fn paint(
        &self,
        pass: &mut wgpu::RenderPass,
        sheet: &Sheet,
        indices: Range<u32>,
        texture: Option<&wgpu::BindGroup>,
    ) {
        if indices.is_empty() {
            return;
        }
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.frame_size, &[]);
        if let Some(texture) = texture {
            pass.set_bind_group(1, texture, &[]);
        }
        pass.set_vertex_buffer(0, sheet.vertices.buffer.slice(..));
        pass.set_index_buffer(sheet.indices.buffer.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(indices, 0, 0..1);
    }
}
