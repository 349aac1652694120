/** Unpacks what `build.ts` has put into the page, and into the tracker's file. */

/** Throws if `text` is not base 64. */
export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  // For millions of bytes, a loop is many times quicker than a function that is called for each.
  for (let at = 0; at < letters.length; at += 1) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

export function gunzipped(base64: string): Response {
  const gzipped = new Blob([fromBase64(base64)]);
  return new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip")));
}
