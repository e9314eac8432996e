// The studio's type checker. It is built apart from the rest, as TypeScript is several times their size.
import { Language } from './pages/studio/language/language.ts';
import type { Question, Reply } from './pages/studio/language/messages.ts';

const loading = fetch('studio-types.json', { cache: 'no-cache' }).then(
  async (response) => new Language(await response.json()),
);

// Each question waits for the same promise, so the replies come in their order.
addEventListener('message', async ({ data: { method, project, args } }: MessageEvent<Question>) => {
  try {
    const language = await loading;
    language.open(project);
    postMessage({ value: language[method](...args) } satisfies Reply);
  } catch (error) {
    postMessage({ error: String(error) } satisfies Reply);
  }
});
