// For the parts of a game's screen that are kept up to date without Preact.

export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className = '',
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function meterOf(label: string, { value, max }: { value: number; max: number }): HTMLProgressElement {
  const meter = Object.assign(element('progress'), { title: label, max: max > 0 ? max : 1, value });
  meter.setAttribute('aria-label', label);
  return meter;
}
