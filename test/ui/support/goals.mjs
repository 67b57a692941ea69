import { cpSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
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
