//! Sends a command to a RealSense, through the vendor's extension unit of its USB video interface.

use std::{fs::File, io, path::Path};

use rustix::ioctl::{Opcode, Updater, ioctl, opcode};

use super::command::{Command, MESSAGE_BYTES, Message};

/// `struct uvc_xu_control_query` of `linux/uvcvideo.h`.
#[repr(C)]
struct Query {
    unit: u8,
    selector: u8,
    request: u8,
    size: u16,
    data: *mut u8,
}

const UVCIOC_CTRL_QUERY: Opcode = opcode::read_write::<Query>(b'u', 0x21);
const UNIT: u8 = 3;
const SELECTOR: u8 = 1;
const SET_CURRENT: u8 = 0x01;
const GET_CURRENT: u8 = 0x81;

/// Sends `command` to the depth node at `path`, and fetches the reply.
pub fn send(path: &Path, command: Command) -> io::Result<Message> {
    let node = File::options().read(true).write(true).open(path)?;
    // `doctor` may ask while play does, and each must get the reply to its own command.
    node.lock()?;
    query(&node, SET_CURRENT, &mut command.message())?;
    let mut reply = [0; MESSAGE_BYTES];
    query(&node, GET_CURRENT, &mut reply)?;
    Ok(reply)
}

/// Neither v4l nor nokhwa has this call.
#[allow(unsafe_code)]
fn query(node: &File, request: u8, message: &mut Message) -> io::Result<()> {
    let mut query = Query {
        unit: UNIT,
        selector: SELECTOR,
        request,
        size: MESSAGE_BYTES as u16,
        data: message.as_mut_ptr(),
    };
    // SAFETY: `Query` is laid out as the kernel expects for this opcode. The kernel reads or writes
    // at most `size` bytes at `data`, and only during the call, for which `message` is borrowed.
    unsafe { ioctl(node, Updater::<UVCIOC_CTRL_QUERY, Query>::new(&mut query)) }?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use super::*;

    #[test]
    #[cfg(target_arch = "x86_64")]
    fn the_query_is_laid_out_as_in_the_kernels_header() {
        assert_eq!(UVCIOC_CTRL_QUERY, 0xC010_7521);
        assert_eq!([offset_of!(Query, size), offset_of!(Query, data)], [4, 8]);
    }
}
