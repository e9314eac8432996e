// Keeps the keys that were meant for chat and those that were meant for the game apart, as the focus passes between them.

/** A round takes the focus as it begins. Letters that go on coming at this pace are the rest of a sentence. */
const RUN_ON_MS = 1000;

function isTyping({ key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  return !ctrlKey && !metaKey && ([...key].length === 1 || ['Backspace', 'Shift', 'Dead', 'Process'].includes(key));
}

/** Returns a function that stops it. */
export function separateKeys(isField: (target: EventTarget | null) => boolean): () => void {
  let typedAt = -Infinity;
  /** The last key that went down in the field. Only that one may repeat there. */
  let pressed: string | undefined;
  const keyDown = (event: KeyboardEvent): void => {
    // A browser that fills in a form sends a plain event, with no key.
    if (!event.key) return;
    const { code, key, repeat, timeStamp } = event;
    if (isField(event.target)) {
      if (!repeat) pressed = code;
      else if (code !== pressed || key === 'Enter') event.preventDefault();
      typedAt = isTyping(event) && !repeat ? timeStamp : -Infinity;
      return;
    }
    pressed = undefined;
    const runsOn = !repeat && timeStamp - typedAt < RUN_ON_MS && (isTyping(event) || key === 'Enter');
    typedAt = runsOn && key !== 'Enter' ? timeStamp : -Infinity;
    if (!runsOn) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const moveOn = (): void => {
    typedAt = -Infinity;
  };
  const controller = new AbortController();
  const options = { signal: controller.signal, capture: true };
  addEventListener('keydown', keyDown, options);
  addEventListener('pointerdown', moveOn, options);
  return () => controller.abort();
}
