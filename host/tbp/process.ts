// An outside bot: a program that exchanges lines of JSON over its standard input and output.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { isRecord } from '../../core/check.ts';
import { Refusal } from '../../core/errors.ts';

type Message = Record<string, unknown>;

const LONGEST_LINE = 16 * 1024 * 1024;
const KEPT_STDERR = 2000;
const GRACE_MS = 1000;
export const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export class BotProcess {
  /** How it ended, once it has. */
  ending: string | undefined;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly exited: Promise<unknown>;
  private readonly lines: string[] = [];
  private partial = '';
  private stderr = '';
  private wake = (): void => {};
  private readonly onSignal = (signal: NodeJS.Signals): void => {
    this.kill();
    // Whoever else listens has more to tidy, and ends the process then.
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  };

  constructor(
    private readonly command: string,
    private readonly seconds: number,
  ) {
    // In a group of its own, so that whatever the shell starts can be ended with it.
    const child = spawn(command, { shell: true, detached: process.platform !== 'win32' });
    this.child = child;
    for (const signal of ENDING_SIGNALS) process.once(signal, this.onSignal);
    // A write to a bot that has died is reported when its answer is missed.
    child.stdin.on('error', () => {});
    child.stdout.setEncoding('utf8').on('data', (text: string) => this.read(text));
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + text).slice(-KEPT_STDERR);
    });
    this.exited = new Promise<string>((resolve) => {
      child.once('error', (error) => resolve(`could not be started (${error.message})`));
      child.once('close', (code, signal) => resolve(signal ? `was killed by ${signal}` : `exited with code ${code}`));
    }).then((ending) => {
      this.ending ??= ending;
      this.wake();
    });
  }

  send(message: Message): void {
    this.child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  /** Waits for a message of this type. The protocol has all others ignored, but for an error. */
  async receive(type: string): Promise<Message> {
    const deadline = performance.now() + 1000 * this.seconds;
    for (;;) {
      for (const line of this.lines.splice(0, 1)) {
        const message = this.parse(line);
        if (message.type === type) return message;
        if (message.type === 'error')
          throw this.failure(`cannot play: it gave the error ${JSON.stringify(message.reason)}`);
      }
      const left = deadline - performance.now();
      if (left <= 0)
        throw this.failure(`timed out: it sent no "${type}" within ${this.seconds} seconds (see --bot-timeout)`);
      if (this.lines.length > 0) continue;
      if (this.ending) throw this.failure(`${this.ending} before it sent "${type}"`);
      await this.waitFor(left);
    }
  }

  failure(problem: string): Refusal {
    const said = this.stderr.trim();
    return new Refusal(
      'bot-failed',
      { command: this.command },
      `The bot "${this.command}" ${problem}.${said ? `\nIts last output on standard error:\n${said}` : ''}`,
    );
  }

  async close(): Promise<void> {
    this.send({ type: 'stop' });
    this.send({ type: 'quit' });
    this.child.stdin.end();
    const timer = setTimeout(() => this.kill(), GRACE_MS);
    await this.exited;
    clearTimeout(timer);
    for (const signal of ENDING_SIGNALS) process.off(signal, this.onSignal);
  }

  private kill(): void {
    const { pid, stdout, stderr } = this.child;
    try {
      if (pid !== undefined) process.kill(process.platform === 'win32' ? pid : -pid, 'SIGKILL');
    } catch {
      // It has just ended by itself.
    }
    stdout.destroy();
    stderr.destroy();
  }

  private waitFor(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, milliseconds);
      this.wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  private read(text: string): void {
    const lines = text.split('\n');
    lines[0] = this.partial + lines[0];
    this.partial = lines.pop() ?? '';
    if (this.partial.length > LONGEST_LINE) {
      this.ending = 'sent a line with no end';
      this.kill();
    }
    for (const line of lines) if (line.trim() !== '') this.lines.push(line);
    this.wake();
  }

  private parse(line: string): Message {
    try {
      const message = JSON.parse(line);
      if (isRecord(message)) return message;
    } catch {
      // Reported below.
    }
    throw this.failure(`sent a line that is not a JSON message: ${JSON.stringify(line.slice(0, 200))}`);
  }
}
