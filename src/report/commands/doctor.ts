import { type ClientId, clients } from '../../agents/clients';
import { describeFinding, diagnose } from '../../agents/doctor';
import { type Line, styled } from '../lines';
import { atProjectTop } from '../project-top';
import { defineCommand } from './command';

const styles = { ok: 'green', warning: 'yellow', error: 'red' } as const;

const setUpRemedy = (id: ClientId): string => `Run: mosaic-goal init --client ${id}`;

export const doctor = defineCommand({
  title: 'Check Agent Set-Up',
  description: 'Say for each agent client what is set up, whether its server starts and when a hook last fired.',
  group: 'agents',
  goal: 'none',
  async run(_goal, _input, { workspace, env = process.env }) {
    const diagnoses = await diagnose({ root: atProjectTop(workspace).root, env, setUpRemedy });
    const failing = diagnoses.some(({ findings }) => findings.some(({ status }) => status === 'error'));
    const ok = !failing && diagnoses.some(({ setUp }) => setUp);
    return {
      json: () => ({ ok, clients: diagnoses }),
      lines: () =>
        diagnoses.flatMap(({ client, setUp, findings }): Line[] => [
          [styled('bold', clients[client].label), setUp ? '' : `: not set up. ${setUpRemedy(client)}`],
          ...findings.flatMap((finding): Line[] => [
            [
              '  ',
              styled(styles[finding.status], finding.status.padEnd(9)),
              finding.subject.padEnd(14),
              describeFinding(finding),
            ],
            ...(finding.remedy ? [`${' '.repeat(11)}${finding.remedy}`] : []),
          ]),
        ]),
      status: ok ? 0 : 1,
    };
  },
});
