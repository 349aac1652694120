//! What a network needs of whichever engine runs it.

/// Why an engine could not build or run a network.
pub(crate) type Failure = Box<dyn std::error::Error + Send + Sync>;

/// A network with one input, whose memory is used again for every run.
pub(crate) trait Session: Send {
    fn input_mut(&mut self) -> &mut [f32];

    fn run(&mut self) -> Result<(), Failure>;

    /// Output `index` of the latest run. Empty if there is no such output, or that run failed.
    fn output(&self, index: usize) -> &[f32];
}
