export interface GitOptions {
  /** Written to git's standard input. */
  input?: string | Buffer;
  /** Added to the environment, such as a `GIT_INDEX_FILE` of the caller's own. */
  env?: Record<string, string>;
  signal?: AbortSignal;
}

export interface GitFailure {
  ok: false;
  /** `unavailable`: git is not installed, or not allowed. `failed`: it ran, or the folder is gone. */
  kind: 'unavailable' | 'failed';
  /** In plain words, to follow a colon. */
  cause: string;
  status: number | null;
  /** Some commands answer through their status, as `diff --exit-code` and `merge-file` do, and still print. */
  stdout: Buffer;
}

export type GitResult = { ok: true; stdout: Buffer } | GitFailure;

let allowed = true;

/** A repository's configuration can name programs to run, so an editor turns git off in a folder that is not trusted. */
export function allowGit(isAllowed: boolean): void {
  allowed = isAllowed;
}

export const isGitAllowed = (): boolean => allowed;

/** Git sets these for its hooks. Inherited, they would point it at another checkout than the one asked about. */
const repositoryVariables = new Set([
  'GIT_ALTERNATE_OBJECT_DIRECTORIES',
  'GIT_COMMON_DIR',
  'GIT_DIR',
  'GIT_GRAFT_FILE',
  'GIT_IMPLICIT_WORK_TREE',
  'GIT_INDEX_FILE',
  'GIT_NAMESPACE',
  'GIT_OBJECT_DIRECTORY',
  'GIT_PREFIX',
  'GIT_SHALLOW_FILE',
  'GIT_WORK_TREE',
  'GIT_GLOB_PATHSPECS',
  'GIT_ICASE_PATHSPECS',
  'GIT_LITERAL_PATHSPECS',
  'GIT_NOGLOB_PATHSPECS',
]);

function environment(more: GitOptions['env']): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !repositoryVariables.has(name.toUpperCase()));
  return {
    ...Object.fromEntries(inherited),
    // A look must not take the index lock from under the person's own git.
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    LC_ALL: 'C',
    ...more,
  };
}

/**
 * `-C` rather than a working folder, in which Windows would look for the program first. A file system monitor would
 * outlive the call.
 */
const argumentsFor = (folder: string, args: readonly string[]): string[] => [
  ...['-C', folder, '-c', 'core.fsmonitor=false'],
  ...args,
];

const unavailable = (cause: string): GitFailure => ({
  ok: false,
  kind: 'unavailable',
  cause,
  status: null,
  stdout: Buffer.alloc(0),
});

/** Runs git in a folder, with no shell. Never rejects. */
export async function runGit(folder: string, args: readonly string[], options: GitOptions = {}): Promise<GitResult> {
  if (!allowed) return unavailable('git is not run in Restricted Mode');
  const { spawn } = await import('node:child_process');
  return new Promise((resolve) => {
    const [out, err]: [Buffer[], Buffer[]] = [[], []];
    const fail = (cause: string, status: number | null = null): void =>
      resolve({ ok: false, kind: 'failed', cause, status, stdout: Buffer.concat(out) });
    try {
      const child = spawn('git', argumentsFor(folder, args), {
        env: environment(options.env),
        signal: options.signal,
        windowsHide: true,
      });
      child.on('error', (error: NodeJS.ErrnoException) =>
        error.code === 'ENOENT' ? resolve(unavailable('git is not installed, or not on PATH')) : fail(error.message),
      );
      child.on('close', (status) => {
        if (status === 0) return resolve({ ok: true, stdout: Buffer.concat(out) });
        const said = Buffer.concat(err).toString().trim();
        fail(said.replace(/^(?:fatal|error): /, '').replace(/\.$/, '') || `git ended with status ${status}`, status);
      });
      child.stdout.on('data', (chunk: Buffer) => out.push(chunk));
      child.stderr.on('data', (chunk: Buffer) => err.push(chunk));
      // Git may end without reading its input; its status says why.
      child.stdin.on('error', () => undefined).end(options.input);
    } catch (error) {
      fail((error as Error).message);
    }
  });
}

/** What a command printed, without its last line end, or nothing if it could not run or failed. */
export async function gitText(
  folder: string,
  args: readonly string[],
  options?: GitOptions,
): Promise<string | undefined> {
  const result = await runGit(folder, args, options);
  return result.ok ? result.stdout.toString().replace(/\r?\n$/, '') : undefined;
}

/** As `gitText`, for a caller that cannot wait. It holds the thread, so it is for short looks only. */
export function gitTextNow(folder: string, args: readonly string[]): string | undefined {
  if (!allowed) return undefined;
  const { status, stdout } = process
    .getBuiltinModule('node:child_process')
    .spawnSync('git', argumentsFor(folder, args), {
      env: environment({}),
      encoding: 'utf8',
      maxBuffer: 2 ** 26,
      timeout: 10_000,
      windowsHide: true,
    });
  return status === 0 ? stdout.replace(/\r?\n$/, '') : undefined;
}
