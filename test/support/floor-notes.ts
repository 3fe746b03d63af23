/** As the manual lays a note out. */
export const notesIn = (bytes: Uint8Array) =>
  [...new Uint32Array(bytes.slice().buffer)].filter(Boolean).map((note) => ({
    y: ((note >>> 10) & 1023) / 16,
    share: 1 - ((note >>> 20) & 63) / 64,
    failed: note >>> 31,
  }));
