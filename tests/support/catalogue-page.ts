// Writes docs/catalogue.md from the plugins' own manifests.
import type { Option, Role } from '../../core/plugin-api.ts';
import type { Manifest } from '../../core/stack/manifest.ts';

const ROLE_HEADINGS: Record<Role, string> = {
  goal: 'Goals',
  pieces: 'Piece sets',
  rotation: 'Rotation systems',
  randomizer: 'Randomizers',
  scoring: 'Scoring systems',
  speed: 'Speeds',
};

const INTRODUCTION = `# Catalogue

Every plugin that comes with Minosmith. Join ids with \`+\` to stack them, and give options after a colon:

\`\`\`sh
minosmith run guideline+pentominoes+cascade+board:width=14,height=24
\`\`\`

A stack starts with a game. It holds one goal, piece set, rotation system, randomizer, scoring system and speed, so a
later one replaces an earlier one. Modifiers add up. A stack that cannot work is refused with the reason.
A [skin](skins.md) changes no rule, and is picked in Settings.

This page is generated from the plugins: \`npm run catalogue\` rewrites it.`;

const code = (text: unknown): string => `\`${text}\``;

function headingOf({ role, playable, category, skin }: Manifest): string {
  if (skin) return 'Skins';
  if (role) return ROLE_HEADINGS[role];
  if (category === 'Libraries') return category;
  return playable ? 'Games' : `Modifiers: ${(category ?? 'other').toLowerCase()}`;
}

/** A run of whole numbers is given by its ends. */
function choicesOf(choices: readonly string[]): string {
  const follows = (index: number): boolean => Number(choices[index]) === Number(choices[index - 1]) + 1;
  const ends = choices.map((choice, index) => (follows(index) && follows(index + 1) ? '' : code(choice)));
  return ends.join(', ').replace(/(, ){2,}/g, ' to ');
}

function valuesOf(option: Option): string {
  if ('min' in option) {
    const steps = option.step && option.step !== 1 ? ` in steps of ${option.step}` : '';
    return `${option.min} to ${option.max}${steps}; default ${option.default}`;
  }
  if (typeof option.default === 'object') return 'a list of pieces';
  const choices = 'choices' in option && option.choices ? `${choicesOf(option.choices)}; ` : '';
  return `${choices}default ${option.default === '' ? 'empty' : code(option.default)}`;
}

function entryOf({ id, name, description, use, base, actions, options }: Manifest): string {
  const about = [`**${name}.** ${description}`];
  if (use.length > 0) about.push(`Uses ${use.map(([used]) => code(used)).join(', ')}.`);
  if (base) about.push(`Alone, it plays on ${code(base)}.`);
  for (const { label, key } of Object.values(actions)) if (key) about.push(`Button: ${label} (${code(key)}).`);
  const settings = Object.entries(options).map(
    ([key, option]) => `${code(key)}: ${option.label} (${valuesOf(option)})`,
  );
  return [`- ${code(id)} ${about.join(' ')}`, ...settings].join('\n  - ');
}

export function cataloguePage(manifests: Manifest[]): string {
  const headings = new Set(['Games', ...Object.values(ROLE_HEADINGS), ...manifests.map(headingOf).sort()]);
  const sections = [...headings].map((heading) => {
    const entries = manifests.filter((manifest) => headingOf(manifest) === heading).map(entryOf);
    return [`## ${heading}`, '', ...entries].join('\n');
  });
  return `${[INTRODUCTION, ...sections].join('\n\n')}\n`;
}
