import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { activate, addFolder, eventually, resetWorkspace, vscode } from './support/index.mjs';

describe('runs', () => {
  const setLimit = (seconds) => vscode.workspace.getConfiguration('mosaicGoals').update('runTimeLimit', seconds, true);
  let goal, folder;
  const run = (name, input) =>
    vscode.commands.executeCommand(`mosaicGoals.${name}`, { goal, input, interactive: false });

  beforeEach(async () => {
    const { goals } = await activate();
    folder = await addFolder('demo');
    goal = join(folder, 'work/goals/faster-checkout');
    await eventually(() => assert.ok(goals.get(goal)));
  });
  afterEach(async () => {
    await setLimit(undefined);
    for (const terminal of vscode.window.terminals) terminal.dispose();
    await resetWorkspace();
  });

  it('ends a command at the time limit of the settings', async () => {
    await setLimit(0.2);
    const outcome = await run('verify', { criterion: 'AC3', run: 'sleep 600' });
    assert.equal(outcome.run.outcome, 'timed out after 0.2 s');
    assert.equal(outcome.goal.criteria[2].status, 'failed');
  });

  it("does not run the record's command for another extension before the person has seen it", async () => {
    assert.ok((await run('amend', { criterion: 'AC3', run: 'touch ran' })).ok);
    assert.equal((await run('recheck')).kind, 'refused');
    assert.equal(existsSync(join(folder, 'ran')), false);
  });
});
