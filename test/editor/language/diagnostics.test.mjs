import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addFolder, eventually, resetWorkspace, vscode, writeFiles } from '../support/index.mjs';
import { addGoal, codesOf, diagnostic, diagnosticsOf, expectCodes, run, type } from './support.mjs';

const rewrite = ({ fsPath }, old, text) => writeFileSync(fsPath, readFileSync(fsPath, 'utf8').replace(old, text));
const laterEntry = '\n## 2026-12-19T09:00:00Z · rev 7 · decision · T4\n\nCache for an hour.\n';

describe('diagnostics', () => {
  afterEach(resetWorkspace);

  it('follow unsaved text, and underline exactly what is wrong', async () => {
    const document = await (await addGoal('demo', 'faster-checkout')).open('GOAL.md');
    await type(document, 'state: active', 'state: actve');
    const { range, severity } = await diagnostic(document.uri, 'state-unknown');
    assert.equal(document.getText(range), 'actve');
    assert.equal(severity, vscode.DiagnosticSeverity.Error);
    await type(document, 'actve', 'active');
    await expectCodes(document.uri, []);
  });

  it('end on the newest text after a burst of edits', async () => {
    const document = await (await addGoal('demo', 'faster-checkout')).open('GOAL.md');
    await type(document, 'state: active', 'state: s0');
    for (let edit = 1; edit <= 20; edit++) await type(document, `state: s${edit - 1}`, `state: s${edit}`);
    await eventually(() => assert.match(diagnosticsOf(document.uri)[0].message, /"s20"/));
  });

  it('go back to what is on disk when unsaved text is discarded', async () => {
    const { uri, open } = await addGoal('demo', 'faster-checkout');
    rewrite(uri('GOAL.md'), 'id: faster-checkout', 'id: other');
    await expectCodes(uri('GOAL.md'), ['id-mismatch']);
    await type(await open('GOAL.md'), 'id: other', 'id: faster-checkout');
    await expectCodes(uri('GOAL.md'), []);
    await run('workbench.action.revertAndCloseActiveEditor');
    await expectCodes(uri('GOAL.md'), ['id-mismatch']);
  });

  it('keep to the unsaved text while a sibling changes on disk', async () => {
    const { uri, open } = await addGoal('demo', 'faster-checkout');
    await type(await open('GOAL.md'), 'id: faster-checkout', 'id: other');
    rewrite(uri('TASKS.md'), '| T1, T3 |', '| T1, T9 |');
    await expectCodes(uri('TASKS.md'), ['unknown-dependency']);
    assert.deepEqual(codesOf(uri('GOAL.md')), ['id-mismatch']);
  });

  it('show in a closed file what an unsaved edit of another does to it', async () => {
    const { uri, open } = await addGoal('demo', 'faster-checkout');
    await type(await open('GOAL.md'), 'id: AC4', 'id: AC9');
    const { range } = await diagnostic(uri('TASKS.md'), 'unknown-criterion');
    assert.equal((await vscode.workspace.openTextDocument(uri('TASKS.md'))).getText(range), 'AC4');
  });

  it('lead to the other file of a disagreement', async () => {
    const { uri } = await addGoal('demo', 'faster-checkout');
    appendFileSync(uri('HISTORY.md').fsPath, laterEntry);
    const { relatedInformation } = await diagnostic(uri('GOAL.md'), 'history-ahead');
    const { location } = relatedInformation[0];
    assert.equal(location.uri.fsPath, uri('HISTORY.md').fsPath);
    const { range } = await diagnostic(uri('HISTORY.md'), 'history-ahead');
    assert.equal(range.start.line, location.range.start.line);
    assert.match((await vscode.workspace.openTextDocument(location.uri)).getText(location.range), /rev 7/);
  });

  it('report a missing file in one that can be opened', async () => {
    const { uri, open } = await addGoal('demo', 'faster-checkout');
    rmSync(uri('TASKS.md').fsPath);
    const { range } = await diagnostic(uri('GOAL.md'), 'file-missing');
    assert.match((await open('GOAL.md')).getText(range), /TASKS\.md$/);
    assert.deepEqual(codesOf(uri('TASKS.md')), []);

    rmSync(uri('GOAL.md').fsPath);
    await expectCodes(uri('HISTORY.md'), ['file-missing', 'file-missing']);
    assert.deepEqual(codesOf(uri('GOAL.md')), []);
  });

  it('go away with their goal', async () => {
    const { uri, folder } = await addGoal('shop-api', 'soft-deletes');
    await diagnostic(uri('GOAL.md'), 'history-ahead');
    rmSync(folder, { recursive: true });
    await expectCodes(uri('GOAL.md'), []);
  });

  it('cover every goal of a large workspace', async () => {
    const paths = Array.from({ length: 300 }, (_, index) => `work/goals/goal-${index}/GOAL.md`);
    const root = await addFolder({
      files: Object.fromEntries(paths.map((path) => [path, 'revision: 1\nstate: sleeping\n'])),
    });
    await eventually(() => paths.every((path) => codesOf(vscode.Uri.file(join(root, path))).includes('state-unknown')));
  });

  it('leave a GOAL.md outside a goal folder alone', async () => {
    const { root, open } = await addGoal('demo', 'faster-checkout');
    writeFiles(root, { 'docs/GOAL.md': 'state: active\n' });
    const outside = await vscode.workspace.openTextDocument(join(root, 'docs/GOAL.md'));
    await type(outside, 'active', 'actve');
    const inside = await open('GOAL.md');
    await type(inside, 'state: active', 'state: actve');
    await diagnostic(inside.uri, 'state-unknown');
    assert.deepEqual(codesOf(outside.uri), []);
    assert.deepEqual(await run('vscode.executeCodeLensProvider', outside.uri), []);
    assert.deepEqual(await run('vscode.executeHoverProvider', outside.uri, new vscode.Position(0, 1)), []);
  });
});

