import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type ClientId, clients } from '../clients';
import { readText, withoutMark } from './files';
import { withHooks, withoutHooks } from './hook-entries';
import { withInstructions, withoutInstructions } from './instructions';
import { readJson } from './json-text';
import type { Launch } from './launch';
import { withoutServer, withServer } from './server-entry';
import { withoutSkill, withSkill } from './skill';
import { isTable } from './text';

/** One thing that a client needs in one file. Both edits throw if the text cannot be edited safely. */
export interface Part {
  kind: 'server' | 'hooks' | 'instructions' | 'skill';
  /** Relative to the workspace. */
  file: string;
  /** The file must be plain JSON. */
  strict?: boolean;
  add(text: string, launch: Launch): string;
  remove(text: string): string;
}

const shared = 'AGENTS.md';

/** A file that cannot be read is reported when it is edited. */
function peek<T>(root: string, file: string, read: (text: string) => T): T | undefined {
  try {
    return read(withoutMark(readText(join(root, file))));
  } catch {
    return undefined;
  }
}

/** Gemini CLI's settings can name other files than its own. */
function ownInstructionFiles(root: string, id: ClientId): string[] {
  const { instructions, hooks } = clients[id];
  const context = id === 'gemini' ? peek(root, hooks.file, readJson)?.context : undefined;
  const named = [isTable(context) ? context.fileName : []].flat();
  const usable = named.filter((name): name is string => typeof name === 'string' && /^[^/\\]+\.md$/i.test(name));
  return usable.length > 0 ? usable : instructions.own;
}

/** Making a client's own file would hide AGENTS.md from it, so that is done only where it reads no other. */
function instructionsFileOf(root: string, id: ClientId): string {
  const own = ownInstructionFiles(root, id);
  const file =
    own.find((each) => existsSync(join(root, each))) ?? (clients[id].instructions.fallsBack ? undefined : own[0]);
  if (file === undefined || own.includes(shared)) return shared;
  // "@AGENTS.md", "See @./AGENTS.md" or, from a folder, "@../AGENTS.md"
  const imports = id !== 'codex' && peek(root, file, (text) => /(?:^|\s)@(?:\.\.?\/)?AGENTS\.md(?!\S)/.test(text));
  return imports ? shared : file;
}

const instructionsIn = (file: string): Part => ({
  kind: 'instructions',
  file,
  add: withInstructions,
  remove: withoutInstructions,
});

export function partsOf(root: string, id: ClientId): Part[] {
  const { server, hooks, skills } = clients[id];
  return [
    {
      kind: 'server',
      file: server.file,
      strict: server.strict,
      add: (text, launch) => withServer(text, server, launch),
      remove: (text) => withoutServer(text, server),
    },
    {
      kind: 'hooks',
      file: hooks.file,
      strict: hooks.strict,
      add: (text, launch) => withHooks(text, id, launch),
      remove: (text) => withoutHooks(text, id),
    },
    instructionsIn(instructionsFileOf(root, id)),
    { kind: 'skill', file: `${skills}/mosaic-goals/SKILL.md`, add: withSkill, remove: withoutSkill },
  ];
}

/** With every file in which an earlier set-up may have left instructions. */
export const removablePartsOf = (root: string, id: ClientId): Part[] => [
  ...partsOf(root, id),
  ...[shared, ...ownInstructionFiles(root, id)].map(instructionsIn),
];

export const isPresent = (root: string, { file, remove }: Part): boolean =>
  peek(root, file, (text) => remove(text) !== text) === true;

/** Instructions and skills are shared between clients, so they do not tell. */
export const isSetUp = (root: string, id: ClientId): boolean =>
  partsOf(root, id).some((part) => (part.kind === 'server' || part.kind === 'hooks') && isPresent(root, part));
