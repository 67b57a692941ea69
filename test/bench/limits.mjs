import assert from 'node:assert/strict';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { removeScratch, writeFiles } from '../harness/scratch.mjs';
import { root } from '../harness/system.mjs';
import { megabytes, ms } from './figures.mjs';
import { generateLongGoal } from './long-goal.mjs';
import { builtRelease, shareOfRelease } from './release.mjs';
import { timeNode } from './time-node.mjs';

const cases = [
  { file: 'HISTORY.md', item: 'entries', mebibytes: 62, args: ['pause', 'long'], share: 0.2, bytes: 0.4e9 },
  {
    file: 'TASKS.md',
    item: 'tasks',
    mebibytes: 9.7,
    args: ['task', 'long', 'T10', '--title', 'New'],
    share: 0.33,
    bytes: 0.8e9,
  },
];

/** Writes a goal whose file is within 1% of the size. Ids grow longer with the count, so it takes a second estimate. */
function fill(workspace, { file, item, mebibytes }) {
  const sizeWith = (count) =>
    statSync(join(generateLongGoal(workspace, 'long', { tasks: 10, entries: 10, [item]: count }), file)).size / 2 ** 20;
  const first = Math.floor((10_000 * mebibytes) / sizeWith(10_000));
  assert.ok(Math.abs(sizeWith(Math.floor((first * mebibytes) / sizeWith(first))) / mebibytes - 1) < 0.01);
}

/** One change near each size limit, by today's build and by the release. */
export async function* limits({ scratch }) {
  const [workspace, peak] = [join(scratch, 'limits'), join(scratch, 'peak')];
  const report = `require('node:fs').writeFileSync(${JSON.stringify(peak)}, String(process.resourceUsage().maxRSS))`;
  writeFiles(scratch, { 'peak.cjs': `process.on('exit', () => ${report});` });

  for (const each of cases) {
    const [ours, theirs] = [root, builtRelease(scratch)].map((build) => {
      removeScratch(workspace);
      fill(workspace, each);
      const { time } = timeNode(['-r', join(scratch, 'peak.cjs'), join(build, 'dist/cli.js'), ...each.args], workspace);
      return { time, memory: Number(readFileSync(peak, 'utf8')) * 1024 };
    });
    const work = `\`${each.args[0]}\`, ${each.mebibytes} MiB ${each.file}`;
    yield shareOfRelease(work, each.share, ours.time, theirs.time, 1, ms);
    const measured = `${megabytes(ours.memory)} against ${megabytes(theirs.memory)}`;
    yield { work: 'Its peak memory', target: megabytes(each.bytes), measured, runs: 1, met: ours.memory <= each.bytes };
  }
}
