// Runs each NAME.bench.ts in a process of its own: `npm run bench` runs all, and `npm run bench -- NAME…` some.
// What follows `against` is for it: `npm run bench -- against COMMIT [PART…]`.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';

const SUFFIX = '.bench.js';
const known = readdirSync(new URL('.', import.meta.url)).flatMap((file) =>
  file.endsWith(SUFFIX) ? [file.slice(0, -SUFFIX.length)] : [],
);
const [first, name, ...rest] = process.argv.slice(2);

if (first === '--child') {
  await (await import(new URL(name + SUFFIX, import.meta.url).href)).default(...rest);
} else {
  console.log(
    `Node ${process.version} on ${cpus().length} × ${cpus()[0]?.model}. Medians, with the least and the most.`,
  );
  const names = first ? process.argv.slice(2) : known;
  const forAgainst = first && names.includes('against') ? names.splice(names.indexOf('against') + 1) : [];
  for (const each of names) {
    if (!known.includes(each))
      throw new Error(`There is no benchmark named "${each}". The choices are ${known.join(', ')}.`);
    console.log(each);
    const args = [fileURLToPath(import.meta.url), '--child', each, ...(each === 'against' ? forAgainst : [])];
    const { status } = spawnSync(process.execPath, ['--expose-gc', ...args], { stdio: 'inherit' });
    if (status !== 0) process.exitCode = 1;
  }
}
