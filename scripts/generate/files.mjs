import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'prettier';
import { withCommands } from './manifest.mjs';
import { actionsPage, commandsPage } from './reference.mjs';

const markdown = (text) => format(text, { parser: 'markdown', printWidth: 120, proseWrap: 'always' });

/** The text that each generated file should have, by its path in the project. */
export async function generatedFiles(root) {
  const manifest = withCommands(JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')));
  return {
    'package.json': `${JSON.stringify(manifest, null, 2)}\n`,
    'docs/actions.md': await markdown(actionsPage()),
    'docs/commands.md': await markdown(commandsPage(manifest)),
  };
}
