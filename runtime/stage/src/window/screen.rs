//! Presenting frames on a window's surface.

use std::{sync::Arc, time::Duration};

use glam::{UVec2, Vec2};
use wgpu::{CurrentSurfaceTexture, util::TextureBlitter};
use winit::window::Window;

use crate::{Error, Pictures, View, gpu::Gpu, renderer::Renderer};

/// A device and a surface, and all that has to be made again if the device is lost.
pub struct Screen {
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
    renderer: Renderer,
    blitter: TextureBlitter,
    gpu: Gpu,
    instance: wgpu::Instance,
    window: Arc<Window>,
    view: Option<View>,
    /// The least time from one frame to the next.
    interval: Duration,
    detail: f32,
}

/// Software draws at most this many pixels, which are then stretched over the window.
const SOFTWARE_PIXELS: f32 = 960.0 * 540.0;
/// A graphics card draws at most this many. A 4K television would cost four times as much, and from
/// where a child stands it looks no sharper.
const HARDWARE_PIXELS: f32 = 1920.0 * 1080.0;
/// Software draws at most 30 frames a second.
const SOFTWARE_INTERVAL: Duration = Duration::from_micros(33_334);
/// With nobody there to mirror, fewer frames will do.
const ALONE_INTERVAL: Duration = Duration::from_millis(66);
/// With the screen dimmed, fewer frames still will do.
const RESTING_INTERVAL: Duration = Duration::from_millis(250);
/// A frame is late if it takes a little more than two refreshes of a usual display.
const LATE: Duration = Duration::from_millis(36);

impl Screen {
    /// Opens a device that can present to `window`.
    pub fn new(
        instance: &wgpu::Instance,
        window: Arc<Window>,
        pictures: Pictures,
    ) -> Result<Self, Error> {
        let surface = surface(instance, &window)?;
        let gpu = Gpu::open(instance, Some(&surface))?;
        let mut config = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .ok_or(Error::NoAdapter)?;
        // Frames already hold sRGB values, which must not be encoded a second time.
        let plain = [
            wgpu::TextureFormat::Bgra8Unorm,
            wgpu::TextureFormat::Rgba8Unorm,
        ];
        let wgpu::SurfaceCapabilities {
            formats: offered,
            present_modes,
            ..
        } = surface.get_capabilities(&gpu.adapter);
        config.format = plain
            .into_iter()
            .find(|format| offered.contains(format))
            .unwrap_or(config.format);
        if config.format.is_srgb() {
            config.view_formats.push(config.format.remove_srgb_suffix());
        }
        // Neither mode tears. Mailbox is preferred because it shows the newest frame, where Fifo
        // shows the oldest.
        let has_mailbox = present_modes.contains(&wgpu::PresentMode::Mailbox);
        config.present_mode = if has_mailbox {
            wgpu::PresentMode::Mailbox
        } else {
            wgpu::PresentMode::Fifo
        };
        config.desired_maximum_frame_latency = 1;
        let blitter =
            wgpu::util::TextureBlitterBuilder::new(&gpu.device, config.format.remove_srgb_suffix())
                .sample_type(wgpu::FilterMode::Linear)
                .build();
        let renderer = Renderer::new(&gpu, UVec2::ONE, pictures);
        gpu.check()?;
        log::debug!("drawing on {}", gpu.adapter.get_info().name);
        Ok(Self {
            surface: Some(surface),
            config,
            configured: false,
            renderer,
            blitter,
            gpu,
            instance: instance.clone(),
            window,
            view: None,
            interval: SOFTWARE_INTERVAL,
            detail: 1.0,
        })
    }

    /// Takes another game's pictures.
    pub fn set_pictures(&mut self, pictures: Pictures) {
        self.renderer.set_pictures(&self.gpu, pictures);
    }

    /// Presents `view`, or the last view again. If the surface is not ready, only this frame is
    /// skipped.
    pub fn show(&mut self, view: Option<View>, detail: f32) -> Result<(), Error> {
        if detail != self.detail {
            self.configured = false;
        }
        self.detail = detail;
        if view.is_some() {
            self.view = view;
        }
        let Some(target) = self.acquire()? else {
            return self.gpu.check();
        };
        let format = Some(self.config.format.remove_srgb_suffix());
        let pixels = target.texture.create_view(&wgpu::TextureViewDescriptor {
            format,
            ..Default::default()
        });
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let frame = self
            .renderer
            .draw(&self.gpu, &mut encoder, self.view.as_ref());
        self.blitter
            .copy(&self.gpu.device, &mut encoder, frame, &pixels);
        self.gpu.queue.submit([encoder.finish()]);
        self.window.pre_present_notify();
        self.gpu.queue.present(target);
        self.gpu.check()
    }

    /// How long after the start of a frame that `took` so long the next may start.
    pub fn interval(&self, took: Duration) -> Duration {
        // The therapist's menu is always drawn at the full rate, whatever the scene behind it.
        let scene = match &self.view {
            Some(view) if view.panel.is_none() => Some(&view.scene),
            _ => None,
        };
        let least = match scene {
            Some(scene) if scene.resting >= 1.0 => RESTING_INTERVAL,
            Some(scene) if scene.child.is_none() && scene.caption.is_none() => ALONE_INTERVAL,
            _ => self.interval,
        };
        // Software shares its cores with the tracker, and so rests for half of the time.
        if self.gpu.is_software() {
            least.max((took * 2).min(took + SOFTWARE_INTERVAL * 4))
        } else {
            least
        }
    }

