// TypeScript's language service, over a draft's files and the sandbox's declarations.
import ts from 'typescript';
import type { Answers, Explanation, Project, Suggestions, TypeProblem } from './messages.ts';

const DRAFT = '/draft/';
const API = '/types/plugin.d.ts';
const MOST_PROBLEMS = 100;
const LONGEST_SIGNATURE = 400;

/** As strict as the project that `minosmith new` writes. */
const OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2024,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  moduleDetection: ts.ModuleDetectionKind.Force,
  paths: { 'minosmith/plugin': [API] },
  noLib: true,
  types: [],
  strict: true,
  checkJs: true,
  allowImportingTsExtensions: true,
  resolveJsonModule: true,
  noEmit: true,
};

const PREFERENCES: ts.GetCompletionsAtPositionOptions = { includeSymbol: true };
const HOOK_PARAMETERS = new Map([
  ['Events', 'event, game'],
  ['MatchEvents', 'event, match'],
]);

/** Any text is still allowed, as a draft may name a plugin that is not among `ids`. */
function withPluginIds(api: string, ids: readonly string[]): string {
  const offered = [...ids.map((id) => JSON.stringify(id)), '(string & {})'].join(' | ');
  return `${api.replace(/^ *(base|use)\?:.*/gm, (line) => line.replace(/(?<!<)string/g, 'PluginId'))}type PluginId = ${offered};`;
}

/** A hook is an optional field that is mapped from a list of events. */
function hookOf({ symbol }: ts.CompletionEntry): string | undefined {
  const owner = symbol && symbol.flags & ts.SymbolFlags.Optional ? symbol.declarations?.[0]?.parent : undefined;
  return owner && ts.isInterfaceDeclaration(owner) ? HOOK_PARAMETERS.get(owner.name.text) : undefined;
}

/** The codes from 7000 ask for a type to be written, which JavaScript has no way to do. */
function isOfUse({ code }: ts.Diagnostic, path: string): boolean {
  return !(/\.m?js$/i.test(path) && code >= 7000 && code < 8000);
}

function explanationOf({
  displayParts,
  documentation,
}: Partial<ts.QuickInfo | ts.CompletionEntryDetails>): Explanation {
  const signature = ts.displayPartsToString(displayParts).replace(/^\((property|method|parameter|alias)\) /, '');
  return {
    signature: signature.length > LONGEST_SIGNATURE ? `${signature.slice(0, LONGEST_SIGNATURE)}…` : signature,
    doc: ts.displayPartsToString(documentation),
  };
}

export class Language implements Answers {
  private files = new Map<string, { text: string; version: number }>();
  private edits = 0;
  private readonly service = ts.createLanguageService({
    getCompilationSettings: () => OPTIONS,
    getScriptFileNames: () => [...this.files.keys()].filter((path) => /^\/(draft|types)\/.*\.m?[jt]s$/.test(path)),
    getScriptVersion: (path) => String(this.files.get(path)?.version),
    getScriptSnapshot: (path) => {
      const file = this.files.get(path);
      return file && ts.ScriptSnapshot.fromString(file.text);
    },
    getCurrentDirectory: () => DRAFT,
    getDefaultLibFileName: () => '/types/lib.es5.d.ts',
    useCaseSensitiveFileNames: () => true,
    fileExists: (path) => this.files.has(path),
    readFile: (path) => this.files.get(path)?.text,
  });

  /** `declarations` are the build's studio-types.json: texts, by path. */
  constructor(private readonly declarations: Record<string, string>) {}

  /** Only the files that have changed are read again. */
  open({ files, plugins }: Project): void {
    const texts = new Map([
      ...Object.entries(this.declarations),
      ...Object.entries(files).map(([path, text]) => [DRAFT + path, text] as const),
    ]);
    texts.set(API, withPluginIds(texts.get(API) ?? '', plugins));
    const before = this.files;
    this.files = new Map();
    for (const [path, text] of texts) {
      const old = before.get(path);
      this.files.set(path, old?.text === text ? old : { text, version: ++this.edits });
    }
  }

  /** A file that does not parse has none: the compiler reports that, and the rest would be guesses. */
  problems(): TypeProblem[] {
    const { service } = this;
    const files = service.getProgram()?.getSourceFiles() ?? [];
    return files
      .filter(({ fileName }) => fileName.startsWith(DRAFT) && service.getSyntacticDiagnostics(fileName).length === 0)
      .flatMap((file) =>
        service
          .getSemanticDiagnostics(file.fileName)
          .filter((diagnostic) => isOfUse(diagnostic, file.fileName))
          .map(({ start = 0, length = 0, messageText }) => ({
            path: file.fileName.slice(DRAFT.length),
            line: file.getLineAndCharacterOfPosition(start).line + 1,
            from: start,
            to: start + length,
            message: ts.flattenDiagnosticMessageText(messageText, '\n'),
          })),
      )
      .slice(0, MOST_PROBLEMS);
  }

  complete(path: string, position: number): Suggestions | null {
    const found = this.has(path) && this.service.getCompletionsAtPosition(DRAFT + path, position, PREFERENCES);
    if (!found) return null;
    // A "warning" is any word of a JavaScript file.
    const entries = found.entries.filter(({ kind }) => kind !== ts.ScriptElementKind.warning);
    if (entries.length === 0) return null;
    return {
      from: (entries[0].replacementSpan ?? found.optionalReplacementSpan)?.start ?? position,
      isText: entries[0].kind === ts.ScriptElementKind.string,
      options: entries.map((entry) => ({
        label: entry.name,
        rank: Number(/\d+/.exec(entry.sortText)),
        hook: hookOf(entry),
      })),
    };
  }

  describe(path: string, position: number, label: string): Explanation | null {
    const found =
      this.has(path) &&
      this.service.getCompletionEntryDetails(DRAFT + path, position, label, undefined, undefined, {}, undefined);
    return found && found.kind !== ts.ScriptElementKind.keyword && found.kind !== ts.ScriptElementKind.string
      ? explanationOf(found)
      : null;
  }

  explain(path: string, position: number): ReturnType<Answers['explain']> {
    const found = this.has(path) && this.service.getQuickInfoAtPosition(DRAFT + path, position);
    if (!found) return null;
    const { start, length } = found.textSpan;
    return { ...explanationOf(found), from: start, to: start + length };
  }

  private has(path: string): boolean {
    return this.service.getProgram()?.getSourceFile(DRAFT + path) !== undefined;
  }
}
