// A game that a person plays: the stage, every kind of input, and the banners.
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { messageOf } from '../../../core/errors.ts';
import type { Towards } from '../../draw/turn.ts';
import type { GameClient } from '../../game/client.ts';
import { Buttons } from '../../input/buttons.ts';
import { connectDevices } from '../../input/devices.ts';
import { actionsInPlay, controlsOf, isShown } from '../../input/keymap.ts';
import { knownLabels, readLayout } from '../../input/labels.ts';
import { TouchButtons } from '../../input/touch.tsx';
import { useSettings } from '../../settings/store.ts';
import { useChangesOf, usePhaseChanges } from '../game-hooks.ts';
import { useLoaded } from '../loading.ts';
import { Banner } from './banner.tsx';
import { Goal, HowTo } from './how-to.tsx';
import { Keys } from './keys.tsx';
import { MenuLayer } from './menu-layer.tsx';
import { Stage, type StageProps } from './stage.tsx';

export interface GameScreenProps {
  /** The caller starts it. */
  client: GameClient;
  /** Left out, the game cannot be restarted. */
  onRestart?(): void;
  /** false for a game against others. */
  pausable?: boolean;
  /** For a game beside other things: it takes keys only while it has the focus, and never takes the focus. */
  scoped?: boolean;
  /** Leaves a paused board uncovered. */
  bare?: boolean;
  onCell?: StageProps['onCell'];
  /** Shown in place of the game-over banner. */
  ending?: ComponentChildren;
  /** More buttons for the banner of a pause. */
  whilePaused?: ComponentChildren;
  /** Shown under the game-over banner. */
  children?: ComponentChildren;
}

/** The moments at which a player has plainly looked away. */
export function usePauseWhenAway(client: Pick<GameClient, 'pause'>, enabled: boolean): void {
  useEffect(() => {
    if (!enabled) return;
    const controller = new AbortController();
    const options = { signal: controller.signal };
    document.addEventListener('visibilitychange', () => document.hidden && client.pause(), options);
    document.addEventListener('opendialog', () => client.pause(), options);
    return () => controller.abort();
  }, [client, enabled]);
}

const INTRO_FRAMES = 300;

/** A first game that is counted in has its goal over the board, until a key is pressed in it or five seconds have passed. */
function useIntro(client: GameClient): { isShown: boolean; end(): void } {
  const intro = useRef({ round: 0, isEnded: false }).current;
  const isShown = (): boolean => {
    if (client.phase === 'countdown') intro.round ||= client.round;
    const isLive = client.phase === 'countdown' || client.phase === 'running';
    return isLive && !intro.isEnded && intro.round === client.round && (client.view?.frame ?? 0) < INTRO_FRAMES;
  };
  useChangesOf(client, () => [isShown()]);
  return {
    isShown: isShown(),
    end() {
      intro.isEnded ||= client.phase === 'running';
    },
  };
}

const SETTLING_MS = 250;

/** Settings that change in a game reach it through the log: once it runs, and not at each step of a slider. */
function useLiveHandling(client: GameClient): void {
  const { handling } = useSettings();
  const sent = useRef(handling);
  const send = (): void => {
    if (sent.current === handling || client.phase !== 'running' || client.settings?.bot) return;
    sent.current = handling;
    client.input({ kind: 'handling', handling }).catch((error) => client.fail(messageOf(error)));
  };
  useEffect(send, [client.phase]);
  useEffect(() => {
    const timer = setTimeout(send, SETTLING_MS);
    return () => clearTimeout(timer);
  }, [handling]);
}

