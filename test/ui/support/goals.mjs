import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makeWorkspace, removeScratch } from '../../harness/scratch.mjs';
import { root } from '../../harness/system.mjs';

export const fileOf = (id, name = 'GOAL') => `work/goals/${id}/${name}.md`;

/** Adds an untouched copy of one of the demo's goals under a new id, so that tests can share a window. */
export function copyGoal(workspace, id, demoGoal) {
  // Made aside, so that the goal appears whole.
  const draft = join(dirname(workspace), `draft-${id}`);
  cpSync(join(root, 'test/fixtures/demo/work/goals', demoGoal), draft, { recursive: true });
  for (const path of ['GOAL', 'TASKS', 'HISTORY'].map((name) => join(draft, `${name}.md`))) {
    writeFileSync(path, readFileSync(path, 'utf8').replaceAll('/path/to/demo', workspace).replaceAll(demoGoal, id));
  }
  mkdirSync(join(workspace, 'work/goals'), { recursive: true });
  renameSync(draft, join(workspace, 'work/goals', id));
}

/**
 * Gives an open window other contents, which takes a fraction of the time of opening another. The editor's own watcher
 * misses folders that are moved in, here and in `copyGoal`, so a text tab on their files does not reload by itself.
 */
export async function replaceWorkspace(editor, spec) {
  await editor.tidy();
  await editor.openView();
  for (const name of readdirSync(editor.folder)) removeScratch(join(editor.folder, name));
  await editor.sideBar().locator('.welcome-view-content:visible').first().waitFor();
  const draft = makeWorkspace(join(dirname(editor.folder), 'draft'), { ...spec, recordedAs: editor.folder });
  for (const name of readdirSync(draft)) renameSync(join(draft, name), join(editor.folder, name));
  if (spec.sample) await editor.sideBar().getByRole('treeitem').first().waitFor();
}
