import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { generatedFiles } from '../../scripts/generate/files.mjs';
import { actionPlaces } from '../../src/extension/declarations';
import { actionNames, actions } from '../../src/record/index.ts';
import { root } from '../harness/system.mjs';

const inProject = (path) => new URL(`../../${path}`, import.meta.url);
const { contributes } = JSON.parse(readFileSync(inProject('package.json'), 'utf8'));
const commands = new Map(contributes.commands.map((entry) => [entry.command, entry]));
const entriesOf = (menu, name) => contributes.menus[menu].filter(({ command }) => command === `mosaicGoals.${name}`);

describe('the manifest', () => {
  test.each(actionNames)('declares %s as the action table does', (name) => {
    const { title, icon } = actions[name];
    const command = `mosaicGoals.${name}`;
    expect(commands.get(command)).toEqual({ command, category: 'Goals', title, icon: `$(${icon})` });
    expect(entriesOf('commandPalette', name)[0].when).toMatch(/^(?:false$|!mosaicGoals\.restricted)/);
  });

  test.each(actionNames.filter((name) => name !== 'create'))('offers %s only where it applies', (name) => {
    const forPeople = actionPlaces[name] !== 'itemsOnly';
    const inPalette = forPeople ? `!(mosaicGoals.unavailable =~ /\\b${name}\\b/)` : 'false';
    expect(entriesOf('commandPalette', name)[0].when).toContain(inPalette);
    const onRows = entriesOf('view/item/context', name);
    expect(onRows).not.toEqual([]);
    for (const { when } of onRows) expect(when).toContain('!mosaicGoals.restricted');
    for (const { when } of [...onRows, ...entriesOf('mosaicGoals.update', name)]) {
      expect(when).toContain(`viewItem =~ /\\b${name}\\b/`);
    }
    const onGoals = [
      ...onRows.filter(({ when }) => !when.includes('\\bitem\\b')),
      ...entriesOf('mosaicGoals.update', name),
    ];
    expect(onGoals.length > 0).toBe(forPeople);
  });

  test('names only commands, icons and files that exist', () => {
    const inMenus = Object.values(contributes.menus).flatMap((entries) =>
      entries.flatMap(({ command }) => command ?? []),
    );
    const inLinks = JSON.stringify(contributes).match(/(?<=command:)mosaicGoals\.\w+(?=\))/g);
    expect([...inMenus, ...inLinks].filter((command) => !commands.has(command))).toEqual([]);

    const codicons = readFileSync(inProject('node_modules/@vscode/codicons/dist/codicon.css'), 'utf8');
    const icons = contributes.commands.map(({ icon }) => icon.slice(2, -1));
    expect(icons.filter((icon) => !codicons.includes(`.codicon-${icon}:`))).toEqual([]);

    const files = JSON.stringify(contributes).match(/media\/[\w/.]+/g);
    expect(files.filter((file) => !existsSync(inProject(file)))).toEqual([]);
  });
});

test('the generated files are current; if not, run `npm run generate`', async () => {
  for (const [path, text] of Object.entries(await generatedFiles(root))) {
    expect(readFileSync(inProject(path), 'utf8'), path).toBe(text);
  }
});
