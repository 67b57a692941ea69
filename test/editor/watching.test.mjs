import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addFolder, eventually, resetWorkspace, vscode, writeFiles } from './support/index.mjs';
import { goalFiles, watchTree } from './tree-reader.mjs';

describe('an outside change reaches the tree', () => {
  let view, folder;
  const file = (name) => join(folder, 'work/goals/first', name);
  const waiting = () => readFileSync(file('GOAL.md'), 'utf8').replace('state: active', 'state: waiting');
  const lists = (group, labels) => eventually(() => assert.deepEqual(view.labels(group), labels));

  beforeEach(async () => {
    view = await watchTree();
    folder = await addFolder({ files: { ...goalFiles('first'), ...goalFiles('second') } });
    await lists('Active', ['first', 'second']);
  });
  afterEach(async () => {
    await resetWorkspace();
    await eventually(() => assert.deepEqual(view.groups(), []));
    view.dispose();
  });

  it('when saved in place, reading that goal alone', async () => {
    const changed = new Set();
    const listener = view.goals.onChange((change) => change.changed.forEach(({ id }) => changed.add(id)));
    writeFileSync(file('GOAL.md'), waiting());
    await lists('Waiting', ['first']).finally(() => listener.dispose());
    assert.deepEqual([...changed], ['first']);
  });

  it('when the size stays the same', async () => {
    writeFileSync(file('TASKS.md'), readFileSync(file('TASKS.md'), 'utf8').replace('Do it', 'Go on'));
    await eventually(() => assert.equal(view.row('Active', 'first').children[1].children[0].label, 'T1 Go on'));
  });

  it('when saved by rename', async () => {
    writeFileSync(file('GOAL.md.new'), waiting());
    renameSync(file('GOAL.md.new'), file('GOAL.md'));
    await lists('Waiting', ['first']);
  });

  it('when deleted and created', async () => {
    const text = waiting();
    rmSync(file('GOAL.md'));
    await lists('Needs Recovery', ['first']);
    assert.deepEqual(view.labels('Needs You'), []);
    writeFileSync(file('GOAL.md'), text);
    await lists('Waiting', ['first']);
  });

  it('in a burst over the three files', async () => {
    const text = waiting();
    for (let revision = 2; revision <= 20; revision++) {
      appendFileSync(file('HISTORY.md'), `\n## 2026-01-05T10:00:00Z · rev ${revision} · note\n\nStep.\n`);
      appendFileSync(file('TASKS.md'), `| T${revision} | Step | waiting |\n`);
      writeFileSync(file('GOAL.md'), text.replace('revision: 1', `revision: ${revision}`));
    }
    await eventually(() => {
      const row = view.row('Waiting', 'first');
      const { revision, history } = row.node.summary.goal;
      assert.deepEqual([revision, history.length, row.children[1].children.length], [20, 20, 20]);
    });
  });

  it('when a goal is added, renamed or removed', async () => {
    writeFiles(folder, goalFiles('third'));
    await lists('Active', ['first', 'second', 'third']);
    renameSync(join(folder, 'work/goals/third'), join(folder, 'work/third'));
    rmSync(file(''), { recursive: true });
    await lists('Active', ['second']);
    await lists('Needs Recovery', []);
  });

  it('when work/goals is removed and made again', async () => {
    rmSync(join(folder, 'work'), { recursive: true });
    await eventually(() => assert.deepEqual(view.groups(), []));
    writeFiles(folder, goalFiles('again'));
    await lists('Active', ['again']);
    writeFiles(folder, goalFiles('again', { state: 'waiting' }));
    await lists('Waiting', ['again']);
  });

  it('when work/goals is first made in a workspace folder that was added', async () => {
    const added = await addFolder();
    await view.goals.whenLoaded();
    writeFiles(added, goalFiles('later'));
    await lists('Active', ['first', 'later', 'second']);
  });

  it('when history is rewritten, until the person accepts it', async () => {
    writeFileSync(file('HISTORY.md'), readFileSync(file('HISTORY.md'), 'utf8').replace('Goal created', 'Begun'));
    await eventually(() => assert.match(view.row('Needs You', 'first').contextValue, /acceptHistory/));
    await vscode.commands.executeCommand('mosaicGoals.acceptHistory', { goal: 'first', interactive: false });
    await lists('Needs You', []);
  });
});
