import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const path = (name) => fileURLToPath(new URL(name, import.meta.url));

/** Tests that need a browser or a database server, or that take many seconds. All others are quick. */
const SLOW = ['tests/browser/**/*.test.ts', 'tests/**/*.slow.test.ts'];

const tier = (name, files) => ({
  resolve: { alias: [{ find: /^minosmith$/, replacement: path('host/index.ts') }] },
  test: {
    name,
    ...files,
    setupFiles: ['tests/support/setup.ts'],
    // Generous, as no test is about speed and a busy machine must not fail one.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 120_000 } },
  },
});

export default defineConfig({
  test: {
    globalSetup: ['tests/support/seed.ts'],
    maxWorkers: 2,
    projects: [tier('quick', { include: ['tests/**/*.test.ts'], exclude: SLOW }), tier('slow', { include: SLOW })],
  },
});
