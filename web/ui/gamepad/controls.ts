// The page's controls, as a gamepad finds and works them.
import { distance, isUpright, least, type Way } from './nearest.ts';

const FOCUSABLE = 'a[href], button, input, select, textarea, summary, [tabindex]';
const SCROLL_PIXELS = 120;
/** A slider crosses its range in at most this many steps. */
const SLIDER_STEPS = 50;

export function openDialog(): HTMLDialogElement | undefined {
  return [...document.querySelectorAll<HTMLDialogElement>('dialog:modal')].at(-1);
}

/** What stands for a control on the screen: its label, if that wraps it. */
export function faceOf(control: HTMLElement): HTMLElement {
  return control.closest('label') ?? control;
}

export function boxOf(control: HTMLElement): DOMRect {
  return faceOf(control).getBoundingClientRect();
}

export function isControl(element: Element | null | undefined): element is HTMLElement {
  return (
    element instanceof HTMLElement &&
    element.matches(FOCUSABLE) &&
    element.tabIndex >= 0 &&
    !element.matches(':disabled, [inert] *') &&
    (openDialog() ?? document).contains(element) &&
    element.checkVisibility({ visibilityProperty: true }) &&
    boxOf(element).width > 1
  );
}

export function allControls(): HTMLElement[] {
  return [...document.querySelectorAll(FOCUSABLE)].filter(isControl);
}

/** It and all that holds it, from the inside out. */
function lineageOf(element: Element): Element[] {
  return [element, ...(element.parentElement ? lineageOf(element.parentElement) : [])];
}

function scrolls(element: Element, way: Way): boolean {
  const { overflowX, overflowY } = getComputedStyle(element);
  const spare = isUpright(way)
    ? element.scrollHeight - element.clientHeight
    : element.scrollWidth - element.clientWidth;
  return spare > 0 && /auto|scroll/.test(isUpright(way) ? overflowY : overflowX);
}

/** Such a control may seem to lie beside another that is outside its list. */
function isScrolledAway(control: HTMLElement): boolean {
  const list = lineageOf(control).find((each) => each !== document.documentElement && scrolls(each, 'Down'));
  const [{ top, bottom }, shown] = [boxOf(control), list?.getBoundingClientRect()];
  return shown !== undefined && (bottom <= shown.top || top >= shown.bottom);
}

/** A column, or a row that scrolls, is gone through to its end before it is left. */
export function nextControl(from: HTMLElement, way: Way): HTMLElement | undefined {
  const box = boxOf(from);
  const others = allControls().filter((each) => each !== from && (isUpright(way) || !isScrolledAway(each)));
  for (const area of lineageOf(from)) {
    if (!isUpright(way) && !scrolls(area, way) && area !== document.body) continue;
    const inside = others.filter((each) => area.contains(each));
    const next = least(inside, (each) => distance(box, boxOf(each), way));
    if (next) return next;
  }
  return undefined;
}

/** For what lies beyond the last control. */
export function scrollOn(from: HTMLElement, way: Way): void {
  const pixels = way === 'Up' || way === 'Left' ? -SCROLL_PIXELS : SCROLL_PIXELS;
  const scroller = lineageOf(from).find((each) => scrolls(each, way)) ?? openDialog() ?? window;
  scroller.scrollBy({ [isUpright(way) ? 'top' : 'left']: pixels });
}

export function isAdjustable(control: HTMLElement): control is HTMLInputElement | HTMLSelectElement {
  return control.matches('select, input[type=number], input[type=range]');
}

function stepInput(input: HTMLInputElement, sign: number): void {
  const isSlider = input.type === 'range';
  const [min, max] = [Number(input.min || -Infinity), Number(input.max || (isSlider ? 100 : Infinity))];
  const step = Math.max(Number(input.step) || 1, isSlider ? Math.floor((max - Math.max(0, min)) / SLIDER_STEPS) : 0);
  // Rounded, or 0.1 and 0.2 would make 0.30000000000000004.
  const value = Number(((input.valueAsNumber || 0) + sign * step).toPrecision(12));
  input.value = String(Math.max(min, Math.min(max, value)));
}

function stepSelect(select: HTMLSelectElement, sign: number): void {
  const options = [...select.options].filter((option) => option.selected || !option.disabled);
  const next = options[options.findIndex(({ selected }) => selected) + sign];
  if (next) next.selected = true;
}

/** Down goes on through a list, and makes a number smaller. */
export function adjust(control: HTMLInputElement | HTMLSelectElement, way: Way): void {
  const before = control.value;
  if (control instanceof HTMLSelectElement) stepSelect(control, way === 'Down' || way === 'Right' ? 1 : -1);
  else stepInput(control, way === 'Up' || way === 'Right' ? 1 : -1);
  if (control.value === before) return;
  for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }));
}
