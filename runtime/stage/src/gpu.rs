//! The graphics device, and the few kinds of resource that the stage makes on it.

use std::sync::{Arc, OnceLock};

use glam::UVec2;
use wgpu::util::DeviceExt;

use crate::Error;

/// Pixels hold sRGB values and are blended as they are, which is cheap in software and suits flat
/// art.
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// An open device.
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    failure: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Opens the best adapter, or the best that can present to `surface`.
    pub fn open(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Self, Error> {
        let adapter = find_adapter(instance, surface)?;
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::downlevel_defaults().using_resolution(adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        }))
        .map_err(|error| Error::Graphics(error.to_string()))?;
        // Without these handlers, wgpu panics on an error or a lost device.
        let failure = Arc::new(OnceLock::new());
        let on_error = failure.clone();
        let on_loss = failure.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.get_or_init(|| error.to_string());
        }));
        device.set_device_lost_callback(move |_, message| {
            on_loss.get_or_init(|| message);
        });
        Ok(Self {
            adapter,
            device,
            queue,
            failure,
        })
    }

    /// The first thing that went wrong on this device, if anything has.
    pub fn check(&self) -> Result<(), Error> {
        match self.failure.get() {
            Some(failure) => Err(Error::Graphics(failure.clone())),
            None => Ok(()),
        }
    }

    /// Whether the processor does the drawing.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// The longest side that a texture may have, in pixels.
    pub fn longest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// A texture with one level.
    pub fn texture(
        &self,
        size: UVec2,
        format: wgpu::TextureFormat,
        sample_count: u32,
        usage: wgpu::TextureUsages,
    ) -> wgpu::TextureView {
        let descriptor = wgpu::TextureDescriptor {
            format,
            sample_count,
            ..plain_texture(size, usage)
        };
        self.device
            .create_texture(&descriptor)
            .create_view(&Default::default())
    }

    /// A buffer that never changes.
    pub fn constant<T: bytemuck::Pod>(
        &self,
        usage: wgpu::BufferUsages,
        items: &[T],
    ) -> wgpu::Buffer {
        let contents = bytemuck::cast_slice(items);
        self.device
            .create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents,
                usage,
            })
    }

    /// Binds `resources` in order, from binding 0.
    pub fn bind(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: &[wgpu::BindingResource],
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry {
                binding,
                resource: resource.clone(),
            })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        })
    }

    /// Compiles WGSL.
    pub fn shader(&self, source: &'static str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        self.device
            .create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source,
            })
    }
}

/// The adapter that [`Gpu::open`] would use.
pub fn find_adapter(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface>,
) -> Result<wgpu::Adapter, Error> {
    let options = wgpu::RequestAdapterOptions {
        compatible_surface: surface,
        ..Default::default()
    };
    pollster::block_on(instance.request_adapter(&options)).map_err(|_| Error::NoAdapter)
}

/// Describes a flat texture in [`FORMAT`].
pub fn plain_texture(size: UVec2, usage: wgpu::TextureUsages) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: size.x,
            height: size.y,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage,
        view_formats: &[],
    }
}

/// A buffer that grows to fit, and is written only where its contents have changed.
pub struct DynamicBuffer {
    pub buffer: wgpu::Buffer,
    /// A copy of what was last written, with which the next contents are compared.
    written: Vec<u32>,
}

impl DynamicBuffer {
    /// The size of a new buffer.
    pub const FIRST_BYTES: u64 = 4096;

    /// An empty buffer.
    pub fn new(gpu: &Gpu, usage: wgpu::BufferUsages) -> Self {
        Self::sized(gpu, usage | wgpu::BufferUsages::COPY_DST, Self::FIRST_BYTES)
    }

    /// Makes the buffer begin with `items`. Returns how many bytes had to be sent to the device.
    pub fn write<T: bytemuck::Pod>(&mut self, gpu: &Gpu, items: &[T]) -> usize {
        let words: &[u32] = bytemuck::cast_slice(items);
        let needed = size_of_val(words) as u64;
        if needed > self.buffer.size() {
            *self = Self::sized(gpu, self.buffer.usage(), needed.next_power_of_two());
        }
        let differs = |at: &usize| self.written.get(*at) != Some(&words[*at]);
        let Some(first) = (0..words.len()).find(differs) else {
            return 0;
        };
        let last = (first..words.len()).rfind(differs).unwrap_or(first);
        let changed = &words[first..=last];
        gpu.queue.write_buffer(
            &self.buffer,
            first as u64 * 4,
            bytemuck::cast_slice(changed),
        );
        self.written.clear();
        self.written.extend_from_slice(words);
        size_of_val(changed)
    }

    fn sized(gpu: &Gpu, usage: wgpu::BufferUsages, size: u64) -> Self {
        let descriptor = wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        };
        Self {
            buffer: gpu.device.create_buffer(&descriptor),
            written: Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dynamic_buffer_sends_only_what_changed() {
        let gpu = Gpu::open(&wgpu::Instance::default(), None).unwrap();
        let mut buffer = DynamicBuffer::new(&gpu, wgpu::BufferUsages::VERTEX);
        let mut words = vec![7_u32; 100];
        assert_eq!(buffer.write(&gpu, &words), 400);
        assert_eq!(buffer.write(&gpu, &words), 0);
        words[40..42].fill(8);
        assert_eq!(buffer.write(&gpu, &words), 8);
        words.resize(5000, 1);
        assert_eq!(
            buffer.write(&gpu, &words),
            20_000,
            "a new buffer starts empty"
        );
        gpu.check().unwrap();
    }
}
