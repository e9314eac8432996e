// Runs a list of plugins in one machine, and turns whatever goes wrong into a fault that names its place.
import { ASSET_PREFIX } from '../assets.ts';
import * as check from '../check.ts';
import { HOOK_NAMES } from '../engine/plugins.ts';
import {
  type Cause,
  errorToData,
  type FaultKind,
  messageOf,
  type PluginFault,
  Refusal,
  type Values,
} from '../errors.ts';
import { checkDepth } from '../json.ts';
import { LIMITS } from '../limits.ts';
import { checkManifest, type Manifest } from '../stack/manifest.ts';
import type { Place } from '../stack/places.ts';
import { assetHashesOf, type CompiledPlugin } from '../stack/source.ts';
import { MEMORY_PAGES, type Pointer, REPLAY_PAGES } from './abi.ts';
import { blame, blameDefinition, findPromise, ownerOfTrace, placeInTrace, traceName } from './blame.ts';
import { runOnce } from './copies.ts';
import { CAUSES, explainThrown, type Thrown } from './explain.ts';
import { Budget, FUEL } from './fuel.ts';
import { Hook, Word } from './layout.ts';
import { type Failure, Machine, type Sandbox } from './machine.ts';

/** Answers to the guest's requests, by name. The arguments are whatever the guest chose to send. */
export type Requests = Record<string, (...args: unknown[]) => unknown>;

/** Thrown by a request to stop the plugin at once, past any `catch`, and refuse the stack. */
export class StackRefused extends Refusal {}

const EXPLAIN_FUEL = 1_000_000;
const LONGEST_VALUES = 8000;
const ASSET_HASHES = new RegExp(`"${ASSET_PREFIX}([\\da-f]{64})/`, 'g');
/** Requests whose words are shown to nobody as a picture or a sound. */
const OWN_WORDS = ['save', 'send', 'log', 'thrown', 'refused'];
/** Requests that learn of one game in particular, or that every game has to make for itself. */
const PARTICULAR = ['seed', 'seating', 'handling', 'saved', 'save', 'log'];
const LOG = { lines: 200, length: 1000 };

export class PluginRunner {
  readonly machine: Machine;
  readonly budget: Budget;
  manifests: readonly Manifest[] = [];
  /** Whether the game has done what a copy of it would not do again for another. */
  isParticular = false;
  hook: Hook = Hook.load;
  requests: Requests = {};
  onLog: ((plugin: string, text: string) => void) | undefined;
  private frame = 0;
  private assets: ReadonlySet<string> | undefined;
  private definition: unknown;
  private thrown: Thrown | undefined;
  /** Each frame allows one more line, up to `LOG.lines`. */
  private logAllowedFrom = -LOG.lines;
  private readonly ownRequests: Requests = {
    seed: (index) => this.seedOf(check.whole(index, 'plugin', 0, this.plugins.length - 1)),
    resolve: (file, specifier) => {
      const { modules } = this.plugins[this.running];
      const imports = modules[check.whole(file, 'file', 0, modules.length - 1)].imports;
      return Object.hasOwn(imports, String(specifier)) ? imports[String(specifier)] : null;
    },
    usesOnThis: (name) => {
      const use = new RegExp(`\\bthis\\s*\\??\\.\\s*${check.oneOf(name, 'hook', HOOK_NAMES)}\\b`);
      return this.plugins[this.running].modules.some(({ code }) => use.test(code));
    },
    definition: (definition) => {
      this.definition = definition;
    },
    thrown: (name, message, stack) => {
      this.thrown = {
        name: String(name).slice(0, 60),
        message: String(message).slice(0, LIMITS.longText),
        stack: String(stack),
      };
    },
    // A plugin may have caught the refusal and changed it.
    refused: (code, values) => {
      checkDepth(values, 'values');
      if (!this.thrown || JSON.stringify(values).length > LONGEST_VALUES) return;
      this.thrown.refusal = {
        code: check.matching(code, 'code', /^[a-z-]{1,40}$/, 'a code'),
        values: check.record(values, 'values') as Values,
      };
    },
    log: (text) => this.log(String(text)),
  };

  /** `ids` names the plugins before they have said who they are. `seedOf` starts one's random stream. */
  constructor(
    readonly sandbox: Sandbox,
    private readonly plugins: readonly CompiledPlugin[],
    private readonly ids: readonly string[],
    private readonly budgetScale: number,
    private readonly seedOf: (plugin: number) => number,
  ) {
    this.budget = new Budget(budgetScale);
    this.machine = new Machine(
      sandbox,
      {
        running: () => this.ids[this.running] ?? '',
        ask: (text) => this.answer(text),
        compile: (text) => this.compile(text),
      },
      budgetScale > 1 ? REPLAY_PAGES : MEMORY_PAGES,
    );
  }

  /** The place in the stack of the plugin that is running, or that ran last. */
  get running(): number {
    const index = this.machine.shared.words[Word.plugin];
    return index >= 0 && index < this.plugins.length ? index : 0;
  }

  save() {
    const { machine, budget, manifests, hook, frame, logAllowedFrom } = this;
    return { machine: machine.save(), budget: budget.save(), manifests, hook, frame, logAllowedFrom };
  }

  restore({ machine, budget, ...own }: ReturnType<PluginRunner['save']>): void {
    this.machine.restore(machine);
    this.budget.restore(budget);
    Object.assign(this, own);
  }

  /** Equal for runners whose plugins load alike. A hash leaves out the entry's name, which decides how it is compiled. */
  get key(): string {
    return JSON.stringify([this.budgetScale, this.plugins.map(({ hash, source }) => [hash, source.entry])]);
  }

