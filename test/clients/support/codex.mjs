import { join } from 'node:path';
import { writeFiles } from '../../harness/scratch.mjs';

const settings = (url, folders) => `
# The newest models call tools from JavaScript. This one takes plain function calls.
model = "gpt-5.5"
model_provider = "scripted"
model_auto_compact_token_limit = 200000
check_for_update_on_startup = false
allow_login_shell = false
sandbox_mode = "workspace-write"

[sandbox_workspace_write]
# The scratch home is under the temporary folder, and a real home is closed to the sandbox.
exclude_slash_tmp = true

[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "SCRIPTED_KEY"

[features]
plugins = false
apps = false

[analytics]
enabled = false

[feedback]
enabled = false
${folders.map((folder) => `\n[projects.${JSON.stringify(folder)}]\ntrust_level = "trusted"\n`).join('')}`;

export const codex = {
  id: 'codex',
  protocol: {
    path: /\/responses$/,
    messages: (body) => body.input,
    isModels: ({ type, role }) => role === 'assistant' || /_call$/.test(type),
    events({ id, tool, text, tokens }) {
      const { name, namespace, input } = tool ?? {};
      const call =
        typeof input === 'string'
          ? { type: 'custom_tool_call', input }
          : { type: 'function_call', namespace, arguments: JSON.stringify(input) };
      const item = tool
        ? { ...call, call_id: id, name }
        : { type: 'message', role: 'assistant', id, content: [{ type: 'output_text', text }] };
      const usage = { input_tokens: tokens, output_tokens: 1, total_tokens: tokens + 1 };
      return [
        { type: 'response.created', response: { id } },
        { type: 'response.output_item.done', item },
        { type: 'response.completed', response: { id, usage } },
      ];
    },
  },
  isAside: (body) => !body.tools?.length,
  isCompaction: (last) => /CONTEXT CHECKPOINT COMPACTION/.test(last),
  tools: {
    // Without the time, a slow command would be left running and the model told to come back for it.
    shell: (cmd) => ({ name: 'exec_command', input: { cmd, yield_time_ms: 30_000 } }),
    goal: (name, input) => ({ name, namespace: 'mcp__mosaic_goals', input }),
    write: (path, content) => ({
      name: 'apply_patch',
      input: [
        '*** Begin Patch',
        `*** Add File: ${path}`,
        ...content
          .trimEnd()
          .split('\n')
          .map((line) => `+${line}`),
        '*** End Patch',
      ].join('\n'),
    }),
    subagent: (message) => ({ name: 'spawn_agent', namespace: 'multi_agent_v1', input: { message } }),
  },
  start({ modules, home, url, folders, prompt, again }) {
    writeFiles(home, { '.codex/config.toml': settings(url, folders) });
    return {
      program: process.execPath,
      // This stands for the person's /hooks. The only hooks are those that the test had `init` write.
      args: [
        join(modules, '@openai/codex/bin/codex.js'),
        'exec',
        '--dangerously-bypass-hook-trust',
        ...(again ? ['resume', '--last'] : []),
        prompt,
      ],
      env: { CODEX_HOME: join(home, '.codex'), SCRIPTED_KEY: 'made-up' },
    };
  },
};
