//! Draws the figures on the GPU, with one instanced call for each mesh and one more for its
//! outlines.

use std::ops::Range;

use compose::{Mesh, Meshes, Models, Part, Point, shaders};
use glam::Vec2;
use wgpu::BufferUsages as Usage;

use crate::gpu::{DynamicBuffer, FORMAT, Gpu};

/// Samples to the pixel. `flat.wgsl` resolves this many.
pub const SAMPLES: u32 = 4;
/// Sixteen bits of depth are enough for a few metres seen without perspective.
pub const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth16Unorm;

/// The pipelines and meshes for the figures.
pub struct SolidRenderer {
    meshes: Meshes,
    points: wgpu::Buffer,
    indices: wgpu::Buffer,
    parts: DynamicBuffer,
    /// A buffer for each head, which holds the frame's size and that head's face.
    uniforms: [(DynamicBuffer, wgpu::BindGroup); Models::MOST_FACES],
    /// The pipelines for plain parts, chests, heads and outlines, in that order.
    pipelines: [wgpu::RenderPipeline; 4],
    /// For each mesh, the range of `parts` that it draws.
    batches: [Range<u32>; Mesh::ALL.len()],
    frame_size: Vec2,
}

impl SolidRenderer {
    /// Builds the pipelines and uploads the meshes, which never change.
    pub fn new(gpu: &Gpu) -> Self {
        let bindings = gpu
            .device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &[wgpu::BindGroupLayoutEntry {
                    binding: 0,
                    visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                    ty: wgpu::BindingType::Buffer {
                        ty: Default::default(),
                        has_dynamic_offset: false,
                        min_binding_size: None,
                    },
                    count: None,
                }],
            });
        let layout = gpu
            .device
            .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &[Some(&bindings)],
                ..Default::default()
            });
        let module = gpu.shader(shaders::SOLID);
        let build = |entries, cull| pipeline(gpu, &layout, &module, entries, cull);
        let pipelines = [
            build(["surface", "plain"], wgpu::Face::Back),
            build(["surface", "chest"], wgpu::Face::Back),
            build(["surface", "head"], wgpu::Face::Back),
            build(["hull", "line"], wgpu::Face::Front),
        ];
        let uniforms = [(); Models::MOST_FACES].map(|()| {
            let buffer = DynamicBuffer::new(gpu, Usage::UNIFORM);
            let binding = gpu.bind(&bindings, &[buffer.buffer.as_entire_binding()]);
            (buffer, binding)
        });
        let meshes = Meshes::new();
        Self {
            points: gpu.constant(Usage::VERTEX, &meshes.points),
            indices: gpu.constant(Usage::INDEX, &meshes.indices),
            meshes,
            parts: DynamicBuffer::new(gpu, Usage::VERTEX),
            uniforms,
            pipelines,
            batches: Default::default(),
            frame_size: Vec2::ZERO,
        }
    }

    /// Brings the device up to date with `models`, for a frame of `size`.
    pub fn write(&mut self, gpu: &Gpu, models: &Models, size: Vec2) {
        self.frame_size = size;
        self.parts.write(gpu, &models.parts.concat());
        let mut end = 0;
        for (batch, parts) in self.batches.iter_mut().zip(&models.parts) {
            *batch = end..end + parts.len() as u32;
            end = batch.end;
        }
        for ((buffer, _), face) in self.uniforms.iter_mut().zip(&models.faces) {
            let face: &[f32] = bytemuck::cast_slice(std::slice::from_ref(face));
            buffer.write(gpu, &[&[size.x, size.y, 0.0, 0.0], face].concat());
        }
    }

    /// Draws what was last written.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        let [plain, chest, head, outline] = &self.pipelines;
        pass.set_vertex_buffer(0, self.points.slice(..));
        pass.set_vertex_buffer(1, self.parts.buffer.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_pipeline(head);
        let heads = self.batches[Mesh::Head as usize].clone();
        for (at, (_, binding)) in heads.zip(&self.uniforms) {
            pass.set_bind_group(0, binding, &[]);
            pass.draw_indexed(
                self.meshes.range(Mesh::Head, self.frame_size),
                0,
                at..at + 1,
            );
        }
        // Outlines come last, when the depth test throws away all but their rims.
        for (pipeline, kinds) in [
            (chest, &Mesh::ALL[1..2]),
            (plain, &Mesh::ALL[2..]),
            (outline, &Mesh::ALL[..]),
        ] {
            pass.set_pipeline(pipeline);
            for &mesh in kinds {
                let batch = self.batches[mesh as usize].clone();
                if !batch.is_empty() {
                    pass.draw_indexed(self.meshes.range(mesh, self.frame_size), 0, batch);
                }
            }
        }
    }
}

fn pipeline(
    gpu: &Gpu,
    layout: &wgpu::PipelineLayout,
    module: &wgpu::ShaderModule,
    [vertex, fragment]: [&str; 2],
    cull: wgpu::Face,
) -> wgpu::RenderPipeline {
    let points = wgpu::VertexBufferLayout {
        array_stride: size_of::<Point>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4],
    };
    let parts = wgpu::VertexBufferLayout {
        array_stride: size_of::<Part>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4,
            5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4, 9 => Float32x2,
        ],
    };
    gpu.device
        .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers: &[Some(points), Some(parts)],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(FORMAT.into())],
            }),
            primitive: wgpu::PrimitiveState {
                cull_mode: Some(cull),
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: SAMPLES,
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
}
