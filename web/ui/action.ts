import { useRef, useState } from 'preact/hooks';
import { messageOf } from '../../core/errors.ts';

export interface Action {
  busy: boolean;
  problem: string;
  /** Does nothing while the last is still under way. */
  run(work: () => Promise<unknown>): Promise<void>;
}

/** What a button or a form asks of the server. */
export function useAction(): Action {
  const [state, setState] = useState({ busy: false, problem: '' });
  const running = useRef(false);
  const run = async (work: () => Promise<unknown>): Promise<void> => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true, problem: '' });
    const problem = await work().then(() => '', messageOf);
    running.current = false;
    setState({ busy: false, problem });
  };
  return { ...state, run };
}