describe('quick fixes', () => {
  afterEach(resetWorkspace);

  async function fixFor(document, code, title) {
    const { range } = await diagnostic(document.uri, code);
    return eventually(async () => {
      const actions = await run('vscode.executeCodeActionProvider', document.uri, range, 'quickfix');
      return (
        actions.find((action) => title.test(action.title)) ?? assert.fail(actions.map((each) => each.title).join())
      );
    });
  }

  const objective = 'objective: Checkout answers';
  for (const [code, name, old, broken, title, fixed] of [
    ['state-unknown', 'GOAL.md', 'state: active', 'state: actve', /"active"/, /^state: active$/m],
    ['status-unknown', 'TASKS.md', '| ready |', '| redy |', /"ready"/, /none \| ready \| Describe/],
    ['value-cut-short', 'GOAL.md', objective, 'objective: Fix #4 so it answers', /quot/i, /^objective: ["']Fix #4 so/m],
    ['field-absent', 'GOAL.md', 'wait: none\n', '', /wait/, /^obligations: none\nwait: none\nuncertain/m],
  ]) {
    it(`repair ${code}`, async () => {
      const document = await (await addGoal('demo', 'faster-checkout')).open(name);
      await type(document, old, broken);
      await vscode.workspace.applyEdit((await fixFor(document, code, title)).edit);
      assert.match(document.getText(), fixed);
      await expectCodes(document.uri, []);
    });
  }

  it('never turn a word into its opposite, and underline that word alone', async () => {
    const document = await (await addGoal('demo', 'faster-checkout')).open('GOAL.md');
    let written = 'state: active';
    for (const opposite of ['blocked', 'active', 'satisfied']) {
      const word = (opposite === 'active' ? 'in' : 'un') + opposite;
      await type(document, written, (written = `state: ${word} # since Monday`));
      await eventually(() => assert.match(diagnosticsOf(document.uri)[0].message, new RegExp(word)));
      const { range } = await diagnostic(document.uri, 'state-unknown');
      assert.equal(document.getText(range), word);
      const actions = await run('vscode.executeCodeActionProvider', document.uri, range, 'quickfix');
      assert.deepEqual(
        actions.filter(({ title }) => title.includes(`"${opposite}"`)),
        [],
      );
    }
  });

  it('offer to reconcile', async () => {
    const { folder, open } = await addGoal('shop-api', 'soft-deletes');
    const { command } = await fixFor(await open('GOAL.md'), 'history-ahead', /reconcile/i);
    assert.equal(command.command, 'mosaicGoals.reconcile');
    assert.deepEqual(command.arguments, [{ goal: folder }]);
  });
});
