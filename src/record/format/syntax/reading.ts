import { limits } from '../../model/fields';
import type { Problem } from '../../model/problem';
import type { Node } from './nodes';
import type { Span } from './source';

/** A stretch of YAML that was read. */
export interface Yaml {
  root: Node;
  problems: Problem[];
  /** Each with its `#`. */
  comments: Span[];
}

const messages = {
  nesting: `This is nested more than ${limits.nesting} levels deep. Flatten it.`,
  aliases: `The YAML aliases in this file stand for more than ${limits.aliasedValues} values. Write the values out.`,
};

/** Stops a parse at once; `parseFile` turns it into a problem. */
export class LimitExceeded extends Error {
  constructor(
    limit: keyof typeof messages,
    readonly offset: number,
  ) {
    super(messages[limit]);
  }
}
