//! A game's pictures as textures, each decoded when it is first shown.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use compose::{PHOTO, loose_name};
use glam::{UVec2, Vec2};
use wgpu::util::DeviceExt;

use super::flat::FlatRenderer;
use crate::{
    Pictures,
    gpu::{Gpu, plain_texture},
};

/// The pictures, and those of them that are on the device.
pub struct PictureCache {
    files: Pictures,
    /// The named pictures that came with the last view. They hide any of `files` of the same name.
    views_own: Arc<Pictures>,
    /// The names of those files that came with the last view, and belong to no game.
    loose: BTreeSet<String>,
    loaded: BTreeMap<String, LoadedPicture>,
    /// The pictures that are missing or broken. Each is reported once and not tried again.
    warned_of: BTreeSet<String>,
    sampler: wgpu::Sampler,
    frame: u64,
}

struct LoadedPicture {
    binding: wgpu::BindGroup,
    size: Vec2,
    last_shown: u64,
}

/// Beyond this many pixels on the device, the picture that has been out of sight longest is
/// dropped. They take about 55 MB.
const MOST_PIXELS: f32 = 10e6;

impl PictureCache {
    /// A cache of `files`, none of which is decoded yet.
    pub fn new(gpu: &Gpu, files: Pictures) -> Self {
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Nearest,
            ..Default::default()
        });
        Self {
            files,
            views_own: Arc::default(),
            loose: BTreeSet::new(),
            loaded: BTreeMap::new(),
            warned_of: BTreeSet::new(),
            sampler,
            frame: 0,
        }
    }

    /// Makes `photo` the picture called [`PHOTO`]. With `None`, the previous photo is forgotten.
    pub fn set_photo(&mut self, photo: Option<&Arc<[u8]>>) {
        if self.files.get(PHOTO).map(Arc::as_ptr) == photo.map(Arc::as_ptr) {
            return;
        }
        self.files.remove(PHOTO);
        self.loaded.remove(PHOTO);
        if let Some(photo) = photo {
            self.files.insert(PHOTO.to_owned(), photo.clone());
        }
    }

    /// Takes the files that come with a view, and forgets those that came only with earlier ones.
    pub fn set_loose(&mut self, files: &[&Arc<[u8]>]) {
        let mut gone = std::mem::take(&mut self.loose);
        for &bytes in files {
            let name = loose_name(bytes);
            gone.remove(&name);
            self.files.insert(name.clone(), bytes.clone());
            self.loose.insert(name);
        }
        for name in &gone {
            self.files.remove(name);
            self.loaded.remove(name);
            self.warned_of.remove(name);
        }
    }

    /// Takes the named pictures that come with a view, and forgets those that they replace.
    pub fn set_views_own(&mut self, pictures: &Arc<Pictures>) {
        if Arc::ptr_eq(&self.views_own, pictures) {
            return;
        }
        let before = std::mem::replace(&mut self.views_own, pictures.clone());
        for name in before.keys().chain(pictures.keys()) {
            if before.get(name).map(Arc::as_ptr) != pictures.get(name).map(Arc::as_ptr) {
                self.loaded.remove(name);
            }
        }
    }

    /// Drops the oldest pictures if too many are loaded, but never one that the last frame showed.
    pub fn begin_frame(&mut self) {
        let sizes = self.loaded.values().map(|it| it.size.element_product());
        if sizes.sum::<f32>() > MOST_PIXELS
            && let Some(oldest) = self.loaded.values().map(|loaded| loaded.last_shown).min()
            && oldest < self.frame
        {
            self.loaded.retain(|_, loaded| loaded.last_shown > oldest);
        }
        self.frame += 1;
    }

    /// Makes a picture ready to draw and gives its size, unless it is missing or broken.
    pub fn load(&mut self, gpu: &Gpu, flat: &FlatRenderer, name: &str) -> Option<Vec2> {
        if !self.loaded.contains_key(name) && !self.warned_of.contains(name) {
            match self.decode(name) {
                Ok(picture) => {
                    let loaded = self.upload(gpu, flat, picture);
                    self.loaded.insert(name.to_owned(), loaded);
                }
                Err(cause) => {
                    log::warn!("leaving out the picture {name:?}: {cause}");
                    self.warned_of.insert(name.to_owned());
                }
            }
        }
        let loaded = self.loaded.get_mut(name)?;
        loaded.last_shown = self.frame;
        Some(loaded.size)
    }

    /// The binding of the picture called `name`, if it has been loaded.
    pub fn binding(&self, name: &str) -> Option<&wgpu::BindGroup> {
        self.loaded.get(name).map(|loaded| &loaded.binding)
    }

    fn decode(&self, name: &str) -> Result<image::RgbaImage, String> {
        let file = self.views_own.get(name).or(self.files.get(name));
        let bytes = file.ok_or("the game has no such file")?;
        picture::decode(bytes).map_err(|error| error.to_string())
    }

    /// Copies a picture and its mipmaps to the device.
    fn upload(
        &self,
        gpu: &Gpu,
        flat: &FlatRenderer,
        mut picture: image::RgbaImage,
    ) -> LoadedPicture {
        let size = UVec2::from(picture.dimensions());
        let mip_level_count = size.max_element().ilog2() + 1;
        let mut levels = picture.as_raw().clone();
        for level in 1..mip_level_count {
            let smaller = (size >> level).max(UVec2::ONE);
            picture = image::imageops::thumbnail(&picture, smaller.x, smaller.y);
            levels.extend_from_slice(&picture);
        }
        let descriptor = wgpu::TextureDescriptor {
            mip_level_count,
            ..plain_texture(size, wgpu::TextureUsages::TEXTURE_BINDING)
        };
        let texture = gpu.device.create_texture_with_data(
            &gpu.queue,
            &descriptor,
            Default::default(),
            &levels,
        );
        let binding = flat.bind_picture(
            gpu,
            &texture.create_view(&Default::default()),
            &self.sampler,
        );
        LoadedPicture {
            binding,
            size: size.as_vec2(),
            last_shown: self.frame,
        }
    }
}
