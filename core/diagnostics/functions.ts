// What each function does with its first two parameters, which in a hook are the event and the game.
import type { Identifier } from 'acorn';
import type { Access, Facts, FunctionFacts } from '../stack/facts.ts';
import { isFunction, isName, keyOf, type SyntaxNode } from '../syntax/nodes.ts';
import type { Tree } from '../syntax/parse.ts';

const LONGEST_NAME = 64;
/** On these, the slip is in the name that follows. */
const PARTS = ['board', 'rules', 'piece', 'options'];

function memberOn(syntax: SyntaxNode | undefined): SyntaxNode | undefined {
  return syntax?.key === 'object' && syntax.parent?.node.type === 'MemberExpression' ? syntax.parent : undefined;
}

function accessAt(root: SyntaxNode<Identifier>, lineAt: Tree['lineAt']): Access | undefined {
  const member = memberOn(root);
  const deeper = memberOn(member);
  const [name, inner] = [member, deeper].map((syntax) => keyOf(syntax?.node)?.slice(0, LONGEST_NAME));
  if (!member || name === undefined) return undefined;
  const { node, parent, key, target } = deeper ?? member;
  // A method may change what it is called on, as in event.labels.push(…).
  const isWrite = target !== undefined || (deeper !== undefined && key === 'callee');
  const last = lineAt(parent && key === 'object' ? parent.node.end : node.end);
  const line = lineAt((PARTS.includes(name) ? node : member.node).end);
  const span: Access['span'] = [lineAt(root.node.start), last];
  return { root: root.node.name.slice(0, LONGEST_NAME), name, inner, line, span, isWrite };
}

export function functionsIn({ nodes, lineAt }: Tree): Pick<Facts, 'functions' | 'guesses'> {
  const functions = new Map<SyntaxNode | undefined, FunctionFacts>();
  const parameters = new Map<SyntaxNode['node'] | undefined, Access[]>();
  const guesses: Access[] = [];
  for (const syntax of nodes) {
    const { node, parent, key, owner } = syntax;
    if (isFunction(node)) {
      const field = key === 'value' ? parent?.node : undefined;
      const facts: FunctionFacts = {
        name: keyOf(field) ?? node.id?.name,
        head: [lineAt((field ?? node).start), lineAt(node.body.start)],
        accesses: [[], []],
        returns: node.expression ? [lineAt(node.body.start)] : [],
      };
      functions.set(syntax, facts);
      for (const [i, each] of node.params.slice(0, 2).entries())
        parameters.set(each.type === 'AssignmentPattern' ? each.left : each, facts.accesses[i]);
    } else if (node.type === 'ReturnStatement') {
      if (node.argument) functions.get(owner)?.returns.push(lineAt(node.start));
    } else if (isName(syntax) && syntax.isUse) {
      const access = accessAt(syntax, lineAt);
      if (access) parameters.get(syntax.declaration?.node)?.push(access);
      if (access?.root === 'game') guesses.push(access);
    }
  }
  return { functions: [...functions.values()], guesses };
}
