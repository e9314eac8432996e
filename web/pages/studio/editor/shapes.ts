// What the API says of a place in the code, worked out from the syntax tree alone.
import type { syntaxTree } from '@codemirror/language';
import type { EditorState } from '@codemirror/state';
import type { Api, Shape } from './api.ts';

export type Node = ReturnType<typeof syntaxTree>['topNode'];

const FUNCTIONS = ['ArrowFunction', 'FunctionExpression'];
/** `const a = b, b = a` would otherwise go round for ever. */
const MOST_STEPS = 40;

export class Shapes {
  private steps = 0;

  constructor(
    private readonly state: EditorState,
    private readonly api: Api,
  ) {}

  text(node: Node | null | undefined): string {
    return node ? this.state.sliceDoc(node.from, node.to) : '';
  }

  /** Of the value that an expression has. */
  of(node: Node | null): Shape | undefined {
    if (!node || this.steps++ > MOST_STEPS) return undefined;
    if (node.name === 'VariableName') return this.ofVariable(this.text(node), node);
    if (node.name === 'CallExpression') return this.of(node.firstChild);
    if (node.name !== 'MemberExpression') return undefined;
    const owner = this.of(node.firstChild);
    return node.getChild('[') ? owner?.item : this.member(owner, this.text(node.getChild('PropertyName')));
  }

  /** Of the value that belongs where `node` is. */
  wanted(node: Node): Shape | undefined {
    const { parent } = node;
    switch (parent?.name) {
      case 'ExportDeclaration':
        return this.api.plugin;
      case 'ArrayExpression':
        return this.wanted(parent)?.item;
      case 'Property':
        return parent.parent ? this.member(this.wanted(parent.parent), this.text(parent.firstChild)) : undefined;
      case 'AssignmentExpression':
      case 'BinaryExpression':
        return this.of(parent.firstChild);
      case 'ArgList':
        return this.argument(parent, node);
      default:
        return undefined;
    }
  }

  private member(owner: Shape | undefined, name: string): NonNullable<Shape['members']>[string] | undefined {
    const members = owner?.members ?? {};
    return Object.hasOwn(members, name) ? members[name] : members['*'];
  }

  private argument(list: Node, node: Node): Shape | undefined {
    const callee = list.parent?.firstChild;
    if (this.text(callee) === 'definePlugin') return this.api.plugin;
    if (callee?.name !== 'MemberExpression') return undefined;
    const owner = this.of(callee.firstChild);
    const name = this.text(callee.getChild('PropertyName'));
    if (name === 'push' || name === 'unshift') return owner?.item;
    return this.member(owner, name)?.takes?.[list.getChildren(',').filter(({ from }) => from < node.from).length];
  }

  /** A hook's parameters are known by their place, whatever they are called. */
  private ofParameter(owner: Node, index: number, definition: Node): Shape | undefined {
    const annotation = definition.nextSibling?.name === 'TypeAnnotation' ? this.text(definition.nextSibling) : '';
    const hook =
      /Events\[['"](\w+)/.exec(annotation)?.[1] ??
      this.text((FUNCTIONS.includes(owner.name) ? owner.parent : owner)?.getChild('PropertyDefinition'));
    const event = this.member(this.api.events, hook);
    if (/\bGame\b/.test(annotation) || (event && index === 1)) return this.api.game;
    if (event) return event;
    // As in event.pieces.map((piece) => …).
    const callee = owner.parent?.name === 'ArgList' ? owner.parent.parent?.firstChild : undefined;
    return index === 0 && callee?.name === 'MemberExpression' ? this.of(callee.firstChild)?.item : undefined;
  }

  private ofVariable(name: string, from: Node): Shape | undefined {
    const isIt = (node: Node): boolean => this.text(node) === name;
    const byCustom = name === 'game' ? this.api.game : undefined;
    for (let scope: Node | null = from; scope; scope = scope.parent) {
      const parameters = scope.getChild('ParamList')?.getChildren('VariableDefinition') ?? [];
      const index = parameters.findIndex(isIt);
      if (index >= 0) return this.ofParameter(scope, index, parameters[index]) ?? byCustom;
      const loop = scope.getChild('ForOfSpec');
      if (loop?.getChildren('VariableDefinition').some(isIt)) return this.of(loop.lastChild?.prevSibling ?? null)?.item;
      const declared = scope
        .getChildren('VariableDeclaration')
        .flatMap((each) => each.getChildren('VariableDefinition'));
      const equals = declared.find(isIt)?.nextSibling;
      if (equals?.name === 'Equals') return this.of(equals.nextSibling) ?? byCustom;
    }
    return byCustom;
  }
}
