import assert from 'node:assert/strict';
import { join } from 'node:path';
import { removeScratch } from '../harness/scratch.mjs';
import { root } from '../harness/system.mjs';
import { median, ms } from './figures.mjs';
import { installPeer, peer } from './peer.mjs';
import { timeNode } from './time-node.mjs';

const size = 1000;

/** Runs ours and the peer's in turn, so that both meet the same load. The first round only fills the caches. */
function compare(work, limit, ours, theirs, runs = 9) {
  const rounds = Array.from({ length: runs + 1 }, (_, round) => [ours(round), theirs(round)]).slice(1);
  const [our, their] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
  return {
    work,
    target: limit ? `${limit} of ${peer.name}` : 'none',
    measured: `${(our / their).toFixed(2)}: ${ms(our)} against ${ms(their)}`,
    runs,
    met: limit && our / their <= limit,
  };
}

export async function* commandLine({ scratch, workspaceOf }) {
  const { workspace, goals } = workspaceOf(size);
  const backlog = installPeer(join(scratch, 'peer'), size);
  const mosaic = (...args) => timeNode([join(root, 'dist/cli.js'), ...args], workspace);
  const timeOf = ({ time, stdout }, pattern, count) => {
    assert.equal(new Set(stdout.match(pattern)).size, count, `Unexpected output:\n${stdout.slice(0, 500)}`);
    return time;
  };

  const open = goals.filter(({ state }) => ['active', 'waiting', 'blocked'].includes(state));
  yield compare(
    '`pause`, 1,000 goals',
    0.2,
    (round) => timeOf(mosaic('pause', open[round].id, '--reason', 'Benchmark'), /paused/i, 1),
    (round) => timeOf(backlog('task', 'edit', String(500 + round), '--priority', 'high'), /Updated/, 1),
  );
  const ourList = () => timeOf(mosaic('list'), /-no\d+/g, size);
  const theirList = () => timeOf(backlog('task', 'list', '--plain'), /TASK-\d+/g, size);
  yield compare('`list`, 1,000 goals', 0.5, ourList, theirList);
  const firstList = () => {
    removeScratch(process.env.MOSAIC_GOALS_CACHE);
    return ourList();
  };
  yield compare('The first `list`, with no cache', undefined, firstList, theirList, 3);
}
