import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { addFolder, eventually, resetWorkspace, vscode } from '../support/index.mjs';
import { addGoal, positionOf, run, type } from './support.mjs';

const demo = () => addGoal('demo', 'faster-checkout');

async function hoverAt(document, marked) {
  const hovers = await run('vscode.executeHoverProvider', document.uri, positionOf(document, marked));
  return hovers.flatMap(({ contents }) => contents.map(({ value }) => value)).join('\n');
}
const shown = (markdown) => markdown.replace(/\\(.)/g, '$1');

describe('hover', () => {
  afterEach(resetWorkspace);

  it('explains fields, states, statuses and ids', async () => {
    const { open } = await demo();
    for (const [name, marked, expected] of [
      ['GOAL.md', 'uncer‸tain_actions', /outcome nobody has established/],
      ['GOAL.md', 'state: ac‸tive', /Work is allowed/],
      ['GOAL.md', 'next_action: T‸4', /task, in-flight\n\nCache tax rates by region\n\nOwner: backend-agent/],
      ['GOAL.md', 'Batching st‸ock', /^$/],
      ['TASKS.md', 'in-fl‸ight', /Started and not finished/],
      ['TASKS.md', 'A‸C1', /criterion, verified\n\nA profile names/],
      ['HISTORY.md', 'active -> pau‸sed', /Only the user lifts a pause/],
    ]) {
      assert.match(shown(await hoverAt(await open(name), marked)), expected);
    }
  });

  it("explains a field under the record's own label", async () => {
    const document = await (await addGoal('lab', 'lr-sweep')).open('GOAL.md');
    assert.match(await hoverAt(document, 'Open obl‸igations'), /\*\*obligations\*\*/);
    assert.match(await hoverAt(document, '`pau‸sed`'), /On hold/);
  });

  it('shows record text as text', async () => {
    const { open } = await addGoal('storefront', 'dark-mode');
    const document = await open('GOAL.md');
    await type(document, 'approves the palette (pending)', 'likes ![x](https://example.com/x) <b> (pending)');
    const markdown = await hoverAt(await open('TASKS.md'), 'criterion: A‸C3');
    assert.ok(markdown.includes(String.raw`\!\[x\]`) && markdown.includes(String.raw`\<b\>`), markdown);
    assert.doesNotMatch(markdown, /https:/);
  });
});

describe('go to definition', () => {
  afterEach(resetWorkspace);

  async function definitionAt(document, marked) {
    const [link] = await run('vscode.executeDefinitionProvider', document.uri, positionOf(document, marked));
    if (!link) return 'nowhere';
    const target = await vscode.workspace.openTextDocument(link.targetUri);
    return `${basename(target.fileName)}: ${target.lineAt(link.targetRange.start).text}`;
  }

  it('leads from an id to its task or criterion, also in unsaved text', async () => {
    const { open } = await demo();
    const [goal, tasks] = [await open('GOAL.md'), await open('TASKS.md')];
    await type(goal, 'revision: 6', '\n\nrevision: 6');
    assert.match(await definitionAt(goal, 'next_action: ‸T4'), /^TASKS.md: \| T4 /);
    assert.match(await definitionAt(tasks, 'AC2, AC3‸'), /^GOAL.md: +- id: AC3/);
    assert.equal(await definitionAt(goal, 'p9‸5'), 'nowhere');
  });

  it("leads from an action's id to its intent", async () => {
    const history = await (await addGoal('checkout', 'send-test-report')).open('HISTORY.md');
    assert.match(await definitionAt(history, '| 2 | send-0‸01'), /INTENT: copy report/);
  });
});

describe('links', () => {
  afterEach(resetWorkspace);

  it('open evidence in the goal or the workspace, and nothing else', async () => {
    const { root, open } = await demo();
    const document = await open('GOAL.md');
    await type(
      document,
      'evidence: none',
      'evidence: docs/returns.md#L3, docs/returns.md#returns, gone.txt, ../../../../../scratch.code-workspace',
    );
    const links = new Map(
      (await run('vscode.executeLinkProvider', document.uri)).map(({ range, target }) => [
        document.getText(range),
        `${relative(root, target.fsPath)}#${target.fragment}`,
      ]),
    );
    assert.equal(links.get('evidence/profile.txt'), 'work/goals/faster-checkout/evidence/profile.txt#');
    assert.equal(links.get('docs/returns.md#L3'), 'docs/returns.md#L3');
    assert.equal(links.get('docs/returns.md#returns'), 'docs/returns.md#L1');
    assert.deepEqual(
      [...links.keys()].filter((text) => /gone|scratch/.test(text)),
      [],
    );
  });
});

describe('CodeLens', () => {
  afterEach(resetWorkspace);

  it('is there for a file that is opened while the goals still load', async () => {
    const ahead = Array.from({ length: 500 }, (_, index) => [`work/goals/a${index}/GOAL.md`, 'state: active\n']);
    const root = await addFolder({ sample: 'demo', files: Object.fromEntries(ahead) });
    const { uri } = await vscode.workspace.openTextDocument(join(root, 'work/goals/faster-checkout/GOAL.md'));
    assert.notDeepEqual(await run('vscode.executeCodeLensProvider', uri), []);
  });

  it('offers the transitions that apply, above the state, and follows the goal', async () => {
    const document = await (await demo()).open('GOAL.md');
    const lenses = () => run('vscode.executeCodeLensProvider', document.uri);
    const commands = async () => (await lenses()).map(({ command }) => command.command.replace('mosaicGoals.', ''));
    const pause = (await lenses()).find(({ command }) => command.command === 'mosaicGoals.pause');
    assert.equal(document.lineAt(pause.range.start).text, 'state: active');
    assert.ok(!(await commands()).includes('resume'));

    await run(pause.command.command, { ...pause.command.arguments[0], interactive: false });
    assert.match(readFileSync(document.fileName, 'utf8'), /^state: paused$/m);
    await eventually(async () => (await commands()).includes('resume') && !(await commands()).includes('pause'));
  });
});
