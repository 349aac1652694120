//! Our own channels-last operators, and the plan that runs a [`Graph`](crate::graph::Graph) on them.

mod aligned;
mod dense;
mod fuse;
mod isa;
mod kernels;
mod layer;
mod linear;
mod packed;
mod peak;
mod plan;
mod resize;
mod separable;
mod simple;
mod sparse;
#[cfg(test)]
mod tests;
mod weights;

pub(crate) use self::{isa::Isa, plan::Plan};
pub use self::{isa::isa_name, linear::Linear, peak::multiply_adds};
