import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { makeDemoRepository } from './demo.mjs';
import { root } from './system.mjs';

const fixtures = join(root, 'test/fixtures');

export const makeScratch = () => realpathSync(mkdtempSync(join(tmpdir(), 'mosaic-goals-')));

export const removeScratch = (folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });

/** Writes `{ 'relative/path': text }` under a folder. */
export function writeFiles(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

function fixtureNamed(name) {
  if (name === 'demo') return { source: join(fixtures, 'demo'), recorded: '/path/to/demo' };
  const samples = JSON.parse(readFileSync(join(fixtures, 'samples/expected.json'), 'utf8'));
  if (!samples[name])
    throw new Error(`No sample is called "${name}". Choose demo, ${Object.keys(samples).join(', ')}.`);
  return { source: join(fixtures, 'samples', name), recorded: samples[name].recordedWorkspace };
}

/**
 * Makes a workspace at `folder`: a copy of a sample or of `demo` (empty without one), plus `files`.
 * With `local`, its goals record this copy as their workspace, or `recordedAs`, so they need no adopting.
 * With `repository`, the demo gets its commits and runs, which takes git and a build.
 */
export function makeWorkspace(
  folder,
  { sample, local = sample === 'demo', files = {}, recordedAs = folder, repository } = {},
) {
  mkdirSync(folder, { recursive: true });
  if (sample) {
    const { source, recorded } = fixtureNamed(sample);
    cpSync(source, folder, { recursive: true });
    const records = local ? readdirSync(folder, { recursive: true }).filter((path) => path.endsWith('.md')) : [];
    for (const path of records.map((record) => join(folder, record))) {
      writeFileSync(path, readFileSync(path, 'utf8').split(recorded).join(recordedAs));
    }
  }
  if (repository) makeDemoRepository(folder);
  writeFiles(folder, files);
  return folder;
}

/** Writes a multi-folder workspace file and returns its path. */
export function makeWorkspaceFile(parent, folders) {
  const file = join(parent, 'scratch.code-workspace');
  writeFileSync(file, JSON.stringify({ folders: folders.map((path) => ({ path })) }));
  return file;
}
