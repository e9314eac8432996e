import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { DEV_EVENTS } from '../../core/api/dev.ts';
import { startServer } from './cli.ts';
import { folderWith, pluginText } from './files.ts';

/** Connects as a page does. The function that it gives waits for the next event. */
export async function connect(url: string) {
  const response = await fetch(`${url}/${DEV_EVENTS}`);
  expect(response.headers.get('content-type')).toBe('text/event-stream');
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  onTestFinished(() => reader.cancel());
  let text = '';
  return async () => {
    while (!text.includes('\n\n')) {
      const { done, value } = await reader.read();
      if (done) throw new Error('The stream ended.');
      text += value;
    }
    const [event] = text.split('\n\n', 1);
    text = text.slice(event.length + 2);
    return JSON.parse(/^data: (.*)$/m.exec(event)[1]);
  };
}

export async function develop(files: Record<string, string | Uint8Array>, args = [Object.keys(files)[0]]) {
  const cwd = folderWith(files);
  const server = await startServer(args, { cwd, command: 'dev' });
  onTestFinished(() => server.stop());
  const save = (name: string, text: string | Uint8Array) => writeFileSync(join(cwd, name), text);
  return { ...server, cwd, save, next: await connect(server.url) };
}

export const paying = (points: number) =>
  pluginText('pay', `role: 'scoring', score(event) { event.points = ${points}; }`);
export const ownSource = (event) => event.stack.entries.at(-1).plugin.source.files;
