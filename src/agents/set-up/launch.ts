import { type Client, type ClientId, clients } from '../clients';
import { copyPath } from './copy';

/** How a client is to start `mosaic-goal`. No entry names a path of one machine, so all can be committed. */
export interface Launch {
  /** `mosaic-goal` is on PATH for good. Otherwise the copy in the home folder is used. */
  installed: boolean;
  windows: boolean;
  /** Beside the default one. */
  goalFolders: string[];
}

const posixPath = `PATH="$HOME/${copyPath}:$PATH"`;
const windowsFolder = `%USERPROFILE%\\${copyPath.replaceAll('/', '\\')}`;

/** The program and the arguments that come before those of `mosaic-goal` itself. */
export function programOf({ installed, windows }: Launch): [string, ...string[]] {
  // npm installs a batch file, which only a shell can start. `call` stops cmd from unquoting a path with spaces.
  if (windows) return ['cmd', '/d', '/c', 'call', installed ? 'mosaic-goal' : `${windowsFolder}\\mosaic-goal.cmd`];
  return installed ? ['mosaic-goal'] : ['sh', '-c', `${posixPath} exec mosaic-goal "$@"`, 'mosaic-goal'];
}

// Codex trusts a hook by its hash and silently drops one that has changed, so these two must never be reworded. Both
// end with status 0 and say nothing where `mosaic-goal` is missing or too old, which some clients would take for a denial.

function posixHook(id: ClientId, goalFolders: string[]): string {
  const options = goalFolders.map((folder) => ` --goal-folder '${folder.replaceAll("'", `'\\''`)}'`).join('');
  return `${posixPath} mosaic-goal hook ${id}${options} 2>/dev/null || true`;
}

/** Runs alike from cmd and from PowerShell, which leaves no way to quote a folder. */
function windowsHook(id: ClientId, goalFolders: string[]): string | undefined {
  if (!goalFolders.every((folder) => /^[\p{L}\p{N}_./*@-]+$/u.test(folder))) return undefined;
  const options = goalFolders.map((folder) => ` --goal-folder ${folder}`).join('');
  return `cmd /d /c "set PATH=${windowsFolder};%PATH%& mosaic-goal hook ${id}${options} 2>nul& exit 0"`;
}

/** The keys of a hook's handler that hold its command. */
export function hookCommands(id: ClientId, { windows, goalFolders }: Launch): Record<string, string> {
  const onWindows: Client['hooks']['windows'] = clients[id].hooks.windows;
  const [command, forWindows] = [posixHook(id, goalFolders), windowsHook(id, goalFolders)];
  if (windows && onWindows !== 'sh' && !forWindows) throw new Error('a hook on Windows cannot name that goal folder');
  if (typeof onWindows === 'object' && forWindows) return { command, [onWindows.key]: forWindows };
  // The ending is for a teammate's sh, which has no cmd.
  return { command: windows && onWindows === 'powershell' ? `${forWindows}; exit 0` : command };
}
