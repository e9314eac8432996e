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
    // Browser and cluster tests drive real processes in real time, which a starved machine can upset.
    retry: process.env.CI ? 1 : 0,
  },
});
