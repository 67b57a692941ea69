import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fileNames, limits, listGoals, loadGoal, placeOf, preview } from '../../../src/record/index.ts';
import {
  act,
  codesOf,
  done,
  errorsAt,
  errorsOf,
  filesOf,
  namesIn,
  newGoal,
  pathIn,
  recordNames,
  setField,
  textOf,
  user,
} from './support/goals.mjs';

const inPlaceOf = (make) => (path) => (rmSync(path), make(path));
const encoded = (encode) => (path) => writeFileSync(path, encode(readFileSync(path, 'utf8')));

const damage = {
  'is missing': ['file-missing', rmSync],
  'is a folder': ['file-unreadable', inPlaceOf(mkdirSync)],
  'is a named pipe': ['file-unreadable', inPlaceOf((path) => execFileSync('mkfifo', [path]))],
  'is a link to nothing': ['file-unreadable', inPlaceOf((path) => symlinkSync('nowhere', path))],
  'is Latin-1': ['file-not-utf8', encoded((text) => Buffer.from(`${text}\nGröße\n`, 'latin1'))],
  'is UTF-16': ['file-not-utf8', encoded((text) => Buffer.from(`\uFEFF${text}`, 'utf16le'))],
  'is UTF-16 without a mark': [
    'file-not-utf8',
    encoded((text) => Buffer.from(text.replace(/[^\n -~]/g, ''), 'utf16le')),
  ],
  'has conflict markers': [
    'conflict-markers',
    encoded((text) => `${text}<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n`),
  ],
};

describe.for(Object.entries(fileNames))('the %s file', ([role, name]) => {
  test.for(Object.keys(damage))('that %s is named, listed for recovery and not written', async (kind) => {
    const place = await newGoal();
    const [code, spoil] = damage[kind];
    const path = pathIn(place, name);
    spoil(path);
    const before = lstatSync(path, { throwIfNoEntry: false });

    const { problems } = await loadGoal(place);
    expect(problems.filter(({ severity }) => severity === 'error')).toMatchObject([
      { code, file: `${place.path}/${name}` },
    ]);
    expect(listGoals(place.root)).toMatchObject([{ needsRecovery: true }]);
    expect((await act(place, 'task', { title: 'Check' })).kind).toBe('refused');
    // A pause in a conflict is appended to the history. Any other leaves the damaged file alone.
    const isConflict = code === 'conflict-markers';
    if (!isConflict || role !== 'history') expect((await act(place, 'pause')).ok).toBe(isConflict || role !== 'goal');
    expect(lstatSync(path, { throwIfNoEntry: false })?.ctimeMs).toBe(before?.ctimeMs);
  });

  test('is refused one byte past its limit', async () => {
    const place = await newGoal();
    truncateSync(pathIn(place, name), limits.bytes[role] + 1);
    const message = expect.stringContaining(`${limits.bytes[role] / 2 ** 20} MiB`);
    expect((await loadGoal(place)).problems[0]).toMatchObject({ code: 'limit-exceeded', message });
  });

  test('stays a link when it is one', async () => {
    const place = await newGoal();
    const target = join(place.root, 'kept.md');
    renameSync(pathIn(place, name), target);
    symlinkSync(target, pathIn(place, name));
    const before = readFileSync(target, 'utf8');
    expect(errorsOf(await done(place, 'task', { title: 'Check' }))).toEqual([]);
    expect(lstatSync(pathIn(place, name)).isSymbolicLink()).toBe(true);
    expect(readFileSync(target, 'utf8')).not.toBe(before);
    expect(namesIn(place.root)).toEqual(['kept.md', 'work']);
  });

  test('is neither read nor written through a link that leaves the workspace', async () => {
    const [place, outside] = [await newGoal(), await newGoal()];
    const before = filesOf(outside);
    inPlaceOf((path) => symlinkSync(pathIn(outside, name), path))(pathIn(place, name));
    expect(await errorsAt(place)).toEqual(['outside-workspace']);
    expect((await act(place, 'task', { title: 'Check' })).kind).toBe('refused');
    expect(filesOf(outside)).toEqual(before);
  });
});

test('a change that would pass a limit is refused', async () => {
  const place = await newGoal();
  const path = pathIn(place, 'GOAL.md');
  appendFileSync(path, '\n'.padEnd(limits.bytes.goal - statSync(path).size, 'x'));
  expect(await errorsAt(place)).toEqual([]);
  expect((await act(place, 'checkpoint', { text: 'y'.repeat(500) })).unmet).toMatchObject([{ code: 'limit-exceeded' }]);
});

test('other letter case in the names, a BOM and CRLF are read and kept', async () => {
  const place = await newGoal();
  for (const name of recordNames) {
    writeFileSync(pathIn(place, name), `\uFEFF${textOf(place, name).replaceAll('\n', '\r\n')}`);
    renameSync(pathIn(place, name), pathIn(place, name.toLowerCase()));
  }
  expect(errorsOf(await done(place, 'task', { title: 'Check' }))).toEqual([]);
  expect(namesIn(place.folder)).toEqual(['goal.md', 'history.md', 'tasks.md']);
  for (const name of namesIn(place.folder)) expect(textOf(place, name)).toMatch(/^\uFEFF(?:[^\r\n]*\r\n)+$/);
});

