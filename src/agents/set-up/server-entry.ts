import { type Client } from '../clients';
import { changeJson, readJson } from './json-text';
import { type Launch, programOf } from './launch';
import { lineEnding, type Table, tableAt } from './text';
import { readToml, withoutTomlTable, withTomlTable } from './toml-text';

const name = 'mosaic-goals';

type Server = Client['server'];

const isToml = ({ file }: Server): boolean => file.endsWith('.toml');

/** Our entry in a client's list of servers, which is empty if there is none. */
export function entryIn(text: string, server: Server): Table {
  const config = isToml(server) ? readToml(text) : readJson(text);
  return tableAt(tableAt(config[server.key], server.key)[name], name);
}

/** The options that stand before `mcp`, such as ["--as", "codex"] or ["--as=codex"]. */
const optionsIn = (words: string[]): string[][] =>
  words.flatMap((word, index) => {
    if (/^(?:--as|--goal-folder|-C)$/.test(word)) return [words.slice(index, index + 2)];
    return /^(?:--as=|--goal-folder=|-C.)/.test(word) ? [[word]] : [];
  });

/** What the person added to an earlier entry, before `mcp` or after it, is kept. */
function valuesFor(entry: Table, server: Server, launch: Launch): Table {
  const earlier = Array.isArray(entry.args) ? entry.args.map(String) : [];
  const at = earlier.lastIndexOf('mcp');
  const [before, after] = at < 0 ? [[], []] : [optionsIn(earlier.slice(0, at)).flat(), earlier.slice(at + 1)];
  const has = (start: string): boolean => [...before, ...after].some((word) => word.startsWith(start));
  const [command, ...program] = programOf(launch);
  const args = [
    ...program,
    // The other clients start the server in the project, where it finds the workspace.
    ...(server.expandsWorkspace && !has('-C') ? ['-C', '${workspaceFolder}'] : []),
    ...before,
    ...launch.goalFolders.filter((folder) => !earlier.includes(folder)).flatMap((folder) => ['--goal-folder', folder]),
    'mcp',
    ...(has('--tools') ? [] : ['--tools', 'lean']),
    ...after,
  ];
  return { ...(server.typed && { type: 'stdio' }), command, args };
}

/**
 * Codex offers a server's tools in the first turn only if it waits for it. `required = true` would make it wait too,
 * and then refuse to start at all for a teammate who lacks the command.
 */
const waitKey = 'mcp_optional_startup_grace_ms';
const waitLine = `${waitKey} = 10000 # For mosaic-goals: wait for its tools, and start without them if it is not installed.`;

export function withServer(text: string, server: Server, launch: Launch): string {
  const entry = entryIn(text, server);
  const values = valuesFor(entry, server, launch);
  if (isToml(server)) {
    const edited = withTomlTable(text, server.key, name, values);
    return waitKey in readToml(text) ? edited : waitLine + lineEnding(text).repeat(2) + edited;
  }
  return changeJson(text, (config) => {
    config[server.key] = { ...tableAt(config[server.key], server.key), [name]: { ...entry, ...values } };
  });
}

export function withoutServer(text: string, server: Server): string {
  if (isToml(server)) {
    const ours = new RegExp(String.raw`^${waitKey} = \d+ # For mosaic-goals.*(?:\r?\n){0,2}`, 'm');
    return withoutTomlTable(text.replace(ours, ''), server.key, name);
  }
  return changeJson(text, (config) => {
    const servers = tableAt(config[server.key], server.key);
    if (!(name in servers)) return;
    delete servers[name];
    if (Object.keys(servers).length === 0) delete config[server.key];
  });
}
