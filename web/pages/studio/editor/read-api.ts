// Runs in the build, so that completion is never a copy of the API that could fall behind.
import ts from 'typescript';
import type { Api, Member, Shape } from './api.ts';

const WRAPPERS = ['Readonly', 'Partial'];

function merge(shapes: Shape[]): Shape {
  const merged: Shape = {};
  for (const { members, item, choices } of shapes) {
    if (members) merged.members = { ...members, ...merged.members };
    if (item) merged.item = merge([merged.item ?? {}, item]);
    if (choices) merged.choices = [...(merged.choices ?? []), ...choices];
  }
  return merged;
}

function oneLine(text: string): string {
  return text
    .replace(/\/\*\*.*?\*\//gs, '')
    .replace(/\s+/g, ' ')
    .trim();
}

export function readApi(text: string): Api {
  const file = ts.createSourceFile('api.ts', text, ts.ScriptTarget.Latest, true);
  const named = file.statements.filter((node) => ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node));

  const memberOf = (node: ts.PropertySignature | ts.MethodSignature, within: string[]): Member => {
    const comment = ts.getJSDocCommentsAndTags(node).find(ts.isJSDoc)?.comment;
    const doc = ts.getTextOfJSDocComment(comment)?.replace(/\s+/g, ' ');
    const result = { ...shapeOf(node.type, within), type: oneLine(node.type?.getText() ?? ''), doc };
    if (ts.isPropertySignature(node)) return result;
    const type = `(${oneLine(node.parameters.map((each) => each.getText()).join(', '))}): ${result.type}`;
    return { ...result, type, takes: node.parameters.map((each) => shapeOf(each.type, within)) };
  };
  const membersOf = (nodes: readonly ts.TypeElement[], within: string[]): Shape => {
    const signatures = nodes.filter((node) => ts.isPropertySignature(node) || ts.isMethodSignature(node));
    return { members: Object.fromEntries(signatures.map((node) => [node.name.getText(), memberOf(node, within)])) };
  };
  const byName = (name: string, within: string[]): Shape => {
    const found = named.find((node) => node.name.text === name);
    if (!found || within.includes(name)) return {};
    const inside = [...within, name];
    if (ts.isTypeAliasDeclaration(found)) return shapeOf(found.type, inside);
    const parents = found.heritageClauses?.flatMap(({ types }) => types) ?? [];
    return merge([
      membersOf(found.members, inside),
      ...parents.map((each) => byName(each.expression.getText(), inside)),
    ]);
  };
  /** A record with any key at all has the one member "*". */
  const recordOf = ([keys, value]: readonly ts.TypeNode[], within: string[]): Shape => {
    const member = { ...shapeOf(value, within), type: oneLine(value.getText()) };
    return { members: Object.fromEntries((shapeOf(keys, within).choices ?? ['*']).map((key) => [key, member])) };
  };
  const shapeOf = (node: ts.TypeNode | undefined, within: string[]): Shape => {
    if (!node) return {};
    if (ts.isTypeLiteralNode(node)) return membersOf(node.members, within);
    if (ts.isArrayTypeNode(node)) return { item: shapeOf(node.elementType, within) };
    if (ts.isParenthesizedTypeNode(node) || ts.isTypeOperatorNode(node)) return shapeOf(node.type, within);
    if (ts.isLiteralTypeNode(node)) return ts.isStringLiteral(node.literal) ? { choices: [node.literal.text] } : {};
    if (ts.isUnionTypeNode(node) || ts.isIntersectionTypeNode(node))
      return merge(node.types.map((each) => shapeOf(each, within)));
    // Hooks are offered from the events themselves.
    if (ts.isMappedTypeNode(node)) {
      if (within.at(-1) === 'Hooks') return {};
      const { constraint } = node.typeParameter;
      const keys = shapeOf(constraint, within);
      return keys.choices && constraint && node.type ? recordOf([constraint, node.type], within) : keys;
    }
    if (!ts.isTypeReferenceNode(node)) return {};
    const name = node.typeName.getText();
    if (name === 'Record') return recordOf(node.typeArguments ?? [], within);
    if (WRAPPERS.includes(name)) return shapeOf(node.typeArguments?.[0], within);
    const parameter = ts
      .findAncestor(node, ts.isInterfaceDeclaration)
      ?.typeParameters?.find((each) => each.name.text === name);
    return parameter ? shapeOf(parameter.constraint, within) : byName(name, within);
  };

  return { plugin: byName('Plugin', []), events: byName('Events', []), game: byName('Game', []) };
}
