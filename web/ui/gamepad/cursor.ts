// The control that a gamepad is on. It has the focus, and a mark of its own, as a browser shows none after a click.
import {
  adjust,
  allControls,
  boxOf,
  faceOf,
  isAdjustable,
  isControl,
  nextControl,
  openDialog,
  scrollOn,
} from './controls.ts';
import { isUpright, least, type Way } from './nearest.ts';

/** Where to begin on a screen, best first. */
const STARTS = ['.banner .primary', '.primary', 'dialog [aria-pressed=true]', 'main *', '*'];

export class Cursor {
  private control: HTMLElement | undefined;
  /** Directions change the control's value, and do not leave it. */
  private adjusting = false;
  /** For when the control goes from under it, as a key that is removed does. */
  private last: { box: DOMRect; area: Element | null } | undefined;

  /** Follows the focus where the page has moved it. Returns the control, if it was on one or the focus is. */
  find(): HTMLElement | undefined {
    const focused = document.activeElement;
    const found = [focused, this.control].find(isControl);
    // A game that is focused but waiting is left for the controls beside it.
    if (found && !(found === focused && found.matches('.game'))) {
      if (found !== this.control) this.mark(found);
      return found;
    }
    const next = this.substitute();
    if (next) this.moveTo(next);
    return undefined;
  }

  hide(): void {
    this.mark(undefined);
    this.last = undefined;
  }

  move(way: Way): void {
    const control = this.find();
    if (!control) return;
    const slides = control.matches('[type=range]') && !isUpright(way);
    if (isAdjustable(control) && (this.adjusting || slides)) {
      adjust(control, way);
      return;
    }
    const next = nextControl(control, way);
    if (next) this.moveTo(next);
    else scrollOn(control, way);
  }

  /** In the order of the Tab key. */
  step(by: 1 | -1): void {
    const control = this.find();
    const controls = allControls();
    const next = control && controls.at((controls.indexOf(control) + by) % controls.length);
    if (next) this.moveTo(next);
  }

  press(): void {
    const control = this.find();
    if (!control) return;
    if (isAdjustable(control)) this.mark(control, !this.adjusting);
    else {
      control.focus({ preventScroll: true });
      control.click();
    }
  }

  /** Returns false if no value was being changed. */
  letGo(): boolean {
    const { adjusting, control } = this;
    this.mark(control);
    return adjusting;
  }

  private substitute(): HTMLElement | undefined {
    const { last } = this;
    const controls = allControls().filter((each) => !each.matches('.game'));
    if (last?.area?.isConnected && last.area.contains(openDialog() ?? last.area)) {
      const near = least(
        controls.filter((each) => last.area?.contains(each)),
        (each) => Math.hypot(boxOf(each).x - last.box.x, boxOf(each).y - last.box.y),
      );
      if (near) return near;
    }
    return STARTS.flatMap((start) => controls.find((each) => each.matches(start)) ?? [])[0];
  }

  private moveTo(control: HTMLElement): void {
    // A game that has the focus takes the pad, so it gets it only by a press.
    if (control.matches('.game')) (document.activeElement as HTMLElement | null)?.blur();
    else control.focus({ preventScroll: true });
    // The mark brings a margin to scroll by, and the scroll moves the box that the mark notes.
    this.mark(control);
    faceOf(control).scrollIntoView({ block: 'nearest', inline: 'nearest' });
    this.mark(control);
  }

  private mark(control: HTMLElement | undefined, adjusting = false): void {
    if (this.control) delete faceOf(this.control).dataset.pad;
    this.control = control;
    this.adjusting = adjusting;
    if (!control) return;
    faceOf(control).dataset.pad = adjusting ? 'adjusting' : '';
    this.last = { box: boxOf(control), area: control.closest('dialog, main') };
  }
}
