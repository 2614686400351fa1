/** UTF-8 or UTF-16, with or without a byte-order mark, or else the Latin-1 of Windows and the Amiga. */
export function decodeText(bytes: Uint8Array): string {
  // The look-behind keeps a long run of CRs from being searched again from each of them.
  return decode(bytes)
    .replace(/^\uFEFF+/, '')
    .replace(/(?<!\r)\r*\n|\r/g, '\n');
}

function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) {
    return new TextDecoder('utf-16le').decode(bytes);
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) {
    return new TextDecoder('utf-16be').decode(bytes);
  }
  try {
    // Streaming forgives a last character that a crash cut in half.
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: true });
  } catch {
    // Unless it is streaming, Node 20 decodes this as Latin-1, and loses Windows's quotes and dashes.
    return new TextDecoder('windows-1252').decode(bytes, { stream: true });
  }
}