  loadAll(): void {
    runOnce(this, {
      key: 'loaded',
      run: () => {
        for (const _ of this.plugins) this.load();
      },
      save: () => this.save(),
      restore: (copy) => this.restore(copy),
      held: () => this.manifests,
    });
  }

  /** Evaluates the next plugin's files. */
  load(): Manifest {
    const index = this.manifests.length;
    this.machine.shared.words[Word.plugin] = index;
    this.definition = undefined;
    this.run(Hook.load, this.machine.addresses.entries.load, 0);
    const { definition } = this;
    try {
      const manifest = checkManifest(definition, (trace) => placeInTrace(this.plugins, index, trace));
      this.manifests = [...this.manifests, manifest];
      return manifest;
    } catch (error) {
      throw error instanceof Refusal ? blameDefinition(error, this.plugins[index], definition) : error;
    }
  }

  run(hook: Hook, entry: Pointer, frame: number): void {
    const { machine, budget } = this;
    this.hook = hook;
    this.frame = frame;
    const failure = machine.run(entry, budget.allowance(frame));
    if (failure) throw this.explain(failure);
    budget.spend(machine.used + FUEL.crossing);
    if (machine.hasPendingJob()) throw this.blamePromise();
  }

  fault(cause: Cause, index = this.running, hook = this.hook, kind: FaultKind = 'error', place?: Place): PluginFault {
    const when = hook === Hook.load ? {} : { hook: Hook[hook], frame: this.frame };
    const fault = { kind, ...cause, plugin: this.ids[index], ...when };
    return blame(fault, this.plugins[index], this.manifests[index], place);
  }

  /** Where in the running plugin a stack trace points. */
  locate(trace: string): { plugin: string; source: CompiledPlugin['source']; place: Place | undefined } {
    const { plugins, running } = this;
    return { plugin: this.ids[running], source: plugins[running].source, place: placeInTrace(plugins, running, trace) };
  }

  private explain({ kind, error, cause }: Failure): Error {
    if (cause instanceof StackRefused) return new Refusal(cause.code, cause.values, cause.message);
    const { machine } = this;
    this.thrown = undefined;
    // Reading an exception runs guest code, so it too is done under fuel, and may fail.
    if (error !== undefined) machine.run(machine.addresses.entries.explain, EXPLAIN_FUEL, error);
    const thrown = this.thrown as Thrown | undefined;
    // Plugins that share services call each other's functions, and the innermost one is to blame.
    const isShared = thrown && this.manifests.some(({ provides }) => provides);
    const running = (isShared ? ownerOfTrace(this.plugins, thrown.stack) : undefined) ?? this.running;
    const place = thrown && placeInTrace(this.plugins, running, thrown.stack);
    if (kind !== 'error') {
      const limit = kind === 'time' && this.budget.isLow ? CAUSES.sustained : CAUSES[kind];
      return this.fault(limit, running, this.hook, kind, place);
    }
    const unread =
      cause === undefined ? 'it threw something that cannot be read.' : `the sandbox stopped: ${messageOf(cause)}`;
    const explained = thrown ? explainThrown(thrown) : { kind, code: 'threw', values: {}, reason: unread };
    return this.fault(explained, running, this.hook, explained.kind, place);
  }

  private blamePromise(): PluginFault {
    const found = findPromise(this.hook === Hook.load ? this.plugins.slice(0, this.running + 1) : this.plugins);
    return this.fault(CAUSES.promise, found?.index, this.hook, 'error', found?.place);
  }

  private compile(request: string): { code: string; file: string } {
    const file = Number(request);
    // All on the first line, so that line numbers stay the source's own.
    const code = `(function (exports, __import) {${this.plugins[this.running].modules[file].code}\n})`;
    return { code, file: traceName(this.running, file) };
  }

  /** A reply is JSON, or nothing, or a refusal's JSON after a "!". */
  private answer(text: string): string {
    this.machine.charge(FUEL.crossing + 4 * text.length);
    try {
      const [name, ...args] = JSON.parse(text);
      const requests = Object.hasOwn(this.requests, name) ? this.requests : this.ownRequests;
      if (!Object.hasOwn(requests, name))
        throw new Refusal('not-now', { action: String(name) }, 'that cannot be done here.');
      this.isParticular ||= PARTICULAR.includes(name);
      if (text.includes(ASSET_PREFIX) && !OWN_WORDS.includes(name)) this.checkAssets(text);
      return JSON.stringify(requests[name](...args)) ?? '';
    } catch (error) {
      if (error instanceof Refusal && !(error instanceof StackRefused)) return `!${JSON.stringify(errorToData(error))}`;
      throw error;
    }
  }

  /** An asset is a text, which a plugin could make up. Whatever request it is in, it must be one that was imported. */
  private checkAssets(request: string): void {
    this.assets ??= new Set(assetHashesOf(this.plugins));
    for (const [, hash] of request.matchAll(ASSET_HASHES))
      if (!this.assets.has(hash))
        throw new Refusal('not-found', { what: 'asset' }, 'no plugin of this game has imported that picture or sound.');
  }

  /** Takes one line of the log's allowance, if there is any. */
  mayLog(): boolean {
    const from = Math.max(this.logAllowedFrom, this.frame - LOG.lines);
    if (from >= this.frame) return false;
    this.logAllowedFrom = from + 1;
    return true;
  }

  private log(text: string): void {
    if (!this.mayLog()) return;
    const line = text.length > LOG.length ? `${text.slice(0, LOG.length)}…` : text;
    const note = this.logAllowedFrom === this.frame ? ' (the log is full: at most one line a frame follows)' : '';
    this.onLog?.(this.ids[this.running] ?? this.plugins[this.running].source.entry, line + note);
  }
}
