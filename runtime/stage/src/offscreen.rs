//! Drawing into memory, for films and tests.

use glam::UVec2;

use crate::{Error, Pictures, View, gpu::Gpu, renderer::Renderer};

/// The stage without a window. What it draws depends only on the views that it has been given.
pub struct Offscreen {
    gpu: Gpu,
    renderer: Renderer,
    size: UVec2,
    readback: wgpu::Buffer,
    pixels: Vec<u8>,
}

impl Offscreen {
    /// Opens the best Vulkan adapter, to draw frames of this many pixels.
    pub fn new(width: u32, height: u32, pictures: Pictures) -> Result<Self, Error> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let gpu = Gpu::open(&instance, None)?;
        let size = UVec2::new(width, height);
        let most = gpu.longest_side().min(LONGEST_SIDE);
        if size.min_element() == 0 || size.max_element() > most {
            return Err(Error::Size {
                width,
                height,
                most,
            });
        }
        let renderer = Renderer::new(&gpu, size, pictures);
        let readback = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(padded_row(width)) * u64::from(height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        gpu.check()?;
        Ok(Self {
            gpu,
            renderer,
            size,
            readback,
            pixels: Vec::new(),
        })
    }

    /// Draws `view` and returns its sRGB pixels: RGBA, a byte each, top row first, with no padding.
    ///
    /// Moods and the layout ease from one view to the next when those are under half a second
    /// apart.
    pub fn draw(&mut self, view: &View) -> Result<&[u8], Error> {
        let failed = |error: &dyn std::error::Error| Error::Graphics(error.to_string());
        let row = padded_row(self.size.x);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let frame = self
            .renderer
            .draw(&self.gpu, &mut encoder, Some(view))
            .texture();
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(row),
            rows_per_image: None,
        };
        let destination = wgpu::TexelCopyBufferInfo {
            buffer: &self.readback,
            layout,
        };
        encoder.copy_texture_to_buffer(frame.as_image_copy(), destination, frame.size());
        self.gpu.queue.submit([encoder.finish()]);

        // A mapping that fails shows up below, as a range that cannot be had.
        self.readback.map_async(wgpu::MapMode::Read, .., drop);
        self.gpu
            .device
            .poll(wgpu::PollType::wait_indefinitely())
            .map_err(|error| failed(&error))?;
        self.gpu.check()?;
        let mapped = self
            .readback
            .get_mapped_range(..)
            .map_err(|error| failed(&error))?;
        self.pixels.clear();
        for padded in mapped.chunks_exact(row as usize) {
            self.pixels
                .extend_from_slice(&padded[..self.size.x as usize * 4]);
        }
        drop(mapped);
        self.readback.unmap();
        Ok(&self.pixels)
    }

    /// What the driver calls the device that draws.
    pub fn adapter_name(&self) -> String {
        self.gpu.adapter.get_info().name
    }
}

/// A square frame of this side just fits the largest buffer that every device offers.
const LONGEST_SIDE: u32 = 8192;

fn padded_row(width: u32) -> u32 {
    (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}
