import { join } from 'node:path';

export const claudeCode = {
  id: 'claude-code',
  protocol: {
    path: /\/v1\/messages(?:\?|$)/,
    messages: (body) => body.messages,
    isModels: ({ role }) => role === 'assistant',
    events({ id, tool, text, tokens }, { model }) {
      const block = tool ? { type: 'tool_use', id, name: tool.name, input: {} } : { type: 'text', text: '' };
      const delta = tool
        ? { type: 'input_json_delta', partial_json: JSON.stringify(tool.input) }
        : { type: 'text_delta', text };
      const usage = { input_tokens: tokens, output_tokens: 1 };
      return [
        {
          type: 'message_start',
          message: { id: `msg_${id}`, type: 'message', role: 'assistant', model, content: [], usage },
        },
        { type: 'content_block_start', index: 0, content_block: block },
        { type: 'content_block_delta', index: 0, delta },
        { type: 'content_block_stop', index: 0 },
        { type: 'message_delta', delta: { stop_reason: tool ? 'tool_use' : 'end_turn' }, usage },
        { type: 'message_stop' },
      ];
    },
  },
  isAside: (body) => !body.tools?.length,
  isCompaction: (last) => /create a detailed summary of (?:the|this) conversation/i.test(last),
  // It starts its servers in the background.
  isConnecting: (news) => /No such tool available/.test(news),
  tools: {
    shell: (command) => ({ name: 'Bash', input: { command } }),
    goal: (name, input) => ({ name: `mcp__mosaic-goals__${name}`, input }),
    write: (path, content) => ({ name: 'Write', input: { file_path: path, content } }),
    subagent: (prompt) => ({
      name: 'Agent',
      input: { description: 'Help', prompt, subagent_type: 'general-purpose', run_in_background: false },
    }),
  },
  start: ({ modules, home, url, prompt, again }) => ({
    // The platform's own binary, since the script that links it is not run.
    program: join(modules, `@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`),
    args: ['-p', prompt, ...(again ? ['--continue'] : []), '--allowedTools', 'Bash,Write,Agent,mcp__mosaic-goals'],
    env: {
      CLAUDE_CONFIG_DIR: join(home, '.claude'),
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'made-up',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
      DISABLE_TELEMETRY: '1',
      DISABLE_ERROR_REPORTING: '1',
    },
  }),
};
