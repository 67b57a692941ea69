import assert from 'node:assert/strict';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { addFolder, eventually, resetWorkspace, vscode, writeFiles } from './support/index.mjs';
import { goalFiles, watchTree } from './tree-reader.mjs';

const samples = JSON.parse(readFileSync(new URL('../fixtures/samples/expected.json', import.meta.url), 'utf8'));
const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
const click = ({ command }) => vscode.commands.executeCommand(command.command, ...command.arguments);
const commandsOf = (row) => row.contextValue.split(' ');

describe('the tree', () => {
  let view;
  beforeEach(async () => (view = await watchTree()));
  afterEach(async () => {
    await vscode.commands.executeCommand('mosaicGoals.clearFilter');
    await resetWorkspace();
    await eventually(() => assert.deepEqual(view.groups(), []));
    view.dispose();
  });

  async function openDemo(files) {
    const folder = await addFolder({ sample: 'demo', files });
    await eventually(() => assert.ok(view.row('Active', 'faster-checkout') && view.row('Blocked', 'supplier-feed')));
    await view.goals.whenLoaded();
    return folder;
  }

  it('lists every sample goal under its state, with its criteria and tasks', async () => {
    for (const [sample, { goals }] of Object.entries(samples)) {
      await addFolder(sample);
      for (const [id, { state, verified, criteria, tasks }] of Object.entries(goals)) {
        const row = await eventually(() => view.row(state[0].toUpperCase() + state.slice(1), id) ?? assert.fail(id));
        const unread = row.children[0].children.filter(({ description }) => description === 'not read').length;
        assert.equal(row.description, `${verified}/${criteria}${unread ? `, ${unread} not read` : ''} · ${sample}`);
        const taskCount = Object.values(tasks).reduce((sum, count) => sum + count);
        assert.deepEqual(
          row.children.map(({ label, children }) => [label, children.length]),
          [
            ['Acceptance', criteria],
            ['Tasks', taskCount],
          ],
        );
      }
    }
  });

  it('puts Needs You first and collapses the closed groups', async () => {
    await openDemo();
    assert.deepEqual(
      view.groups().map(({ label, collapsibleState }) => [label, collapsibleState]),
      [
        ...['Needs You', 'Active', 'Waiting', 'Blocked', 'Paused'].map((label) => [label, Expanded]),
        ...['Satisfied', 'Canceled'].map((label) => [label, Collapsed]),
      ],
    );
    assert.deepEqual(view.labels('Needs You'), ['cover-thumbnails', 'returns-policy', 'supplier-feed']);
    assert.match(view.row('Needs You', 'cover-thumbnails').description, /^Budget used up/);
  });

  it('offers each row only the actions that apply to it', async () => {
    await openDemo();
    const transitions = (group, id) =>
      commandsOf(view.row(group, id)).filter((name) => ['pause', 'resume', 'reopen', 'restart'].includes(name));
    assert.deepEqual(transitions('Active', 'faster-checkout'), ['pause']);
    assert.deepEqual(transitions('Paused', 'cover-thumbnails'), ['resume']);
    assert.deepEqual(transitions('Satisfied', 'isbn-search'), ['reopen']);
    assert.deepEqual(transitions('Canceled', 'gift-card-ledger'), ['restart']);

    const [acceptance, tasks] = view.row('Active', 'faster-checkout').children;
    assert.ok(commandsOf(acceptance.children[0]).includes('unverify'));
    assert.deepEqual(
      commandsOf(acceptance.children[2]).filter((name) => /verify/.test(name)),
      ['verify'],
    );
    assert.ok(commandsOf(tasks.children[5]).includes('task'));
  });

  it('jumps to the line of a criterion and of a task', async () => {
    await openDemo();
    const [acceptance, tasks] = view.row('Active', 'faster-checkout').children;
    const lineAtCursor = ({ document, selection } = vscode.window.activeTextEditor) =>
      document.lineAt(selection.active).text;
    await click(acceptance.children[2]);
    await eventually(() => assert.match(lineAtCursor(), /id: AC3/));
    await click(tasks.children[3]);
    await eventually(() => assert.match(lineAtCursor(), /^\| T4 \|/));
  });

  it('keeps a goal that lacks a file listed as needing recovery, with the cause', async () => {
    const folder = await openDemo();
    rmSync(join(folder, 'work/goals/faster-checkout/HISTORY.md'));
    const row = await eventually(() => view.row('Needs Recovery', 'faster-checkout') ?? false);
    assert.match(row.children[0].description, /HISTORY\.md/);
    assert.deepEqual(view.labels('Active'), []);
  });

  it('says what it could not read instead of counting zero, and leads to its line', async () => {
    const folder = await openDemo();
    const [goal, tasks] = ['GOAL', 'TASKS'].map((name) => `work/goals/faster-checkout/${name}.md`);
    const edit = (path, from, to) =>
      writeFiles(folder, { [path]: readFileSync(join(folder, path), 'utf8').replace(from, to) });
    const row = () => view.row('Active', 'faster-checkout');
    const shows = (...texts) =>
      eventually(() =>
        assert.deepEqual(
          [row(), ...row().children].map(({ description }) => description),
          texts,
        ),
      );

    edit(goal, 'status: pending', 'status: so-so');
    edit(tasks, '| ready |', '| whenever |');
    await shows('2/4, 1 not read · demo', '2 of 4 verified, 1 not read', '3 of 6 finished, 1 not read');
    const settable = row()
      .children.flatMap(({ children }) => children)
      .filter((item) => commandsOf(item).includes('setStatus'));
    assert.deepEqual(
      settable.map(({ label, description }) => [label.split(' ')[0], description]),
      [
        ['AC3', 'not read'],
        ['T6', 'not read'],
      ],
    );

    edit(goal, / {2}criteria:[^]*?(?=state:)/, '');
    await shows('criteria not read · demo', 'not read', '3 of 6 finished, 1 not read');
    await click(row().children[0]);
    const { document, selection } = vscode.window.activeTextEditor;
    assert.match(document.lineAt(selection.active).text, /acceptance|completion_owner/);
  });

  it('lists a copy of a goal under its own folder’s name, and no archive or template', async () => {
    const folder = await openDemo({ 'work/goals/archive/notes.md': '', 'work/goals/_template/GOAL.md': 'id: <id>\n' });
    cpSync(join(folder, 'work/goals/faster-checkout'), join(folder, 'work/goals/second-try'), { recursive: true });
    await eventually(() => assert.deepEqual(view.labels('Active'), ['faster-checkout', 'second-try']));
    await vscode.commands.executeCommand('mosaicGoals.pause', { goal: 'second-try', interactive: false });
    await eventually(() => assert.deepEqual(view.labels('Active'), ['faster-checkout']));
    assert.deepEqual(view.labels('Needs Recovery'), []);
  });

  it('gives repeated ids rows of their own, and keeps a row’s id across a transition', async () => {
    const tasks = '| ID | Task | Status |\n|---|---|---|\n| T1 | One | ready |\n| T1 | Two | ready |\n';
    const folder = await addFolder({ files: { ...goalFiles('twice'), 'work/goals/twice/TASKS.md': tasks } });
    const before = await eventually(() => view.row('Active', 'twice') ?? false);
    assert.equal(new Set(before.children[1].children.map(({ id }) => id)).size, 2);
    writeFiles(folder, goalFiles('twice', { state: 'waiting' }));
    assert.equal((await eventually(() => view.row('Waiting', 'twice') ?? false)).id, before.id);
  });

  it('shows a deadline as overdue when it passes, and writes nothing', async () => {
    const folder = await addFolder();
    const deadline = new Date(Date.now() + 4000).toISOString();
    const wait = `{ condition: An answer, wake: manual, owner: reviewer, deadline: "${deadline}" }`;
    const files = goalFiles('late', { state: 'waiting', wait });
    writeFiles(folder, files);
    await eventually(() => assert.match(view.row('Needs You', 'late').description, /overdue/));
    for (const [path, text] of Object.entries(files)) assert.equal(readFileSync(join(folder, path), 'utf8'), text);
  });

  it('filters by words and by state', async () => {
    await openDemo();
    const shown = () => view.groups().flatMap(({ label, children }) => children.map((row) => `${label}/${row.label}`));
    view.tree.setFilter({ text: 'P95 checkout', states: [] });
    assert.deepEqual(shown(), ['Active/faster-checkout']);
    view.tree.setFilter({ text: '', states: ['satisfied', 'paused'] });
    assert.deepEqual(shown(), ['Needs You/cover-thumbnails', 'Paused/cover-thumbnails', 'Satisfied/isbn-search']);
    assert.equal(view.groups().at(-1).collapsibleState, Expanded);
  });

  it('filters by the name of a workspace folder, and gives way to a goal that the person creates', async () => {
    const folder = await openDemo();
    await addFolder({ sample: 'shop-api' });
    await eventually(() => assert.ok(view.row('Waiting', 'search-p95')));
    view.tree.setFilter({ text: 'shop-api', states: [] });
    assert.ok(view.row('Waiting', 'search-p95') && !view.row('Active', 'faster-checkout'));

    const input = { objective: 'Ship', authorization: 'Please', scope: 'src', owner: 'user', criterion: ['It ships'] };
    const goal = join(folder, 'work/goals/brand-new');
    const outcome = await vscode.commands.executeCommand('mosaicGoals.create', { goal, input, interactive: false });
    assert.ok(outcome.ok, outcome.message);
    await eventually(() => assert.ok(view.row('Active', 'brand-new')));
  });

  it('pages a long list in natural order, and can still reveal its last goal', async () => {
    const ids = Array.from({ length: 230 }, (_, index) => `goal-${index + 1}`);
    const folder = await addFolder({ files: Object.assign({}, ...ids.map((id) => goalFiles(id))) });
    await eventually(() => assert.equal(view.row('Active', 'Show More').description, '130 not shown'));
    assert.deepEqual(view.labels('Active'), [...ids.slice(0, 100), 'Show More']);
    await click(view.row('Active', 'Show More'));
    view.tree.rowToReveal(join(folder, 'work/goals/goal-230'));
    assert.deepEqual(view.labels('Active'), [...ids.slice(0, 200), 'goal-230', 'Show More']);
  });

  it('lists the goals of the folders that the setting names, beside work/goals', async () => {
    const files = { ...goalFiles('top'), ...goalFiles('inner', { parent: 'packages/api/work/goals' }) };
    await addFolder({ files });
    await eventually(() => assert.deepEqual(view.labels('Active'), ['top']));
    const configure = (value) => vscode.workspace.getConfiguration('mosaicGoals').update('goalFolders', value, false);
    try {
      await configure(['packages/*/work/goals']);
      await eventually(() => assert.deepEqual(view.labels('Active'), ['inner', 'top']));
      assert.equal(view.row('Active', 'inner').description, 'criteria not read · folder/packages/api');
    } finally {
      await configure(undefined);
    }
    await eventually(() => assert.deepEqual(view.labels('Active'), ['top']));
  });
});