export function GameScreen(props: GameScreenProps): JSX.Element {
  const { client, onRestart, pausable = true, scoped = false, bare, onCell, children } = props;
  const { view, phase } = client;
  const { bindings, touch } = useSettings();
  const root = useRef<HTMLElement>(null);
  const latest = useRef(props);
  latest.current = props;
  usePhaseChanges(client);
  const controlled = (): unknown[] => {
    const { rules, actions } = client.view ?? {};
    return [rules?.fallsTowards, rules?.hold, rules?.halfTurns, rules?.hardDrop, actions, knownLabels()];
  };
  useChangesOf(client, controlled);
  usePauseWhenAway(client, pausable);
  useLiveHandling(client);
  const intro = useIntro(client);

  const buttons = useMemo(
    () =>
      new Buttons((action, down, moment) => {
        if (down) intro.end();
        if (!action.startsWith('#')) client.key(action, down, moment);
        else if (!down) return;
        else if (action === '#restart') latest.current.onRestart?.();
        else if (client.phase === 'paused') client.resume();
        else if (latest.current.pausable !== false) client.pause();
      }),
    [client],
  );
  useLayoutEffect(
    () => connectDevices({ client, buttons, root: root.current as HTMLElement, scoped }),
    [buttons, scoped],
  );
  useEffect(() => void readLayout(), []);
  useEffect(() => {
    actionsInPlay.current = view?.actions ?? {};
    return () => {
      actionsInPlay.current = {};
    };
  }, [view?.actions]);
  const focus = (): void => root.current?.focus({ preventScroll: true });
  useLayoutEffect(() => {
    if (!scoped && (phase === 'countdown' || phase === 'running')) {
      if (pausable && document.querySelector('dialog[open]')) client.pause();
      else if (!root.current?.querySelector('.choice:focus')) focus();
    }
  }, [phase]);
  useEffect(() => {
    // A match runs on under a dialog. The focus would go back to the button that opened it, and Space would press that.
    const takeFocus = (): void => void (!scoped && client.phase === 'running' && focus());
    document.addEventListener('close', takeFocus, true);
    return () => document.removeEventListener('close', takeFocus, true);
  }, [client, scoped]);

  const towards = (): Towards => client.view?.rules.fallsTowards ?? 'down';
  const fetched = useLoaded(
    async () => (touch === 'gestures' ? import('../../input/gestures.ts') : undefined),
    [touch],
  );
  // Gestures steer a piece. A game without any is played with buttons, as is any game until their code has come.
  const gestures = client.pieces.length > 0 ? fetched.value : undefined;
  const handlers = useMemo(() => gestures?.gestureHandlers(buttons, towards), [gestures, buttons]);
  const bot = client.settings?.bot === true;
  const offered = (action: string): boolean => {
    if (action.startsWith('#')) return action === '#pause' ? pausable : onRestart !== undefined;
    return !bot && view !== undefined && isShown(action, view);
  };
  // Made once, and not in every frame.
  const keys = useMemo(() => {
    const controls = view ? controlsOf(bindings, view).filter(({ action }) => offered(action)) : [];
    return (
      <>
        <Keys controls={controls} />
        {view && !bot && touch !== 'off' && (
          <TouchButtons
            buttons={buttons}
            controls={controls}
            towards={towards()}
            gestureHint={gestures?.describeGestures(controls, towards())}
          />
        )}
      </>
    );
  }, [...controlled(), bindings, touch, gestures, buttons, bot, pausable, !onRestart]);
  const thenFocus = (act: () => void) => () => {
    act();
    focus();
  };
  const usual = !(bare && phase === 'paused') && (
    <Banner
      watchable={pausable && !scoped}
      client={client}
      whilePaused={props.whilePaused}
      onResume={thenFocus(() => client.resume())}
      onRestart={onRestart && thenFocus(onRestart)}
    >
      {children}
    </Banner>
  );
  const banner = phase === 'over' && props.ending !== undefined ? props.ending : usual;
  return (
    <section
      class="game"
      ref={root}
      tabIndex={scoped ? 0 : -1}
      aria-label="Game"
      data-phase={phase}
      data-watched={bot || undefined}
    >
      {client.stack && <HowTo stack={client.stack} onToggle={focus} />}
      {view ? (
        <Stage
          game={client as StageProps['game']}
          stack={client.stack}
          onCell={onCell}
          handlers={onCell ? undefined : handlers}
        >
          {intro.isShown && client.stack && <Goal stack={client.stack} />}
          <MenuLayer
            game={client}
            expected={client.stack?.entries.some(({ plugin }) => 'choose' in plugin.manifest.hooks)}
            covered={phase !== 'running' && !(bare && phase === 'paused')}
            player={bot ? undefined : { client, buttons, scoped }}
          />
          {banner}
        </Stage>
      ) : (
        <div class="stage">{phase === 'opening' ? <p class="veil muted">Heating the forge…</p> : banner}</div>
      )}
      {keys}
    </section>
  );
}
