import { join } from 'node:path';
import { writeFiles } from '../../harness/scratch.mjs';

const settings = {
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
  security: { auth: { selectedType: 'gemini-api-key' } },
  telemetry: { enabled: false },
  tools: { useRipgrep: false },
};

export const gemini = {
  id: 'gemini',
  protocol: {
    path: /:streamGenerateContent/,
    messages: (body) => body.contents,
    isModels: ({ role }) => role === 'model',
    events({ tool, text }) {
      const part = tool ? { functionCall: { name: tool.name, args: tool.input } } : { text };
      return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
    },
  },
  isAside: (body) => !body.tools?.length,
  tools: {
    shell: (command) => ({ name: 'run_shell_command', input: { command } }),
    goal: (name, input) => ({ name: `mcp_mosaic-goals_${name}`, input }),
    write: (path, content) => ({ name: 'write_file', input: { file_path: path, content } }),
    subagent: (prompt) => ({ name: 'invoke_agent', input: { agent_name: 'generalist', prompt } }),
    subagentDone: () => ({ name: 'complete_task', input: { result: { response: 'Stopped.' } } }),
  },
  start({ modules, home, url, folders, prompt, again }) {
    writeFiles(home, {
      '.gemini/settings.json': JSON.stringify(settings),
      '.gemini/trustedFolders.json': JSON.stringify(Object.fromEntries(folders.map((each) => [each, 'TRUST_FOLDER']))),
    });
    return {
      program: process.execPath,
      args: [
        join(modules, '.bin/gemini'),
        '--model',
        'gemini-2.5-pro',
        '--yolo',
        ...(again ? ['--resume', 'latest'] : []),
        '--prompt',
        prompt,
      ],
      // It would otherwise start itself twice, to raise its memory limit.
      env: { GEMINI_API_KEY: 'made-up', GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_NO_RELAUNCH: 'true' },
    };
  },
};
