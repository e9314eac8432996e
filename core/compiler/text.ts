/** A byte-order mark and line ends are how a file was saved, not what it says. */
export function normalizeText(text: string): string {
  return text
    .replace(/^\ufeff+/, '')
    .replace(/\r+\n?/g, (ends) => (ends.endsWith('\n') ? '\n' : '\n'.repeat(ends.length)));
}

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // Source starts with an ASCII character, so UTF-16 without a mark has a zero in its first two bytes.
  if (bytes.length > 1 && bytes[1] === 0) return 'utf-16le';
  return bytes.length > 1 && bytes[0] === 0 ? 'utf-16be' : 'utf-8';
}

/** Reads UTF-8, UTF-16 as Notepad and PowerShell write it, or failing those the Windows code page. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return normalizeText(new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes));
  } catch {
    // Unless streaming, Node 20 reads this as Latin-1, which has no curly quotes, dashes or euro sign.
    return normalizeText(new TextDecoder('windows-1252').decode(bytes, { stream: true }));
  }
}
