import { type Command, Option } from 'commander';
import { TEMPLATES, type Template } from '../plugins/defaults.ts';
import { printable } from './report.ts';

async function create(name: string, { template }: { template: Template }): Promise<void> {
  const { scaffold } = await import('../dev/scaffold.ts');
  const { id } = scaffold(name, template);
  const folder = /^[\w./-]+$/.test(name) ? name : `"${name}"`;
  console.log(
    printable(`Made the plugin "${id}" in ${folder}, from the ${template} template. Edit index.ts, and:

  cd ${folder}
  npm run dev      # play it, and see each save at once
  npm test         # run plugin.test.js
  npm run check    # let the bot and random input look for faults`),
  );
}

export function addNew(program: Command): void {
  program
    .command('new')
    .description('make a folder with a working plugin, its test and editor settings')
    .argument('<name>', 'the folder to make, which also names the plugin')
    .addOption(new Option('--template <kind>', 'what to start from').choices(TEMPLATES).default(TEMPLATES[0]))
    .action(create);
}
