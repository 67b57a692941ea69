import type { Unmet } from '../record';
import type { Report } from '../report/commands/command';
import { exitStatuses, explain, type Failure } from '../report/failure';
import { styled } from '../report/lines';
import { print, printError, printJson, type Terminal } from './terminal';

/** `spell` gives the command that meets a condition. */
export function failureReport(failure: Failure, spell: (unmet: Unmet) => string | undefined = () => undefined): Report {
  const [message = '', ...details] = explain(failure, spell);
  return {
    status: exitStatuses[failure.kind],
    json: () => ({ ...failure, unmet: failure.unmet.map((unmet) => ({ ...unmet, command: spell(unmet) })) }),
    lines: () => [],
    remarks: [styled('red', message), ...details],
  };
}

export function printReport(terminal: Terminal, report: Report, json: boolean | undefined): void {
  terminal.exitCode = report.status ?? 0;
  if (json) return printJson(terminal, report.json());
  print(terminal, report.lines());
  printError(terminal, report.remarks ?? []);
}
