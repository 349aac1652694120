/** Unpacks what `build.ts` has gzipped and put into the page in base 64. */
export function gunzipped(base64: string): Response {
  const letters = atob(base64);
  const gzipped = new Uint8Array(letters.length);
  // For millions of bytes, a loop is many times quicker than a function that is called for each.
  for (let at = 0; at < letters.length; at += 1) gzipped[at] = letters.charCodeAt(at);
  return new Response(new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip")));
}
