import { useEffect } from 'preact/hooks';

export function useUndoKeys(undo: () => void, redo: () => void): void {
  useEffect(() => {
    const keyDown = (event: KeyboardEvent): void => {
      // A layout without Latin letters has these shortcuts where QWERTY does.
      const letter = (/^[a-z]$/i.test(event.key) ? event.key : event.code.replace('Key', '')).toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || (letter !== 'z' && letter !== 'y')) return;
      if ((event.target as Element).closest('input, textarea, dialog')) return;
      event.preventDefault();
      event.stopPropagation();
      if (letter === 'y' || event.shiftKey) redo();
      else undo();
    };
    addEventListener('keydown', keyDown, true);
    return () => removeEventListener('keydown', keyDown, true);
  }, []);
}
