// A draft in an address's fragment, which a browser never sends to the server.
import { Refusal } from '../../../core/errors.ts';
import { LIMITS } from '../../../core/limits.ts';
import { checkDraftContent, type DraftContent } from './drafts.ts';
import { parseStored, VERSION } from './storage.ts';

export const LINK_START = '#draft=';
/** Chat programs and mail cut longer addresses short. */
const LONGEST_LINK = 16_000;
const MOST_BYTES = 2 * LIMITS.sourceBytes;

async function pipe(bytes: Uint8Array<ArrayBuffer>, through: CompressionStream): Promise<Blob> {
  const reader = new Blob([bytes]).stream().pipeThrough(through).getReader();
  const parts: BlobPart[] = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > MOST_BYTES)
      throw new Refusal(
        'over-limit',
        { what: 'source-bytes', limit: MOST_BYTES },
        "a plugin's source is over the limit of 1 MB.",
      );
    parts.push(part.value);
  }
  return new Blob(parts);
}

export async function writeFragment({ source, base }: DraftContent): Promise<string> {
  const json = new TextEncoder().encode(JSON.stringify({ version: VERSION, source, base }));
  // 'deflate' ends in a checksum, so a link that was altered on its way is noticed.
  const packed = await pipe(json, new CompressionStream('deflate'));
  if (json.length > MOST_BYTES || packed.size > (LONGEST_LINK * 3) / 4)
    throw new Refusal(
      'over-limit',
      { what: 'link', limit: LONGEST_LINK },
      'This draft is too large for a link. Download it and send the file, or publish it.',
    );
  const text = btoa(String.fromCharCode(...new Uint8Array(await packed.arrayBuffer())));
  return LINK_START + text.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export async function readFragment(fragment: string): Promise<DraftContent> {
  try {
    const text = atob(fragment.slice(LINK_START.length).replaceAll('-', '+').replaceAll('_', '/'));
    const bytes = Uint8Array.from(text, (character) => character.charCodeAt(0));
    return checkDraftContent(parseStored(await (await pipe(bytes, new DecompressionStream('deflate'))).text()));
  } catch (error) {
    const why = error instanceof Refusal ? error.message : 'it is damaged or was cut short. Ask for it again.';
    throw new Refusal('damaged', { what: 'link' }, `The draft in this link cannot be opened: ${why}`);
  }
}
