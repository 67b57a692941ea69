export const clientIds = ['claude-code', 'codex', 'gemini', 'cursor', 'vscode'] as const;
export type ClientId = (typeof clientIds)[number];

/** When a hook fires. There is none for the agent's stopping, so that nothing can continue its turn. */
export type Moment = 'start' | 'prompt' | 'before-tool' | 'after-tool';

export interface Client {
  label: string;
  /** What it calls itself when it connects to an MCP server. */
  mcpName: RegExp;
  /** Any one of these is set in the shell of its agent. */
  shellVariables: string[];
  sessionVariables: string[];
  /** Where its MCP servers are listed. `expandsWorkspace`: it fills in `${workspaceFolder}`. */
  server: { file: string; key: string; strict?: boolean; typed?: boolean; expandsWorkspace?: boolean };
  hooks: {
    file: string;
    /** The file is plain JSON: a comment in it turns everything in it off. */
    strict?: boolean;
    events: Record<Moment, string>;
    /** `grouped` is `[{ hooks: [handler] }]`, and `flat` is `[handler]`. */
    layout: 'grouped' | 'flat';
    /** What the file needs beside `hooks`. */
    header?: Record<string, unknown>;
    /** What a handler holds beside its command. */
    handler: Record<string, unknown>;
    /** The handler's key for a command that replaces the usual one on Windows, or the shell that runs it there. */
    windows: { key: string } | 'sh' | 'powershell';
    answers: 'claude' | 'gemini' | 'cursor' | 'vscode';
  };
  /** Its own instruction files, which it reads in place of AGENTS.md. */
  instructions: { own: string[]; fallsBack: boolean };
  skills: string;
  /** The names of its tools. Those under `reading` start no work, and so pass while a goal is held. */
  tools: Record<'reading' | 'shell' | 'editing', string>;
  /** What only the person can do before the set-up takes effect. */
  leftToYou: string;
}

const claudeEvents = {
  start: 'SessionStart',
  prompt: 'UserPromptSubmit',
  'before-tool': 'PreToolUse',
  'after-tool': 'PostToolUse',
};
const onlyAgentsFile = { own: [], fallsBack: true };

export const clients: Record<ClientId, Client> = {
  'claude-code': {
    label: 'Claude Code',
    mcpName: /^claude-code/,
    shellVariables: ['CLAUDECODE', 'CLAUDE_CODE_SESSION_ID'],
    sessionVariables: ['CLAUDE_CODE_SESSION_ID'],
    server: { file: '.mcp.json', key: 'mcpServers', strict: true, typed: true },
    hooks: {
      file: '.claude/settings.json',
      strict: true,
      events: claudeEvents,
      layout: 'grouped',
      handler: { type: 'command', timeout: 60 },
      windows: 'sh',
      answers: 'claude',
    },
    instructions: { own: ['CLAUDE.md', '.claude/CLAUDE.md'], fallsBack: true },
    skills: '.claude/skills',
    tools: {
      reading: 'Read Glob Grep ToolSearch AskUserQuestion TaskList TaskGet TaskOutput TaskStop',
      shell: 'Bash PowerShell',
      editing: 'Edit Write MultiEdit',
    },
    leftToYou: "Start it in the project's top folder, since it loads hooks only there, and approve the server.",
  },
  codex: {
    label: 'Codex',
    mcpName: /^codex/,
    shellVariables: ['CODEX_SESSION_ID', 'CODEX_THREAD_ID'],
    sessionVariables: ['CODEX_SESSION_ID', 'CODEX_THREAD_ID'],
    server: { file: '.codex/config.toml', key: 'mcp_servers' },
    hooks: {
      file: '.codex/hooks.json',
      strict: true,
      events: claudeEvents,
      layout: 'grouped',
      handler: { type: 'command', timeout: 60 },
      windows: { key: 'commandWindows' },
      answers: 'claude',
    },
    instructions: { own: ['AGENTS.override.md'], fallsBack: true },
    skills: '.agents/skills',
    tools: { reading: 'view_image tool_search request_user_input close_agent', shell: 'Bash', editing: 'apply_patch' },
    leftToYou: 'Trust this project, then trust its hooks with /hooks. Until then Codex skips them without a word.',
  },
  gemini: {
    label: 'Gemini CLI',
    mcpName: /^gemini-cli/,
    shellVariables: ['GEMINI_CLI'],
    sessionVariables: [],
    server: { file: '.gemini/settings.json', key: 'mcpServers' },
    hooks: {
      file: '.gemini/settings.json',
      events: { start: 'SessionStart', prompt: 'BeforeAgent', 'before-tool': 'BeforeTool', 'after-tool': 'AfterTool' },
      layout: 'grouped',
      handler: { type: 'command', timeout: 60_000 },
      windows: 'powershell',
      answers: 'gemini',
    },
    instructions: { own: ['GEMINI.md'], fallsBack: false },
    skills: '.agents/skills',
    tools: {
      reading: 'read_file read_many_files list_directory glob grep_search ask_user complete_task',
      shell: 'run_shell_command',
      editing: 'replace write_file',
    },
    leftToYou: 'Trust this folder when it asks, or with /permissions. It loads neither hooks nor servers before that.',
  },
  cursor: {
    label: 'Cursor',
    mcpName: /^cursor/i,
    shellVariables: ['CURSOR_AGENT'],
    sessionVariables: [],
    server: { file: '.cursor/mcp.json', key: 'mcpServers', typed: true, expandsWorkspace: true },
    hooks: {
      file: '.cursor/hooks.json',
      events: {
        start: 'sessionStart',
        prompt: 'beforeSubmitPrompt',
        'before-tool': 'preToolUse',
        'after-tool': 'postToolUse',
      },
      layout: 'flat',
      header: { version: 1 },
      handler: {},
      windows: 'powershell',
      answers: 'cursor',
    },
    instructions: onlyAgentsFile,
    skills: '.agents/skills',
    tools: { reading: 'Read Grep Glob', shell: 'Shell', editing: 'Write StrReplace' },
    leftToYou: 'Trust this workspace, and turn on the mosaic-goals server in the MCP settings.',
  },
  vscode: {
    label: 'VS Code',
    mcpName: /^Visual Studio Code|^Code - OSS|^code-server/,
    shellVariables: ['COPILOT_AGENT'],
    sessionVariables: [],
    server: { file: '.vscode/mcp.json', key: 'servers', typed: true, expandsWorkspace: true },
    hooks: {
      file: '.github/hooks/mosaic-goals.json',
      events: claudeEvents,
      layout: 'flat',
      header: { version: 1 },
      handler: { type: 'command' },
      windows: { key: 'windows' },
      answers: 'vscode',
    },
    instructions: onlyAgentsFile,
    skills: '.agents/skills',
    tools: {
      reading: 'read_file list_dir file_search grep_search semantic_search view glob grep ask_user',
      shell: 'run_in_terminal bash powershell',
      editing: 'create_file replace_string_in_file insert_edit_into_file create edit',
    },
    leftToYou: 'Trust this workspace, and start the mosaic-goals server when Chat offers it.',
  },
};

export const isClientId = (text: string | undefined): text is ClientId => clientIds.some((id) => id === text);

/** By any client's names, because some editors run the hooks that were written for Claude Code. */
export const isTool = (kind: keyof Client['tools'], name: string): boolean =>
  clientIds.some((id) => clients[id].tools[kind].split(' ').includes(name));
