//! Draws canvases on the GPU.

use std::ops::Range;

use compose::{Canvas, Vertex, shaders};
use glam::Vec2;
use wgpu::BufferUsages as Usage;

use crate::gpu::{DynamicBuffer, FORMAT, Gpu};

/// The pipelines for everything flat.
pub struct FlatRenderer {
    frame_size: wgpu::Buffer,
    plain: Pipeline,
    pictured: Pipeline,
    resolved: Pipeline,
}

/// A canvas's triangles on the device.
pub struct CanvasBuffers {
    vertices: DynamicBuffer,
    indices: DynamicBuffer,
}

/// A render pipeline, with its binding of the frame's size.
struct Pipeline {
    pipeline: wgpu::RenderPipeline,
    frame_size: wgpu::BindGroup,
}

impl FlatRenderer {
    /// Builds the pipelines.
    pub fn new(gpu: &Gpu) -> Self {
        let module = gpu.shader(shaders::FLAT);
        let frame_size = gpu.constant(Usage::UNIFORM | Usage::COPY_DST, &[1.0_f32; 4]);
        Self {
            plain: Pipeline::new(gpu, &module, &frame_size, "plain"),
            pictured: Pipeline::new(gpu, &module, &frame_size, "pictured"),
            resolved: Pipeline::new(gpu, &module, &frame_size, "resolved"),
            frame_size,
        }
    }

    /// Sets how many pixels the frame has.
    pub fn resize(&self, gpu: &Gpu, size: Vec2) {
        gpu.queue
            .write_buffer(&self.frame_size, 0, bytemuck::bytes_of(&size));
    }

    /// Makes a picture ready for [`FlatRenderer::draw`].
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

    /// Makes the figures' layer ready for [`FlatRenderer::resolve`].
    pub fn bind_figures(&self, gpu: &Gpu, figures: &wgpu::TextureView) -> wgpu::BindGroup {
        gpu.bind(
            &self.resolved.pipeline.get_bind_group_layout(1),
            &[wgpu::BindingResource::TextureView(figures)],
        )
    }

    /// Draws `canvas`, whose triangles are in `buffers`. This takes one draw call, and two more for
    /// each picture.
    pub fn draw<'a>(
        &self,
        pass: &mut wgpu::RenderPass,
        buffers: &CanvasBuffers,
        canvas: &Canvas,
        picture: impl Fn(&str) -> Option<&'a wgpu::BindGroup>,
    ) {
        let mut drawn = 0;
        for (indices, name) in &canvas.pictures {
            self.plain.draw(pass, buffers, drawn..indices.start, None);
            if let Some(picture) = picture(name) {
                self.pictured
                    .draw(pass, buffers, indices.clone(), Some(picture));
            }
            drawn = indices.end;
        }
        self.plain
            .draw(pass, buffers, drawn..canvas.indices.len() as u32, None);
    }

    /// Lays the figures over the frame, wherever `tiles` covers it.
    pub fn resolve(
        &self,
        pass: &mut wgpu::RenderPass,
        buffers: &CanvasBuffers,
        tiles: &Canvas,
        figures: &wgpu::BindGroup,
    ) {
        self.resolved
            .draw(pass, buffers, 0..tiles.indices.len() as u32, Some(figures));
    }
}

impl CanvasBuffers {
    /// Empty buffers.
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            vertices: DynamicBuffer::new(gpu, Usage::VERTEX),
            indices: DynamicBuffer::new(gpu, Usage::INDEX),
        }
    }

    /// Brings the buffers up to date with `canvas`.
    pub fn write(&mut self, gpu: &Gpu, canvas: &Canvas) {
        self.vertices.write(gpu, &canvas.vertices);
        self.indices.write(gpu, &canvas.indices);
    }
}

impl Pipeline {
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

    fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        buffers: &CanvasBuffers,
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
        pass.set_vertex_buffer(0, buffers.vertices.buffer.slice(..));
        pass.set_index_buffer(buffers.indices.buffer.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(indices, 0, 0..1);
    }
}
