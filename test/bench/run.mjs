// Usage: npm run bench -- [section...]
// Progress goes to stderr, and a table for each section, as Markdown, to stdout. docs/performance.md describes the method.
import { availableParallelism, cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { isolateEnvironment } from '../harness/environment.mjs';
import { makeScratch, removeScratch } from '../harness/scratch.mjs';
import { build, desktopVersion, ensureDependencies } from '../harness/setup.mjs';
import { markdownTable } from './figures.mjs';
import { generateGoals, readPatterns } from './generate.mjs';

// Imported late: the editor's sections need the dependencies that this script installs.
const sections = {
  cli: async (bench) => (await import('./command-line.mjs')).commandLine(bench),
  activation: async (bench) => (await import('./start-up.mjs')).activation(bench),
  restart: async (bench) => (await import('./start-up.mjs')).secondStart(bench),
  editor: async (bench) => (await import('./editor.mjs')).thousandGoals(bench),
  panel: async (bench) => (await import('./editor.mjs')).longGoal(bench),
  limits: async (bench) => (await import('./limits.mjs')).limits(bench),
  hook: async (bench) => (await import('./hook.mjs')).hook(bench),
  overview: async (bench) => (await import('./overview.mjs')).overview(bench),
  runs: async (bench) => (await import('./runs.mjs')).runs(bench),
  worktrees: async (bench) => (await import('./worktrees.mjs')).worktrees(bench),
  scaling: async (bench) => (await import('./scaling.mjs')).scaling(bench),
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(sections);
const unknown = names.find((name) => !Object.hasOwn(sections, name));
if (unknown) {
  console.error(`No section is called "${unknown}". Choose from: ${Object.keys(sections).join(', ')}.`);
  process.exit(2);
}

const [load] = loadavg();
ensureDependencies();
if (!build()) process.exit(1);

const scratch = makeScratch();
process.on('exit', () => removeScratch(scratch));
process.on('exit', isolateEnvironment());
process.once('SIGINT', () => process.exit(130));
const patterns = await readPatterns(join(scratch, 'samples'));
const workspaces = new Map();

function workspaceOf(count) {
  const workspace = join(scratch, `goals-${count}`);
  if (!workspaces.has(count)) workspaces.set(count, { workspace, goals: generateGoals(workspace, patterns, count) });
  return workspaces.get(count);
}

const tables = [];
for (const name of names) {
  const rows = [];
  console.error(`${name} (at ${Math.round(performance.now() / 1000)} s)`);
  try {
    for await (const row of await sections[name]({ scratch, patterns, workspaceOf })) {
      rows.push(row);
      console.error(`  ${row.met === false ? 'MISSED' : 'ok'}: ${row.work}: ${row.measured}`);
    }
  } catch (error) {
    console.error(`  The ${name} section could not finish.`, error);
    process.exitCode = 1;
  }
  tables.push(`${name}\n\n${markdownTable(rows)}`);
}

const machine = `${availableParallelism()} cores (${cpus()[0].model.trim()}), ${process.platform}`;
const software = `Node ${process.versions.node}, VS Code ${desktopVersion} in code-server`;
console.log(`\n${tables.join('\n\n')}\n`);
console.log(`Measured on ${machine}, ${software}, with a load average of ${load.toFixed(1)} at the start.`);
console.error(`Took ${Math.round(performance.now() / 1000)} s.`);