    /// Whether a frame that `took` so long is a sign that the graphics card has too much to do.
    /// Software is never late, because [`Self::interval`] slows it down.
    pub fn is_late(&self, took: Duration) -> bool {
        took > LATE && !self.gpu.is_software()
    }

    /// The word of the bubble at this pixel of the window.
    pub fn bubble_at(&self, at: Vec2) -> Option<String> {
        let share = at / UVec2::new(self.config.width, self.config.height).as_vec2();
        self.renderer
            .bubble_at(&self.view.as_ref()?.scene, share)
            .map(str::to_owned)
    }

    fn acquire(&mut self) -> Result<Option<wgpu::SurfaceTexture>, Error> {
        let window_size = self.window.inner_size();
        let size = UVec2::new(window_size.width, window_size.height)
            .min(UVec2::splat(self.gpu.longest_side()));
        if size.min_element() == 0 {
            return Ok(None);
        }
        let surface = match self.surface.take() {
            Some(surface) => surface,
            None => surface(&self.instance, &self.window)?,
        };
        if !self.configured || size != UVec2::new(self.config.width, self.config.height) {
            self.configure(&surface, size)?;
        }
        let acquired = surface.get_current_texture();
        let repair = Repair::after(&acquired);
        self.configured = repair == Repair::Nothing;
        if repair == Repair::NewSurface {
            drop(surface);
        } else {
            self.surface = Some(surface);
        }
        Ok(match acquired {
            CurrentSurfaceTexture::Success(target) | CurrentSurfaceTexture::Suboptimal(target) => {
                Some(target)
            }
            _ => None,
        })
    }

    fn configure(&mut self, surface: &wgpu::Surface, size: UVec2) -> Result<(), Error> {
        self.config.width = size.x;
        self.config.height = size.y;
        surface.configure(&self.gpu.device, &self.config);
        self.gpu.check()?;
        self.renderer.resize(
            &self.gpu,
            drawn_size(size, self.gpu.is_software(), self.detail),
        );
        if !self.gpu.is_software() {
            // Presenting usually blocks until the display refreshes. For when it does not, frames
            // are kept nine tenths of a refresh apart.
            let millihertz = self
                .window
                .current_monitor()
                .and_then(|monitor| monitor.refresh_rate_millihertz());
            self.interval = Duration::from_secs(900) / millihertz.unwrap_or(60_000).max(24_000);
        }
        Ok(())
    }
}

/// The size of the frame that is drawn, and then stretched over a window of size `window`.
fn drawn_size(window: UVec2, is_software: bool, detail: f32) -> UVec2 {
    let most = if is_software {
        SOFTWARE_PIXELS
    } else {
        HARDWARE_PIXELS
    };
    let window = window.as_vec2();
    let scale = (most / window.element_product()).sqrt().min(1.0) * detail;
    (window * scale).round().as_uvec2().max(UVec2::ONE)
}

/// What a surface needs before the next frame.
#[derive(Debug, PartialEq)]
enum Repair {
    Nothing,
    Configure,
    NewSurface,
}

impl Repair {
    fn after(acquired: &CurrentSurfaceTexture) -> Self {
        use CurrentSurfaceTexture::{Lost, Occluded, Success, Timeout};
        match acquired {
            Success(_) | Timeout | Occluded => Self::Nothing,
            Lost => Self::NewSurface,
            _ => Self::Configure,
        }
    }
}

fn surface(
    instance: &wgpu::Instance,
    window: &Arc<Window>,
) -> Result<wgpu::Surface<'static>, Error> {
    instance
        .create_surface(window.clone())
        .map_err(|error| Error::Window(error.to_string()))
}

#[cfg(test)]
mod tests {
    use CurrentSurfaceTexture::{Lost, Occluded, Outdated, Timeout};

    use super::*;

    #[test]
    fn no_screen_is_drawn_with_more_pixels_than_1080p_has() {
        let drawn = |window: [u32; 2], detail| drawn_size(window.into(), false, detail).to_array();
        assert_eq!(drawn([3840, 2160], 1.0), [1920, 1080]);
        assert_eq!(drawn([7680, 4320], 1.0), [1920, 1080]);
        assert_eq!(drawn([2160, 3840], 1.0), [1080, 1920]);
        assert_eq!(drawn([3840, 2160], 0.5), [960, 540]);
        assert_eq!(drawn([1920, 1080], 1.0), [1920, 1080]);
        assert_eq!(drawn([1366, 768], 1.0), [1366, 768]);
    }

    #[test]
    fn an_outdated_surface_is_configured_a_lost_one_replaced_and_a_hidden_one_waited_for() {
        assert_eq!(
            [Outdated, Lost, Timeout, Occluded].map(|acquired| Repair::after(&acquired)),
            [
                Repair::Configure,
                Repair::NewSurface,
                Repair::Nothing,
                Repair::Nothing
            ]
        );
    }
}
