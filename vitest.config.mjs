import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const path = (name) => fileURLToPath(new URL(name, import.meta.url));

export default defineConfig({
  resolve: { alias: [{ find: /^minosmith$/, replacement: path('host/index.ts') }] },
  test: {
    include: ['tests/**/*.test.ts'],
    setupFiles: ['tests/support/setup.ts'],
    // Generous, as no test is about speed and a busy machine must not fail one.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
  },
});
