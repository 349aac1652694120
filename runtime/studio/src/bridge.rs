//! The functions that JavaScript calls. The two sides share one buffer, which holds a request and
//! then its answer.
//!
//! A request is JSON followed by the bytes of any files. An answer is the same, but starts with the
//! length of its JSON as four little-endian bytes.
#![expect(
    unsafe_code,
    reason = "exported names must not be mangled; nothing else here is unsafe"
)]

use std::cell::RefCell;

use serde_json::json;

use crate::protocol::Reply;
use crate::studio::Studio;

thread_local! {
    static STUDIO: RefCell<Studio> = RefCell::default();
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

/// Makes the buffer `length` bytes long, and gives its address.
#[unsafe(no_mangle)]
extern "C" fn playwall_buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Answers the request in the buffer, whose JSON is its first `length` bytes. Gives the length of
/// the answer.
#[unsafe(no_mangle)]
extern "C" fn playwall_ask(length: usize) -> usize {
    let mut json = BUFFER.take();
    let mut bytes = json.split_off(length.min(json.len()));
    let answer = match serde_json::from_slice(&json) {
        Ok(request) => STUDIO.with_borrow_mut(|studio| studio.answer(request, &mut bytes)),
        Err(cause) => Err(format!("the page is damaged ({cause})")),
    };
    let reply = match answer {
        Ok(answer) => Reply::Answered(answer.into()),
        Err(problem) => Reply::Refused(problem),
    };
    let text = json!(reply).to_string();
    BUFFER.set([&(text.len() as u32).to_le_bytes(), text.as_bytes(), &bytes].concat());
    BUFFER.with_borrow(Vec::len)
}
