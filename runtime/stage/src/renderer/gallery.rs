//! A game's pictures as textures, each decoded when it is first shown.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{UVec2, Vec2};
use wgpu::util::DeviceExt;

use super::flat::Flat;
use crate::{
    Pictures,
    gpu::{Gpu, plain_texture},
    picture::{self, PHOTO},
};

/// The pictures, and those of them that are on the device.
pub struct Gallery {
    files: Pictures,
    hung: BTreeMap<String, Hung>,
    warned_of: BTreeSet<String>,
    sampler: wgpu::Sampler,
    frame: u64,
}

struct Hung {
    binding: wgpu::BindGroup,
    size: Vec2,
    last_shown: u64,
}

/// Beyond this many, the picture longest out of sight is dropped. Each takes up to 12 MB.
const MOST_HUNG: usize = 12;

impl Gallery {
    /// Decodes nothing yet.
    pub fn new(gpu: &Gpu, files: Pictures) -> Self {
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Nearest,
            ..Default::default()
        });
        Self {
            files,
            hung: BTreeMap::new(),
            warned_of: BTreeSet::new(),
            sampler,
            frame: 0,
        }
    }

    /// Makes `photo` the picture called [`PHOTO`]. Without one, the last is forgotten.
    pub fn set_photo(&mut self, photo: Option<&Arc<[u8]>>) {
        if self.files.get(PHOTO).map(Arc::as_ptr) != photo.map(Arc::as_ptr) {
            self.files.remove(PHOTO);
            self.hung.remove(PHOTO);
            self.files
                .extend(photo.map(|photo| (PHOTO.to_owned(), photo.clone())));
        }
    }

    /// Makes room, but never by dropping what the last frame showed.
    pub fn begin_frame(&mut self) {
        if self.hung.len() > MOST_HUNG
            && let Some(oldest) = self.hung.values().map(|hung| hung.last_shown).min()
            && oldest < self.frame
        {
            self.hung.retain(|_, hung| hung.last_shown > oldest);
        }
        self.frame += 1;
    }

    /// Makes a picture ready to draw and gives its size, unless it is missing or broken.
    pub fn load(&mut self, gpu: &Gpu, flat: &Flat, name: &str) -> Option<Vec2> {
        if !self.hung.contains_key(name) && !self.warned_of.contains(name) {
            let file = self
                .files
                .get(name)
                .ok_or_else(|| "the game has no such file".to_owned());
            match file.and_then(|bytes| picture::decode(bytes).map_err(|error| error.to_string())) {
                Ok(picture) => drop(
                    self.hung
                        .insert(name.to_owned(), self.hang(gpu, flat, picture)),
                ),
                Err(cause) => {
                    log::warn!("leaving out the picture {name:?}: {cause}");
                    self.warned_of.insert(name.to_owned());
                }
            }
        }
        let hung = self.hung.get_mut(name)?;
        hung.last_shown = self.frame;
        Some(hung.size)
    }

    /// A picture that has been loaded.
    pub fn binding(&self, name: &str) -> Option<&wgpu::BindGroup> {
        self.hung.get(name).map(|hung| &hung.binding)
    }

    fn hang(&self, gpu: &Gpu, flat: &Flat, mut picture: image::RgbaImage) -> Hung {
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
        Hung {
            binding,
            size: size.as_vec2(),
            last_shown: self.frame,
        }
    }
}
