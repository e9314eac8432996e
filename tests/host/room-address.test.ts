import { expect, test } from 'vitest';
import { roomAddress } from '../../host/cli/room-address.ts';

const id = '0123456789abcdef';

test.each([
  [`https://example.org/?room=${id}`, 'https://example.org/'],
  [`https://example.org/games/blocks?v=nes&room=${id}#top`, 'https://example.org/games/blocks/'],
  [` <https://example.org/?room=${id}>.\n`, 'https://example.org/'],
  [`https://example.org/\\?room\\=${id}`, 'https://example.org/'],
  [`example.org/?room=${id}`, 'https://example.org/'],
  [`localhost:4747/?room=${id}`, 'http://localhost:4747/'],
  [id, undefined],
])('%j is a room at %s', (link, site) => {
  expect(roomAddress(link)).toEqual({ site, id });
});

test.each([
  '',
  'guideline',
  'https://example.org/',
  'https://example.org/?room=../me',
  `ftp://example.org/?room=${id}`,
])('%j is no link to a room', (link) => expect(() => roomAddress(link)).toThrow(/must be a room's link/));

test('the link of a finished match is told apart', () => {
  expect(() => roomAddress(`https://example.org/?match=${id}`)).toThrow(/finished match/);
});
