import { isDeepStrictEqual } from 'node:util';
import { type ClientId, clients } from '../clients';
import { readCommandLine } from '../hook/shell';
import { changeJson } from './json-text';
import { hookCommands, type Launch } from './launch';
import { isTable, type Table, tableAt } from './text';

const isOurs = (handler: unknown): handler is Table =>
  isTable(handler) && /\bmosaic-goal hook\b/.test(String(handler.command));

function listAt(hooks: Table, event: string): unknown[] {
  const list = hooks[event] ?? [];
  if (!Array.isArray(list)) throw new Error(`hooks.${event} is not a list`);
  return list;
}

/** A group that is limited to some tools would let the others through, so it does not count. */
const handlersOf = (item: unknown): unknown[] =>
  isTable(item) && Array.isArray(item.hooks)
    ? [undefined, '', '*'].includes(item.matcher as string)
      ? item.hooks
      : []
    : [item];

function goalFoldersOf(handler: Table): string[] {
  // The command for Windows stands inside one pair of double quotes.
  const words = readCommandLine(String(handler.command).replace(/^cmd .*?"/, ''), false).commands.flat();
  return words.filter((_word, index) => words[index - 1] === '--goal-folder');
}

export const withHooks = (text: string, id: ClientId, launch: Launch): string =>
  changeJson(text, (config) => {
    const { events, layout, handler, header = {} } = clients[id].hooks;
    for (const [key, value] of Object.entries(header)) config[key] ??= value;
    const hooks = (config.hooks = tableAt(config.hooks, 'hooks'));
    for (const event of Object.values(events)) {
      const list = (hooks[event] = listAt(hooks, event));
      const earlier = list.flatMap(handlersOf).find(isOurs);
      const goalFolders = [...new Set([...(earlier ? goalFoldersOf(earlier) : []), ...launch.goalFolders])];
      const commands = hookCommands(id, { ...launch, goalFolders });
      const added = { ...handler, ...commands };
      // Ours go last, since Codex knows the hooks that it trusts by their position.
      if (earlier) Object.assign(earlier, commands);
      else list.push(layout === 'grouped' ? { hooks: [added] } : added);
    }
  });

function withoutOurs(item: unknown): unknown[] {
  if (!isTable(item) || !Array.isArray(item.hooks) || !item.hooks.some(isOurs)) return isOurs(item) ? [] : [item];
  const hooks = item.hooks.filter((each) => !isOurs(each));
  return hooks.length > 0 ? [{ ...item, hooks }] : [];
}

export const withoutHooks = (text: string, id: ClientId): string =>
  changeJson(text, (config) => {
    const hooks = tableAt(config.hooks, 'hooks');
    const before = structuredClone(hooks);
    for (const [event, list] of Object.entries(hooks)) {
      if (!Array.isArray(list) || list.length === 0) continue;
      hooks[event] = list.flatMap(withoutOurs);
      if (listAt(hooks, event).length === 0) delete hooks[event];
    }
    if (isDeepStrictEqual(hooks, before) || Object.keys(hooks).length > 0) return;
    delete config.hooks;
    if (isDeepStrictEqual(config, clients[id].hooks.header)) for (const key of Object.keys(config)) delete config[key];
  });