test('reading and previewing write nothing, and the preview is what is then written', async () => {
  const place = await newGoal();
  const times = () => ['.', ...recordNames].map((name) => statSync(pathIn(place, name)).ctimeMs);
  const before = times();
  const draft = textOf(place, 'GOAL.md').replace('Ship the report', 'Unsaved');
  const drafts = new Map([[pathIn(place, 'GOAL.md'), draft]]);
  expect((await loadGoal(place, { drafts })).objective).toBe('Unsaved');
  listGoals(place.root);
  const { files, fingerprint } = await preview(place, { action: 'task', input: { title: 'Check' }, actor: user });
  expect(times()).toEqual(before);

  expect((await act(place, 'task', { title: 'Check' }, { expectFingerprint: fingerprint })).ok).toBe(true);
  const timeless = (text) => text.replace(/T[\d:]+Z|[\da-f]+ after /g, '');
  expect(files.map(({ after }) => timeless(after))).toEqual(
    Object.values(fileNames).map((name) => timeless(textOf(place, name))),
  );
});

describe('the tasks and history pointers', () => {
  async function withFileAt(role, path, pointer) {
    const place = await newGoal();
    mkdirSync(join(place.root, path, '..'), { recursive: true });
    renameSync(pathIn(place, fileNames[role]), join(place.root, path));
    setField(place, role, pointer);
    return place;
  }

  test.for([
    ['tasks', 'work/goals/report/plan.md', 'plan.md'],
    ['tasks', 'docs/TASKS.md', 'docs/TASKS.md'],
    ['tasks', 'my docs/the plan.md', 'my docs/the plan.md'],
    ['tasks', 'my docs/plan.md', '"[the plan](../../../my%20docs/plan.md#now)"'],
    ['history', 'logs/report.md', 'kept in logs/report.md, newest last'],
    ['history', 'logs/report.md', 'logs\\report.md'],
  ])('%s at %s is followed from %s', async ([role, path, pointer]) => {
    const place = await withFileAt(role, path, pointer);
    const goal = await done(place, 'task', { title: 'Check' });
    expect(goal).toMatchObject({ files: { [role]: path }, tasks: [{}, {}], history: [{}, {}] });
    expect(namesIn(place.folder)).not.toContain(fileNames[role]);
  });

  test('an absolute pointer under the recorded workspace is rebased in a clone', async () => {
    const original = await withFileAt('tasks', 'docs/plan.md', 'none');
    setField(original, 'tasks', join(original.root, 'docs/plan.md'));
    cpSync(original.root, `${original.root}-clone`, { recursive: true });
    const goal = await loadGoal(placeOf(`${original.root}-clone`, 'report'));
    expect(goal).toMatchObject({ files: { tasks: 'docs/plan.md' }, tasks: [{ id: 'T1' }] });
  });

  test.for(['https://tracker.example/board/7', 'the team board', 'data/issues.json'])(
    'tasks kept at %s are a link',
    async (pointer) => {
      const place = await withFileAt('tasks', 'data/issues.json', pointer);
      expect(await loadGoal(place)).toMatchObject({ files: { tasks: null }, tasks: [] });
      expect((await act(place, 'task', { title: 'Check' })).kind).toBe('refused');
      expect(errorsOf(await done(place, 'pause'))).toEqual([]);
      expect(namesIn(place.folder)).toEqual(['GOAL.md', 'HISTORY.md']);
    },
  );

  test("a lost history is not mistaken for the project's own HISTORY.md", async () => {
    const place = await withFileAt('history', 'HISTORY.md', 'HISTORY.md');
    expect(await errorsAt(place)).toEqual(['file-missing']);
  });

  test.for([
    ['tasks', 'HISTORY.md', 'field-invalid'],
    ['history', 'GOAL.md', 'field-invalid'],
    ['history', 'TASKS.md', 'field-invalid'],
    ['history', 'work/goals/other/HISTORY.md', 'field-invalid'],
    ['history', 'main.js', 'field-invalid'],
    ['history', 'work/goals/old-name/HISTORY.md', 'dead-pointer'],
  ])('%s: %s is set aside with a warning', async ([role, pointer, code]) => {
    const place = await newGoal();
    const other = await newGoal(place.root, 'other');
    writeFileSync(join(place.root, 'main.js'), '');
    const before = filesOf(other);
    setField(place, role, pointer);
    const goal = await done(place, 'task', { title: 'Check' });
    expect(goal.files[role]).toBe(`${place.path}/${fileNames[role]}`);
    expect(codesOf(goal)).toContain(code);
    expect(filesOf(other)).toEqual(before);
  });

  test('two roles never share a file', async () => {
    const place = await withFileAt('history', 'both.md', 'both.md');
    setField(place, 'tasks', 'both.md');
    expect(await errorsAt(place)).toEqual(['file-unreadable']);
    expect((await act(place, 'task', { title: 'Check' })).kind).toBe('refused');
  });

  test('a pointer out of the workspace is not followed', async () => {
    const place = await withFileAt('history', '../outside.md', '../../../../outside.md');
    expect(await loadGoal(place)).toMatchObject({ history: [] });
    expect(await errorsAt(place)).toEqual(['outside-workspace']);
    const outside = () => readFileSync(join(place.root, '../outside.md'), 'utf8');
    const before = outside();
    expect((await act(place, 'note', { text: 'Remark' })).kind).toBe('refused');
    expect([(await done(place, 'pause')).state, outside()]).toEqual(['paused', before]);
  });
});
