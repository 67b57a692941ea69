import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchWorkspace } from '../support/workspace.mjs';
import { cli } from './support.mjs';

test('a command gives the same with its compiled code absent, present, damaged or impossible to keep', () => {
  const folder = scratchWorkspace({ sample: 'shop-api', files: { 'a-file': '' } });
  const show = (cache) => cli(folder, ['show', 'search-p95', '--json'], { MOSAIC_GOALS_CACHE: join(folder, cache) });
  const first = show('cache');
  expect(first).toMatchObject({ status: 0, stderr: '' });
  const [file] = readdirSync(join(folder, 'cache/code')).map((name) => join(folder, 'cache/code', name));
  const kept = readFileSync(file);
  expect(show('cache')).toEqual(first);
  expect(readFileSync(file).equals(kept)).toBe(true);

  const damaged = Buffer.from(kept).fill(0xff, 1000, 50_000);
  writeFileSync(file, damaged);
  expect(show('cache')).toEqual(first);
  expect(readFileSync(file).equals(damaged)).toBe(false);
  expect(show('a-file/cache')).toEqual(first);
});
